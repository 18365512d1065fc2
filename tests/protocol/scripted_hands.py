"""Hands from a stacked deck, played once and kept entry by entry, to be taken up at any point."""

from copy import copy
from dataclasses import dataclass, field
from functools import cache

import pytest

from engine import Move, choose_rules, clockwise_from, left_of, parse_card, parse_move
from protocol import (
    CHOSEN,
    VERSION,
    Entry,
    Kind,
    Referee,
    Seat,
    TableOptions,
    audit,
    write_transcript,
)
from protocol.group import Ed25519
from protocol.proofs import shuffle
from tests.protocol.cheating_seat import signed
from tests.support.match import Match
from tests.support.stand_in import STAND_IN


class CachedEd25519(Ed25519):
    """The real group. It only remembers its answers, as the same log is verified many times."""

    def __init__(self):
        for name in ("is_element", "add", "sub", "mul"):
            setattr(self, name, cache(getattr(super(), name)))


REAL = CachedEd25519()
in_both_groups = pytest.mark.parametrize("group", [STAND_IN, REAL], ids=["stand_in", "ed25519"])

# From the dealer's left, and then the kitty. With hearts trump, one seat's only trump is the left
# bower, and another's is the joker.
DEAL_OF_500 = (
    "JH AH KH QH 10H 9H 8H AD 5C 5S",
    "JD KD QD 10D AS KS QS JS 10S 9S",
    "5H 4H 9D 8D 8S 7S AC KC QC JC",
    "JK 7D 6D 5D 4D 10C 9C 8C 7C 6C",
    "7H 6H 6S",
)
DEAL_OF_200 = (
    "AH KH QH JH 10H 9H AS 6C 5C",
    "7H QS JS 10S AC KC QC AD KD",
    "6H 9S 8S 7S JC 10C QD JD 9D",
    "5H 6S 5S 9C 8C 7C 8D 7D 5D",
    "8H KS 10D 6D",
)


@dataclass(frozen=True)
class Script:
    game: str
    preset: str
    moves: str
    """Between commas. `take-back` undoes the one before it."""
    options: TableOptions = field(default_factory=TableOptions)
    version: int = VERSION

    @property
    def deal(self):
        return DEAL_OF_500 if self.game == "500" else DEAL_OF_200


_PASSES = "pass, pass, pass"
_HEARTS = f"bid 7H, {_PASSES}, discard 5C 5S 6S, play AD"
_TOP_HEARTS = f"bid 60, {_PASSES}, discard 5C 6C 10D 6D, trump H, play AH, play 7H"
SCRIPTS = {
    "hearts": Script("500", "standard", _HEARTS),
    "open-misere": Script(
        "500", "australian", f"bid open-misere, {_PASSES}, discard JH AH KH, play 5S"
    ),
    "claimed": Script(
        "200", "kitty", f"{_TOP_HEARTS}, take-back, play 7H, play 6H, play 5H, claim"
    ),
    "conceded": Script("500", "standard", f"{_HEARTS}, concede"),
    "no-take-backs": Script(
        "500", "standard", f"bid 7H, {_PASSES}, concede", TableOptions(take_backs=False)
    ),
    "version-1": Script("200", "kitty", _TOP_HEARTS, version=1),
}


@dataclass(frozen=True)
class Moment:
    """Just before an entry."""

    _referee: Referee
    seats: list[Seat]
    move: Move | None = None
    entry: Entry | None = None
    """What honesty did next. None at the end."""

    @property
    def position(self):
        return self._referee.position

    @property
    def seat(self):
        return self.seats[self.position.due.seat]

    @property
    def records(self):
        return tuple(self._referee.records)

    def referee(self):
        """A referee of one's own, that has followed the match to here."""
        return copied(self._referee)

    def audit_with(self, *items):
        return audit(write_transcript([*self._referee.records, *items]), self._referee.group)


def copied(referee):
    other = copy(referee)
    vars(other).update({k: copy(v) for k, v in vars(other).items() if isinstance(v, list | dict)})
    return other


def scripted_hand(name="hearts", group=STAND_IN, version=VERSION):
    """Every moment of a one-hand match. After the script, a seat makes its first legal move."""
    return _played(name, group, version)


@cache
def _played(name, group, version):
    script = SCRIPTS[name]
    rules, words = (
        choose_rules(script.game, script.preset, [("hands", 1)]),
        script.moves.split(", "),
    )
    version = min(version, script.version)
    match = Match(rules, group=group, seed=name, version=version, options=script.options)
    moments = []
    while (position := match.position).due:
        seat, move = match.seats[position.due.seat], None
        word = words.pop(0) if words and position.due.kind in CHOSEN else None
        if position.due.kind in CHOSEN:
            is_move = word not in (None, Kind.TAKE_BACK)
            move = parse_move(word) if is_move else seat.view(position).legal_moves[0]
        if position.due.kind is Kind.SHUFFLE:
            first = position.dealing.shuffles == 0
            order = _stacked(position, script.deal) if first else range(len(rules.cards))
            entry = shuffled(match, order)
        elif word == Kind.TAKE_BACK:
            entry = match.take_back_entry(position.dealing.moves[-1][0])
        else:
            entry = match.next_entry(move)
        moments.append(Moment(copied(match.referee), match.seats, move, entry))
        match.referee.accept(entry)
    return (*moments, Moment(match.referee, match.seats))


def first(kind, name="hearts", group=STAND_IN):
    return next(m for m in scripted_hand(name, group) if m.position.due.kind is kind)


def just_before(kind, name, group=STAND_IN):
    """Just before the script's entry of a kind that is never due."""
    return next(m for m in scripted_hand(name, group) if m.entry.content.kind == kind)


def shuffled(match, order):
    """The shuffle that is due, soundly proved, but in an order that is not random."""
    position = match.position
    key, deck, entropy = position.joint_key, position.to_shuffle, match.rng.randbytes
    proved = shuffle.prove(position.context, key, deck, list(order), entropy)
    return signed(match.seats[position.due.seat], position, proved)


def _stacked(position, deal):
    rules, dealer = position.terms.rules, position.state.hand.dealer
    by_seat, kitty = rules.layout(dealer)
    places = [place for seat in clockwise_from(left_of(dealer)) for place in by_seat[seat]]
    cards = map(parse_card, " ".join(deal).split())
    return [
        rules.cards.index(card) for _, card in sorted(zip([*places, *kitty], cards, strict=True))
    ]
