"""Simulate many game nights: `python -m tools.simulator --matches 1000`."""

import argparse
import sys
from collections import Counter

from protocol import ED25519
from tests.support.stand_in import STAND_IN
from tools.simulator.night import Failure, simulate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--matches", type=int, default=1)
    parser.add_argument("--real-group", action="store_true")
    parser.add_argument("--no-sync", action="store_true", help="show that it can fail")
    args = parser.parse_args()

    total, failed = Counter(), 0
    for seed in range(args.seed, args.seed + args.matches):
        try:
            group = ED25519 if args.real_group else STAND_IN
            total += simulate(seed, group=group, syncs=not args.no_sync)[0]
        except Failure as failure:
            if args.matches == 1:
                raise
            print(failure, flush=True)
            failed += 1
    print(", ".join(f"{count} {what}" for what, count in sorted(total.items())))
    print(f"{args.matches - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
