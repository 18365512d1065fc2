"""How well an imagined hand explains what its player has done.

A player is taken to follow `steady`'s heuristics more often than not. Nothing here rules a hand
out: people bluff, blunder, and know better.
"""

from dataclasses import replace
from math import exp, inf

from bots import appraisal, heuristics
from bots.appraisal import Measure
from bots.bidding import AuctionNode
from bots.contract_masks import masks_in_play
from bots.masks import ACES, BIT, JOKER_BIT, KINGS, lowest, mask_of
from bots.position import SearchPosition, retrace
from engine import Bid, Call, Pass, Phase, PointBid, TrickBid, View

BY_HEURISTIC = 0.75
"""How often a player is taken to play the usual card, and not just any."""
BLUR = {"200": 0.6, "500": 0.3}
"""How far a player's idea of a hand's worth commonly strays from `steady`'s."""
KITTY_GAIN = {"200": 0.5, "500": 0.3}
"""What each card of the kitty adds to a hand's worth."""


class SeatInference:
    """All that one seat has done in this hand, as a test of what it holds now."""

    def __init__(self, view: View, seat: int) -> None:
        state, hand = view.state, view.state.hand
        self._seat = seat
        self._bounds = _read_calls(view, seat)
        self._blur = BLUR[state.rules.game]
        self._plays: list[tuple[SearchPosition, int, int]] = []
        """Each position that the seat faced, the card it chose, and all it has played since."""
        self._played = 0
        """Every card that the seat has played."""
        self._named: tuple[Measure, Measure] | None = None
        """If the seat named trump: a hand's worth with that trump, and with its best one."""
        self._known: dict[int, float] = {}

        if hand.contract and hand.contract.declarer == seat:
            self._allow_for_declaring(view)
        if hand.phase is Phase.PLAY and hand.ranking:
            self._masks, since = masks_in_play(view), 0
            for position, card in reversed(list(retrace(view))[:-1]):
                if position.seat == seat:
                    since |= BIT[card]
                    self._plays.append((position, card, since))
            self._played = self._masks.plain(since)
        self._cost = 1 + len(self._bounds) // 2 + len(self._plays)

    def likelihood(self, held: int) -> float:
        """How well it fits that the seat now holds this plain mask. Only ratios mean anything."""
        known = self._known.get(held)
        if known is None:
            known = self._known[held] = self._of_calls(held | self._played) * self._of_plays(held)
        return known

    @property
    def work(self) -> int:
        return self._cost * len(self._known)

    def _of_calls(self, dealt: int) -> float:
        fit, blur = 1.0, self._blur
        for measure, (low, high) in self._bounds.items():
            worth = measure(dealt)
            fit *= _within((low - worth) / blur, (worth - high) / blur)
        if self._named:
            named, best = self._named
            fit *= 0.01 + exp((named(dealt) - best(dealt)) / blur)
        return fit

    def _of_plays(self, held: int) -> float:
        if not self._plays:
            return 1.0
        fit, held = 1.0, self._masks.arrange(held)
        for position, card, since in self._plays:
            position.hands[self._seat] = held | since
            choices = position.legal().bit_count()
            if choices > 1:
                fit *= (1 - BY_HEURISTIC) / choices + BY_HEURISTIC * (
                    heuristics.choose(position)[0] == card
                )
        return fit

    def _allow_for_declaring(self, view: View) -> None:
        """The declarer chose the trump, and now holds a better hand than the one it bid on."""
        rules, hand = view.state.rules, view.state.hand
        assert hand.contract is not None
        measures = appraisal.measures_for(rules, hand.contract.bid)
        if hand.ranking and rules.ranking_for(hand.contract.bid) is None:
            self._named = appraisal.measure(rules, hand.ranking.trump), measures[0]
        if gain := KITTY_GAIN[rules.game] * rules.kitty_size:
            self._blur *= 1.6
            self._bounds = {
                measure: (low + gain, high + gain)
                for measure, (low, high) in self._bounds.items()
                if measure in measures
            }


def _within(under: float, over: float) -> float:
    """Near 1 between two bars, and falling off outside them: steeply at first, and then slowly."""
    under, over = exp(under / 3), exp(over / 3)
    return 1 / (1 + under**3 + over**3) + 0.08 / (1 + under + over)


def _read_calls(view: View, seat: int) -> dict[Measure, tuple[float, float]]:
    """By each measure, the bar that a seat's hand cleared and the one that it did not."""
    state, auction = view.state, view.state.hand.auction
    bounds: dict[Measure, tuple[float, float]] = {}

    def narrow(measure: Measure, low: float, high: float) -> None:
        old_low, old_high = bounds.get(measure, (-inf, inf))
        bounds[measure] = max(low, old_low), min(high, old_high)

    for number, (caller, call) in enumerate(auction.calls):
        if caller != seat:
            continue
        node = AuctionNode(state, replace(auction, calls=auction.calls[:number]))
        if not node.may_pass():
            continue
        value = 0 if isinstance(call, Pass) else state.rules.value(call)
        for strain in node.strains:
            if call in strain.bids:
                narrow(strain.measure, strain.bar(strain.bids.index(call)), inf)
            if not _shows_too_weak(strain.bids[0], call):
                continue
            higher = (i for i, bid in enumerate(strain.bids) if state.rules.value(bid) > value)
            if (index := next(higher, None)) is not None:
                narrow(strain.measure, -inf, strain.bar(index))
    return bounds


def _shows_too_weak(bid: Bid, call: Call) -> bool:
    """Whether making `call`, and not a higher bid of this kind, shows the hand too weak for one."""
    if isinstance(bid, PointBid):
        return isinstance(call, Pass)  # In 200 a higher bid scores no more.
    return isinstance(bid, TrickBid) and bid.trump is not None


class DiscardInference:
    """How believable it is that the declarer laid away some cards and kept others."""

    def __init__(self, view: View) -> None:
        hand, masks = view.state.hand, masks_in_play(view)
        plays = (play for trick in hand.all_tricks for play in trick.plays)
        self._played = mask_of(card for seat, card in plays if seat == hand.declarer)
        self._masks = masks

    def likelihood(self, held: int, discard: int) -> float:
        masks = self._masks
        kept, discard = masks.arrange(held | self._played), masks.arrange(discard)
        if masks.misere:
            lanes = [(discard & lane, kept & lane) for lane in masks.side_suits]
            kept_higher = sum(0 < BIT[lowest(laid)] < left for laid, left in lanes)
            return (0.02 if kept & JOKER_BIT else 1.0) * 0.15**kept_higher
        fit = 0.02 ** (discard & (masks.trumps | ACES)).bit_count()
        fit *= 0.25 ** (discard & (KINGS | masks.counters)).bit_count()
        for lane in masks.side_suits:
            if (laid := discard & lane) and (left := kept & lane & ~ACES & ~masks.counters):
                if BIT[lowest(left)] < laid:
                    fit *= 0.1  # It kept a lower card than one that it laid away.
                elif masks.ranking.trump:
                    fit *= 0.5  # It began on a suit, and did not empty it.
        return fit
