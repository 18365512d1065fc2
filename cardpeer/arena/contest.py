"""Playing a contest's matches on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from typing import Any

from archive import deaf_to_interrupts, usable_cores
from cardpeer.arena import program
from cardpeer.arena.match import Contest, Result, play_match
from cardpeer.arena.players import ArenaError

MAX_JOBS = 61
"""The most processes that Windows can wait for."""


def play_all(contest: Contest, jobs: int | None = None) -> Generator[Result, None, None]:
    """Each result as it comes. What they are does not depend on the number of processes."""
    jobs = min(jobs or usable_cores(), contest.matches, MAX_JOBS)
    numbers = iter(range(contest.matches))
    if jobs == 1:
        yield from (play_match(contest, number) for number in numbers)
        return

    context = multiprocessing.get_context("spawn")
    far_end, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _hold_lifeline, (far_end,))
    try:
        with deaf_to_interrupts():
            pending: set[Future[Result]] = {
                pool.submit(play_match, contest, number) for number in islice(numbers, 4 * jobs)
            }
        while pending:
            # A wait with no timeout cannot be interrupted on Windows.
            done, pending = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
            pending |= {pool.submit(play_match, contest, n) for n in islice(numbers, len(done))}
    except BrokenExecutor:
        raise ArenaError("One of the arena's processes was ended from outside.") from None
    finally:
        lifeline.close()
        pool.shutdown()


def _hold_lifeline(lifeline: Any) -> None:
    """Make this worker end, with its programs, as soon as the parent lets go or dies."""

    def hold() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        program.kill_all()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=hold, daemon=True).start()
