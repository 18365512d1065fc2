"""A check on the network's card in the last few tricks, by exact play on imagined deals.

Nobody really sees all four hands, so a card that only does better on average is not trusted.
"""

from collections.abc import Sequence
from itertools import islice
from math import ceil
from random import Random

from bots.deals import imagined
from bots.position import SearchPosition
from bots.solver import Solver
from engine import View

TRICKS, DEALS = 3, 24
"""How many tricks are solved, and on how many deals at the usual effort."""


def surest(
    view: View,
    position: SearchPosition,
    payoffs: Sequence[float],
    card: int,
    chance: Random,
    effort: float,
) -> int:
    """Another card if it never does worse than this one and sometimes better, or else this one."""
    if position.tricks_left > TRICKS:
        return card
    solver, sign = Solver(payoffs), -1 if (position.seat ^ position.declarer) & 1 else 1

    def value(deal: SearchPosition, play: int) -> float:
        after = deal.copy()
        after.play(play)
        return sign * solver.solve(after)

    gains = {other: 0.0 for other in position.plays() if not position.are_alike(other, card)}
    for deal in islice(imagined(view, position, chance), ceil(DEALS * effort)):
        if not gains:
            break
        usual = value(deal, card)
        results = ((other, value(deal, other) - usual) for other in gains)
        gains = {other: gains[other] + gain for other, gain in results if gain >= 0}
    return max((other for other in gains if gains[other]), key=gains.__getitem__, default=card)
