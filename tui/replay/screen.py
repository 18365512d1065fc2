"""The replay's screen: it opens a file, and shows it in a `ReplayViewer` while it is audited."""

import asyncio
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from archive import THREADED, size_of
from client import NoHand, Reading
from protocol import Group
from tui.app import AppScreen
from tui.dialogs.dialog import Dialog
from tui.replay import dialogs
from tui.replay.viewer import ReplayViewer
from tui.widgets.keybar import KeyBar
from tui.widgets.progress import CheckProgress


class ReplayScreen(AppScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss")]

    def __init__(self, source: Path | Reading, group: Group = THREADED) -> None:
        super().__init__()
        self._source, self._group = source, group
        self._checking = CheckProgress("Opening the transcript")

    def compose(self) -> ComposeResult:
        yield self._checking
        yield KeyBar(("escape", "back"))

    def on_mount(self) -> None:
        self.run_worker(self._open())

    async def _open(self) -> None:
        try:
            if isinstance(reading := self._source, Path):
                opening = partial(Reading.open, reading, self.app.home, self._group)
                reading = await self._checking.wait_for(size_of(reading), opening)
        except OSError as error:
            self._checking.say(f"The transcript cannot be read: {error.strerror}.")
            return
        except NoHand as why:
            self._checking.say(f"There is no hand to replay. {why}")
            return
        self._checking.display = False
        await self.mount(viewer := ReplayViewer(reading, self.query_one(KeyBar)))
        viewer.focus()
        if reading.report is None:
            await self._finish(reading, viewer)

    async def _finish(self, reading: Reading, viewer: ReplayViewer) -> None:
        is_drawn = asyncio.Event()  # The audit's thread would hold up the first hand.
        self.call_after_refresh(is_drawn.set)
        await is_drawn.wait()
        await reading.finish(viewer.follow)
        if reading.warning:
            # A dialog that is open may list hands that have gone.
            while isinstance(self.app.screen, Dialog):
                self.app.pop_screen()
            self.app.push_screen(dialogs.warning(reading))
