"""What a terminal shows while it is too small to play in."""

from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Static

SMALLEST = Size(80, 24)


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
