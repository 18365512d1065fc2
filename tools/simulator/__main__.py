"""Simulate many matches: `python -m tools.simulator --matches 2000`."""

import argparse
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from protocol import ED25519
from tests.support.stand_in import STAND_IN
from tools.simulator.defences import DEFENCES
from tools.simulator.evening import simulate_evening
from tools.simulator.simulation import STRESSES, Failure, simulate


def attempt(args, seed):
    """The counts, or why it failed."""
    group = ED25519 if args.real_group else STAND_IN
    try:
        if args.evenings:
            return simulate_evening(seed)
        return simulate(
            seed, group=group, stress=args.stress, without=args.without, manners=args.manners
        )[0]
    except Failure as failure:
        if args.matches == 1:
            raise
        return str(failure)


def run(args, seeds):
    total, failed = Counter(), 0
    with Pool(args.jobs) as pool:
        for result in pool.imap(partial(attempt, args), seeds):
            if isinstance(result, Counter):
                total += result
            else:
                print(result, flush=True)
                failed += 1
    print(", ".join(f"{count} {what}" for what, count in sorted(total.items())))
    print(f"{len(seeds) - failed} passed, {failed} failed")
    return failed == 0


def is_missed(defence, seeds):
    """Whether some match fails without the defence, and passes with it."""
    stress = DEFENCES[defence][0]
    for seed in seeds:
        try:
            simulate(seed, stress=stress, without=defence)
        except Failure as failure:
            simulate(seed, stress=stress)
            print(f"{defence}: {failure}", flush=True)
            return True
    print(f"{defence}: no match failed without it", flush=True)
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--matches", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--real-group", action="store_true")
    parser.add_argument("--manners", action="store_true", help="claim, concede, take back, leave")
    parser.add_argument("--evenings", action="store_true", help="each seed is a whole evening")
    parser.add_argument("--stress", choices=STRESSES, help="make the storm mostly of this")
    parser.add_argument("--without", choices=DEFENCES, help="take a defence out")
    parser.add_argument(
        "--defences", nargs="*", choices=DEFENCES, help="take out each, or all, until a match fails"
    )
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.matches)
    if args.defences is None:
        return 0 if run(args, seeds) else 1
    with Pool(args.jobs) as pool:
        return (
            0 if all(pool.map(partial(is_missed, seeds=seeds), args.defences or DEFENCES, 1)) else 1
        )


if __name__ == "__main__":
    sys.exit(main())
