"""The real `cardpeer` in a pseudo-terminal, and each frame that a terminal would show of it."""

import asyncio
import contextlib
import os
import re

from tests.support.processes import COMMAND, PATIENCE
from tests.support.requirements import unavailable
from tests.support.terminal import Terminal
from tests.tui.camera import Cell

# Told that the terminal knows this mode, Textual marks the end of each frame.
ASKS_FOR_FRAMES, HAS_FRAMES, END_OF_FRAME = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"
_KEYBOARD_MODE = re.compile(rb"\x1b\[[<>]\d*u")
"""The emulator would print part of it."""


class LaptopScreen(Terminal):
    def __init__(self, *arguments, watch=lambda lines: None, command=COMMAND, **env):
        """`watch` is given each frame, as `camera.cells` would give it."""
        try:
            import pyte
        except ImportError:
            unavailable("pyte is not installed")
        command = (*command, *map(str, arguments))
        super().__init__(*command, COLORTERM="truecolor", NO_COLOR=None, TERM_PROGRAM=None, **env)
        self.lines, self._watch = [[]] * 24, watch
        self._screen = pyte.Screen(80, 24)
        self._stream, self._unread = pyte.ByteStream(self._screen), b""
        self._news, self._has_ended = asyncio.Event(), False
        asyncio.get_running_loop().add_reader(self._outside, self._read)

    @property
    def text(self):
        return "\n".join("".join(cell.text for cell in line) for line in self.lines)

    async def until(self, pattern):
        """Gives the match, once a frame has it."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not re.search(pattern, self.text) and not self._has_ended:
                    self._news.clear()
                    await self._news.wait()
        found = re.search(pattern, self.text)
        assert found, f"{self.text}\n{self._unread.decode(errors='replace')}"
        return found

    def stop_drawing(self):
        """Frames are still read, but not emulated, which is slow."""
        self._draw = lambda frame: None

    def press(self, key):
        os.write(self._outside, key.encode())

    def close(self):
        """With SIGKILL."""
        if self.process.returncode is None:
            asyncio.get_running_loop().remove_reader(self._outside)
            super().close()

    def _read(self):
        try:
            more = os.read(self._outside, 65536)
        except OSError:
            more = b""
        if not more:
            self._has_ended = True
            asyncio.get_running_loop().remove_reader(self._outside)
        self._unread += more
        if ASKS_FOR_FRAMES in self._unread:
            self._unread = self._unread.replace(ASKS_FOR_FRAMES, b"")
            os.write(self._outside, HAS_FRAMES)
        *frames, self._unread = self._unread.split(END_OF_FRAME)
        for frame in frames:
            self._draw(frame)
        self._news.set()

    def _draw(self, frame):
        screen = self._screen
        self._stream.feed(_KEYBOARD_MODE.sub(b"", frame))
        self.lines = [
            [_cell(screen.buffer[y][x]) for x in range(80)] if y in screen.dirty else line
            for y, line in enumerate(self.lines)
        ]
        screen.dirty.clear()
        self._watch(self.lines)


def _cell(char):
    return Cell(char.data, f"#{char.fg}", f"#{char.bg}", char.bold)
