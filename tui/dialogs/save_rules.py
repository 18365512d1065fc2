"""Asking for a name under which to keep some rules."""

from collections.abc import Callable

from textual import getters
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from client import MAX_RULES_NAME
from engine import Rules, RulesError, describe
from tui.app import CardpeerApp
from tui.dialogs.dialog import Dialog, muted
from tui.widgets.keybar import Key


class SaveRulesDialog(Dialog):
    """Saves the rules, then calls back with their name. It does not if the player backs out."""

    app = getters.app(CardpeerApp)

    def __init__(self, rules: Rules, then: Callable[[str], object] | None = None) -> None:
        super().__init__("Save these rules under a name")
        self._rules, self._then = rules, then
        self._verdict = Static(id="verdict")

    def contents(self) -> ComposeResult:
        yield Static(Content(f"{describe(self._rules).title}."))
        yield Input(placeholder="Friday club", max_length=MAX_RULES_NAME)
        yield self._verdict

    def keys(self) -> list[Key]:
        return [("enter", "save"), ("escape", "back")]

    def on_mount(self) -> None:
        self._advise("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._advise(event.value)

    def _advise(self, typed: str) -> None:
        settings = self.app.settings
        name = settings.saved_as(typed)
        if name and settings.saved_rules[name] != self._rules:
            words = f"This replaces {name}: {describe(settings.saved_rules[name]).title}."
            self._verdict.update(Content.styled(words, "$accent"))
        else:
            self._verdict.update(muted("It is offered beside the presets, on this machine."))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not self.is_active:
            return
        try:
            name = self.app.preferences.save_rules(event.value, self._rules)
        except RulesError as error:
            self._verdict.update(Content.styled(str(error), "$error"))
            return
        self.app.pop_screen()
        self.app.report_trouble()
        if self._then:
            self._then(name)
