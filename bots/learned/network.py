"""A small network that scores moves, and the trained ones that ship.

The rows that the facts pick are summed into `WIDE` units, once for the position and again for each
move. Those feed `NARROW` units, and those the two answers. This is the only use of NumPy.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.learned.inputs import Inputs

WIDE, NARROW = 128, 32
NAMES = ("outlook", "calls", "kitty", "cards")
OUTLOOK, CALLS, KITTY, CARDS = range(len(NAMES))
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
        count, size = inputs.count, inputs.size
        amounts = np.zeros((size, count), np.float32)
        amounts[:, : inputs.ends[0]] = inputs.amounts[: inputs.ends[0]]
        for move, (start, end) in enumerate(
            zip(inputs.ends, inputs.ends[1 : size + 1], strict=False)
        ):
            amounts[move, start:end] = inputs.amounts[start:end]
        wide = np.maximum(amounts @ self.first[inputs.rows[:count]], 0)
        narrow = np.maximum(wide @ self.second + self.bias, 0)
        inputs.scores[:size], inputs.odds[:size] = (self.last @ narrow.T).tolist()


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
