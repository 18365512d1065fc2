"""Every level on many random positions under random rules: `python -m tools.soak_bots [HANDS]`."""

import sys
from itertools import pairwise

import bots
from tests.bots.positions import random_positions, view_of


def main(hands):
    turns = 0
    for seed in range(hands):
        for position, after in pairwise(random_positions(seed)):
            view, turns = view_of(position), turns + 1
            try:
                advices = [bots.advise(level, view, seed, effort=0.005) for level in bots.LEVELS]
                if turns % 7 == 0:
                    advices.append(bots.review(view, after.moves[-1], seed, effort=0.005))
                for advice in filter(None, advices):
                    view.check(advice.move)
                    assert len(advice.reason) <= 78, advice.reason
            except Exception as error:
                error.add_note(f"Seed {seed}, after {len(position.moves)} moves.")
                raise
    print(f"{turns} turns of {hands} hands, all answered legally.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
