"""Standard input and output for an event loop, by threads, which work on every system."""

import asyncio
import contextlib
import json
import sys
import threading
from collections.abc import Iterator

from client import text_lines

MAX_LINE = 1000


class Output:
    """JSON Lines, flushed as they come. A slow reader does not hold up the loop."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._writing: asyncio.Task[None] | None = None

    @property
    def writing(self) -> asyncio.Task[None] | None:
        """The write that is under way, if any. Raises `OSError` once one has failed."""
        if self._writing and self._writing.done():
            self._writing.result()
            self._writing = None
        return self._writing

    def emit(self, *values: object) -> None:
        self._lines += (json.dumps(value) + "\n" for value in values)
        self._writing = self.writing or asyncio.create_task(self._write_all())

    async def flush(self) -> None:
        if self._writing:
            await self._writing

    async def _write_all(self) -> None:
        while self._lines:
            text, self._lines = "".join(self._lines), []
            await asyncio.to_thread(print, text, end="", file=sys.stdout, flush=True)


class Input:
    """Standard input, a line at a time and only when asked, without holding up the exit."""

    def __init__(self) -> None:
        self._lines = self._read()

    def next_line(self) -> "asyncio.Future[str | None]":
        loop = asyncio.get_running_loop()
        future: asyncio.Future[str | None] = loop.create_future()

        def read() -> None:
            line = next(self._lines, None)
            with contextlib.suppress(RuntimeError):  # The loop has closed meanwhile.
                loop.call_soon_threadsafe(future.set_result, line)

        threading.Thread(target=read, daemon=True).start()
        return future

    @staticmethod
    def _read() -> Iterator[str]:
        # Not `sys.stdin`: Python aborts if a thread is still inside that at exit.
        with contextlib.suppress(OSError), open(0, "rb", closefd=False) as stream:
            yield from text_lines(stream, MAX_LINE)
