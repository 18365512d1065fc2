"""Reading lines of text, however an editor saved them or a shell passed them on."""

import codecs
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from threading import Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import asyncio

MAX_INPUT_LINE = 1024
"""Characters. Of a longer line one more is kept, to show that it was cut."""


def text_lines(stream: io.BufferedIOBase, limit: int, encoding: str | None = None) -> Iterator[str]:
    """Each line without its ending, as soon as it is complete, so a pipe can be answered live.

    Reads UTF-8, UTF-16 and UTF-32, with LF, CRLF or CR; bytes that are not UTF-8 are taken for
    Windows-1252. A line longer than `limit` is cut to `limit + 1` characters, to be refused.
    """
    chunks, start = iter(stream.read1, b""), b""
    while len(start) < 4 and b"\n" not in start and (more := next(chunks, b"")):
        start += more
    encoding = encoding or json.detect_encoding(start.ljust(4))
    # Not `io.TextIOWrapper`, which holds back a line that ends in CR until more comes.
    line, after_cr = "", False
    for text in codecs.iterdecode(chain([start], chunks), encoding, "cardpeer-cp1252"):
        ended, after_cr = after_cr and text.startswith("\n"), text.endswith("\r")
        *whole, rest = re.split(r"\r\n|\r|\n", text[ended:])
        for part in whole:
            yield _trimmed(line + part, limit)
            line = ""
        line = (line + rest)[: limit + 2]
    if line:
        yield _trimmed(line, limit)


def _trimmed(line: str, limit: int) -> str:
    """Any line may begin with a byte-order mark: that is what joining two files leaves."""
    return line.removeprefix("\ufeff")[: limit + 1]


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error("cardpeer-cp1252", _as_cp1252)


class StandardInput:
    """Lines for an event loop, read only when asked for. Make one a process: it reads ahead."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        """If not, the lines may have been written beforehand."""
        self._lines = self._read_all()
        self._next: asyncio.Future[str | None] | None = None

    async def read(self) -> str | None:
        """None from the end of input on. If this is cancelled, the next call gets the line."""
        import asyncio  # Slow to load, and reading a file does not need it.

        if self._next is None:
            self._next = asyncio.get_running_loop().create_future()
            # An executor's thread would hold up the exit until someone typed.
            Thread(target=self._read_into, args=(self._next,), daemon=True).start()
        line = await asyncio.shield(self._next)
        self._next = None
        return line

    def _read_into(self, future: "asyncio.Future[str | None]") -> None:
        line = next(self._lines, None)
        with suppress(RuntimeError):  # The loop has closed meanwhile.
            future.get_loop().call_soon_threadsafe(future.set_result, line)

    def _read_all(self) -> Iterator[str]:
        if sys.stdin is None:
            return
        encoding = sys.stdin.encoding if self.is_terminal else None
        # Not `sys.stdin.buffer`: Python aborts if a thread is still inside that at exit.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            yield from text_lines(stream, MAX_INPUT_LINE, encoding)
