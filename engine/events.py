"""What happened at the table. Events are public: every seat gets the same ones."""

from dataclasses import dataclass

from engine.auction import Contract
from engine.cards import Card, Suit
from engine.moves import Move
from engine.seats import Totals
from engine.tricks import Trick


@dataclass(frozen=True, slots=True)
class Dealt:
    """Every seat has its cards. `hand` is the `State.number`."""

    hand: int
    dealer: int


@dataclass(frozen=True, slots=True)
class Moved:
    """A seat made a move. From `apply`, a discard names no cards."""

    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class KittyTaken:
    """The declarer took the kitty, and must now discard."""

    seat: int


@dataclass(frozen=True, slots=True)
class ContractSet:
    """Declarer, bid and trump are all known."""

    contract: Contract
    trump: Suit | None


@dataclass(frozen=True, slots=True)
class AllPassed:
    """All four passed, and the hand is played at no-trump. It takes the place of `ContractSet`."""

    leader: int


@dataclass(frozen=True, slots=True)
class Shown:
    """A seat's whole hand went face up."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class TrickWon:
    """A trick is complete."""

    trick: Trick


@dataclass(frozen=True, slots=True)
class Scored:
    """A hand is over, played or thrown in."""

    hand: int
    totals: Totals
    winner: int | None
    """The side that has now won the match."""


Event = Dealt | Moved | KittyTaken | ContractSet | AllPassed | Shown | TrickWon | Scored
"""Anything that `apply` reports."""
