"""`strong`: tries its moves on deals that fit what it knows, and picks by the match score."""

from itertools import chain, islice
from random import Random

from bots import steady
from bots.advice import Advice
from bots.call_evaluator import CallEvaluator
from bots.card_evaluator import CardEvaluator
from bots.deals import Sampler
from bots.payoffs import Payoffs
from bots.selection import MIN_DEALS, Advantage, select_best
from engine import Move, Phase, View, side_of

WORK = 80_000
"""For one decision at full effort. A unit of work is about one card played by the heuristics."""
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
        self.usual = steady.advise(view)
        self.payoffs = Payoffs(view.state, side_of(view.seat))
        self.evaluator: CallEvaluator | CardEvaluator
        if view.state.hand.phase is Phase.AUCTION:
            self.evaluator, self._work = CallEvaluator(view, self.payoffs), effort * CALL_WORK
        else:
            self.evaluator, self._work = CardEvaluator(view, self.payoffs, effort), effort * WORK

    def best(self) -> Move:
        evaluator = self.evaluator
        moves = evaluator.candidates(self.usual.move)
        if len(moves) == 1:
            return moves[0]
        sampler = Sampler(self._view, self._chance)
        deals = sampler.deals()
        if isinstance(evaluator, CallEvaluator):
            first = list(islice(deals, MIN_DEALS))
            moves, deals = evaluator.without_hopeless(moves, first), chain(first, deals)
        return select_best(
            moves, evaluator.value, deals, lambda: (evaluator.work + sampler.work) / self._work
        )

    def advantage(self, move: Move, rival: Move) -> Advantage:
        """On fresh deals, so that the luck which made `move` look best is not counted again.

        Deals from one walk are alike, so the error is taken between separate walks.
        """
        evaluator, sampler = self.evaluator, Sampler(self._view, self._chance)
        means = []
        for _ in range(REVIEW_WALKS):
            until = evaluator.work + sampler.work + self._work / REVIEW_WALKS
            values = []
            for deal in sampler.deals():
                values.append((evaluator.value(move, deal), evaluator.value(rival, deal)))
                if evaluator.work + sampler.work >= until:
                    break
            means.append([sum(column) / len(values) for column in zip(*values, strict=True)])
        return Advantage.of(*zip(*means, strict=True))


def advise(view: View, chance: Random, effort: float) -> Advice:
    search = _Search(view, chance, effort)
    best, usual = search.best(), search.usual
    return usual if best == usual.move else Advice(best, search.evaluator.explain(best, usual.move))


def review(view: View, move: Move, chance: Random, effort: float) -> Advice | None:
    search = _Search(view, chance, effort)
    best = search.best()
    if best == move:
        return None
    search.evaluator.forget()
    advantage = search.advantage(best, move)
    margin = REVIEW_MARGIN[view.state.rules.game] * search.payoffs.point
    if advantage.exceeds(REVIEW_ERRORS) and advantage.mean >= margin:
        return Advice(best, search.evaluator.explain(best, move))
    return None
