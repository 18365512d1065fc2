"""Reading cards and moves as people type them."""

import re

from engine.cards import JOKER, RANK_NAMES, Card, Suit
from engine.errors import NotationError
from engine.moves import (
    Bid,
    ClaimRest,
    Concede,
    Discard,
    Misere,
    Move,
    NameJoker,
    NameTrump,
    Pass,
    Play,
    PointBid,
    TrickBid,
)
from engine.words import fold, quoted

MAX_MOVE_LENGTH = 200

_GLYPHS = str.maketrans("♠♤♣♧♦♢♥♡", "ssccddhh")
_RANKS = {name.lower(): rank for rank, name in RANK_NAMES.items()} | {"t": 10}
_SUITS = {name: suit for suit in Suit for name in (suit.lower(), suit.plural, suit.singular)}
_TRUMPS = _SUITS | dict.fromkeys(("nt", "notrump", "notrumps"))
_CARD = re.compile(r"joker|jk|(10|[2-9tjqka]) ?([scdh])")


def parse_card(text: str) -> Card:
    """Read a card, as forgivingly as `parse_move` does. Raises `NotationError`."""
    card = _card(fold(text).translate(_GLYPHS))
    if card is None:
        raise NotationError(f"{quoted(text)} is not a card. Cards are written like AS, 10H or JK.")
    return card


def parse_move(text: str) -> Move:
    """Read a move in any letter case, with `T` for ten, suit glyphs or extra spaces.

    It reads whatever `str(move)` writes, but for a bare `discard`. Raises `NotationError` for text
    that is no move; whether the rules allow the move is for `View.check` to say.
    """
    if len(text) > MAX_MOVE_LENGTH:
        raise NotationError(f"A move is at most {MAX_MOVE_LENGTH} characters long.")
    verb, _, rest = fold(text).translate(_GLYPHS).partition(" ")
    word = re.sub(r"[ _-]", "", rest)
    match verb:
        case "pass" if not rest:
            return Pass()
        case "claim" if not rest:
            return ClaimRest()
        case "concede" if not rest:
            return Concede()
        case "bid" if not rest.startswith("-") and (bid := _bid(word)):
            return bid
        case "trump" if word in _TRUMPS:
            return NameTrump(_TRUMPS[word])
        case "joker" if word in _SUITS:
            return NameJoker(_SUITS[word])
        case "discard" if rest:
            return _discard(rest)
        case "play" if play := _play(rest):
            return play
    raise NotationError(
        f"{quoted(text.strip())} is not a move. Moves are written like "
        "pass, bid 65, bid 7H, trump H, discard 5C 6C 7D or play AS."
    )


def _card(text: str) -> Card | None:
    found = _CARD.fullmatch(text)
    if found is None:
        return None
    return Card(_RANKS[found[1]], _SUITS[found[2]]) if found[1] else JOKER


def _bid(word: str) -> Bid | None:
    if word in ("misere", "openmisere"):
        return Misere(open=word != "misere")
    if re.fullmatch(r"[0-9]{1,4}", word):
        return PointBid(int(word))
    found = re.fullmatch(r"([0-9]{1,2}|t)([a-z]+)", word)
    if found and found[2] in _TRUMPS:
        return TrickBid(10 if found[1] == "t" else int(found[1]), _TRUMPS[found[2]])
    return None


def _discard(text: str) -> Discard:
    words = re.sub(r" (?=[scdh]\b)", "", text.replace(",", " ")).split()
    cards = [parse_card(word.upper()) for word in words]
    if not cards or len(set(cards)) < len(cards):
        raise NotationError("Name each card of a discard once.")
    return Discard(frozenset(cards))


def _play(text: str) -> Play | None:
    if card := _card(text):
        return Play(card)
    first, _, suit = text.partition(" ")
    if _card(first) == JOKER and suit in _SUITS:
        return Play(JOKER, _SUITS[suit])
    return None
