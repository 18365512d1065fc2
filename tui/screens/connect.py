"""From an intent to a seat, and back out again."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from client import Farewell, Laptop, Seating, Session, leaving, login_name, remembered_name
from engine import Rules
from p2p import Host, Intent, Join, Resume, Solo, TableError
from tui.app import AppScreen
from tui.dialogs.settings import NameDialog
from tui.screens.join import JoinScreen
from tui.table.screen import TableScreen
from tui.widgets.keybar import KeyBar
from webui import serve

_WAITING = "One moment…"


class ConnectScreen(AppScreen[None]):
    """Lies under the screens of one session. However that ends, it closes the table, and leaves
    what there is to say in the app's `farewell`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss(None)")]

    def __init__(self, intent: Intent, seating: Seating, asks_rules: bool = False) -> None:
        super().__init__()
        self._intent, self._seating, self._asks_rules = intent, seating, asks_rules
        self._session: Session | None = None
        self._waiting = Static(_WAITING)

    def compose(self) -> ComposeResult:
        yield self._waiting
        yield KeyBar(("escape", "back"))

    def on_mount(self) -> None:
        self.app.farewell = Farewell()
        name = self._seating.name or remembered_name(self.app.settings)
        if name or isinstance(self._intent, Resume):  # A resumed seat has its name already.
            self._named(name or login_name())
        else:
            self.app.push_screen(NameDialog(self._named))

    def _named(self, name: str | None) -> None:
        if name is None:
            self.close(None)
        elif self._asks_rules and isinstance(self._intent, Solo | Host):
            self._ask_rules(name, self._intent)
        else:
            self._enter(name, self._intent)

    def _ask_rules(self, name: str, intent: Solo | Host) -> None:
        # Imported here, so that only a newcomer waits for it.
        from tui.dialogs.first_game import FirstGameDialog

        def answered(rules: Rules | None) -> None:
            if rules:
                self.app.preferences.remember(rules)
                self.app.report_trouble()
            self._enter(name, replace(intent, rules=rules) if rules else None)

        def picked(chosen: Intent | None) -> None:
            if chosen:
                self._enter(name, chosen)
            else:
                self._ask_rules(name, intent)

        def pick() -> None:
            from tui.dialogs.rules_picker import RulesPicker  # Not on the way to a first screen.

            self.open(RulesPicker(self.app.settings, intent), picked)

        self.app.push_screen(FirstGameDialog(intent.rules.game, self.app.settings, answered, pick))

    def _enter(self, name: str, intent: Intent | None) -> None:
        if intent is None:
            self.close(None)
            return
        self._intent = intent
        self._session = session = Laptop(name, self._seating, self.app.preferences, serve)
        if isinstance(self._intent, Join):
            self.open(JoinScreen(session, self._intent), self._sit)
        else:
            self.run_worker(self._open(session))

    async def _open(self, session: Session) -> None:
        session.changed = lambda: self._waiting.update(session.catching_up.words or _WAITING)
        try:
            await session.open(self._intent)
            self._sit(session)
        except TableError as error:
            self._sit(error)

    def _sit(self, outcome: Session | TableError | None) -> None:
        if isinstance(outcome, Session):
            self.open(TableScreen(outcome), self._leave)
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
        session, self._session = self._session, None
        if session:
            if not self.app.farewell.has_failed:  # A table that never opened has said why.
                self.app.farewell = leaving.farewell(session.state)
            await session.close()
