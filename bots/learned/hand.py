"""A whole hand on plain numbers, from the first call to the last card.

A move is an int: a call, a strain, a place to discard from a plain mask, or a place to play. A
property test holds the model equal to the engine.
"""

from bots.learned.auction import AuctionModel
from bots.learned.flat_rules import NO_TRUMP, NONE, STRAINS, FlatRules
from bots.learned.memory import Memory
from bots.masks import BIT, JOKER_BIT
from bots.position import SearchPosition
from engine import SEATS

AUCTION, TRUMP, DISCARD, PLAY, OVER = range(5)
"""Phases. In `TRUMP` the declarer names trump in 200, or the joker's suit or none in 500. With a
kitty, a declarer of 200 has a trump in mind before discarding, and names one afterwards."""
MOST_TAKEN = 20


class HandModel:
    """Changed in place. A seat whose cards are unknown simply holds none."""

    def __init__(self, rules: FlatRules, dealer: int) -> None:
        self.cards = [0] * SEATS
        """Plain masks, until play begins and the `position` has them."""
        self.kitty = 0
        self.auction, self.memory = AuctionModel(dealer), Memory()
        self.position = SearchPosition(rules.masks[0], 0, [0] * SEATS)
        self.payoffs = [0.0] * (MOST_TAKEN + 1)
        """Once `is_weighed`: what each amount taken is worth to the bidders, from 0 to about 1."""
        self.second_step = 0
        """The amount, other than the bid, at which the payoff rises or falls most."""
        self.begin_hand(dealer)

    def begin_hand(self, dealer: int) -> None:
        """Stand before the first call, with the `cards` and the `kitty` as they are."""
        self.auction.begin_auction(dealer)
        self.memory.forget()
        self.phase, self.strain = AUCTION, NO_TRUMP
        self.declarer = NONE
        """In an all-pass hand the first to lead, and in a hand thrown in nobody."""
        self.discard = self.to_discard = 0
        self.is_weighed = False

    def turn(self) -> int:
        if self.phase == AUCTION:
            return self.auction.seat
        return self.position.seat if self.phase == PLAY else self.declarer

    def move(self, rules: FlatRules, move: int) -> None:
        if self.phase == PLAY:
            self._play(rules, move)
        elif self.phase == AUCTION:
            self.auction.call(rules, move)
            if self.auction.is_over:
                self._end_auction(rules)
        elif self.phase == DISCARD:
            self.cards[self.declarer] ^= BIT[move]
            self.discard |= BIT[move]
            self.to_discard -= 1
            if not self.to_discard:
                self._end_discard(rules)
        else:
            self.strain, self.phase = move, DISCARD
            if not self.to_discard:
                self.start_playing(rules)

    def start_playing(self, rules: FlatRules) -> None:
        masks, position = rules.masks[self.strain], self.position
        position.begin_play(masks, self.declarer, masks.arrange(self.discard))
        shown_by = self.declarer if self.strain >= STRAINS else self.auction.joker_holder
        for seat in range(SEATS):
            position.hands[seat] = masks.arrange(self.cards[seat])
            if shown_by != NONE and shown_by != seat:
                position.barred[seat] = masks.arrange(JOKER_BIT)
        self.phase = PLAY

    def _end_auction(self, rules: FlatRules) -> None:
        rung = self.auction.standing
        if rung == NONE and rules.plays_all_pass:
            self.declarer = (self.auction.dealer + 1) % SEATS
            self.start_playing(rules)
        elif rung == NONE or (rules.inkle and rules.needs[rung] == 6):
            self.phase = OVER
        else:
            self.declarer, self.strain = self.auction.bidder, rules.strains[rung]
            self.cards[self.declarer] |= self.kitty
            self.to_discard = rules.masks[0].kitty_size
            self.phase = TRUMP if rules.is_200 else DISCARD

    def _end_discard(self, rules: FlatRules) -> None:
        if rules.is_200 or self.cards[self.declarer] & rules.masks[self.strain].free_joker:
            self.phase = TRUMP
        else:
            self.start_playing(rules)

    def _play(self, rules: FlatRules, card: int) -> None:
        position = self.position
        self.memory.note(position, card)
        position.play(card)
        is_open = position.masks.misere and self.auction.standing == rules.open_misere
        if not position.tricks_left:
            self.phase = OVER
        elif is_open and not position.led and position.tricks_left == position.masks.tricks - 1:
            position.expose(position.hands[self.declarer])
