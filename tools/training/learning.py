"""`bots.learned.network` again, compiled, with its gradients, Adam, and the file that ships."""

from pathlib import Path

import numpy as np
from numba import njit

from bots.learned.network import NAMES, NARROW, WIDE
from tools.training.compiling import OPTIONS, compilable, compile_methods
from tools.training.vectors import add, dot, load, scratch, store, where_positive, zero

ROWS = 5120
"""More than any description uses."""
NETWORK = np.dtype(
    [
        ("first", "f4", (ROWS, WIDE)),
        ("second", "f4", (WIDE, NARROW)),
        ("bias", "f4", (NARROW,)),
        ("last", "f4", (2, NARROW)),
    ]
)
MOMENTUM, MEMORY = 0.9, 0.998
RARE = 0.05
"""A row whose gradient is under this share of the bias row's takes smaller steps. Adam would
otherwise make as much of one rare hand as of a thousand common ones."""
DEAD = 1e-3


@compilable
def _summed(network, inputs, total, start, end):
    for fact in range(start, end):
        total = add(total, inputs.amounts[fact], load(network.first, inputs.rows[fact], WIDE))
    return total


@compilable
def _narrowed(network, wide):
    """In four sums, so that no addition waits for the last."""
    a, b, c, d = load(network.bias, 0, NARROW), zero(NARROW), zero(NARROW), zero(NARROW)
    for unit in range(0, WIDE, 4):
        a = add(a, wide[unit], load(network.second, unit, NARROW))
        b = add(b, wide[unit + 1], load(network.second, unit + 1, NARROW))
        c = add(c, wide[unit + 2], load(network.second, unit + 2, NARROW))
        d = add(d, wide[unit + 3], load(network.second, unit + 3, NARROW))
    total = add(add(a, 1, b), 1, add(c, 1, d))
    return where_positive(total, total)


class Compiled:
    def answer(self, inputs):
        wide = scratch(WIDE)
        shared = _summed(self, inputs, zero(WIDE), 0, inputs.ends[0])
        for move in range(inputs.size):
            total = _summed(self, inputs, shared, inputs.ends[move], inputs.ends[move + 1])
            store(wide, 0, where_positive(total, total))
            narrow = _narrowed(self, wide)
            inputs.scores[move] = dot(narrow, load(self.last, 0, NARROW))
            inputs.odds[move] = dot(narrow, load(self.last, 1, NARROW))

    def learn(self, gradient, inputs):
        """Add to a gradient. `inputs` holds the errors of the answers, in place of the answers."""
        wide, blame = scratch(WIDE), scratch(WIDE)
        shared, shared_error = _summed(self, inputs, zero(WIDE), 0, inputs.ends[0]), zero(WIDE)
        for move in range(inputs.size):
            score, odds = inputs.scores[move], inputs.odds[move]
            if not (score or odds):
                continue
            start, end = inputs.ends[move], inputs.ends[move + 1]
            total = _summed(self, inputs, shared, start, end)
            store(wide, 0, where_positive(total, total))
            narrow = _narrowed(self, wide)
            store(gradient.last, 0, add(load(gradient.last, 0, NARROW), score, narrow))
            store(gradient.last, 1, add(load(gradient.last, 1, NARROW), odds, narrow))

            error = add(zero(NARROW), score, load(self.last, 0, NARROW))
            error = where_positive(narrow, add(error, odds, load(self.last, 1, NARROW)))
            store(gradient.bias, 0, add(load(gradient.bias, 0, NARROW), 1, error))
            for unit in range(WIDE):
                row = load(gradient.second, unit, NARROW)
                store(gradient.second, unit, add(row, wide[unit], error))
                blame[unit] = dot(error, load(self.second, unit, NARROW))

            wide_error = where_positive(total, load(blame, 0, WIDE))
            _spread(gradient, inputs, wide_error, start, end)
            shared_error = add(shared_error, 1, wide_error)
        _spread(gradient, inputs, shared_error, 0, inputs.ends[0])


@compilable
def _spread(gradient, inputs, error, start, end):
    for fact in range(start, end):
        row = inputs.rows[fact]
        store(
            gradient.first, row, add(load(gradient.first, row, WIDE), inputs.amounts[fact], error)
        )


compile_methods(Compiled)


def randomise(network: np.void, chance: np.random.Generator) -> None:
    """Rows start at zero, so that those of facts which never come up stay so."""
    network["first"][0] = chance.normal(0.05, 0.1, WIDE)
    network["second"] = chance.normal(0, (2 / WIDE) ** 0.5, (WIDE, NARROW))
    network["bias"] = 0.1
    network["last"][0] = chance.normal(0, 0.5 / NARROW**0.5, NARROW)


@njit(nogil=True, **OPTIONS)
def adam(weights, gradient, mean, square, steps, rate, decay):
    """One step, on flat arrays. It clears the gradient."""
    usual = 0.0
    for unit in range(WIDE):
        usual += MEMORY * square[unit] + (1 - MEMORY) * gradient[unit] ** 2
    floor = np.float32(RARE * (usual / WIDE) ** 0.5 + 1e-12)
    step = np.float32(rate * (1 - MEMORY**steps) ** 0.5 / (1 - MOMENTUM**steps))
    kept, tiny = np.float32(1 - rate * decay), np.float32(1e-15)  # Tinier numbers are very slow.
    for at in range(len(weights)):
        slope = gradient[at] + tiny
        gradient[at] = 0
        mean[at] += np.float32(1 - MOMENTUM) * (slope - mean[at])
        square[at] += np.float32(1 - MEMORY) * (slope * slope - square[at])
        weights[at] = kept * weights[at] - step * mean[at] / (np.sqrt(square[at]) + floor)


def revive(network: np.void, square: np.void, chance: np.random.Generator) -> None:
    """Give a new start to the units that no longer fire.

    They are known by Adam's mean square of their bias's gradient. The answers hardly change.
    """
    wide, narrow = (each < DEAD * each.mean() for each in (square["first"][0], square["bias"]))
    network["first"][:, wide] = 0
    network["first"][0, wide] = 0.1
    network["second"][wide] = chance.normal(0, 0.03, (wide.sum(), NARROW))
    network["second"][:, narrow] = chance.normal(0, 0.05, (WIDE, narrow.sum()))
    network["bias"][narrow] = 0.2
    network["last"][:, narrow] = chance.normal(0, 0.02, (2, narrow.sum()))
    square["second"][wide] = square["second"].mean()
    square["second"][:, narrow] = square["second"].mean()


def export(player: np.ndarray, path: Path) -> None:
    """Write what `bots.learned.network.read` reads."""
    arrays = {}
    for name, network in zip(NAMES, player, strict=True):
        first = network["first"]
        scales = np.abs(first).max(axis=1, keepdims=True) / 127
        scales[scales < 1e-7] = 0
        steps = np.divide(first, scales, out=np.zeros_like(first), where=scales > 0)
        arrays |= {f"{name}.first": steps.round().astype(np.int8), f"{name}.scales": scales}
        arrays |= {f"{name}.{layer}": network[layer] for layer in ("second", "bias", "last")}
    np.savez_compressed(path, **arrays)
