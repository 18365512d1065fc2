"""What the panes of the table's screen have in common."""

from textual import getters
from textual.containers import Vertical
from textual.message import Message

from client import Playback, Session
from tui.app import CardpeerApp
from tui.widgets.keybar import Key


class Pane(Vertical):
    class Changed(Message):
        """Something has changed that the rest of the screen may show."""

    class Left(Message):
        """The player wants to leave."""

    app = getters.app(CardpeerApp)

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__()
        self.session, self.playback = session, playback

    def sync(self) -> None:
        """Show how things stand now."""

    def keys(self) -> list[Key]:
        return []

    def press(self, key: str) -> bool:
        """Act on a key, and say whether it was this pane's."""
        return False
