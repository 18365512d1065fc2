"""Spreading work over this machine's cores, with a process for each."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, TypeVar

MAX_PROCESSES = 61
"""The most that Windows can wait for."""
TICK = 0.1
"""Seconds. A wait with no timeout cannot be interrupted on Windows."""

T = TypeVar("T")
R = TypeVar("R")

_progress: Any = None
"""In a worker: the count that all of them add to."""
_between_items = threading.Lock()
"""A worker holds this unless it is working: half a result would hang the parent for good."""


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def deaf_to_interrupts() -> Iterator[None]:
    """Processes started meanwhile inherit this, so Ctrl-C cannot catch them still importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    _ignore_the_console(True)
    try:
        yield
    finally:
        _ignore_the_console(False)
        signal.signal(signal.SIGINT, handler)


def _ignore_the_console(is_ignored: bool) -> None:
    """On Windows a new process inherits this, and not what is done with the signal."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, is_ignored)


def in_processes(
    work: Callable[[T], R],
    items: Iterable[T],
    processes: int,
    progress: Callable[[int], object] = lambda amount: None,
    before_exit: Callable[[], object] | None = None,
) -> Generator[tuple[T, R], None, None]:
    """Each item with its result, in the order of finishing. `progress` hears of `add_progress`.

    Workers ignore Ctrl-C. If the generator is closed or this process dies, they call `before_exit`
    on another thread while the work goes on, and end in mid-work once all of those calls have
    returned. Raises `BrokenExecutor` if one is killed.
    """
    import multiprocessing

    context, processes = multiprocessing.get_context("spawn"), min(processes, MAX_PROCESSES)
    count, told, left = context.Value("q", 0), 0, iter(items)
    # Nothing is sent on these. A reader waits until every holder of the other end has closed it.
    stop, running = context.Pipe(duplex=False)
    all_ready, unready = context.Pipe(duplex=False)
    shared = (count, stop, all_ready, unready, before_exit)
    with futures.ProcessPoolExecutor(processes, context, _start, shared) as pool, running, unready:
        with deaf_to_interrupts():
            jobs = {pool.submit(_run, work, item): item for item in islice(left, 4 * processes)}
        while jobs:
            done, _ = futures.wait(jobs, TICK, futures.FIRST_COMPLETED)
            more = count.get_obj().value - told
            told += more
            progress(more)
            yield from ((jobs.pop(job), job.result()) for job in done)
            jobs |= {pool.submit(_run, work, item): item for item in islice(left, len(done))}


def add_progress(amount: int) -> None:
    """For the `work` of `in_processes` to call."""
    with _progress.get_lock():
        _progress.value += amount


def _start(
    count: Any, stop: Any, all_ready: Any, unready: Any, before_exit: Callable[[], object] | None
) -> None:
    import multiprocessing

    def end_when_the_pipe_closes() -> None:
        with suppress(EOFError, OSError):
            stop.recv()
        with unready:
            if before_exit:
                before_exit()
        # As soon as one worker ends, the pool kills the others, whatever they have left to do.
        with suppress(EOFError, OSError):
            all_ready.recv()
        parent = multiprocessing.parent_process()
        while parent and parent.is_alive() and not _between_items.acquire(timeout=TICK):
            pass
        os._exit(1)

    global _progress
    _progress = count
    _between_items.acquire()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it too, and closes the pipe.
    threading.Thread(target=end_when_the_pipe_closes, daemon=True).start()


def _run(work: Callable[[T], R], item: T) -> R:
    _between_items.release()
    try:
        return work(item)
    finally:
        _between_items.acquire()
