"""The table before the match: its code, its chairs and its rules."""

from functools import partial

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from client import Playback, Session, Settings, Tone, actions, evening, labels, status
from engine import Rules, describe
from p2p import LobbyChanged
from protocol import TableOptions
from tui.app import AppScreen
from tui.dialogs.dialog import Dialog, heading, muted, paragraphs
from tui.dialogs.rules_picker import LobbyRulesPicker
from tui.glyphs import drawn
from tui.look import CHALK
from tui.table.dialogs import decision_items
from tui.table.pane import Pane
from tui.table.standings import StandingsTable
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.keybar import Key
from tui.widgets.menu import Item, Menu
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
            note = (chair_note(seat, lobby), Ink(colour))
            canvas.line(across, down + len(lines), [note], 0.5)
        canvas.target(Region(across - 8, down, 16, len(lines) + 1), seat)


def chair_note(seat: int, lobby: LobbyChanged) -> str:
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
        items = [*decision_items(self.session), *self._host_items(lobby)]
        self.menu.show(sorted(items, key=lambda item: not item.key), is_wary=True)
        self.menu.focus()
        self._status.update(Content.styled(status.of_lobby(lobby), "bold"))
        self._rules.update(_terms(lobby, self.session.settings, self._bystanders()))

    def _bystanders(self) -> list[str]:
        return evening.bystanders(self.session.state)

    def _host_items(self, lobby: LobbyChanged) -> list[Item]:
        if not lobby.is_host:
            return []
        people = [Item("People…", self._ask_about_people, "p")] * any(actions.about_people(lobby))
        return [Item("Change the rules…", self._pick_rules, "c"), *people]

    def _pick_rules(self) -> None:
        def change(choice: tuple[Rules, TableOptions] | None) -> None:
            if choice:
                self.session.act(actions.ChangeRules(*choice))

        if (lobby := self.session.state.lobby) and isinstance(self.screen, AppScreen):
            picker = LobbyRulesPicker(self.session.settings, lobby.rules, lobby.options)
            self.screen.open(picker, change)

    def _ask_about_people(self) -> None:
        def act(label: str, action: actions.LobbyAction) -> None:
            """Unless someone else has that chair by now."""
            now = self.session.state.lobby
            if now and (label, action) in actions.about_people(now):
                self.session.act(action)

        if lobby := self.session.state.lobby:
            items = [Item(offer[0], partial(act, *offer)) for offer in actions.about_people(lobby)]
            self.app.push_screen(Dialog("People", evening.REMOVING, items, cursor=None))

    def keys(self) -> list[Key]:
        lobby, is_short = self.session.state.lobby, self.app.size.height < 36
        lines = len(_more_lines(lobby)) + len(self._bystanders()) if lobby else 0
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
        self._standings = StandingsTable()

    def compose(self) -> ComposeResult:
        yield self._invitation
        yield Horizontal(self._chairs, Vertical(self._status, self.menu, id="choices"))
        yield Horizontal(VerticalScroll(self._rules, can_focus=False), self._standings, id="foot")

    def show_lobby(self, lobby: LobbyChanged) -> None:
        self._standings.show(self.session.state)
        self._standings.display = bool(lobby.matches_played)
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
            others = [address for address in others if not address.startswith("[fe80")]
            if others and not lobby.matches_played:
                lines.append(muted(f"Other addresses  {'  '.join(others[:2])}"))
        return paragraphs(*lines, between="\n")

    def on_drawn_clicked(self, event: Drawn.Clicked) -> None:
        lobby = self.session.state.lobby
        if lobby and lobby.seat != event.target and isinstance(event.target, int):
            self.session.act(actions.TakeChair(event.target))


def _more_lines(lobby: LobbyChanged) -> list[str]:
    """Those of `_terms` that a standard table of four laptops lacks."""
    return [
        *(change.key for change in describe(lobby.rules).changes),
        *status.who_knows_cards(lobby),
        *evening.of_options(lobby.options),
    ]


def _terms(lobby: LobbyChanged, settings: Settings, bystanders: list[str]) -> Content:
    """Who else is here, and what a guest agrees to."""
    description, saved_as = describe(lobby.rules), settings.name_of(lobby.rules)
    lines: list[str | Content] = [*bystanders, *status.who_knows_cards(lobby)]
    lines.append(heading(description.title) + muted(f" · {saved_as}" if saved_as else ""))
    meanings = (*evening.of_options(lobby.options), *(each.meaning for each in description.changes))
    lines += [muted("· ") + drawn(meaning) for meaning in meanings]
    offer = "" if lobby.matches_played else description.offer
    return paragraphs(*lines, muted(offer or ""), between="\n")
