"""Choosing among moves by trying each on the same imagined deals, and dropping those that lag."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, fsum, sqrt
from operator import sub
from typing import NamedTuple

from bots.deals import Deal
from engine import Move

BATCH = 8
"""How many deals are played between one look at the standings and the next, at the least."""
MIN_DEALS = 24
"""Deals before which a standard error is not to be trusted."""
LAGGING, CONVINCING = 2.2, 0.5
"""In standard errors: how far behind a move is dropped, and how far ahead it is preferred."""


class Advantage(NamedTuple):
    """By how much one move beat another on the same deals."""

    mean: float
    error: float

    @classmethod
    def of(cls, better: Sequence[float], worse: Sequence[float]) -> "Advantage":
        gaps = list(map(sub, better, worse))
        mean = fsum(gaps) / len(gaps)
        spread = fsum((gap - mean) ** 2 for gap in gaps)
        return cls(mean, sqrt(spread / (len(gaps) * (len(gaps) - 1))))

    def exceeds(self, errors: float) -> bool:
        return self.mean > errors * self.error + 1e-12


def select_best(
    moves: Sequence[Move],
    value: Callable[[Move, Deal], float],
    deals: Iterator[Deal],
    spent: Callable[[], float],
) -> Move:
    """The best of `moves`. The first is the usual one, and stands unless another shows better.

    `spent` says what share of the effort has gone.
    """
    usual, dealt, next_look = moves[0], 0, BATCH
    running: dict[Move, list[float]] = {move: [] for move in moves}
    while len(running) > 1 and (dealt < BATCH or spent() < 1):
        deal = next(deals)
        for move, values in running.items():
            values.append(value(move, deal))
        dealt += 1
        if dealt < next_look:
            continue
        next_look += max(BATCH, dealt // 8)

        # As the effort runs out, what is left of it goes to fewer and fewer moves.
        room = max(2, ceil(len(moves) * max(0, 1 - spent()) ** 2) + 1)
        standings = sorted(running, key=lambda move: -fsum(running[move]))
        advantages = {move: Advantage.of(running[standings[0]], running[move]) for move in running}
        running = {
            move: values
            for move, values in running.items()
            if (move == usual or move in standings[:room])
            and not (dealt >= MIN_DEALS and advantages[move].exceeds(LAGGING))
        }
        nothing_in_it = not any(advantages[move].mean or advantages[move].error for move in running)
        if nothing_in_it and dealt >= MIN_DEALS and spent() > 0.25:
            break

    best = max(running, key=lambda move: fsum(running[move]))
    if usual in running and best != usual:
        return best if Advantage.of(running[best], running[usual]).exceeds(CONVINCING) else usual
    return best
