"""The table before the match: its code, its chairs and its rules."""

from functools import partial

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from client import Playback, Session, Tone, actions, labels, status
from engine import describe
from p2p import LobbyChanged
from tui.dialogs.dialog import heading, muted, paragraphs
from tui.glyphs import drawn
from tui.look import CHALK
from tui.table.dialogs import decision_items
from tui.table.pane import Pane
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.keybar import Key
from tui.widgets.menu import Menu
from tui.widgets.table import draw_table


def _draw_chairs(lobby: LobbyChanged, canvas: Canvas) -> None:
    """We sit at the bottom, as we shall in the match. Each seat's number is a target."""
    x, y = canvas.width // 2, canvas.height // 2 - 1
    draw_table(canvas, Region(x - 7, y - 2, 14, 5))
    canvas.line(x, y, [(lobby.rules.game, Ink(CHALK, bold=True))], 0.5)
    places = ((x, y + 3), (x - 16, y - 1), (x, y - 4), (x + 16, y - 1))
    for seat, chair in enumerate(lobby.chairs):
        place = (seat - (lobby.seat or 0)) % len(places)
        name = chair.name if chair else "empty"
        lines = chop_cells(name, 16) if place % 2 else [name]
        palette, (across, down) = canvas.look.palette, places[place]
        ink = Ink(palette.text, bold=True) if chair else Ink(palette.muted)
        for row, line in enumerate(lines, down):
            canvas.line(across, row, [(line, ink)], 0.5)
        if chair:
            colour = palette.good if chair.agreed or chair.bot else palette.muted
            note = (standing(seat, lobby), Ink(colour))
            canvas.line(across, down + len(lines), [note], 0.5)
        canvas.target(Region(across - 8, down, 16, len(lines) + 1), seat)


def standing(seat: int, lobby: LobbyChanged) -> str:
    note = labels.of_chair(lobby, seat)
    return f"✓ {note.text}" if note.tone is Tone.GOOD else note.text


class LobbyPane(Pane):
    """What to decide and what is agreed to, for each way of laying out the lobby."""

    ROOM_FOR_RULES = 2

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self.menu, self._status, self._rules = Menu(cursor=None), Static(id="status"), Static()

    def show_lobby(self, lobby: LobbyChanged) -> None:
        raise NotImplementedError

    def sync(self) -> None:
        if (lobby := self.session.state.lobby) is None:
            self._status.update("Starting the match.")
            self.menu.show(())
            return
        self.show_lobby(lobby)
        self.menu.show(decision_items(self.session), is_wary=True)
        self.menu.focus()
        self._status.update(Content.styled(status.of_lobby(lobby), "bold"))
        self._rules.update(_terms(lobby))

    def keys(self) -> list[Key]:
        lobby, is_short = self.session.state.lobby, self.app.size.height < 36
        lines = len(_more_lines(lobby)) if lobby else 0
        is_long = is_short and lines > self.ROOM_FOR_RULES
        return [("↑↓", "move"), ("enter", "choose"), *[("pagedown", "more rules")] * is_long]

    def press(self, key: str) -> bool:
        rules = self.query_one(VerticalScroll)
        if key == "pagedown" and rules.scroll_y < rules.max_scroll_y:
            rules.scroll_page_down(animate=False)
        elif key in ("pageup", "pagedown"):
            rules.scroll_home(animate=False)
        return key in ("pageup", "pagedown")


class ChairsPane(LobbyPane):
    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self._chairs, self._invitation = Drawn(id="chairs"), Static(id="invitation")

    def compose(self) -> ComposeResult:
        yield self._invitation
        yield Horizontal(self._chairs, Vertical(self._status, self.menu, id="choices"))
        yield VerticalScroll(self._rules, can_focus=False)

    def show_lobby(self, lobby: LobbyChanged) -> None:
        self._chairs.draw(partial(_draw_chairs, lobby))
        self._invitation.update(self._invite(lobby))

    def _invite(self, lobby: LobbyChanged) -> Content:
        lines = [
            muted("The code is      ") + heading(lobby.code),
            muted("Friends type     ") + "cardpeer join",
        ]
        if lobby.is_host and self.session.state.addresses:
            first, *others = self.session.state.addresses
            lines.append(muted("or, failing that ") + f"cardpeer join --at {first}")
            # Every interface has a link-local address, which is long and hardly ever needed.
            if others := [address for address in others if not address.startswith("[fe80")]:
                lines.append(muted(f"Other addresses  {'  '.join(others[:2])}"))
        return paragraphs(*lines, between="\n")

    def on_drawn_clicked(self, event: Drawn.Clicked) -> None:
        lobby = self.session.state.lobby
        if lobby and lobby.seat not in (None, event.target) and isinstance(event.target, int):
            self.session.act(actions.TakeChair(event.target))


def _more_lines(lobby: LobbyChanged) -> list[str]:
    """Those of `_terms` that a standard table of four laptops lacks."""
    return [
        *lobby.rules.differences,
        *status.who_knows_cards(lobby),
        *status.of_options(lobby.options),
    ]


def _terms(lobby: LobbyChanged) -> Content:
    """What a guest agrees to."""
    description = describe(lobby.rules)
    lines: list[str | Content] = [*status.who_knows_cards(lobby)]
    differences = description.differences
    keys = ", ".join(difference.key for difference in differences)
    lines.append(heading(description.title) + muted(f" · differs in {keys}" if keys else ""))
    meanings = (*(each.meaning for each in differences), *status.of_options(lobby.options))
    lines += [muted("· ") + drawn(meaning) for meaning in meanings]
    return paragraphs(*lines, muted(description.offer or ""), between="\n")
