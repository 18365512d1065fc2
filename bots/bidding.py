"""A club player's bidding, as *bars*: the least that a hand must be worth to make each bid.

Bars depend only on what the table has heard.
"""

from functools import lru_cache
from typing import NamedTuple

from bots import appraisal
from bots.appraisal import Measure
from bots.masks import JOKER_BIT, POINT_STEP
from engine import (
    JOKER,
    SEATS,
    Auction,
    Bid,
    Call,
    IllegalMove,
    Misere,
    Pass,
    PointBid,
    Rules,
    State,
    Suit,
    TrickBid,
    TwoHundred,
    left_of,
    partner_of,
    side_of,
)

PASS = Pass()

# What raises or lowers a bar, tuned by playing `steady` against itself. In 200, in fives of points:
POINTS_MARGIN = 0.7  # Defenders score too, so a doubtful contract is better left to the opponents.
POINTS_OVER_PARTNER = 1.5
POINTS_TO_SPEAK = -1.2
POINTS_TO_STOP = -0.7
POINTS_TO_OPEN = -0.25  # For each five that the least bid is over 50: a pass then wins less.
POINTS_JUMP = 2.0  # To bid more than one must, in a seat's only call.
# In 500, in tricks:
MARGIN = -0.3
JUMP = 0.6
OVER_PARTNER = 0.5
OVER_OPPONENT = -0.2
TO_STOP = -0.9
TO_RAISE = -0.3  # From what partner has promised.
ONCE_RAISED = 0.6  # Part of a raise was counted in the first bid.
AWAY_FROM_PARTNER = 0.3
IN_THEIR_TRUMP = 0.7
THEY_HAVE_BID = 0.2
PARTNER_HAS_BID = -0.3
NEVER = 5.0
# At misère, where a hand that cannot be made to win is worth 0:
MISERE_BAR, OPEN_MISERE_BAR = -1.6, -0.3


class Strain(NamedTuple):
    """The bids still open that would lead to the same play, cheapest first."""

    bids: tuple[Bid, ...]
    measure: Measure
    first_bar: float
    jump: float = 0.0
    """The extra margin for bidding higher than one must."""

    def bar(self, index: int) -> float:
        """For the bid at this index. Each is one trick, or five points, above the last."""
        return self.first_bar + index + (self.jump if index else 0)


class Worth(dict[Measure, float]):
    """One hand by every measure, each taken when it is first needed."""

    def __init__(self, plain: int) -> None:
        self.plain = plain

    def __missing__(self, measure: Measure) -> float:
        self[measure] = worth = measure(self.plain)
        return worth


class AuctionNode:
    """A point in an auction.

    Once it `is_over`, nobody is on turn, and it has only its `state` and `auction`.
    """

    def __init__(self, state: State, auction: Auction) -> None:
        self.state, self.auction = state, auction
        self.is_over = bool(auction.calls) and state.rules.auction_is_over(auction)
        if self.is_over:
            return
        rules = state.rules
        self.seat = seat = auction.turn
        self.partner = partner_of(seat)
        self._bids = [(s, call) for s, call in auction.calls if not isinstance(call, Pass)]
        bidders = {s for s, _ in self._bids}
        standing = auction.standing
        self.standing = standing.bid if standing else None

        self.partner_stands = standing is not None and standing.declarer == self.partner
        self._partner_has_bid = self.partner in bidders
        self._contested = bool(bidders - {seat, self.partner})
        for_match = standing is not None and self._goes_out(standing.declarer, standing.bid)
        self.must_stop = for_match and not self.partner_stands
        """Whether passing lets the opponents play for the match."""
        self._must_leave = for_match and self.partner_stands
        """Whether partner's bid would win the match as it is."""
        self.must_speak = (
            isinstance(rules, TwoHundred)
            and rules.must_bid(side_of(seat), state.totals)
            and bidders.isdisjoint({seat, self.partner})
        )
        """Whether this side has yet to make the bid that lets it score in defence."""
        is_one_round = isinstance(rules, TwoHundred) and rules.auction == "one-round"
        self.is_only_call = is_one_round and len(auction.calls) < SEATS - 1
        """Whether, in 200, others will call after this seat and it will not call again."""
        self.strains = [self._strain(*group) for group in _bids_by_strain(rules, self.standing)]

    def after(self, call: Call) -> "AuctionNode":
        return AuctionNode(self.state, self.auction.after(call))

    def choose(self, worth: Worth) -> Call:
        """The most valuable bid whose bar the hand clears. In 200 a higher bid scores no more.

        A bid that clears it only in order to stop the opponents comes last, the safest first.
        """
        rules, merits = self.state.rules, {}
        stretch = -TO_STOP * self.must_stop * (not isinstance(rules, TwoHundred))
        for strain in self.strains:
            for index, bid in enumerate(strain.bids):
                if (spare := worth[strain.measure] - strain.bar(index)) < 0:
                    break
                if not self.is_sound(bid, worth.plain):
                    continue
                merits[bid] = rules.value(bid) if spare >= stretch else spare
                if self._is_enough(bid):
                    break
        if merits:
            return max(merits, key=merits.__getitem__)
        return PASS if self.standing or self.may_pass() else rules.ladder[0]

    def may_pass(self) -> bool:
        try:
            self.state.rules.call_claim(self.auction, PASS)
        except IllegalMove:
            return False
        return True

    def is_sound(self, bid: Bid, plain: int) -> bool:
        """Whether a bid is allowed, and the hand has the cards that it cannot do without."""
        try:
            shows = self.state.rules.call_claim(self.auction, bid).shows
        except IllegalMove:
            return False
        if not isinstance(bid, TrickBid):
            return True
        if not plain & JOKER_BIT and (JOKER in shows or bid.tricks == self.state.rules.hand_size):
            return False
        if bid.trump is not None or appraisal.top_tricks(plain) >= bid.tricks:
            return True
        return appraisal.stoppers(plain) >= 4 - self.is_raise(bid)

    def is_raise(self, bid: Bid) -> bool:
        """Whether a bid is in a trump that partner was the first of the side to name."""
        named = self._named(bid.trump, self.seat) if isinstance(bid, TrickBid) else []
        return bool(named) and named[0][0] == self.partner

    def _is_enough(self, bid: Bid) -> bool:
        """Whether to bid no higher. In 200 that pays only to shut out those still to call."""
        if isinstance(bid, PointBid):
            return not self.is_only_call
        return self._goes_out(self.seat, bid)

    def _goes_out(self, seat: int, bid: Bid) -> bool:
        """Whether making a bid would bring a seat's side to the target."""
        rules = self.state.rules
        return self.state.totals[side_of(seat)] + rules.value(bid) >= rules.target

    def _named(self, trump: Suit | None, by: int) -> list[tuple[int, int]]:
        """The bids in a trump that a seat and its partner have made, as seat and tricks."""
        return [
            (seat, bid.tricks)
            for seat, bid in self._bids
            if isinstance(bid, TrickBid) and bid.trump == trump and side_of(seat) == side_of(by)
        ]

    def _strain(self, bids: tuple[Bid, ...], declare: Measure, support: Measure) -> Strain:
        match cheapest := bids[0]:
            case PointBid():
                return Strain(
                    bids, declare, self._points_bar(cheapest), POINTS_JUMP * self.is_only_call
                )
            case Misere():
                return Strain(bids, declare, self._misere_bar(cheapest))
        measure = support if self.is_raise(cheapest) else declare
        jump = 0.0 if self.partner_stands else JUMP
        return Strain(bids, measure, self._tricks_bar(cheapest), jump)

    def _points_bar(self, bid: PointBid) -> float:
        margin = POINTS_MARGIN + POINTS_OVER_PARTNER * self.partner_stands
        margin += POINTS_TO_SPEAK * self.must_speak + POINTS_TO_STOP * self.must_stop
        if self.standing is None:
            margin += POINTS_TO_OPEN * (bid.points - 50) / POINT_STEP
        return bid.points / POINT_STEP + margin

    def _misere_bar(self, bid: Misere) -> float:
        bar = OPEN_MISERE_BAR if bid.open else MISERE_BAR + TO_STOP * self.must_stop
        pointless = self.partner_stands and isinstance(self.standing, Misere)
        return bar + NEVER * (pointless or self._must_leave)

    def _tricks_bar(self, bid: TrickBid) -> float:
        bar = bid.tricks + MARGIN + TO_STOP * self.must_stop + NEVER * self._must_leave
        if self.standing:
            bar += OVER_PARTNER if self.partner_stands else OVER_OPPONENT
        if ours := self._named(bid.trump, self.seat):
            opener, promised = ours[0]
            if opener == self.partner:
                return bar - promised + TO_RAISE
            if raised := [tricks for seat, tricks in ours if seat == self.partner]:
                bar += ONCE_RAISED - (raised[0] - promised)
        is_theirs = bool(self._named(bid.trump, left_of(self.seat)))
        bar += IN_THEIR_TRUMP * is_theirs + AWAY_FROM_PARTNER * self.partner_stands
        bar += THEY_HAVE_BID * self._contested + PARTNER_HAS_BID * self._partner_has_bid
        return bar


@lru_cache(maxsize=256)
def _bids_by_strain(
    rules: Rules, standing: Bid | None
) -> list[tuple[tuple[Bid, ...], Measure, Measure]]:
    """The bids above `standing` by strain, each with its measures for declaring and supporting."""
    above = rules.ladder[rules.rungs[standing] + 1 :] if standing else rules.ladder
    groups: dict[tuple[Measure, Measure, bool], list[Bid]] = {}
    for bid in above:
        declare, support = appraisal.measures_for(rules, bid)
        groups.setdefault((declare, support, bid == Misere(open=True)), []).append(bid)
    return [(tuple(bids), declare, support) for (declare, support, _), bids in groups.items()]
