"""How cards rank once trump is known, and who wins a trick."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from engine.cards import JACK, JOKER, Card, Suit

_LEFT_BOWER, _RIGHT_BOWER, _JOKER = 20, 21, 22
"""Heights above an ace's."""
_TRUMP = 100
"""Lifts any trump above every other card."""


@dataclass(frozen=True, slots=True)
class Ranking:
    """The order of the cards in one hand, and the suit that each belongs to."""

    trump: Suit | None
    """None at no-trump and misère."""
    bowers: bool = False
    joker_suit: Suit | None = None
    """The suit that the declarer has named for the joker, where there are no trumps."""

    @property
    def left_bower(self) -> Card | None:
        return Card(JACK, self.trump.twin) if self.bowers and self.trump else None

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that a card leads and follows as. None for a joker that has no suit."""
        if card == JOKER:
            return self.trump or self.joker_suit
        if card.rank == JACK and card == self.left_bower:
            return self.trump
        return card.suit

    def height(self, card: Card) -> int:
        """Orders the cards of one suit: the greater beats the lesser."""
        if card == JOKER:
            return _JOKER
        if card.rank == JACK and self.bowers and self.suit_of(card) == self.trump:
            return _RIGHT_BOWER if card.suit == self.trump else _LEFT_BOWER
        return card.rank

    def power(self, card: Card, led: Suit | None) -> int:
        """Orders the cards of one trick: the greatest wins, and 0 never can."""
        suit = self.suit_of(card)
        if suit == self.trump:  # With no trumps, this picks out a joker that has no suit.
            return _TRUMP + self.height(card)
        return self.height(card) if suit == led else 0

    def of_suit(self, suit: Suit | None, cards: Iterable[Card]) -> tuple[Card, ...]:
        """Those of `cards` that belong to `suit` in this hand, highest first."""
        members = (card for card in cards if self.suit_of(card) == suit)
        return tuple(sorted(members, key=self.height, reverse=True))


@cache
def whole_suit(suit: Suit | None, ranking: Ranking, deck: frozenset[Card]) -> frozenset[Card]:
    """Every card of a deck that follows as `suit`. Nearly every play asks, so it is kept."""
    return frozenset(ranking.of_suit(suit, deck))


@dataclass(frozen=True, slots=True)
class Trick:
    """A trick of one card or more, finished or under way."""

    plays: tuple[tuple[int, Card], ...]
    """Each card with the seat that played it, the lead first."""
    led: Suit | None
    """The suit to follow. None after a joker that asks for none."""
    winner: int
    """The seat whose card tops the trick, so far."""

    @classmethod
    def lead(cls, seat: int, card: Card, led: Suit | None) -> "Trick":
        return cls(((seat, card),), led, seat)

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for _, card in self.plays)

    @property
    def winning_card(self) -> Card:
        return next(card for seat, card in self.plays if seat == self.winner)

    def is_topped_by(self, card: Card, ranking: Ranking) -> bool:
        return ranking.power(card, self.led) > ranking.power(self.winning_card, self.led)

    def after(self, seat: int, card: Card, ranking: Ranking) -> "Trick":
        winner = seat if self.is_topped_by(card, ranking) else self.winner
        return Trick((*self.plays, (seat, card)), self.led, winner)
