"""Finding a friend's table and giving its code."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from client import Session, status, tonights_code
from p2p import Address, Code, Join, NoTableFound, Sighting, TableError, browse
from tui.app import AppScreen
from tui.dialogs.dialog import Dialog, heading, muted
from tui.widgets.keybar import KeyBar
from tui.widgets.menu import Item, Menu

PATIENCE = 4.0
"""Seconds of hearing no table before an address is asked for."""


class JoinScreen(AppScreen[Session | TableError | None]):
    """Dismissed with the session once its table is open, or with why there is none."""

    AUTO_FOCUS = "#code"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, session: Session, intent: Join) -> None:
        super().__init__()
        self._session, self._intent = session, intent
        self._sightings: tuple[Sighting, ...] = ()
        self._error: TableError | None = None
        self._is_dialling = False
        self._tables, self._hearing, self._status = Menu(), Static(), Static(id="status")
        code, at = str(intent.code or ""), str(intent.at[0]) if intent.at else ""
        self._tonights = tonights_code(session.setup.home)
        self._code = Input(
            code, str(self._tonights or "7-maple-otter-lamp"), id="code", max_length=120
        )
        self._address = Input(at, "192.168.1.20", id="address", max_length=120)
        self._code.select_on_focus = False
        label = heading("The host's address") + muted("  it follows --at on their screen")
        self._asking = Vertical(Static(label), self._address, id="asking")

    def compose(self) -> ComposeResult:
        yield Static("Watch a table" if self._intent.watch else "Join a table", classes="title")
        with Vertical(classes="page"), Vertical(classes="column"):
            yield Static(heading("Tables on this network"))
            yield self._hearing
            yield self._tables
            how = (
                "Enter alone gives tonight's"
                if self._tonights
                else "ask the host: it is on their screen"
            )
            yield Static(heading("\nThe code") + muted(f"  {how}"))
            yield self._code
            yield self._asking
            yield self._status
        yield KeyBar(("enter", "go in"), ("tab", "next"), ("escape", "back"))

    def on_mount(self) -> None:
        self._asking.display, self._tables.display = bool(self._intent.at), False
        self._hearing.update(muted("Listening…"))
        self.run_worker(self._listen())
        self.set_timer(PATIENCE, self._lose_patience)
        if self._intent.code:
            self._dial(self._intent.code, is_last_try=True)

    async def _listen(self) -> None:
        try:
            async for sightings in browse(self._session.setup):
                self._sightings = sightings
                items = [
                    Item(" · ".join(status.sighted(s)), partial(self._pick, s)) for s in sightings
                ]
                self._tables.show(items)
                self._tables.display, self._hearing.display = bool(sightings), not sightings
        except TableError as error:
            self._complain(error)
        self._lose_patience()

    def _lose_patience(self) -> None:
        if not self._sightings:
            self._hearing.update(muted("None heard. Some networks block that: give the address."))
            self._asking.display = True

    def _pick(self, sighting: Sighting) -> None:
        if self._tonights and self._tonights.number == sighting.number and not self._code.value:
            self._code.value = str(self._tonights)
        words = self._code.value.lstrip("0123456789").lstrip("- ")
        self._code.value = f"{sighting.number}-{words}"
        self._code.cursor_position = len(self._code.value)
        self._code.focus()

    def on_input_submitted(self) -> None:
        if not (typed := self._code.value.strip()) and self._tonights:
            self._dial(self._tonights)
            return
        if len(self._sightings) == 1 and not typed[:1].isdigit():
            typed = f"{self._sightings[0].number}-{typed}"
        try:
            code = Code.parse(typed)
        except TableError as error:
            self._complain(error)
            self._code.focus()
            return
        if (likelier := code.corrected()) == code:
            self._dial(code)
            return
        odd = ", ".join(w for w, near in zip(code.words, likelier.words, strict=True) if w != near)
        items = [
            Item(f"Yes, {likelier}", partial(self._dial, likelier), "y"),
            Item(f"No, it is {code}", partial(self._dial, code), "n"),
            Item("Let me change it"),
        ]
        words = f"Not among the words that cardpeer puts in codes: {odd}."
        self.app.push_screen(Dialog("Is that a slip of the finger?", words, items))

    def _dial(self, code: Code, is_last_try: bool = False) -> None:
        if self._is_dialling:
            return
        self._code.value, address = str(code), self._address.value.strip()
        at = tuple(a for s in self._sightings if s.number == code.number for a in s.addresses)
        try:
            if address:
                at = (Address.parse(address), *self._intent.at[1:])
        except TableError as error:
            self._complain(error)
            self._address.focus()
            return
        self._is_dialling = True
        self._status.update(muted(f"Knocking at table {code.number}…"))
        self.run_worker(self._connect(replace(self._intent, code=code, at=at), is_last_try))

    async def _connect(self, intent: Join, is_last_try: bool) -> None:
        """A code from the command line fails as a command does, unless an address would help."""
        try:
            await self._session.open(intent)
            self.close(self._session)
        except TableError as error:
            if is_last_try and not isinstance(error, NoTableFound):
                self.close(error)
                return
            self._error, self._is_dialling, self._asking.display = error, False, True
            self._complain(error)
            if isinstance(error, NoTableFound):
                self._status.update("That table was not heard. Type the host's address.")
                self._address.focus()

    def _complain(self, error: TableError) -> None:
        self._status.update(Content.styled(str(error), "$error"))

    def action_back(self) -> None:
        self.close(self._error)
