"""The auction so far, and the contract that comes of it."""

from dataclasses import dataclass

from engine.moves import Bid, Call, Pass
from engine.seats import SEATS, clockwise_from, left_of, side_of


@dataclass(frozen=True, slots=True)
class Contract:
    """A bid and the seat that made it."""

    declarer: int
    bid: Bid

    @property
    def side(self) -> int:
        """The bidders' side."""
        return side_of(self.declarer)


@dataclass(frozen=True, slots=True)
class Auction:
    """The calls of one hand. `Rules.new_auction` starts one, and `auction_is_over` ends it."""

    dealer: int
    calls: tuple[tuple[int, Call], ...] = ()
    """Each call with the seat that made it, in order."""
    has_re_entry: bool = False
    """Whether each bid lets those who had passed call again."""

    @property
    def passed(self) -> frozenset[int]:
        """The seats whose pass stands. With re-entry, those are the ones since the last bid."""
        seats = set()
        for seat, call in reversed(self.calls):
            if isinstance(call, Pass):
                seats.add(seat)
            elif self.has_re_entry:
                break
        return frozenset(seats)

    @property
    def has_gone_round(self) -> bool:
        """Whether every seat has called."""
        return len(self.calls) >= SEATS

    @property
    def standing(self) -> Contract | None:
        """The highest bid so far, and whose it is."""
        for seat, call in reversed(self.calls):
            if not isinstance(call, Pass):
                return Contract(seat, call)
        return None

    @property
    def turn(self) -> int:
        """The next seat round the table that has not passed. There must be one."""
        last = self.calls[-1][0] if self.calls else self.dealer
        passed = self.passed
        return next(seat for seat in clockwise_from(left_of(last)) if seat not in passed)

    @property
    def is_passed_out(self) -> bool:
        """Nobody is left who could beat the standing bid, or make a first one."""
        return len(self.passed) == (SEATS - 1 if self.standing else SEATS)

    def has_bid(self, side: int) -> bool:
        """Whether either player of a side has made a bid."""
        return any(side_of(s) == side and not isinstance(call, Pass) for s, call in self.calls)

    def after(self, call: Call) -> "Auction":
        """With a call by the seat on turn, unchecked."""
        return Auction(self.dealer, (*self.calls, (self.turn, call)), self.has_re_entry)
