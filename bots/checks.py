"""Two checks on the network's card, by playing imagined deals out.

The deals are not weighted by how likely they are, and nobody really sees all four hands. So a card
that only does better on average is not trusted: it must never do worse.
"""

from collections.abc import Iterable
from itertools import islice
from math import ceil
from random import Random

from bots import heuristics
from bots.deals import imagined
from bots.learned.decision import Decision
from bots.position import SearchPosition
from bots.solver import Solver

DEALS = 24
"""At the usual effort."""
OFTEN = 1 / 12
ENDING = 3
"""Tricks."""


def checked(decision: Decision, card: int, chance: Random, effort: float) -> int:
    """A card that shows itself better than this one, or else this one."""
    position = decision.model.position
    deals = imagined(decision.view, position, chance)
    if position.tricks_left <= ENDING:
        return _by_exact_play(decision, card, islice(deals, max(DEALS // 3, ceil(DEALS * effort))))
    return _by_steady(decision, card, islice(deals, ceil(DEALS * max(1.0, effort))))


def _by_exact_play(decision: Decision, card: int, deals: Iterable[SearchPosition]) -> int:
    """A card that never does worse, and sometimes better."""
    position, solver = decision.model.position, Solver(decision.model.payoffs)
    sign = -1 if (position.seat ^ position.declarer) & 1 else 1
    gains = {other: 0.0 for other in position.plays() if not position.are_alike(other, card)}
    for deal in deals if gains else ():
        usual = solver.solve(_after(deal, card))
        results = [(other, sign * (solver.solve(_after(deal, other)) - usual)) for other in gains]
        if not (gains := {other: gains[other] + gain for other, gain in results if gain >= 0}):
            break
    return max((other for other in gains if gains[other]), key=gains.__getitem__, default=card)


def _by_steady(decision: Decision, card: int, deals: Iterable[SearchPosition]) -> int:
    """`steady`'s card, if it always settles the contract this side's way and ours often does not.

    That happens in positions that training seldom met.
    """
    position, rung = decision.model.position, decision.model.auction.standing
    other, is_defender = heuristics.choose(position)[0], (position.seat ^ position.declarer) & 1
    is_settled = not position.masks.misere and decision.stakes.is_made(rung, position.taken)
    if is_settled or position.are_alike(other, card):
        return card

    def succeeds(deal: SearchPosition, play: int) -> bool:
        return decision.stakes.is_made(rung, heuristics.play_out(_after(deal, play))) != is_defender

    failures = tried = 0
    for deal in deals:
        if not succeeds(deal, other):
            return card
        failures, tried = failures + (not succeeds(deal, card)), tried + 1
    return other if failures >= OFTEN * tried else card


def _after(deal: SearchPosition, card: int) -> SearchPosition:
    after = deal.copy()
    after.play(card)
    return after
