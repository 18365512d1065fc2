"""Auditing many transcripts at once, with a process for each core."""

from collections import defaultdict
from collections.abc import Generator, Iterable
from concurrent import futures
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from archive.home import Home
from archive.processes import add_progress, in_processes, usable_cores
from archive.threaded import THREADED
from archive.transcripts import Progress, audit_file, digest_of, size_of
from protocol import Group, Report

WORTH_PROCESSES = 256 * 1024
"""Bytes in all. Fewer are audited before a pool of processes has paid for starting."""
MAX_PROCESSES = 32

Audited = Generator[tuple[Path, Report | OSError], None, None]


def audit_files(
    paths: Iterable[Path],
    group: Group = THREADED,
    progress: Progress = lambda size: None,
    *,
    processes: bool = True,
    home: Home | None = None,
) -> Audited:
    """Each path with its report, or with why it cannot be read, in the order of finishing.

    Files with the same bytes are verified once. Close the generator to stop early.
    A `home` is as for `audit_file`.
    """
    left = {path: digest_of(path) for path in paths}
    alike: defaultdict[str, list[Path]] = defaultdict(list)
    for path, digest in left.items():
        if digest:  # Else it may be a pipe, which only this process can read.
            alike[digest].append(path)
    shareable = sorted((first for first, *_ in alike.values()), key=size_of, reverse=True)

    def with_copies(path: Path, result: Report | OSError) -> Audited:
        digest = left.pop(path)
        yield path, result
        copies = [copy for copy in alike[digest or ""] if copy in left]
        if copies and digest_of(path) == digest:  # A table may have added to it meanwhile.
            for copy in copies:
                del left[copy]
                progress(size_of(copy))
                yield copy, result

    workers = min(len(shareable), usable_cores(), MAX_PROCESSES)
    if processes and workers > 1 and sum(map(size_of, shareable)) >= WORTH_PROCESSES:
        work = partial(_attempt, group=group, progress=add_progress, home=home)
        # Where processes cannot start, or one is killed, what is left is done here instead.
        with (
            suppress(OSError, NotImplementedError, futures.BrokenExecutor),
            closing(in_processes(work, shareable, workers, progress)) as results,
        ):
            for path, result in results:
                yield from with_copies(path, result)
    while left:
        path = next(iter(left))
        yield from with_copies(path, _attempt(path, group, progress, home))


def _attempt(path: Path, group: Group, progress: Progress, home: Home | None) -> Report | OSError:
    try:
        return audit_file(path, group, progress, home)
    except OSError as error:
        return error
