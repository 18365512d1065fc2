"""What a watchful player remembers of the play, beyond what it proves."""

from bots.masks import BIT, LANE_OF
from bots.position import SearchPosition
from engine import SEATS


class Memory:
    """Each list has a mask for each seat."""

    def __init__(self) -> None:
        self.led, self.thrown = [0] * SEATS, [0] * SEATS
        """The lanes that a seat has led, and those that it has thrown cards from."""
        self.ducked = [0] * SEATS
        """Cards that would have taken an opponent's trick, had the seat played them."""
        self.skipped = [0] * SEATS
        """Cards that would have done the same job more cheaply."""
        self.played = [0] * SEATS

    def another(self) -> "Memory":
        """A copy, to play on with."""
        new = Memory()
        new.led, new.thrown, new.played = self.led[:], self.thrown[:], self.played[:]
        new.ducked, new.skipped = self.ducked[:], self.skipped[:]
        return new

    def forget(self) -> None:
        for seat in range(SEATS):
            self.led[seat] = self.thrown[seat] = self.played[seat] = 0
            self.ducked[seat] = self.skipped[seat] = 0

    def note(self, position: SearchPosition, card: int) -> None:
        """Call it just before the card is played."""
        masks, seat, bit, lane = position.masks, position.seat, BIT[card], LANE_OF[card]
        self.played[seat] |= bit
        if not position.led:
            self.led[seat] |= lane
            return
        if not bit & (position.led | masks.trumps):
            self.thrown[seat] |= lane
        beaters, lower = masks.beaters[position.best], lane & (bit - 1)
        is_theirs = (position.winner ^ seat) & 1
        if masks.misere:  # Players get rid of the highest card that they safely can.
            higher = lane & ~lower
            self.skipped[seat] |= higher if bit & beaters else higher & ~beaters
        elif bit & beaters:
            if position.waiting == 1 and not bit & masks.counters:
                self.skipped[seat] |= lower & beaters
        elif is_theirs:
            self.ducked[seat] |= beaters & (position.led if bit & position.led else masks.trumps)
            self.skipped[seat] |= lane if bit & masks.counters else lower & ~masks.counters
        elif not bit & masks.counters:
            self.skipped[seat] |= lower | (lane & masks.counters & ~beaters)
