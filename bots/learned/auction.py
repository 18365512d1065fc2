"""The auction on plain numbers, with what a player remembers of it."""

from bots.learned.flat_rules import NO_TRUMP, NONE, STRAINS, FlatRules
from bots.masks import JOKER_BIT, LANES
from engine import SEATS

PASS = NONE
"""A call is this or a rung."""


class AuctionModel:
    def __init__(self, dealer: int) -> None:
        self.turns = [0] * SEATS
        """How often each seat has called."""
        self.first_bid, self.last_bid = [NONE] * SEATS, [NONE] * SEATS
        self.jump = [0] * SEATS
        """By how many tricks, or fives, each seat's last bid was more than it had to be."""
        self.passed_over = [NONE] * SEATS
        """The bid that stood when each seat last passed."""
        self.named = [0] * (SEATS * STRAINS)
        """For each seat and strain, the most tricks that it has bid there."""
        self.lanes = [0] * SEATS
        """The suits that each seat has bid."""
        self.begin_auction(dealer)

    def begin_auction(self, dealer: int) -> None:
        self.dealer, self.seat = dealer, (dealer + 1) % SEATS
        self.calls = self.passed = 0
        """`passed` has a bit for each seat whose pass stands."""
        self.standing = self.bidder = self.joker_holder = NONE
        self.is_over = False
        for seat in range(SEATS):
            self.turns[seat] = self.jump[seat] = self.lanes[seat] = 0
            self.first_bid[seat] = self.last_bid[seat] = self.passed_over[seat] = NONE
        for index in range(SEATS * STRAINS):
            self.named[index] = 0

    def allows(self, rules: FlatRules, call: int, cards: int) -> bool:
        """Whether the seat on turn, with these cards, may pass or make a higher bid."""
        if call == PASS:
            return not (rules.dealer_must_bid and self.passed.bit_count() == SEATS - 1)
        if call == rules.misere and rules.after_seven:
            return self.standing != NONE and rules.needs[self.standing] == 7
        if rules.inkle and rules.needs[call] == 6 and (self.seat - self.dealer - 1) % SEATS > 1:
            return False
        return not rules.shows_joker or rules.strains[call] != NO_TRUMP or cards & JOKER_BIT != 0

    def has_bid(self, side: int) -> bool:
        return self.last_bid[side] != NONE or self.last_bid[side + 2] != NONE

    def tricks_named(self, seat: int, strain: int) -> int:
        return self.named[seat % SEATS * STRAINS + strain]

    def jump_to(self, rules: FlatRules, rung: int) -> int:
        """How many cheaper bids there are in the same strain."""
        cheaper = 0
        for other in range(self.standing + 1, rung):
            cheaper += rules.strains[other] == rules.strains[rung]
        return cheaper

    def call(self, rules: FlatRules, call: int) -> None:
        seat = self.seat
        self.calls += 1
        self.turns[seat] += 1
        if call == PASS:
            self.passed |= 1 << seat
            self.passed_over[seat] = self.standing
        else:
            self._bid(rules, seat, call)

        is_passed_out = self.passed.bit_count() == SEATS - (self.standing != NONE)
        has_gone_round = rules.one_round and self.calls == SEATS
        self.is_over = is_passed_out or has_gone_round or call == rules.rungs - 1
        if not self.is_over:
            self.seat = (seat + 1) % SEATS
            while self.passed >> self.seat & 1:
                self.seat = (self.seat + 1) % SEATS

    def _bid(self, rules: FlatRules, seat: int, rung: int) -> None:
        strain = rules.strains[rung]
        self.jump[seat] = self.jump_to(rules, rung)
        self.standing, self.bidder, self.last_bid[seat] = rung, seat, rung
        if self.first_bid[seat] == NONE:
            self.first_bid[seat] = rung
        self.named[seat * STRAINS + strain] = max(rules.needs[rung], 6)
        if strain < NO_TRUMP:
            self.lanes[seat] |= LANES[strain]
        if rules.shows_joker and strain == NO_TRUMP:
            self.joker_holder = seat
        if rules.re_entry:
            self.passed = 0
