"""The replay's screen: it audits a file, and then hands over to a `ReplayViewer`."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from archive import THREADED, audit_file, size_of
from protocol import Group, Report, explain
from tui.replay.viewer import ReplayViewer
from tui.widgets.keybar import KeyBar
from tui.widgets.progress import CheckProgress


class ReplayScreen(Screen[None]):
    """Shows all that is sound in a transcript. Audits it first, unless it is given the report."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss")]

    def __init__(self, path: Path, report: Report | None = None, group: Group = THREADED) -> None:
        super().__init__()
        self._path, self._report, self._group = path, report, group
        self._checking = CheckProgress("Checking every signature and proof")

    def compose(self) -> ComposeResult:
        yield self._checking
        yield KeyBar(("escape", "back"))

    def on_mount(self) -> None:
        self.run_worker(self._open())

    async def _open(self) -> None:
        try:
            report = self._report or await self._checking.wait_for(
                size_of(self._path), lambda progress: audit_file(self._path, self._group, progress)
            )
        except OSError as error:
            self._checking.say(f"The transcript cannot be read: {error.strerror}.")
            return
        if not report.hands:
            self._checking.say(f"There is no hand to replay. {explain(report)}")
            return
        self._checking.display = False
        await self.mount(viewer := ReplayViewer(report, self.query_one(KeyBar)))
        viewer.focus()
