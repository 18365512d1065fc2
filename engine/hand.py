"""What everyone at the table knows about one hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.auction import Auction, Contract
from engine.cards import Card
from engine.moves import Bid, ClaimRest, Concede, Move, Play
from engine.seats import SEATS, Totals, left_of, side_of
from engine.tricks import Ranking, Trick
from engine.words import Team, Text


class Phase(Enum):
    """Where a hand stands. Players choose only in `AUCTION`, `DISCARD` and `PLAY`."""

    DEAL = auto()
    AUCTION = auto()
    KITTY = auto()
    DISCARD = auto()
    PLAY = auto()
    EXPOSE = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a played hand was scored."""

    made: bool
    """False in an all-pass hand too, which has no bid to make."""
    change: Totals
    story: tuple[str, ...]
    """The reasons, in plain sentences that name sides as `Bidders` or as a `Team`."""


class Manner(Enum):
    CLAIMED = auto()
    CONCEDED = auto()
    FORFEITED = auto()


@dataclass(frozen=True, slots=True)
class EarlyEnd:
    """How a hand ended with tricks still to play."""

    manner: Manner
    seat: int
    """Who claimed, conceded or left."""
    side: int
    rest: int
    """What that side would have taken by playing on, in what the game counts."""

    def told(self, contract: Contract | None) -> str:
        """In a sentence, to follow one about the bidders, if there are any."""
        side = side_of(self.seat)
        if contract is None:
            who, leaver = Text(Team(side)), Text(Team(side), " lost a player")
        elif side == contract.side:
            who, leaver = Text("They"), Text("One of them left")
        else:
            who, leaver = Text("The defenders"), Text("One of the defenders left")
        return {
            Manner.CLAIMED: Text(who, " claimed the rest."),
            Manner.CONCEDED: Text(who, " conceded."),
            Manner.FORFEITED: Text(leaver, ", which counts as conceding."),
        }[self.manner]


@dataclass(frozen=True, slots=True)
class Hand:
    """One deal, from its auction to its score. It holds no card that is still hidden."""

    auction: Auction
    phase: Phase = Phase.DEAL
    contract: Contract | None = None
    """Set when the auction ends, unless the hand is thrown in or `is_all_pass`."""
    ranking: Ranking | None = None
    """Set once trump is known."""
    sitting_out: int | None = None
    tricks: tuple[Trick, ...] = ()
    """The finished tricks."""
    trick: Trick | None = None
    """The trick under way, once it has been led to."""
    played: frozenset[Card] = frozenset()
    shown: tuple[tuple[int, Card], ...] = ()
    """Cards shown without being played, each with the seat that held it then."""
    outcome: Outcome | None = None
    """Set when the hand is over, unless it was thrown in."""
    early_end: EarlyEnd | None = None

    @property
    def dealer(self) -> int:
        return self.auction.dealer

    @property
    def declarer(self) -> int:
        """Only once there is a contract."""
        assert self.contract is not None
        return self.contract.declarer

    @property
    def bid(self) -> Bid | None:
        """That of the contract, if there is one."""
        return self.contract.bid if self.contract else None

    @property
    def is_all_pass(self) -> bool:
        """Whether all four passed and the hand is played all the same, with no contract."""
        return self.contract is None and self.ranking is not None

    @property
    def is_played(self) -> bool:
        """Whether the auction is over, and the hand was not thrown in."""
        return self.contract is not None or self.ranking is not None

    @property
    def first_leader(self) -> int:
        """The declarer, or where there is none the dealer's left."""
        return self.contract.declarer if self.contract else left_of(self.dealer)

    @property
    def all_tricks(self) -> tuple[Trick, ...]:
        """The finished tricks, and then the one under way."""
        return (*self.tricks, self.trick) if self.trick else self.tricks

    @property
    def players(self) -> int:
        """How many cards make a trick."""
        return SEATS if self.sitting_out is None else SEATS - 1

    @property
    def to_play(self) -> int:
        """The seat that plays the next card."""
        if self.trick is None:
            return self.tricks[-1].winner if self.tricks else self.first_leader
        seat = left_of(self.trick.plays[-1][0])
        return left_of(seat) if seat == self.sitting_out else seat

    def tricks_of(self, side: int) -> tuple[Trick, ...]:
        """The finished tricks that a side has won."""
        return tuple(trick for trick in self.tricks if side_of(trick.winner) == side)

    def rest_of(self, side: int) -> int:
        """What an early end gave a side, besides its tricks."""
        return self.early_end.rest if self.early_end and self.early_end.side == side else 0

    def who_made(self, moves: Sequence[Move]) -> tuple[int, ...]:
        """The seat of each of the moves that brought the hand here."""
        callers = [seat for seat, _ in self.auction.calls]
        players = {card: seat for trick in self.all_tricks for seat, card in trick.plays}

        def seat_of(move: Move) -> int:
            if isinstance(move, ClaimRest | Concede) and self.early_end:
                return self.early_end.seat
            return players[move.card] if isinstance(move, Play) else self.declarer

        return (*callers, *map(seat_of, moves[len(callers) :]))
