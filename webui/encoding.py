"""A `Display` as JSON. `static/types.js` describes the result."""

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache

from client import Display, in_words, parts_of
from engine import RANK_NAMES, Card, Text, TrickBid


def encode(display: Display, before: Display | None = None) -> dict[str, object]:
    """Every key, or only those that differ from `before`: comparing costs less than encoding."""
    values = ((field.name, getattr(display, field.name)) for field in fields(display))
    return {
        _key(name): _encoded(value)
        for name, value in values
        if before is None or value != getattr(before, name)
    }


@cache
def _key(name: str) -> str:
    """In JavaScript's spelling."""
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def _encoded(value: object) -> object:
    match value:
        case Card():
            return {"code": str(value), **_symbol(value)}
        case Text():
            parts = parts_of(value)
            if all(isinstance(part, str) for part in parts):
                return "".join(map(str, parts))
            return [part if isinstance(part, str) else _symbol(part) for part in parts]
        case Enum():
            return value.value
        case tuple():
            return [_encoded(each) for each in value]
        case None | str() | int():
            return value
    assert is_dataclass(value)
    return {_key(field.name): _encoded(getattr(value, field.name)) for field in fields(value)}


def _symbol(part: Card | TrickBid) -> dict[str, object]:
    """How a card or a bid is written, and how it is spoken."""
    if isinstance(part, Card):
        rank, suit = RANK_NAMES.get(part.rank, "joker"), part.suit
    else:
        rank, suit = str(part.tricks) if part.trump else part.name, part.trump
    return {"rank": rank, "suit": suit and suit.value, "name": in_words(part)}
