"""An event loop whose clock jumps to the next thing that is due, and whose processes can sleep."""

import asyncio
import selectors
from collections import deque
from contextvars import ContextVar
from heapq import heappush

PROCESS = ContextVar("process", default=None)
"""Whose work this is. While its `held` is a list, nothing of its runs."""


class _JumpingSelector(selectors.SelectSelector):
    now = 1000.0

    def select(self, timeout=None):
        assert timeout is not None, "nothing will ever happen again"
        self.now += timeout
        return []


class _Ready(deque):
    def __init__(self, loop):
        super().__init__()
        self._nothing = asyncio.Handle(print, (), loop)
        self._nothing.cancel()

    def popleft(self):
        handle = super().popleft()
        process = handle._context.get(PROCESS)
        if process is None or process.held is None:
            return handle
        process.held.append(handle)
        return self._nothing


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._jumping = _JumpingSelector()
        super().__init__(self._jumping)
        self._ready = _Ready(self)
        self._clock_resolution = 1e-9  # With Windows's own, timers would fire up to 16 ms early.

    def time(self):
        return self._jumping.now

    def wake(self, process, slept):
        """On most systems a timer does not count the time asleep. With 0, it does."""
        held, process.held = process.held, None
        for handle in held or ():
            if isinstance(handle, asyncio.TimerHandle) and slept:
                handle._when, handle._scheduled = handle.when() + slept, True
                self._timer_cancelled_count += handle.cancelled()
                heappush(self._scheduled, handle)
            else:
                self._ready.append(handle)
