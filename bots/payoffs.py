"""What each result of a hand would mean for the match, under the rules in force."""

from math import erf, sqrt

from bots.contract_masks import masks_for_trump
from bots.masks import POINT_STEP
from engine import Bid, Contract, FiveHundred, Rules, State, Totals

SWING = {"200": 85.0, "500": 290.0}
"""The spread of one hand's effect on the lead. This and `PACE` are fitted to `steady`'s matches."""
PACE = {"200": 55.0, "500": 70.0}
"""About how much nearer one hand brings the end of the match."""
RISING_PACE = 155.0
"""The same in 500 where a failed bid is paid to the defenders, so that no total ever falls."""
POINTS_WEIGHT = 0.05
"""What points are worth for their own sake, against what they do for a level match. It keeps a
bot trying when the match is all but decided."""
_STEP = {"points": POINT_STEP, "tricks": 1}


def is_made(rules: Rules, bid: Bid, taken: int) -> bool:
    """`taken` is as the search counts: in tricks, or fives of points."""
    return rules.is_made(bid, taken * _STEP[rules.counts])


def totals_after(state: State, contract: Contract, taken: int, defenders_bid: bool) -> Totals:
    rules, before = state.rules, state.totals
    return _plus(before, rules.change(contract, taken * _STEP[rules.counts], before, defenders_bid))


def _plus(before: Totals, change: Totals) -> Totals:
    return before[0] + change[0], before[1] + change[1]


def winning_chance(rules: Rules, own: int, other: int, scored: int) -> float:
    """In an undecided match: the lead, as a random walk over the hands likely to remain."""
    only_rises = isinstance(rules, FiveHundred) and rules.set == "to-defenders"
    pace = RISING_PACE if only_rises else PACE[rules.game]
    hands = 0.7 + max(0, rules.target - max(own, other, -own, -other)) / pace
    if rules.hands:
        hands = min(hands, max(1, rules.hands - scored))
    lead = min(own, rules.target) - min(other, rules.target)
    return 0.5 + 0.5 * erf(lead / (SWING[rules.game] * sqrt(2 * hands)))


class Payoffs:
    """Values for one side: its chance of winning the match, and a little for the points."""

    def __init__(self, state: State, side: int) -> None:
        self._state, self._side = state, side
        self._payoffs: dict[tuple[Contract, bool], tuple[float, ...]] = {}
        self.point = winning_chance(state.rules, 1, 0, state.scored) - 0.5
        """The value of one point of lead in a level match."""
        self.thrown_in = self._value(state.totals, state.scored, None)

    def under(self, contract: Contract, defenders_bid: bool) -> tuple[float, ...]:
        """The value of each amount that the bidders might take."""
        key = contract, defenders_bid
        if key not in self._payoffs:
            most = masks_for_trump(self._state.rules, None).most
            self._payoffs[key] = tuple(self._payoff(*key, taken) for taken in range(most + 1))
        return self._payoffs[key]

    def at_all_pass(self, side: int) -> tuple[float, ...]:
        """The value of each number of tricks that a side might take in an all-pass hand."""
        state, rules, values = self._state, self._state.rules, []
        for taken in range(rules.hand_size + 1):
            totals = _plus(state.totals, rules.change_at_all_pass(side, taken, state.totals))
            winner = rules.winner(totals, state.scored + 1, None, False)
            values.append(self._value(totals, state.scored + 1, winner))
        return tuple(values)

    def _payoff(self, contract: Contract, defenders_bid: bool, taken: int) -> float:
        state = self._state
        totals = totals_after(state, contract, taken, defenders_bid)
        made = is_made(state.rules, contract.bid, taken)
        winner = state.rules.winner(totals, state.scored + 1, contract.side, made)
        return self._value(totals, state.scored + 1, winner)

    def _value(self, totals: Totals, scored: int, winner: int | None) -> float:
        own, other = totals[self._side], totals[1 - self._side]
        if winner is None:
            chance = winning_chance(self._state.rules, own, other, scored)
        else:
            chance = winner == self._side
        return chance + POINTS_WEIGHT * self.point * (own - other)
