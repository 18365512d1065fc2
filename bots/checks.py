"""Two checks on the network's card, by playing imagined deals out.

The deals are not weighted by how likely they are, and nobody really sees all four hands. So a card
that only does better on average is not trusted: it must never do worse.
"""

from collections.abc import Callable, Sequence
from math import ceil
from random import Random

from bots import heuristics
from bots.deals import imagined
from bots.position import SearchPosition
from bots.solver import Solver
from engine import View

DEALS = 24
"""At the usual effort."""
ENDING = 3
"""With so many tricks left, every card is tried, by exact play."""
CLEAR_GAIN, GRACE = 0.2, 4
"""Earlier, `steady`'s card is tried, by its own play, in case the position is one that training
seldom met. It must gain this share of what is at stake in each deal but the first few."""


def checked(
    view: View,
    position: SearchPosition,
    payoffs: Sequence[float],
    card: int,
    chance: Random,
    effort: float,
) -> int:
    """A card that shows itself better than this one, or else this one."""
    payoff: Callable[[SearchPosition], float]
    if position.tricks_left <= ENDING:
        others, least, payoff = position.plays(), 0.0, Solver(payoffs).solve
    else:
        others, least = [heuristics.choose(position)[0]], CLEAR_GAIN

        def payoff(deal: SearchPosition) -> float:
            return payoffs[heuristics.play_out(deal)]

    def value(deal: SearchPosition, play: int) -> float:
        after = deal.copy()
        after.play(play)
        return -payoff(after) if (position.seat ^ position.declarer) & 1 else payoff(after)

    gains = {other: 0.0 for other in others if not position.are_alike(other, card)}
    deals = imagined(view, position, chance)
    for tried in range(1, max(2 * GRACE, ceil(DEALS * effort)) + 1):
        if not gains:
            break
        usual = value(deal := next(deals), card)
        results = [(other, value(deal, other) - usual) for other in gains]
        gains = {
            other: gains[other] + gain
            for other, gain in results
            if gain >= -least / 4 and gains[other] + gain >= least * (tried - GRACE)
        }
    return max((other for other in gains if gains[other]), key=gains.__getitem__, default=card)
