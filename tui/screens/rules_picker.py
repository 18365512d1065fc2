"""Choosing a game and its house rules."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from bots import LEVELS
from client import Settings
from engine import GAMES, Choice, Rules, choose_rules, describe
from p2p import Host, Intent, Solo
from tui.app import AppScreen
from tui.dialogs.dialog import muted
from tui.dialogs.rules import rules_dialog
from tui.dialogs.settings import turned
from tui.glyphs import drawn
from tui.widgets.keybar import KeyBar
from tui.widgets.menu import Item, Menu


def with_option_turned(rules: Rules, key: str, step: int) -> Rules:
    """What the new value needs is switched on, and what needed the old one is switched off."""
    options, setting = rules.options(), rules.settings[key]
    option = options[key]
    if isinstance(option, Choice):
        setting = turned(list(option.meanings), str(setting), step)
    else:
        stride = option.allowed[0] or 1
        setting = min(max(int(setting) + step * stride, option.allowed[0]), option.allowed[-1])
    kept = {
        other: value
        for other, value in rules.differences.items()
        if not (needs := options[other].needs) or needs[0] != key or needs[1] == setting
    }
    return choose_rules(rules.game, options=(kept | {key: setting}).items())


class RulesPicker(AppScreen[Intent | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)"),
        Binding("question_mark", "explain"),
    ]

    def __init__(self, settings: Settings, is_hosting: bool) -> None:
        super().__init__()
        self.rules, self._is_hosting = settings.rules_for(settings.game), is_hosting
        self._drafts = {game: settings.rules_for(game) for game in GAMES}
        self._bots, self._level = 0, settings.bot_level
        self.menu, self._about, self._offer = Menu(), Static(id="about"), Static(id="offer")

    def compose(self) -> ComposeResult:
        yield Static("Host a table" if self._is_hosting else "Play with bots", classes="title")
        with Vertical(classes="page"), Vertical(classes="column"):
            yield self.menu
            yield self._about
            yield self._offer
        moves = ("↑↓", "move"), ("←→", "change"), ("enter", "choose")
        yield KeyBar(*moves, ("question_mark", "these rules in full"), ("escape", "back"))

    def on_mount(self) -> None:
        self._list()

    def _list(self) -> None:
        rules, description = self.rules, describe(self.rules)
        start = "Open the table" if self._is_hosting else "Deal"
        items = [
            Item(start, self._start, note=description.title, about="These rules are remembered."),
            Item("Game", note=rules.game, turn=self._turn_game, about=_GAMES[rules.counts]),
            Item(
                "Preset",
                note=rules.preset or "house rules",
                turn=self._turn_preset,
                about=f"Sets everything below at once: {', '.join(rules.presets)}.",
            ),
        ]
        if self._is_hosting:
            about = "Seats to fill with bots now. You can add more in the lobby."
            items.append(Item("Bots", note=str(self._bots), turn=self._turn_bots, about=about))
        about = f"From weakest to best: {', '.join(LEVELS)}."
        items.append(Item("Level of bots", note=self._level, turn=self._turn_level, about=about))
        for key, setting in rules.settings.items():
            label = f"  {key.replace('-', ' ').replace('misere', 'misère')}"
            note = f"{setting}{' *' if key in rules.differences else ''}"
            about = drawn(rules.meaning(key))
            items.append(Item(label, note=note, turn=partial(self._turn_option, key), about=about))
        self.menu.show(items)
        legend = muted("* not standard" if rules.differences else "")
        self._offer.update(
            Content.styled(description.offer, "$accent") if description.offer else legend
        )

    def on_menu_moved(self) -> None:
        self._about.update(Content(self.menu.current.about if self.menu.current else ""))

    def _choose(self, rules: Rules) -> None:
        self.rules = self._drafts[rules.game] = rules
        self._list()

    def _turn_game(self, step: int) -> None:
        self._choose(self._drafts[turned(list(GAMES), self.rules.game, step)])

    def _turn_preset(self, step: int) -> None:
        presets, now = list(self.rules.presets), self.rules.preset
        self._choose(
            choose_rules(self.rules.game, turned(presets, now, step) if now else presets[0])
        )

    def _turn_option(self, key: str, step: int) -> None:
        self._choose(with_option_turned(self.rules, key, step))

    def _turn_bots(self, step: int) -> None:
        self._bots = (self._bots + step) % self.rules.seats
        self._list()

    def _turn_level(self, step: int) -> None:
        self._level = turned(LEVELS, self._level, step)
        self._list()

    def _start(self) -> None:
        self.app.preferences.remember(self.rules)
        self.app.change_settings(bot_level=self._level)
        if self._is_hosting:
            self.close(Host(self.rules, self._level, self._bots))
        else:
            self.close(Solo(self.rules, self._level))

    def action_explain(self) -> None:
        self.app.push_screen(rules_dialog(self.rules))


_GAMES = {
    "tricks": "Bid for tricks, with a kitty, bowers and a joker.",
    "points": "Bid for the points in aces, tens and fives, then name trump.",
}
