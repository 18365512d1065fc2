"""From an intent to a seat, and back out again."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from p2p import Intent, Join, TableError
from tui.screens.join import JoinScreen
from tui.screens.page import Page
from tui.screens.settings import NameDialog
from tui.seating import Farewell, Seating
from tui.sitting.screen import Sitting
from tui.table.company import Company
from tui.table.news import farewell
from tui.table.visit import Visit, login_name, needs_name, remembered_name
from tui.widgets.keybar import KeyBar


class Doorstep(Page[None]):
    """Lies under the screens of one visit. However that ends, it closes the table, and leaves
    what there is to say in the app's `farewell`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)")]

    def __init__(self, intent: Intent, seating: Seating) -> None:
        super().__init__()
        self._intent, self._seating = intent, seating
        self._visit: Visit | None = None

    def compose(self) -> ComposeResult:
        yield Static("One moment…")
        yield KeyBar(("escape", "back"))

    def on_mount(self) -> None:
        self.app.farewell = Farewell()
        name = self._seating.name or remembered_name(self.app.settings)
        if name or not needs_name(self._intent):
            self._enter(name or login_name())
        else:
            self.app.push_screen(NameDialog(self._enter))

    def _enter(self, name: str | None) -> None:
        if name is None:
            self.close(None)
            return
        self._visit = visit = Visit(self.app.preferences, name, self._seating)
        if isinstance(self._intent, Join):
            self.open(JoinScreen(visit, self._intent), self._sit)
        else:
            self.run_worker(self._open(visit))

    async def _open(self, visit: Visit) -> None:
        try:
            self._sit(await visit.open(self._intent))
        except TableError as error:
            self._sit(error)

    def _sit(self, outcome: Company | TableError | None) -> None:
        if isinstance(outcome, Company):
            assert self._visit is not None
            self.open(Sitting(outcome, self._visit.adviser), self._leave)
        else:
            self.app.farewell = Farewell(str(outcome or ""), has_failed=outcome is not None)
            self.close(None)

    async def _leave(self, and_quit: bool | None) -> None:
        await self._close_table()
        if and_quit:
            self.app.exit()
        else:
            self.close(None)

    async def on_unmount(self) -> None:
        await self._close_table()

    async def _close_table(self) -> None:
        visit, self._visit = self._visit, None
        if visit and visit.company:
            self.app.farewell = farewell(visit.company)
        if visit:
            await visit.close()
