"""Talk at the table."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from client import Session, actions, status
from p2p import Said
from protocol import MAX_CHAT
from tui.dialogs.dialog import Dialog, heading, muted, paragraphs
from tui.widgets.keybar import Key


class ChatLog(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        self._text = Static(muted("Nobody has said anything."))
        super().__init__(self._text)
        self._latest: Said | None = None

    def show(self, chat: Iterable[Said]) -> None:
        chat = list(chat)
        if chat and chat[-1] is not self._latest:
            self._latest = chat[-1]
            lines = (heading(f"{status.speaker(said)}: ") + Content(said.text) for said in chat)
            self._text.update(paragraphs(*lines, between="\n"))
            self.scroll_end(animate=False)


class ChatDialog(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__("Chat")
        self._session, self._lines = session, ChatLog()

    def contents(self) -> ComposeResult:
        yield self._lines
        yield Input(placeholder="Say something to the table", max_length=MAX_CHAT)

    def keys(self) -> list[Key]:
        return [("enter", "send"), ("escape", "back")]

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self.sync()

    def sync(self) -> None:
        self._lines.show(self._session.state.chat)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._session.act(actions.SendChat(event.value))
        self.action_close()
