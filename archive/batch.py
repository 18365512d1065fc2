"""Auditing many transcripts at once, with a process for each core."""

import os
import signal
from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from concurrent import futures
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from typing import Any

from archive.cores import deaf_to_interrupts, usable_cores
from archive.threaded import THREADED
from archive.transcripts import Progress, audit_file, digest_of, size_of
from protocol import Group, Report

WORTH_PROCESSES = 256 * 1024
"""Bytes in all. Fewer are audited before a pool of processes has paid for starting."""
MAX_PROCESSES = 32
TICK = 0.1

Audited = Generator[tuple[Path, Report | OSError], None, None]

_shared: Any = None
"""In a worker: the count of bytes done by all, and the event that calls the work off."""


def audit_files(
    paths: Iterable[Path],
    group: Group = THREADED,
    progress: Progress = lambda size: None,
    *,
    processes: bool = True,
) -> Audited:
    """Each path with its report, or with why it cannot be read, in the order of finishing.

    Files with the same bytes are verified once. Close the generator to stop early.
    """
    left = {path: digest_of(path) for path in paths}
    alike: defaultdict[str, list[Path]] = defaultdict(list)
    for path, digest in left.items():
        if digest:  # Else it may be a pipe, which only this process can read.
            alike[digest].append(path)
    shareable = [first for first, *_ in alike.values()]

    def with_copies(path: Path, result: Report | OSError) -> Audited:
        digest = left.pop(path)
        yield path, result
        copies = [copy for copy in alike[digest or ""] if copy in left]
        if copies and digest_of(path) == digest:  # A table may have added to it meanwhile.
            for copy in copies:
                del left[copy]
                progress(size_of(copy))
                yield copy, result

    is_worth_it = len(shareable) > 1 and sum(map(size_of, shareable)) >= WORTH_PROCESSES
    if processes and is_worth_it and usable_cores() > 1:
        # Where processes cannot start, or one is killed, what is left is done here instead.
        with (
            suppress(OSError, NotImplementedError, futures.BrokenExecutor),
            closing(_in_processes(shareable, group, progress)) as results,
        ):
            for path, result in results:
                yield from with_copies(path, result)
    while left:
        path = next(iter(left))
        yield from with_copies(path, _attempt(path, group, progress))


def _attempt(path: Path, group: Group, progress: Progress) -> Report | OSError:
    try:
        return audit_file(path, group, progress)
    except OSError as error:
        return error


def _in_processes(paths: Sequence[Path], group: Group, progress: Progress) -> Audited:
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    done, stop, told = context.Value("q", 0), context.Event(), 0
    workers = min(len(paths), usable_cores(), MAX_PROCESSES)
    pool = futures.ProcessPoolExecutor(workers, context, _start_worker, (done, stop))
    try:
        largest_first = sorted(paths, key=size_of, reverse=True)
        with deaf_to_interrupts():
            jobs = {pool.submit(_attempt, p, group, _count): p for p in largest_first}
        while jobs:
            finished, _ = futures.wait(jobs, TICK, futures.FIRST_COMPLETED)
            more = done.get_obj().value - told
            told += more
            progress(more)
            for job in finished:
                yield jobs.pop(job), job.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _start_worker(*shared: Any) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it too, and calls us off.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _count(size: int) -> None:
    done, stop = _shared
    if stop.is_set():
        raise futures.CancelledError
    with done.get_lock():
        done.value += size
