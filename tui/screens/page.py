"""What the full screens have in common."""

from typing import TypeVar

from textual import getters
from textual.screen import Screen, ScreenResultCallbackType

from tui.app import CardpeerApp

T = TypeVar("T")
R = TypeVar("R")


class Page(Screen[T]):
    app = getters.app(CardpeerApp)

    def open(self, screen: Screen[R], then: ScreenResultCallbackType[R]) -> None:
        """As `push_screen`, but the result always comes back to this page.

        Textual would send it to whatever is handling a message now, and lose it if that is a
        dialog that has since closed.
        """
        with self._context():
            self.app.push_screen(screen, then)

    def close(self, result: T) -> None:
        """As `dismiss`, but also from under a dialog, and harmless the second time."""
        if self in self.app.screen_stack:
            while self.app.screen is not self:
                self.app.pop_screen()
            self.dismiss(result)
