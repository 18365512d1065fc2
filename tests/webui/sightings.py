"""The cards that a phone was sent or a screen showed, and whether each was theirs to see."""

import re
from itertools import accumulate

from client import in_words
from engine import JOKER, RANK_NAMES, Card, Suit
from protocol import CHOSEN, Entry, Kind, framed, read_transcript
from tui.glyphs import GLYPHS
from tui.look import CHOSEN as CHOSEN_PAPER, DARK, PAPER

DECK = [JOKER, *(Card(rank, suit) for rank in RANK_NAMES for suit in Suit)]
_BY_NAME = {in_words(card).removeprefix("the "): str(card) for card in DECK if card.suit}
_NAMED = re.compile("|".join(_BY_NAME))
_CODE = re.compile(r"(?<!bid )\b(?:(?:10|[2-9JQKA])[SHDC]|JK)\b")
_SUITS = {glyph: str(suit) for suit, glyph in GLYPHS.items()} | {"★": ""}
_RANK = re.compile(r"(10|JK|[2-9JQKA]) ?$")
_FACES = (PAPER, CHOSEN_PAPER, DARK.faded)
_MOVES = (*CHOSEN, Kind.CLAIM, Kind.CONCEDE)
ANYONE_COULD_SAY = ("rules", "ranking", "tip")
"""They name the bowers and the like, and say nothing of who has them."""
RANDOM = ("token", "key")


def cards_sent(value):
    """Every card in a message, by its code or its spoken name. A bid is spelt in neither way."""
    if isinstance(value, dict):
        if value.get("rank") == "joker":
            return {"JK"}
        value = [part for key, part in value.items() if key not in (*ANYONE_COULD_SAY, *RANDOM)]
    if isinstance(value, list):
        return set().union(*map(cards_sent, value))
    return {*_CODE.findall(str(value)), *(_BY_NAME[name] for name in _NAMED.findall(str(value)))}


def cards_drawn(lines):
    """Every card in a frame: a suit after its rank, or on a card's face, under it."""
    found = set()
    for y, line in enumerate(lines):
        for x in (x for x, cell in enumerate(line) if cell.text in _SUITS):
            is_on_a_face, suit = line[x].background in _FACES, _SUITS[line[x].text]
            if is_on_a_face and line[x - 1].text == "▏":
                rank = _RANK.match(_text(lines[y - 1][x : x + 2]).rstrip("▏"))
            else:
                rank = line[x - 1].text != " " and _RANK.search(_text(line[:x]))
            if rank and (is_on_a_face or not _could_be_a_bid(rank[1])):
                found.add(rank[1] + suit)
    return found


def _could_be_a_bid(rank):
    return rank.isdigit() and int(rank) >= 6


def _text(cells):
    return "".join(cell.text for cell in cells)


class Sightings:
    """Each comes with how far the laptop's transcripts had got, which no screen can influence."""

    def __init__(self, home):
        self._home, self._seen = home, []

    def of_message(self, message):
        self._add(cards_sent(message))

    def of_frame(self, lines):
        self._add(cards_drawn(lines))

    def _add(self, cards):
        if cards:
            files = self._home.transcripts.glob("*.cardpeer")
            self._seen.append((max((path.stat().st_size for path in files), default=0), cards))

    def in_first_hand(self, transcript, opened):
        """Each set of cards, with the hand as it then stood, up to its last move."""
        sizes = _sizes_after_moves(transcript)
        for size, cards in self._seen:
            if (moves := sum(each <= size for each in sizes)) < len(opened.moves):
                yield cards, moves

    def hidden_from(self, seat, transcript, opened):
        """The cards seen in the first hand that this seat, or a watcher, could not then know."""
        known = [_known_to(seat, position) for position in opened.history()]
        seen = self.in_first_hand(transcript, opened)
        return {card for cards, moves in seen for card in cards - known[moves]}

    def all(self, transcript, opened):
        return {card for cards, _ in self.in_first_hand(transcript, opened) for card in cards}


def _sizes_after_moves(transcript):
    items = list(read_transcript(transcript))
    lengths = [len(framed(item)) for item in items]
    ends = list(accumulate(lengths, initial=len(transcript) - sum(lengths)))[1:]
    entries = (each for each in zip(items, ends, strict=True) if isinstance(each[0], Entry))
    return [end for entry, end in entries if entry.content.kind in _MOVES]


def _known_to(seat, position):
    hand = position.state.hand
    known = {*hand.played, *(card for _, card in hand.shown)}
    if seat is not None:
        known |= position.dealt[seat] | position.view(seat).kitty
    return set(map(str, known))
