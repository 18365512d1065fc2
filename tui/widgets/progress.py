"""A progress bar over transcripts being verified in a thread."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from textual.content import Content
from textual.widgets import Static

T = TypeVar("T")

BAR = 30


class CheckProgress(Static):
    DEFAULT_CSS = "CheckProgress { padding: 0 2; text-align: center; }"

    def __init__(self, label: str) -> None:
        super().__init__()
        self._label = label

    def say(self, words: str) -> None:
        self.update(Content(words))

    async def wait_for(self, size: int, work: Callable[[Callable[[int], None]], T]) -> T:
        """Run work that tells its argument of each more bytes done. Cancelling this stops it."""
        is_abandoned, done = Event(), 0

        def progress(more: int) -> None:
            nonlocal done
            if is_abandoned.is_set():
                raise asyncio.CancelledError
            done += more

        def draw() -> None:
            full = min(BAR, BAR * done // max(size, 1))
            bar = Content.assemble(("█" * full, "$accent"), ("░" * (BAR - full), "$text-muted"))
            self.update(Content.assemble(f"{self._label}  ", bar))

        draw()
        timer = self.set_interval(0.1, draw)
        try:
            return await asyncio.to_thread(work, progress)
        finally:
            is_abandoned.set()
            timer.stop()
