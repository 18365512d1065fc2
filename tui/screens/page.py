"""What the full screens have in common."""

from typing import TypeVar

from textual import getters
from textual.screen import Screen

from tui.app import CardpeerApp

T = TypeVar("T")


class Page(Screen[T]):
    app = getters.app(CardpeerApp)

    def close(self, result: T) -> None:
        """As `dismiss`, but also from under a dialog, and harmless the second time."""
        if self in self.app.screen_stack:
            while self.app.screen is not self:
                self.app.pop_screen()
            self.dismiss(result)
