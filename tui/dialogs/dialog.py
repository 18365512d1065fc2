"""A box over the screen: some words, and perhaps a choice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from tui.widgets.keybar import Key, KeyBar
from tui.widgets.menu import Item, Menu


def heading(text: str) -> Content:
    return Content.styled(text, "bold $accent")


def muted(text: str) -> Content:
    return Content.styled(text, "$text-muted")


def paragraphs(*parts: str | Content, between: str = "\n\n") -> Content:
    """Strings are taken as they are, never as markup."""
    return Content(between).join(Content(p) if isinstance(p, str) else p for p in parts if p)


class Dialog(ModalScreen[None]):
    """Closes on Escape, on a click outside it, and before it does what was chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(
        self,
        title: str,
        body: str | Content | Widget = "",
        items: Sequence[Item] = (),
        cursor: int | None = 0,
    ) -> None:
        super().__init__()
        self._title, self._body = title, body
        self.menu = Menu([self._closing_first(item) for item in items], cursor)

    def _closing_first(self, item: Item) -> Item:
        return replace(item, choose=partial(self._choose, item.choose))

    def _choose(self, then: Callable[[], object] | None) -> None:
        if self.is_active:
            self.action_close()
            if then:
                then()

    def action_close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = Content(self._title)
            yield from self.contents()
        yield KeyBar(*self.keys())

    def contents(self) -> ComposeResult:
        if isinstance(self._body, Widget) or self._body:
            with VerticalScroll(can_focus=not self.menu.items, classes="body"):
                body = self._body
                yield body if isinstance(body, Widget) else Static(paragraphs(body))
        if self.menu.items:
            yield self.menu

    def keys(self) -> list[Key]:
        if self.menu.items:
            return [("↑↓", "move"), ("enter", "choose"), ("escape", "back")]
        return [("↑↓", "scroll"), ("escape", "back")]

    def on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "space") and isinstance(self.focused, VerticalScroll):
            self.action_close()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()
