"""The player's name and comforts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from textual import getters
from textual.app import ComposeResult
from textual.widgets import Input, Static

from client import CHOICES, login_name, remembered_name
from protocol import MAX_NAME, made_plain
from tui.app import CardpeerApp
from tui.dialogs.dialog import Dialog, muted
from tui.widgets.keybar import Key
from tui.widgets.menu import Item, Menu

T = TypeVar("T")

_SETTINGS = {
    "theme": ("Theme", "Dark or light."),
    "four_colours": ("Four-colour deck", "Green clubs and blue diamonds."),
    "ascii": ("ASCII only", "For a terminal or a font that cannot draw suits and blocks."),
    "sort": ("Sort the hand", "Trumps on the left, the other way round, or always ♠ ♥ ♣ ♦."),
    "play_forced": ("Play forced cards", "After a pause like yours, so that it tells nobody."),
    "speed": ("Speed", "How long bots pause, and how long a finished trick stays."),
    "animation": ("Animation", "Cards slide on to the table and off it."),
    "bell": ("Bell on your turn", "'With friends' keeps it quiet when you play alone."),
    "bot_level": ("Bots", "The level of the bots that you add, and of one that plays for you."),
}


def turned(values: Sequence[T], value: T, step: int) -> T:
    return values[(values.index(value) + step) % len(values)]


class NameDialog(Dialog):
    """Saves the name, then calls back: with None if the player backed out."""

    app = getters.app(CardpeerApp)

    def __init__(self, then: Callable[[str | None], object]) -> None:
        super().__init__("What shall we call you?")
        self._then = then

    def contents(self) -> ComposeResult:
        yield Input(remembered_name(self.app.settings) or login_name(), max_length=MAX_NAME)
        yield Static(muted("\nThe other players see this name. It is remembered."))

    def keys(self) -> list[Key]:
        return [("enter", "that's me"), ("escape", "back")]

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active and (name := made_plain(event.value, MAX_NAME)):
            self.app.change_settings(name=name)
            self.app.pop_screen()
            self._then(name)

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            self._then(None)


class SettingsDialog(Dialog):
    """Every change takes effect, and is saved, at once."""

    app = getters.app(CardpeerApp)

    def __init__(self) -> None:
        super().__init__("Settings")
        self._about = Static(id="about")

    def contents(self) -> ComposeResult:
        yield self.menu
        yield self._about

    def keys(self) -> list[Key]:
        return [("↑↓", "move"), ("←→", "change"), ("escape", "back")]

    def on_mount(self) -> None:
        self._list()

    def _list(self, _: object = None) -> None:
        app = self.app
        name = Item(
            "Name",
            lambda: app.push_screen(NameDialog(self._list)),
            note=remembered_name(app.settings) or "not chosen yet",
            about="Used from the next table that you sit at.",
        )
        items = [name]
        for key, (label, about) in _SETTINGS.items():
            value = getattr(app.settings, key)
            note = value if key in CHOICES else ("off", "on")[value]
            items.append(Item(label, note=note, turn=partial(self._turn, key), about=about))
        self.menu.show(items)

    def _turn(self, key: str, step: int) -> None:
        values: Sequence[object] = CHOICES.get(key, (False, True))
        self.app.change_settings(**{key: turned(values, getattr(self.app.settings, key), step)})
        self._list()

    def on_menu_moved(self, event: Menu.Moved) -> None:
        self._about.update(muted(self.menu.current.about if self.menu.current else ""))
