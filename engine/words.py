"""Small pieces of English: writing the sentences of every layer, and reading words as typed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from engine.cards import Card, in_order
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
)
from engine.seats import SIDES


class Text(str):
    """Words that keep the cards, bids and people in them as values, for a screen to draw its way.

    As a string it is each part's `str`, so a card reads as `JD`, but a bid is its name: `7H`.
    """

    parts: tuple[object, ...]

    def __new__(cls, *parts: object) -> "Text":
        words = (part.name if isinstance(part, Bid) else str(part) for part in parts)
        text = super().__new__(cls, "".join(words))
        nested = (part.parts if isinstance(part, Text) else (part,) for part in parts)
        text.parts = tuple(part for each in nested for part in each)
        return text

    @classmethod
    def of(cls, template: str, *values: object) -> "Text":
        """With a value in the place of each {}."""
        first, *rest = template.split("{}")
        return cls(first, *(part for pair in zip(values, rest, strict=True) for part in pair))

    @classmethod
    def of_cards(cls, cards: Iterable[Card]) -> "Text":
        """As `spell` writes them."""
        return cls(" ").join(in_order(cards))

    def join(self, values: Iterable[object], /) -> "Text":
        return Text(*[part for value in values for part in (self, value)][1:])


@dataclass(frozen=True, slots=True)
class Bidders:
    """The declarer's side as a part of a `Text`, for a screen to name its players."""

    side: int

    def __str__(self) -> str:
        return "The bidders"


@dataclass(frozen=True, slots=True)
class Team:
    """A side as a part of a `Text`, where no bid tells the two apart."""

    side: int

    def __str__(self) -> str:
        return f"Seats {listed(map(str, SIDES[self.side]))}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Such as "spades, clubs and hearts"."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """Such as "1 trick" or "1,000 hands", for a noun whose plural adds an s."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def move_named(move: Move) -> str:
    """Such as "a pass" or "the AS", to stand in a sentence."""
    match move:
        case Play(card):
            return Text("the ", card)
        case Pass():
            return "a pass"
        case Discard():
            return "the discard"
        case NameTrump(trump):
            return f"the choice of {trump.plural if trump else 'no-trump'}"
        case NameJoker(suit):
            return f"the choice of {suit.plural} for the joker"
        case ClaimRest():
            return "the claim"
        case Concede():
            return "the concession"
        case Misere():
            return f"a bid of {'open ' * move.open}misère"
    return Text("a bid of ", move)


def quoted(text: object) -> str:
    """Someone's input, short and free of control characters, for use in a message."""
    whole = str(text)
    return repr(whole if len(whole) <= 40 else whole[:37] + "...")


def fold(text: str) -> str:
    """Lower case, with accents and invisible marks dropped and spaces made single."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    visible = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(visible.split())


def keyword(text: str) -> str:
    """A key, value or preset in its one spelling: `Open_Misère` is `open-misere`."""
    return re.sub(r"[ _\u2010-\u2015]", "-", fold(text))


def suggest(word: str, right: Iterable[str]) -> str:
    """A sentence that names the nearest of the right words, and lists them all."""
    from difflib import get_close_matches  # Slow to load, and only a mistake needs it.

    words = list(right)
    nearest = get_close_matches(word[:40], words, n=1, cutoff=0.5)
    choices = f"one of: {', '.join(words)}"
    return f"Did you mean {nearest[0]} ({choices})?" if nearest else f"Use {choices}."
