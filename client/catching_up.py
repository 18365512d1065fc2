"""How far a peer has got through what was played before it came, or came back."""

import asyncio
from collections.abc import Callable

STEP = 16
"""Records between looks. A resumed seat takes in thousands a second."""
UNNOTICED = 0.5
"""Seconds. A shorter wait is not mentioned."""
STALLED = 5.0
"""Seconds without a record. Whoever had the rest may have gone, which is told otherwise."""


class CatchingUp:
    def __init__(self, changed: Callable[[], object]) -> None:
        self.percent: int | None = None
        """None unless there is a wait to show."""
        self._changed = changed
        self._loop: asyncio.AbstractEventLoop | None = None
        self._since: float | None = None
        self._stalling: asyncio.TimerHandle | None = None

    @property
    def words(self) -> str:
        return self.words_in_steps(1)

    def words_in_steps(self, step: int) -> str:
        """Rounded down to so many per cent, for wherever each change is read aloud."""
        if self.percent is None:
            return ""
        return f"Catching up with the match: {self.percent // step * step}%"

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    def stop(self) -> None:
        self._loop = None
        if self._stalling:
            self._stalling.cancel()

    def tell(self, done: int, total: int) -> None:
        """For `Setup.catching_up`."""
        if (loop := self._loop) and (done == total or (done < total and done % STEP == 0)):
            loop.call_soon_threadsafe(self._take, 100 * done // total)

    def _take(self, percent: int) -> None:
        if (loop := self._loop) is None:
            return
        if self._stalling:
            self._stalling.cancel()
        shown = None
        if percent == 100:
            self._since = None
        else:
            self._since = self._since or loop.time()
            self._stalling = loop.call_later(STALLED, self._take, 100)
            shown = percent if loop.time() - self._since >= UNNOTICED else None
        if shown != self.percent:
            self.percent = shown
            self._changed()
