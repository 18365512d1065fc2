"""The app: it holds the settings and the look, and shows whichever screen it is given."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.geometry import Size
from textual.screen import ModalScreen, Screen, ScreenResultCallbackType
from textual.widgets import Static
from textual.worker import WorkerFailed

from archive import Home
from client import Farewell, Preferences, Settings
from tui.few_colours import in_few_colours
from tui.look import PALETTES, AsciiOnly, Look, theme_of
from tui.type_ahead import OneKeyAtATime

T = TypeVar("T")
R = TypeVar("R")

SMALLEST = Size(80, 24)
_ASCII, _NO_COLOUR = AsciiOnly(), NoColor()


class CardpeerApp(OneKeyAtATime[None]):
    """Exits when its first screen is dismissed."""

    TITLE = "cardpeer"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (28, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, home: Home, first: Callable[[], Screen[Any]]) -> None:
        self.look = Look()
        super().__init__()
        self.home, self._first = home, first
        self.preferences = Preferences(home)
        self.farewell = Farewell()
        """What to print once the screen has closed."""
        self.is_interrupted = False
        for palette in PALETTES.values():
            self.register_theme(theme_of(palette))
        self._apply_look()

    @property
    def settings(self) -> Settings:
        return self.preferences.now

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.driver import TerminalDriver

        return TerminalDriver

    def limit_colours(self, count: int | None) -> None:
        self.look = replace(self.look, colours=count)

    def change_settings(self, **changes: Any) -> None:
        self.preferences.change(**changes)
        self.report_trouble()
        before = self.look
        self._apply_look()
        if self.look != before:
            for screen in self.screen_stack:
                for widget in screen.walk_children(with_self=True):
                    widget.refresh()

    def report_trouble(self) -> None:
        if trouble := self.preferences.take_trouble():
            self.notify(trouble, severity="warning", timeout=15, markup=False)

    def _apply_look(self) -> None:
        settings = self.settings
        terminal = sys.__stderr__  # Where Textual draws.
        cannot_draw = bool(
            terminal and terminal.isatty() and "utf" not in terminal.encoding.lower()
        )
        palette = PALETTES[settings.theme]
        is_ascii, colours = settings.ascii or cannot_draw, self.look.colours
        self.look = Look(palette, settings.four_colours, is_ascii, self.no_color, colours)
        self.theme = theme_of(palette).name

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters: list[LineFilter] = [_NO_COLOUR] if self.no_color else [*super().get_line_filters()]
        if self.look.colours and not self.no_color:
            filters.append(in_few_colours(self.look.palette, self.look.colours))
        return [*filters, _ASCII] if self.look.ascii else filters

    @property
    def crash(self) -> BaseException | None:
        """The error that closed the app, if one did."""
        error = self._exception
        return error.error if isinstance(error, WorkerFailed) else error

    @property
    def was_terminated(self) -> bool:
        """Whether SIGTERM closed the app."""
        return getattr(self._driver, "was_terminated", False)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local in it, cards and secrets included."""

    def on_mount(self) -> None:
        self.push_screen(self._first(), lambda _: self.exit())
        self.report_trouble()
        self.call_later(self._check_size)

    def on_resize(self, event: events.Resize) -> None:
        self.call_later(self._check_size)

    def _check_size(self) -> None:
        if len(self.screen_stack) < 2:
            return
        if not TooSmall.fits(self.size) and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())

    async def action_quit(self) -> None:
        """Any screen with something to lose may step in, by an `ask_to_quit` that returns True."""
        for screen in self.screen_stack:
            if TooSmall.fits(self.size) and getattr(screen, "ask_to_quit", bool)():
                return
        self.is_interrupted = True
        self.exit()


class AppScreen(Screen[T]):
    """What the full screens have in common."""

    app = getters.app(CardpeerApp)

    def open(self, screen: Screen[R], then: ScreenResultCallbackType[R]) -> None:
        """As `push_screen`, but the result always comes back to this screen.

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


class TooSmall(ModalScreen[None]):
    """Goes away by itself once the terminal has grown. The match goes on behind it."""

    @staticmethod
    def fits(size: Size) -> bool:
        return size.width >= SMALLEST.width and size.height >= SMALLEST.height

    def compose(self) -> ComposeResult:
        yield Static()

    def on_screen_resume(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.app.size
        if self.fits(self.app.size) and self.app.screen is self:
            self.app.pop_screen()
            return
        self.query_one(Static).update(
            f"This window is too small: {width}x{height}.\n"
            f"Make it {SMALLEST.width}x{SMALLEST.height} or more."
        )
