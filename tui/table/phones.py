"""The way in for phones: beside the lobby's chairs, or over the table during a match."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from client import PhoneList, Playback, Session, status
from p2p import LobbyChanged
from tui.dialogs.dialog import Dialog, heading, muted, paragraphs
from tui.table.lobby import LobbyPane, chair_note
from tui.widgets.keybar import Key
from tui.widgets.qr import QrCode


def _way_in(phones: PhoneList, can_scan: bool) -> Content:
    first = "On this Wi-Fi, scan the code or open" if can_scan else "On a phone, open"
    address = heading(phones.addresses[0])
    return paragraphs(
        first, address + muted("  PIN ") + heading(status.spaced_pin(phones)), between="\n"
    )


def _chairs(lobby: LobbyChanged) -> Content:
    """Partners are listed together."""
    sides = []
    for side in lobby.rules.sides:
        lines = []
        for seat in side:
            if chair := lobby.chairs[seat]:
                colour = "$success" if chair.agreed else "$text-muted"
                note = Content.styled(chair_note(seat, lobby), colour)
                lines.append(Content.styled(chair.name, "bold") + "  " + note)
            else:
                lines.append(muted("empty"))
        sides.append(paragraphs(*lines, between="\n"))
    return Content("\n").append(muted("  against\n")).join(sides)


class PhonesPane(LobbyPane):
    ROOM_FOR_RULES = 1

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self._code, self._way_in, self._chairs = QrCode(), Static(), Static(id="listed")

    def compose(self) -> ComposeResult:
        beside = Vertical(self._way_in, self._chairs, self._status, self.menu)
        yield Horizontal(self._code, beside)
        yield VerticalScroll(self._rules, can_focus=False)

    def show_lobby(self, lobby: LobbyChanged) -> None:
        if phones := self.session.state.phones:
            self._code.show(phones.url)
            laptops = muted("Laptops: cardpeer join\n") + lobby.code
            if lobby.is_host and (addresses := self.session.state.addresses):
                laptops += muted("\nif need be ") + f"--at {addresses[0]}"
            way_in = _way_in(phones, self._code.display)
            self._way_in.update(paragraphs(way_in, laptops, between="\n"))
            self._chairs.update(_chairs(lobby))


class PhonesDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__("Phones")
        self._session, self._code, self._words = session, QrCode(), Static()

    def contents(self) -> ComposeResult:
        yield Horizontal(self._code, self._words)

    def keys(self) -> list[Key]:
        return [("escape", "back")]

    def on_mount(self) -> None:
        self.sync()

    def sync(self) -> None:
        if (phones := self._session.state.phones) is None:
            self._code.display = False
            self._words.update("One moment…")
            return
        self._code.show(phones.url)
        others = ", ".join(phones.addresses[1:3])
        self._words.update(
            paragraphs(
                _way_in(phones, self._code.display),
                muted(f"Or try {others}") if others else "",
                "They can watch, or ask for a seat. This laptop then knows their cards.",
                status.of_phones(phones),
                muted("If the page does not open, type: cardpeer doctor"),
            )
        )
