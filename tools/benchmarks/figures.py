"""Figures with their targets, and the floor: libsodium's own time for the calls that were made."""

import contextlib
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

from nacl._sodium import ffi, lib

from engine import Pass
from protocol import group

ROUNDS = 5


class Figure(NamedTuple):
    name: str
    value: float
    most: float | None = None


def report(figures):
    """Print each as it comes. Gives whether any missed its target."""
    missed = False
    for name, value, most in figures:
        is_miss = most is not None and value > most
        target = "" if most is None else f"at most {most:<6}"
        print(f"{name:<62}{value:>9.3f}   {target}{'MISSED' * is_miss}", flush=True)
        missed |= is_miss
    return missed


def ratio(name, measured, baseline, most, rounds=3 * ROUNDS):
    """The median ratio of two times taken back to back, since a machine's speed drifts."""
    pairs = [(measured(), baseline()) for _ in range(rounds)]
    ours, theirs = (1000 * median(times) for times in zip(*pairs, strict=True))
    print(f"{name}: {ours:.0f} ms / {theirs:.0f} ms")
    return Figure(name, median(a / b for a, b in pairs), most)


def lowest_bid(view, rng):
    """Every hand is played, and for so little that no match ends before its last."""
    legal = view.legal_moves
    if Pass() not in legal:
        return rng.choice(legal)
    return Pass() if view.state.hand.auction.standing else legal[1]


def timed(work):
    """Seconds of this process's CPU, and on the clock."""
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return time.process_time() - cpu, time.perf_counter() - wall


def multiplication_time(_=None):
    """Seconds of CPU for one variable-base multiplication, straight on the C function."""
    out, times = ffi.new("unsigned char[32]"), 2000
    scalar, point = (group.ORDER - 2).to_bytes(32, "little"), group.ED25519.generator

    def multiply():
        for _ in range(times):
            assert lib.crypto_scalarmult_ed25519_noclamp(out, scalar, point) == 0

    return timed(multiply)[0] / times


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


class Calls:
    """The group's calls to libsodium, to be counted, and made again with nothing in between."""

    def __init__(self):
        self.made = []

    @contextlib.contextmanager
    def recording(self):
        made, out, bindings = self.made, ffi.new("unsigned char[32]"), group.sodium

        class Recorder:
            def __getattr__(self, name):
                def call(*arguments):
                    result = () if name.endswith("is_valid_point") else (out,)
                    made.append((getattr(lib, name), (*result, *map(bytes, arguments))))
                    return getattr(bindings, name)(*arguments)

                return call

        with patch.object(group, "sodium", Recorder()):
            yield

    def count(self, name):
        return sum(function == getattr(lib, name) for function, _ in self.made)

    def floor(self, part=slice(None)):
        assert self.made
        for function, arguments in self.made[part]:
            function(*arguments)
