"""Advice for an event loop: `strong` runs in another process, which alone loads NumPy.

`asyncio` and the thread pool are imported late, as a worker and the arena need neither.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TypeVar, cast

from bots import levels
from bots.advice import Advice
from engine import Move, View

T = TypeVar("T")

SEARCH_TIME, QUICK_TIME = 0.8, 0.02
"""Seconds: more than `strong` takes to start and answer on a laptop, and than any other level."""
ATTEMPTS = 2
"""How many workers get to try a question before it is answered without a search."""
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
"""NumPy would start a thread for each core, and the networks are too small to use them."""


class Adviser:
    """`advise` and `review` for an event loop. Any await may be cancelled. Call `close` when done.

    Searches take turns in one worker process, started at the first. It never outlives its parent.
    """

    def __init__(self) -> None:
        from concurrent.futures import ThreadPoolExecutor

        # One thread does all the talking, so a cancelled await never leaves half an exchange.
        self._thread = ThreadPoolExecutor(1, "adviser")
        self._lock = Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False

    async def advise(self, level: str, view: View) -> Advice:
        """As `bots.advise`. If no worker can be kept alive, `steady` answers for `strong`."""
        if level not in levels.SEARCHING:
            return levels.advise(level, view)
        try:
            return await self._ask(partial(levels.advise, level, view))
        except ChildProcessError:
            return levels.advise("steady", view)

    async def choose(self, level: str, view: View) -> Move:
        """The move of `advise`, without its reason."""
        return (await self.advise(level, view)).move

    async def choose_in_set_time(self, level: str, view: View, seconds: float = 0.0) -> Move:
        """As `choose`, but it takes as long whatever the cards: these seconds, or the level's own.

        A search that is not done by then gives way to `steady`.
        """
        import asyncio

        loop = asyncio.get_running_loop()
        end = loop.time() + max(seconds, SEARCH_TIME if level in levels.SEARCHING else QUICK_TIME)
        move = levels.advise("steady", view).move if level in levels.SEARCHING else None
        with suppress(TimeoutError):
            async with asyncio.timeout_at(end - QUICK_TIME if move else None):
                move = await self.choose(level, view)
        await asyncio.sleep(end - loop.time())
        assert move is not None
        return move

    async def review(self, view: View, move: Move) -> Advice | None:
        """As `bots.review`, with a fixed seed: a move gets the same verdict each time.

        Raises `ChildProcessError` if no worker can be kept alive: None would pass for approval.
        """
        return await self._ask(partial(levels.review, view, move, 0))

    def close(self) -> None:
        """End the worker at once. Questions still open, or asked later, get no search."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            if self._worker:
                self._worker.kill()
                self._worker.wait()
            self._thread.submit(self._stop_worker)
            self._thread.shutdown(wait=False)

    async def _ask(self, question: Callable[[], T]) -> T:
        import asyncio

        with self._lock:
            if self._closed:
                raise ChildProcessError
            answer = self._thread.submit(self._exchange, pickle.dumps(question))
        return cast(T, await asyncio.wrap_future(answer))

    def _exchange(self, question: bytes) -> object:
        """On the one thread: put a question to the worker, replacing one that has died."""
        for _ in range(ATTEMPTS):
            try:
                worker = self._running_worker()
                assert worker.stdin and worker.stdout
                worker.stdin.write(question)
                worker.stdin.flush()
                answer = pickle.load(worker.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._stop_worker()
                continue
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise ChildProcessError

    def _running_worker(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise ChildProcessError
            self._worker = self._worker or _spawn()
            return self._worker

    def _stop_worker(self) -> None:
        with self._lock:
            worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:  # Leaving the block closes its pipes and reaps it.
                worker.kill()


def _spawn() -> "subprocess.Popen[bytes]":
    """Start a worker out of the terminal's reach: it gets no Ctrl-C and can print nothing."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    else:
        flags = 0
    # -P and the path make it import this very package, whatever the current folder holds.
    path = [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bots.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, path))},
        start_new_session=True,
        creationflags=flags,
    )
