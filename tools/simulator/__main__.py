"""Simulate many matches: `python -m tools.simulator --matches 2000`."""

import argparse
import sys
from collections import Counter
from functools import partial
from multiprocessing import Pool

from protocol import ED25519
from tests.support.stand_in import STAND_IN
from tools.simulator.defences import DEFENCES
from tools.simulator.simulation import Failure, simulate


def attempt(group, without, seed):
    try:
        return simulate(seed, group=group or STAND_IN, without=without)[0]
    except Failure as failure:
        return str(failure)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--matches", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--real-group", action="store_true")
    parser.add_argument("--without", choices=DEFENCES, help="take a defence out, until it fails")
    args = parser.parse_args()
    group = ED25519 if args.real_group else None
    if args.matches == 1:
        print(dict(simulate(args.seed, group=group or STAND_IN, without=args.without)[0]))
        return 0

    total, passed, failed = Counter(), 0, 0
    seeds = range(args.seed, args.seed + args.matches)
    with Pool(args.jobs) as pool:
        for result in pool.imap(partial(attempt, group, args.without), seeds):
            if isinstance(result, Counter):
                total, passed = total + result, passed + 1
                continue
            print(result, flush=True)
            failed += 1
            if args.without:
                break
    print(", ".join(f"{count} {what}" for what, count in sorted(total.items())))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
