"""A progress bar over transcripts being verified in a thread."""

from collections.abc import Callable
from typing import TypeVar

from textual.content import Content
from textual.widgets import Static

from client import in_background

T = TypeVar("T")

BAR = 30


class CheckProgress(Static):
    DEFAULT_CSS = "CheckProgress { padding: 0 2; text-align: center; }"

    def __init__(self, label: str) -> None:
        super().__init__()
        self._label = label

    def say(self, words: str) -> None:
        self.update(Content(words))

    async def wait_for(self, size: int, work: Callable[[Callable[[int], object]], T]) -> T:
        """Run work that tells its argument of each more bytes done. Cancelling this stops it."""

        def draw(done: int) -> None:
            full = min(BAR, BAR * done // max(size, 1))
            bar = Content.assemble(("█" * full, "$accent"), ("░" * (BAR - full), "$text-muted"))
            self.update(Content.assemble(f"{self._label}  ", bar))

        draw(0)
        return await in_background(work, draw)
