"""Long work in a thread, with its progress told on the event loop."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int], object]

TICK = 0.25
"""Seconds between reports. Work that takes less gives none."""


async def in_background(work: Callable[[Progress], T], report: Callable[[int], object]) -> T:
    """The work tells its argument how much more is done, and `report` hears how much in all.

    Cancelling this stops the work when it next tells.
    """
    is_abandoned, done, reported = Event(), 0, 0

    def progress(more: int) -> None:
        nonlocal done
        if is_abandoned.is_set():
            raise asyncio.CancelledError
        done += more

    working = asyncio.ensure_future(asyncio.to_thread(work, progress))
    try:
        while not (await asyncio.wait([working], timeout=TICK))[0]:
            if done != reported:
                report(reported := done)
        return working.result()
    finally:
        is_abandoned.set()
        working.cancel()
