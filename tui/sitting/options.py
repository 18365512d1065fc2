"""What can be chosen on a turn: cards, moves, and answers to a further question."""

from dataclasses import dataclass
from itertools import groupby

from engine import (
    JOKER,
    Card,
    Misere,
    Move,
    NameJoker,
    NameTrump,
    Pass,
    PointBid,
    Rules,
    Suit,
    TrickBid,
)


@dataclass(frozen=True, slots=True)
class Answer:
    """A reply to a `Question`. Its key gives it at once."""

    key: str
    label: str
    move: Move | None
    """None to think again."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    answers: tuple[Answer, ...]


Option = Card | Move | Answer


def calls_in_rows(rules: Rules) -> list[list[Option]]:
    """The score card or the ladder, and under it a pass and any misères."""
    usual = [bid for bid in rules.ladder if not isinstance(bid, Misere)]
    by_tricks = groupby(usual, lambda bid: bid.tricks if isinstance(bid, TrickBid) else 0)
    miseres = [bid for bid in rules.ladder if isinstance(bid, Misere)]
    rows: list[list[Option]] = [list(row) for _, row in by_tricks]
    return [*rows, [Pass(), *miseres]]


def spellings(option: Option) -> tuple[str, ...]:
    """What may be typed to choose it."""
    match option:
        case Card() if option == JOKER:
            return ("jk", "joker")
        case Card():
            return (str(option).lower(), str(option).lower().removeprefix("1"))
        case Pass():
            return ("pass",)
        case Misere() | TrickBid() | PointBid():
            return (option.name.lower(),)
        case NameTrump(suit) | NameJoker(suit):
            return (f"n{suit.lower()}",) if isinstance(suit, Suit) else ("nn",)
    return ()
