"""The first screen. It is drawn before the protocol, the bots or the network are imported.

So whatever needs them belongs in `home_actions`, which is loaded afterwards.
"""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from client import Farewell, Seating
from engine import ACE, GAMES, JACK, JOKER, Card, Suit
from tui.app import AppScreen
from tui.widgets.canvas import Canvas, Drawn
from tui.widgets.cards import LARGE, SMALL, draw_card
from tui.widgets.keybar import KeyBar
from tui.widgets.lettering import Lettering
from tui.widgets.menu import Item, Menu
from tui.widgets.table import draw_table

if TYPE_CHECKING:
    from tui.screens.home_actions import HomeActions

_FAN = (
    JOKER,
    Card(JACK, Suit.HEARTS),
    Card(ACE, Suit.SPADES),
    Card(10, Suit.DIAMONDS),
    Card(5, Suit.CLUBS),
)


def _draw_fan(canvas: Canvas) -> None:
    """The best cards of both games."""
    size = LARGE if canvas.height >= 11 else SMALL
    pitch = size.width + 1
    left, top = (canvas.width - pitch * len(_FAN) + 1) // 2, (canvas.height - size.height) // 2
    if size == LARGE:
        draw_table(canvas, Region(left - 7, top - 2, pitch * len(_FAN) + 13, size.height + 4))
    for index, card in enumerate(_FAN):
        draw_card(canvas, left + index * pitch, top, card, size)


class HomeScreen(AppScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "dismiss(None)")]

    def __init__(self, seating: Seating) -> None:
        super().__init__()
        self._seating = seating
        self._resumable = ""
        """The latest match that was left, in words."""
        self.menu, self._farewell = Menu(), Static(id="farewell")

    def compose(self) -> ComposeResult:
        with Vertical(classes="page"):
            yield Lettering("CARDPEER")
            yield Drawn(id="fan").draw(_draw_fan)
            yield self.menu
            yield self._farewell
        yield KeyBar(("↑↓", "move"), ("enter", "choose"), ("q", "quit"))

    @cached_property
    def _actions(self) -> "HomeActions":
        from tui.screens.home_actions import HomeActions

        return HomeActions(self, self._seating, self._returned)

    def on_mount(self) -> None:
        self._list()

    def on_resize(self) -> None:
        self.query_one("#fan").styles.height = 13 if self.size.height >= 32 else 6

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.run_worker, self._look_for_seats, exclusive=True)

    async def _look_for_seats(self) -> None:
        """The first time, this also loads the rest of the program while the menu is being read."""
        self._resumable = await asyncio.to_thread(lambda: self._actions.look_for_seats())
        self._list()

    def _list(self) -> None:
        items = [self._solo(game) for game in sorted(GAMES, reverse=True)]
        items += [
            Item("Other rules", lambda: self._actions.pick_rules(), "o", "misère, kitty and more"),
            Item("Host", lambda: self._actions.host(), "h", "open a table for your friends"),
            Item("Join", lambda: self._actions.join(), "j", "sit down at a friend's table"),
            Item("Watch", lambda: self._actions.watch(), "w", "follow with no seat"),
        ]
        if self._resumable:
            items.append(Item("Resume", lambda: self._actions.resume(), "r", self._resumable))
        items += [
            Item("Past matches", lambda: self._actions.past(), "p", "results, records and replays"),
            Item("Learn", lambda: self._actions.learn(), "l", "a short lesson in each game"),
            Item("Settings", lambda: self._actions.settings(), "s", "name, theme, speed"),
        ]
        self.menu.show(items)

    def _solo(self, game: str) -> Item:
        settings = self.app.settings
        rules = settings.rules_for(game)
        named = settings.name_of(rules) or f"{rules.preset or 'house'} rules"
        how = named if game in settings.learnt else "with tips"
        note = f"you and three bots, {how}"
        return Item(f"Play {game}", lambda: self._actions.play(game), game[0], note)

    def _returned(self, _: None) -> None:
        farewell = self.app.farewell
        style = "$error" if farewell.has_failed else "$text-muted"
        self._farewell.update(Content.styled(farewell.words, style))
        if farewell.has_failed:
            self.app.farewell = Farewell()
