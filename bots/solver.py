"""Best play with every card face up: alpha-beta, with a transposition table."""

from collections.abc import Sequence
from math import inf

from bots import heuristics
from bots.masks import BIT
from bots.position import SearchPosition

MAX_ENTRIES = 20_000


class Solver:
    """Solves positions of one contract. The bidders want the most of `payoffs[taken]`."""

    def __init__(self, payoffs: Sequence[float]) -> None:
        self._payoffs = payoffs
        self._bounds: dict[tuple[int, ...], tuple[float, float]] = {}

    def solve(self, position: SearchPosition) -> float:
        """The payoff if all four play their best."""
        if len(self._bounds) > MAX_ENTRIES:
            self._bounds.clear()
        return self._search(position, -inf, inf)

    def _search(self, position: SearchPosition, alpha: float, beta: float) -> float:
        if position.led:
            return self._branch(position, alpha, beta)
        if position.tricks_left <= 1:
            return self._payoffs[heuristics.play_out(position.copy())]
        # Between tricks, nothing of the past matters but what is left, what is taken, and
        # the suits that a joker may no longer name.
        lanes_led = position.lanes_led if position.masks.free_joker else 0
        key = (*position.hands, position.seat, position.taken, lanes_led)
        low, high = self._bounds.get(key) or self._extremes(position)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)
        value = self._branch(position, alpha, beta)
        self._bounds[key] = value if value > alpha else low, value if value < beta else high
        return value

    def _extremes(self, position: SearchPosition) -> tuple[float, float]:
        """The worst and best that the bidders could still do, whoever held what."""
        masks = position.masks
        to_come = masks.per_trick * position.tricks_left
        counters = sum(position.hands) & masks.counters
        while counters:
            to_come += masks.points[card := counters.bit_length()]
            counters ^= BIT[card]
        within = self._payoffs[position.taken : position.taken + to_come + 1]
        return min(within), max(within)

    def _branch(self, position: SearchPosition, alpha: float, beta: float) -> float:
        """Try each distinct card of the seat on turn."""
        bidding = not (position.seat ^ position.declarer) & 1
        best = -inf if bidding else inf
        for card in position.plays():
            after = position.copy()
            after.play(card)
            value = self._search(after, alpha, beta)
            if bidding:
                best = max(best, value)
                alpha = max(alpha, value)
            else:
                best = min(best, value)
                beta = min(beta, value)
            if alpha >= beta:
                break
        return best
