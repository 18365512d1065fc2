"""The screen of past matches."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Static

from archive import THREADED, History, Home
from protocol import Group
from tui.past.tabs import HistoryTab, tabs_of
from tui.replay.screen import ReplayScreen
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.keybar import KeyBar
from tui.widgets.menu import Menu
from tui.widgets.progress import CheckProgress

NOTHING_YET = "No matches yet. Each one that you play is kept here, to replay and to audit."


def _draw_tabs(titles: Sequence[str], chosen: int, canvas: Canvas) -> None:
    palette, x = canvas.look.palette, 1
    for number, title in enumerate(titles):
        is_chosen = number == chosen
        ink = Ink(palette.accent, bold=True, reverse=True) if is_chosen else Ink(palette.text)
        canvas.target(Region(x, 0, len(title) + 2, 1), number)
        x = canvas.write(x, 0, f" {title} ", ink) + 1


class PastMatchesScreen(Screen[None]):
    """Shows at once what was verified before, and the rest as each file is done."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q", "dismiss"),
        Binding("right,tab", "turn(1)"),
        Binding("left,shift+tab", "turn(-1)"),
    ]

    def __init__(self, home: Home, group: Group = THREADED) -> None:
        super().__init__()
        self._home, self._group = home, group
        self._tabs: Sequence[HistoryTab] = ()
        self._tab = 0

    def compose(self) -> ComposeResult:
        yield Static("Past matches", classes="title")
        yield from (Drawn(id="tabs"), Static(id="headings"), Menu())
        yield from (CheckProgress("Checking new transcripts"), Static(id="details"))
        yield KeyBar(("escape", "back"))

    def on_mount(self) -> None:
        self.run_worker(self._load())

    async def _load(self) -> None:
        history = await asyncio.to_thread(History, self._home, self._group)

        def publish() -> None:
            # Only the verifying thread may read the history while it grows.
            self.call_later(self._show, tabs_of(history, self._replay))

        def verify(progress: Callable[[int], object]) -> None:
            # Textual replaces the standard streams, which new processes would need.
            history.verify(progress, publish, processes=False)

        publish()
        checking = self.query_one(CheckProgress)
        await checking.wait_for(history.backlog, verify)
        checking.display = False
        self._show(tabs_of(history, self._replay))

    def _show(self, tabs: Sequence[HistoryTab]) -> None:
        self._tabs, tab = tabs, tabs[self._tab]
        self.query_one("#tabs", Drawn).draw(partial(_draw_tabs, [t.title for t in tabs], self._tab))
        self.query_one("#headings", Static).update(Content(tab.headings if tab.items else ""))
        menu = self.query_one(Menu)
        if not menu.cursor:  # At the top, the cursor stays there as later matches come in.
            menu.items = ()
        menu.show(tab.items)
        replay = [("enter", "replay")] if any(item.choose for item in tab.items) else []
        self.query_one(KeyBar).show([("←→", "page"), ("↑↓", "move"), *replay, ("escape", "back")])

    def on_menu_moved(self) -> None:
        current, is_checking = self.query_one(Menu).current, self.query_one(CheckProgress).display
        words = current.about if current else "" if is_checking else NOTHING_YET
        self.query_one("#details", Static).update(Content(words))

    def action_turn(self, by: int) -> None:
        if self._tabs:
            self._tab = (self._tab + by) % len(self._tabs)
            self.query_one(Menu).cursor = 0
            self._show(self._tabs)

    def on_drawn_clicked(self, message: Drawn.Clicked) -> None:
        if isinstance(message.target, int):
            self.action_turn(message.target - self._tab)

    def _replay(self, path: Path) -> None:
        if self.is_active:
            self.app.push_screen(ReplayScreen(path, group=self._group))
