"""The one queue in which everything happens to a peer: jobs go in, and updates come out.

Messages, requests and ticks queue up as jobs and run one at a time, so a job may await a proof or
the disk without finding the world changed.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from p2p.common import limits
from p2p.common.evening import Attendee, Evening
from p2p.common.updates import Update
from p2p.peer.drafting import distinct_name
from p2p.peer.setup import Setup

Job = Callable[[], Awaitable[None] | None]


class Peer:
    def __init__(self, setup: Setup, tell: Callable[[Update], None]) -> None:
        self.setup, self.world, self.tell = setup, setup.world, tell
        self.attendee = Attendee(distinct_name(setup.name, ()), Evening(setup.world.entropy(8)))
        self.auto = setup.auto
        self.is_phone_away = False
        self.is_stopping = False
        self._sleeps, self._awake_at = 0, setup.world.date()
        self._queue: asyncio.Queue[tuple[Job, asyncio.Event]] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []

    def count_sleeps(self) -> int:
        """How often this process has stood still. On most systems only the date shows that."""
        date = self.world.date()
        self._sleeps += abs(date - self._awake_at) > limits.SLEEP
        self._awake_at = date
        return self._sleeps

    def post(self, job: Job = lambda: None) -> asyncio.Event:
        """Queue a job. The event is set when it is done, or never will be."""
        done = asyncio.Event()
        if self.is_stopping:
            done.set()
        else:
            self._queue.put_nowait((job, done))
        return done

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something beside the jobs. If it fails, so does `run`."""
        task = asyncio.create_task(work)
        self._tasks.append(task)
        task.add_done_callback(self._reap)
        return task

    async def run(self, settle: Callable[[], Awaitable[None]]) -> None:
        """Do each job and then `settle`, until one of them stops us or raises."""
        self.spawn(self._tick())
        try:
            while not self.is_stopping:
                job, done = await self._queue.get()
                try:
                    if work := job():
                        await work
                    if not self.is_stopping:
                        await settle()
                finally:
                    done.set()
        finally:
            self.stop()
            while not self._queue.empty():
                self._queue.get_nowait()[1].set()

    def stop(self) -> None:
        """To be posted: what is queued before it still gets done."""
        self.is_stopping = True

    async def cancel_spawned(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and task.exception():
            self.post(task.result)

    async def _tick(self) -> None:
        tick = self.post()
        while True:
            await asyncio.sleep(limits.TICK)
            self.count_sleeps()
            tick = self.post() if tick.is_set() else tick
