"""Small pieces of English, for the sentences of every layer."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.cards import Card, in_order
from engine.moves import Bid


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


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Such as "spades, clubs and hearts"."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """Such as "1 trick" or "1,000 hands", for a noun whose plural adds an s."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: object) -> str:
    """Someone's input, short and free of control characters, for use in a message."""
    whole = str(text)
    return repr(whole if len(whole) <= 40 else whole[:37] + "...")
