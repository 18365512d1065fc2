"""A small network that scores moves, and the trained ones that ship.

The rows that the facts pick are summed into `WIDE` units, once for the position and again for each
move. Those feed `NARROW` units, and those the two answers. This is the only use of NumPy.
"""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.learned.inputs import Inputs

WIDE, NARROW = 128, 32
NAMES = ("outlook", "calls", "kitty", "cards", "holders")
OUTLOOK, CALLS, KITTY, CARDS, HOLDERS = range(len(NAMES))
"""A player's networks. The outlook has one move, whose score corrects the odds of the match."""
CARD_SCALE = 10.0
"""Moves after the auction are scored in tenths of what the contract has at stake."""


class Weights(NamedTuple):
    first: NDArray[np.float32]
    second: NDArray[np.float32]
    bias: NDArray[np.float32]
    last: NDArray[np.float32]

    def answer(self, inputs: Inputs) -> None:
        """Fill in the `scores` and the `odds`."""
        count, size, ends = inputs.count, inputs.size, inputs.ends
        rows = self.first.take(inputs.rows[:count], axis=0)
        amounts = np.array(inputs.amounts[:count], np.float32)
        sums = np.array([amounts[a:b].dot(rows[a:b]) for a, b in pairwise((0, *ends[: size + 1]))])
        wide = np.maximum(sums[0] + sums[1:], 0)
        narrow = np.maximum(wide.dot(self.second) + self.bias, 0)
        inputs.scores[:size], inputs.odds[:size] = self.last.dot(narrow.T).tolist()


@cache
def networks(game: str) -> tuple[Weights, ...]:
    """Those that ship, as in `NAMES`."""
    return read(Path(__file__).with_name(f"{game}.npz"))


def read(path: Path) -> tuple[Weights, ...]:
    """The first layers are stored as bytes, with a scale for each row."""
    with np.load(path, allow_pickle=False) as stored:
        return tuple(
            Weights(
                stored[f"{name}.first"] * stored[f"{name}.scales"],
                *(stored[f"{name}.{layer}"] for layer in Weights._fields[1:]),
            )
            for name in NAMES
        )
