"""The real group, computed on several cores at once: libsodium releases the interpreter's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeVar

from archive.processes import usable_cores
from protocol import Ed25519, Point

MAX_THREADS = 4
"""More would mostly queue for the interpreter between calls to libsodium."""
WORTH_SHARING = 3
"""Items. Fewer are done before another thread has woken."""
SUMS_KEPT, LONG_SUM = 3, 3
"""A proof's statement has at most three weighted sums. Shorter ones than this can hold secrets."""

T = TypeVar("T")
R = TypeVar("R")

_helpers = ThreadPoolExecutor(MAX_THREADS - 1, "group")


class Threaded(Ed25519):
    def __init__(self, cores: int) -> None:
        self._threads = min(cores, MAX_THREADS)
        self._long_sum = lru_cache(SUMS_KEPT)(super().weighted)

    def __reduce__(self) -> tuple[type["Threaded"], tuple[int]]:
        """A worker process is sent the group, and keeps sums of its own."""
        return type(self), (self._threads,)

    def weighted(self, weights: Iterable[int], points: Iterable[Point]) -> Point:
        """A seat checks each proof that it has just made, and so needs the same sums again.

        That check is no weaker: a proof made over a wrong sum fails against that sum too.
        """
        weights, points = tuple(weights), tuple(points)
        return (self._long_sum if len(points) >= LONG_SUM else super().weighted)(weights, points)

    def each(self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """The caller works too, and never waits for a helper to start. So calls may nest."""
        if len(items) < WORTH_SHARING:
            return super().each(work, items)
        left, results = deque(range(len(items))), dict[int, R]()

        def take_part() -> None:
            while True:
                try:
                    i = left.popleft()
                except IndexError:
                    return
                results[i] = work(items[i])

        helping = [_helpers.submit(take_part) for _ in range(self._threads - 1)]
        take_part()
        for helper in helping:
            if not helper.cancel():
                helper.result()
        return [results[i] for i in range(len(items))]


THREADED = Threaded(usable_cores())
"""The group of every real match and audit. It gives what `ED25519` gives, sooner."""
