"""Cards, as printed. What a card is worth in a given hand is the business of `Ranking`."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
"""The ranks above ten. Any lower card's rank is its number."""
RANK_NAMES = {rank: str(rank) for rank in range(2, 11)} | {
    JACK: "J",
    QUEEN: "Q",
    KING: "K",
    ACE: "A",
}


class Suit(StrEnum):
    """The suits, in the order in which they are written and, in 500, bid."""

    SPADES = "S"
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @property
    def twin(self) -> "Suit":
        """The other suit of this colour."""
        return _TWINS[self]

    @property
    def plural(self) -> str:
        """Such as "hearts"."""
        return self.name.lower()

    @property
    def singular(self) -> str:
        return self.plural[:-1]


_TWINS = {
    Suit.SPADES: Suit.CLUBS,
    Suit.CLUBS: Suit.SPADES,
    Suit.DIAMONDS: Suit.HEARTS,
    Suit.HEARTS: Suit.DIAMONDS,
}
_PLACES = {suit: place for place, suit in enumerate([*Suit, None])}


class Card(NamedTuple):
    """A card as printed. `str(card)` is its notation. Sort cards with `in_order`."""

    rank: int
    suit: Suit | None
    """None for the joker alone."""

    def __str__(self) -> str:
        return f"{RANK_NAMES[self.rank]}{self.suit}" if self.suit else "JK"

    def __repr__(self) -> str:
        return str(self)


JOKER = Card(ACE + 1, None)
"""The one card with no suit, written JK."""


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The one order in which cards are written: by suit, high to low, the joker last."""
    return tuple(sorted(cards, key=lambda card: (_PLACES[card.suit], -card.rank)))


def spell(cards: Iterable[Card]) -> str:
    """Cards in their notation and written order, such as "AS 5C JK"."""
    return " ".join(map(str, in_order(cards)))


def spell_trump(trump: Suit | None) -> str:
    """A suit's letter, or "NT" for none."""
    return str(trump or "NT")
