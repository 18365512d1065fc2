"""Lines in and lines out."""

import asyncio
import re
import sys
from contextlib import suppress
from threading import Thread

from tui.words.cards import GLYPHS, RANKS_IN_FULL

MAX_LINE = 1024
"""Bytes. The rest of a longer line is dropped."""

_SUITS = {glyph: suit.plural for suit, glyph in GLYPHS.items()}


def spoken(text: str) -> str:
    """With suits in words: the card "the 7♥" is the 7 of hearts, and the bid "7♥" 7 hearts."""

    def in_words(found: re.Match[str]) -> str:
        the, rank, glyph = found.group(1) or "", found[2], found[3]
        of = "of " if the or rank in RANKS_IN_FULL else ""
        return f"{the}{RANKS_IN_FULL.get(rank, rank)} {of}{_SUITS[glyph]}"

    text = re.sub(r"(the )?\b(10|[2-9JQKA])([♠♣♦♥])(?: (?=[.:;?]))?", in_words, text)
    return re.sub(r"\b(\d+)NT\b", r"\1 no-trump", text).replace(" · ", ", ")


class Console:
    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        """If not, the lines were written beforehand, and each must wait until it is wanted."""
        self._reading: asyncio.Future[str | None] | None = None

    def write(self, text: str) -> None:
        print(text, flush=True)

    def say(self, *sentences: str) -> None:
        """Our own words, each ended with a full stop."""
        said = (spoken(sentence) for sentence in sentences if sentence)
        if text := " ".join(s if s[-1] in ".?:" else f"{s}." for s in said):
            self.write(text)

    async def read(self) -> str | None:
        """None at the end of input. If this is cancelled, the next call gets the line."""
        if self._reading is None:
            self._reading = asyncio.get_running_loop().create_future()
            Thread(target=_read_into, args=(self._reading,), daemon=True).start()
        line = await asyncio.shield(self._reading)
        self._reading = None
        return line


def _read_into(future: asyncio.Future[str | None]) -> None:
    # Unbuffered, because Python aborts at exit if a thread still holds the buffer's lock.
    line = b""
    with suppress(OSError, AttributeError):
        raw = sys.stdin.buffer.raw  # type: ignore[union-attr]
        line = rest = raw.readline(MAX_LINE)
        while len(rest) == MAX_LINE and not rest.endswith(b"\n"):
            rest = raw.readline(MAX_LINE)
    text = line.decode(sys.stdin.encoding, "replace").strip("\ufeff \t\r\n") if line else None
    with suppress(RuntimeError):  # The loop has closed.
        future.get_loop().call_soon_threadsafe(future.set_result, text)
