"""`strong`: tries its moves on deals that fit what it knows, and picks by the match score."""

from itertools import chain, islice
from random import Random

from bots import steady
from bots.advice import Advice
from bots.call_trials import CallTrials
from bots.card_trials import CardTrials
from bots.deals import Sampler
from bots.race import PROBATION, Edge, race
from bots.stakes import Stakes
from engine import Move, Phase, View, side_of

WORK = 80_000
"""For one decision at full effort. A unit of work is about one card played by habit."""
CALL_WORK = 2 * WORK
"""Calls are few and weigh the most."""

REVIEW_WALKS = 10
REVIEW_ERRORS = 3.0
REVIEW_MARGIN = {"200": 6, "500": 25}
"""The least gain worth a remark: what so many points of lead would do for a level match."""


class _Search:
    """One decision."""

    def __init__(self, view: View, chance: Random, effort: float) -> None:
        assert view.seat is not None
        self._view, self._chance = view, chance
        self.habit = steady.advise(view)
        self.stakes = Stakes(view.state, side_of(view.seat))
        self.trials: CallTrials | CardTrials
        if view.state.hand.phase is Phase.AUCTION:
            self.trials, self._work = CallTrials(view, self.stakes), effort * CALL_WORK
        else:
            self.trials, self._work = CardTrials(view, self.stakes, effort), effort * WORK

    def best(self) -> Move:
        trials = self.trials
        moves = trials.candidates(self.habit.move)
        if len(moves) == 1:
            return moves[0]
        sampler = Sampler(self._view, self._chance)
        deals = sampler.deals()
        if isinstance(trials, CallTrials):
            first = list(islice(deals, PROBATION))
            moves, deals = trials.in_good_faith(moves, first), chain(first, deals)
        return race(moves, trials.value, deals, lambda: (trials.work + sampler.work) / self._work)

    def edge(self, move: Move, rival: Move) -> Edge:
        """On fresh deals, so that the luck which made `move` look best is not counted again.

        Deals from one walk are alike, so the error is taken between separate walks.
        """
        trials, sampler = self.trials, Sampler(self._view, self._chance)
        means = []
        for _ in range(REVIEW_WALKS):
            until = trials.work + sampler.work + self._work / REVIEW_WALKS
            values = []
            for deal in sampler.deals():
                values.append((trials.value(move, deal), trials.value(rival, deal)))
                if trials.work + sampler.work >= until:
                    break
            means.append([sum(column) / len(values) for column in zip(*values, strict=True)])
        return Edge.of(*zip(*means, strict=True))


def advise(view: View, chance: Random, effort: float) -> Advice:
    search = _Search(view, chance, effort)
    best, habit = search.best(), search.habit
    return habit if best == habit.move else Advice(best, search.trials.explain(best, habit.move))


def review(view: View, move: Move, chance: Random, effort: float) -> Advice | None:
    search = _Search(view, chance, effort)
    best = search.best()
    if best == move:
        return None
    search.trials.forget()
    edge = search.edge(best, move)
    margin = REVIEW_MARGIN[view.state.rules.game] * search.stakes.point
    if edge.exceeds(REVIEW_ERRORS) and edge.mean >= margin:
        return Advice(best, search.trials.explain(best, move))
    return None
