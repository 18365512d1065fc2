"""Talk at the table."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from p2p import Said
from protocol import MAX_CHAT
from tui.screens.dialog import Dialog, heading, muted, paragraphs
from tui.table.company import Company
from tui.widgets.keybar import Key
from tui.words.lobby import speaker


class ChatLog(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        self._text = Static(muted("Nobody has said anything."))
        super().__init__(self._text)
        self._latest: Said | None = None

    def show(self, chat: Iterable[Said]) -> None:
        chat = list(chat)
        if chat and chat[-1] is not self._latest:
            self._latest = chat[-1]
            lines = (heading(f"{speaker(said)}: ") + Content(said.text) for said in chat)
            self._text.update(paragraphs(*lines, between="\n"))
            self.scroll_end(animate=False)


class Chat(Dialog):
    def __init__(self, company: Company) -> None:
        super().__init__("Chat")
        self._company, self._lines = company, ChatLog()

    def contents(self) -> ComposeResult:
        yield self._lines
        yield Input(placeholder="Say something to the table", max_length=MAX_CHAT)

    def keys(self) -> list[Key]:
        return [("enter", "send"), ("escape", "back")]

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self.sync()

    def sync(self) -> None:
        self._lines.show(self._company.chat)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._company.say(event.value)
        self.action_close()
