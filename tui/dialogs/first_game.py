"""Asking, before someone's first game, which rules they play."""

from collections.abc import Callable
from functools import partial

from client import Settings, first_game
from engine import Rules
from tui.dialogs.dialog import Dialog, muted
from tui.widgets.menu import Item


class FirstGameDialog(Dialog):
    """Calls `answered` with the rules, or with None if the player backed out."""

    def __init__(
        self,
        game: str,
        settings: Settings,
        answered: Callable[[Rules | None], object],
        open_picker: Callable[[], object],
    ) -> None:
        items = [
            Item(f"{each.name}\n  {each.line}", partial(answered, each.rules), str(number))
            for number, each in enumerate(first_game.answers(game, settings), 1)
        ]
        items.append(Item("Other rules\n  Set each house rule yourself.", open_picker, "o"))
        super().__init__(first_game.question(game), muted(first_game.advice(game)), items)
        self._answered = answered

    def _choose(self, then: Callable[[], object] | None) -> None:
        if self.is_active and then:
            self.app.pop_screen()
            then()

    def action_close(self) -> None:
        self._choose(partial(self._answered, None))
