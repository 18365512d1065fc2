"""A console that reads prepared lines, and keeps what it is told."""

from tui.plain.console import Console


class Typist(Console):
    def __init__(self, lines=()):
        super().__init__()
        self.heard, self._lines = "", iter(lines)

    def write(self, text):
        self.heard += f"{text}\n"

    async def read(self):
        return next(self._lines, None)
