"""The connections that a process is trying to open. Each costs a descriptor, and a Mac has 256."""

import asyncio
from bisect import insort
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from p2p.common import limits
from p2p.common.limits import now


@dataclass(eq=False)
class _Attempt:
    doubt: int
    deadline: asyncio.Timeout
    may_begin: asyncio.Event = field(default_factory=asyncio.Event)
    began_at: float = 0.0


class DialQueue:
    """Up to `limits.DIALS` begin at once, and take as long as they like while nobody waits.

    Otherwise the oldest gives way, or dead addresses would keep a live one from ever being tried.
    """

    def __init__(self) -> None:
        self._begun: list[_Attempt] = []
        self._waiting: list[_Attempt] = []

    @asynccontextmanager
    async def turn(self, doubt: int) -> AsyncIterator[None]:
        """The least doubtful go first. One that has to give way gets `TimeoutError`."""
        async with asyncio.timeout(None) as deadline:
            attempt = _Attempt(doubt, deadline)
            insort(self._waiting, attempt, key=lambda each: each.doubt)
            try:
                self._advance()
                await attempt.may_begin.wait()
                yield
            finally:
                (self._begun if attempt.may_begin.is_set() else self._waiting).remove(attempt)
                self._advance()

    def _advance(self) -> None:
        while self._waiting and len(self._begun) < limits.DIALS:
            self._begun.append(attempt := self._waiting.pop(0))
            attempt.began_at = now()
            attempt.may_begin.set()
        for place, attempt in enumerate(self._begun):
            is_in_the_way = place < len(self._waiting)
            when = attempt.began_at + limits.DIAL_TURN if is_in_the_way else None
            if when != attempt.deadline.when() and not attempt.deadline.expired():
                attempt.deadline.reschedule(when)
