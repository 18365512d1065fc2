"""What an audit and the history cost."""

import shutil
import subprocess
import sys
from functools import partial
from itertools import pairwise, starmap
from statistics import mean, median

from archive import History, Home, audit_file, audit_files, player_tallies
from archive.threaded import Threaded
from engine import choose_rules
from protocol import ED25519, Verdict
from tests.support.match import Match
from tests.support.stand_in import STAND_IN
from tools.benchmarks.figures import ROUNDS, Calls, lowest_bid, ratio, timed

PAST_MATCHES = 500
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
"""A small process in between: a child's peak starts at the size of whoever forked it."""


def match_of(hands, path, group=ED25519, seed=0):
    if not path.exists():
        rules = choose_rules("500", options=[("hands", str(hands)), ("target", "5000")])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            Match(rules, group=group, seed=seed, choose=lowest_bid).play().transcript()
        )
    return path


def peak_of_command(*arguments):
    command = [sys.executable, "-c", PEAK, sys.executable, "-m", "cardpeer", *map(str, arguments)]
    peak = int(subprocess.run(command, capture_output=True, check=True).stdout)
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def against_its_floor(path):
    """Each record's floor is timed straight after it: a machine can drift within one audit."""
    calls, ends = Calls(), [0]
    with calls.recording():
        audit_file(path, ED25519, lambda _: ends.append(len(calls.made)))

    def both():
        parts, floors = starmap(slice, pairwise(ends)), []

        def time_floor(_):
            floors.append(timed(partial(calls.floor, next(parts)))[0])

        together, _ = timed(lambda: audit_file(path, ED25519, time_floor))
        return together - sum(floors), sum(floors)

    rounds = [both() for _ in range(ROUNDS)]
    print("Ten hands, and their floor:", ", ".join(f"{a:.2f} s / {b:.2f} s" for a, b in rounds))
    return "ten hands on one core / floor", median(a / b for a, b in rounds), 1.25


def measure_audit(folder):
    ten, hundred = (match_of(n, folder / f"{n}.cardpeer") for n in (10, 100))
    other = match_of(10, folder / "other.cardpeer", seed=1)
    short = audit_file(ten, ED25519)
    assert short.verdict is Verdict.VALID
    yield against_its_floor(ten)

    def cpu(work):
        return lambda: timed(work)[0]

    def clock(work):
        return lambda: timed(work)[1]

    one, two = (partial(audit_file, ten, group) for group in (ED25519, Threaded(2)))
    yield ratio("ten hands, two cores / one (clock)", clock(two), clock(one), 1, ROUNDS)
    at_once = clock(lambda: list(audit_files([ten, other])))
    in_turn = clock(lambda: [audit_file(path, ED25519) for path in (ten, other)])
    yield ratio("two files, at once / in turn (clock)", at_once, in_turn, 1, ROUNDS)

    # The long audit runs once, so it is held against short ones on either side.
    long, beside = [], [cpu(one)() for _ in range(2)]
    long_cpu = cpu(lambda: long.append(audit_file(hundred, ED25519)))()
    beside += [cpu(one)() for _ in range(2)]
    assert long[0].verdict is Verdict.VALID
    yield "a hundred hands / ten", long_cpu / mean(beside), 12
    page = folder / "page.html"
    yield (
        "a hundred hands with --html, peak MB",
        peak_of_command("audit", hundred, "--html", page),
        150,
    )


def measure_history(folder):
    """In the stand-in group, which makes the first run far cheaper and the second no cheaper."""
    home = Home.at(folder / "home")
    for seed in range(PAST_MATCHES):
        match_of(1, home.transcripts / f"{seed}.cardpeer", STAND_IN, seed)
    shutil.rmtree(home.data / "summaries", ignore_errors=True)
    verified = []

    def history():
        past = History(home, STAND_IN)
        verified.append(past.backlog)
        past.verify(processes=False)
        assert len(past.matches) == PAST_MATCHES and player_tallies(past.matches)

    (first, _), (second, _) = timed(history), timed(history)
    print(f"history of {PAST_MATCHES} matches: {first:.2f} s of CPU at first, then {second:.3f} s")
    yield "history, second run / first", second / first, 0.05
    yield "history, bytes verified again", verified[1], 0
