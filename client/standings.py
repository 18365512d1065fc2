"""Tonight's standings, worked out behind the screen from transcripts that this machine verifies."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Event

from archive import History, Home, Standing, standings
from client.background import Progress, in_background
from p2p import Tonight
from protocol import Group

PERCENT_STEP = 5
"""Each step is sent to every phone."""


@dataclass(frozen=True, slots=True)
class Standings:
    players: tuple[Standing, ...] = ()
    matches: int = 0
    """Those that are counted."""
    pending: int = 0
    """Those still to be fetched or verified."""
    unsound: int = 0
    """Those whose transcript turned out to be damaged."""
    percent: int = 0
    """Of the verifying, while that takes a while."""


class _Abandoned(Exception):
    pass


class Scorekeeper:
    """One for a laptop and all its phones."""

    def __init__(self) -> None:
        self.standings = Standings()
        self.listeners: list[Callable[[Standings], None]] = []
        self._work: asyncio.Task[None] | None = None
        self._is_closed = Event()

    def follow(self, tonight: Tonight, home: Home, group: Group) -> None:
        total = len(tonight.transcripts) + tonight.lacking
        pending = total - self.standings.matches - self.standings.unsound
        self._show(replace(self.standings, pending=max(pending, 0)))
        self._work = asyncio.create_task(self._count(self._work, tonight, home, group))

    async def close(self) -> None:
        self._is_closed.set()
        if self._work:
            await self._work

    async def _count(
        self, earlier: asyncio.Task[None] | None, tonight: Tonight, home: Home, group: Group
    ) -> None:
        backlog = 0

        def verify(progress: Progress) -> Standings:
            def go_on(size: int) -> None:
                if self._is_closed.is_set():
                    raise _Abandoned
                progress(size)

            nonlocal backlog
            history = History(home, group, tonight.transcripts)
            backlog = history.backlog
            history.verify(go_on, processes=False)
            matches, unsound = history.matches, len(history.damaged) + len(history.newer)
            return Standings(standings(matches), len(matches), tonight.lacking, unsound)

        def show_progress(done: int) -> None:
            percent = min(100 * done // max(backlog, 1), 99) // PERCENT_STEP * PERCENT_STEP
            if self.standings.pending and percent != self.standings.percent:
                self._show(replace(self.standings, percent=percent))

        if earlier:
            await earlier
        if self._work is asyncio.current_task():
            with suppress(_Abandoned):
                counted = await in_background(verify, show_progress)
                if self._work is asyncio.current_task():
                    self._show(counted)

    def _show(self, shown: Standings) -> None:
        self.standings = shown
        for listener in list(self.listeners):
            listener(shown)
