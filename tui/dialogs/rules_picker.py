"""Choosing a game, its house rules and the table's options."""

from dataclasses import replace
from functools import partial
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from bots import LEVELS
from client import Settings, with_options
from engine import GAMES, Choice, Description, Rules, choose_rules, describe, describe_presets
from p2p import Host, Intent, Solo
from protocol import TableOptions
from tui.app import AppScreen
from tui.dialogs.dialog import Dialog, muted
from tui.dialogs.first_game import FirstGameDialog
from tui.dialogs.rules import rules_dialog
from tui.dialogs.save_rules import SaveRulesDialog
from tui.dialogs.settings import turned
from tui.glyphs import drawn
from tui.widgets.keybar import KeyBar
from tui.widgets.menu import Item, Menu

T = TypeVar("T")

_CLOCKS = (0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)
_GAMES = {
    "tricks": "Bid for tricks, with a kitty, bowers and a joker.",
    "points": "Bid for the points in aces, tens and fives, then name trump.",
}


def with_option_turned(rules: Rules, key: str, step: int) -> Rules:
    """What the new value needs is switched on, and what needed the old one is switched off."""
    option, setting = rules.options()[key], rules.settings[key]
    if isinstance(option, Choice):
        setting = turned(list(option.meanings), str(setting), step)
    else:
        stride = option.allowed[0] or 1
        setting = min(max(int(setting) + step * stride, option.allowed[0]), option.allowed[-1])
    return with_options(rules, [(key, setting)])


class BaseRulesPicker(AppScreen[T | None]):
    """The rows that every picker has. Its first row is `verb`, which calls `finish`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss(None)"),
        Binding("question_mark", "explain"),
    ]

    def __init__(
        self, title: str, verb: str, settings: Settings, rules: Rules, options: TableOptions
    ) -> None:
        super().__init__()
        self._title, self._verb, self.rules, self.options = title, verb, rules, options
        self._drafts = {game: settings.rules_for(game) for game in GAMES} | {rules.game: rules}
        self._touched: set[str] = set()
        """The games whose rules have been changed here."""
        self._name_chosen = ""
        """Several names may stand for the same rules."""
        self.menu, self._about, self._offer = Menu(), Static(id="about"), Static(id="offer")

    def finish(self) -> None:
        raise NotImplementedError

    def bot_rows(self) -> list[Item]:
        return []

    def compose(self) -> ComposeResult:
        yield Static(self._title, classes="title")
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
        self.menu.show(
            [
                Item(
                    self._verb, self.finish, note=description.title, about=f"{description.summary}."
                ),
                Item("Game", note=rules.game, turn=self._turn_game, about=_GAMES[rules.counts]),
                self._preset_row(description),
                *self.bot_rows(),
                *self._table_rows(),
                *self._saving_rows(),
                *self._rule_rows(description),
            ]
        )
        legend = muted(f"* not as in {description.preset}" if description.changes else "")
        self._offer.update(
            Content.styled(description.offer, "$accent") if description.offer else legend
        )

    def _preset_row(self, description: Description) -> Item:
        name = self._name_now()
        about = describe_presets(self.rules.game).get(name, f"{description.summary}.")
        return Item(
            "Preset",
            note=name or f"{description.preset}, changed",
            turn=self._turn_preset,
            about=f"{about}\nOne of: {', '.join(self._named())}.",
        )

    def _table_rows(self) -> list[Item]:
        options, written = self.options, self.options.settings
        return [
            Item(
                "Hints",
                note=str(written["hints"]),
                turn=lambda _: self._set(replace(options, hints=not options.hints)),
                about="Whether a player may ask what a bot would do.",
            ),
            Item(
                "Take-backs",
                note=str(written["take-backs"]),
                turn=lambda _: self._set(replace(options, take_backs=not options.take_backs)),
                about="Whether a player may ask to take a move back.",
            ),
            Item(
                "Clock",
                note=f"{options.clock} seconds" if options.clock else "off",
                turn=self._turn_clock,
                about="The time for each move, after which a bot makes it.",
            ),
        ]

    def _saving_rows(self) -> list[Item]:
        about = "Keep the game and the rules below under a name, to be offered beside the presets."
        rows = [Item("Save these rules", self._save, about=about)]
        if (name := self._name_now()) in self.app.settings.saved_rules:
            about = "Stop offering these rules under this name."
            ask = partial(self._ask_to_delete, name)
            rows.append(Item("Delete the name", ask, note=name, about=about))
        return rows

    def _rule_rows(self, description: Description) -> list[Item]:
        changed = {change.key for change in description.changes}
        return [
            Item(
                key.replace("-", " ").replace("misere", "misère").capitalize(),
                note=f"{setting}{' *' * (key in changed)}",
                turn=partial(self._turn_option, key),
                about=drawn(self.rules.meaning(key)),
            )
            for key, setting in self.rules.settings.items()
        ]

    def on_menu_moved(self) -> None:
        self._about.update(Content(self.menu.current.about if self.menu.current else ""))

    def _named(self) -> dict[str, Rules]:
        """This game's presets, then its saved rules."""
        game, saved = self.rules.game, self.app.settings.saved_rules
        presets = {preset: choose_rules(game, preset) for preset in self.rules.presets}
        return presets | {name: rules for name, rules in saved.items() if rules.game == game}

    def _name_now(self) -> str:
        if self._named().get(self._name_chosen) == self.rules:
            return self._name_chosen
        return self.app.settings.name_of(self.rules) or self.rules.preset or ""

    def _choose(self, rules: Rules) -> None:
        self.rules = self._drafts[rules.game] = rules
        self._touched.add(rules.game)
        self._list()

    def _choose_name(self, name: str) -> None:
        self._name_chosen = name
        self._choose(self._named()[name])

    def _set(self, options: TableOptions) -> None:
        self.options = options
        self._list()

    def _turn_game(self, step: int) -> None:
        self.rules = self._drafts[turned(list(GAMES), self.rules.game, step)]
        self._list()

    def _turn_preset(self, step: int) -> None:
        now = self._name_now()
        self._choose_name(
            turned(list(self._named()), now, step) if now else describe(self.rules).preset
        )

    def _turn_option(self, key: str, step: int) -> None:
        self._choose(with_option_turned(self.rules, key, step))

    def _turn_clock(self, step: int) -> None:
        now = self.options.clock
        self._set(replace(self.options, clock=turned(sorted({*_CLOCKS, now}), now, step)))

    def _save(self) -> None:
        self.app.push_screen(SaveRulesDialog(self.rules, self._choose_name))

    def _ask_to_delete(self, name: str) -> None:
        def delete() -> None:
            self.app.preferences.delete_rules(name)
            self.app.report_trouble()
            self._list()

        items = [Item("Keep it", key="n"), Item("Delete it", delete, "y")]
        self.app.push_screen(Dialog(f"Delete {name}?", f"{describe(self.rules).summary}.", items))

    def action_explain(self) -> None:
        self.app.push_screen(rules_dialog(self.rules))


class LobbyRulesPicker(BaseRulesPicker[tuple[Rules, TableOptions]]):
    """For the host of a table that is open. It remembers nothing."""

    def __init__(self, settings: Settings, rules: Rules, options: TableOptions) -> None:
        super().__init__("The rules of this table", "Change the rules", settings, rules, options)

    def finish(self) -> None:
        self.close((self.rules, self.options))


class RulesPicker(BaseRulesPicker[Intent]):
    """Before a table is opened: it starts from an intent, and dismisses with it as changed."""

    def __init__(self, settings: Settings, intent: Solo | Host, may_ask: bool = False) -> None:
        """With `may_ask`, someone who passes over the rules of their first game is asked."""
        is_hosting = isinstance(intent, Host)
        words = ("Host a table", "Open the table") if is_hosting else ("Play with bots", "Deal")
        super().__init__(*words, settings, intent.rules, intent.options)
        self._intent, self._may_ask = intent, may_ask

    def bot_rows(self) -> list[Item]:
        intent, rows = self._intent, []
        if isinstance(intent, Host):
            about = "Seats to fill with bots now. You can add more in the lobby."
            turn = partial(self._turn_bots, intent)
            rows.append(Item("Bots", note=str(intent.bots), turn=turn, about=about))
        about = f"From weakest to best: {', '.join(LEVELS)}."
        level = Item("Level of bots", note=intent.bot_level, turn=self._turn_level, about=about)
        return [*rows, level]

    def _turn_bots(self, intent: Host, step: int) -> None:
        self._intent = replace(intent, bots=(intent.bots + step) % self.rules.seats)
        self._list()

    def _turn_level(self, step: int) -> None:
        self._intent = replace(self._intent, bot_level=turned(LEVELS, self._intent.bot_level, step))
        self._list()

    def finish(self) -> None:
        game, settings = self.rules.game, self.app.settings
        if self._may_ask and game not in self._touched and not settings.has_played(game):
            stay = partial(self._touched.add, game)
            self.app.push_screen(FirstGameDialog(game, settings, self._start, stay))
        else:
            self._start(self.rules)

    def _start(self, rules: Rules | None) -> None:
        if rules:
            self.app.preferences.remember(rules)
            self.app.change_settings(bot_level=self._intent.bot_level)
            self.close(replace(self._intent, rules=rules, options=self.options))
