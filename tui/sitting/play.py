"""The table during a hand."""

from functools import partial
from typing import cast

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from bots import DEFAULT_LEVEL, Adviser
from engine import IllegalMove, Move, Pass, Phase, View
from protocol import Kind
from tui.screens.dialog import heading, muted, paragraphs
from tui.sitting.chat import ChatLog
from tui.sitting.choosing import Chooser
from tui.sitting.options import Option
from tui.sitting.pane import Pane
from tui.sitting.pickers import draw_picker, has_picker
from tui.sitting.story import Stage, Story
from tui.table.company import Company
from tui.table.news import headline
from tui.widgets.canvas import Drawn
from tui.widgets.felt import Felt
from tui.widgets.hand import HandOfCards, Holding
from tui.widgets.keybar import Key
from tui.widgets.names import fitted
from tui.widgets.scene import Scene
from tui.widgets.sheet import ScoreSheet
from tui.words import coach, prompts
from tui.words.cards import with_glyphs

ROOM_FOR_A_SIDEBAR = 116
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_DEALING = {
    Kind.COMMIT: "making a key",
    Kind.REVEAL: "making a key",
    Kind.SHUFFLE: "shuffling",
    Kind.SHARE: "sharing out",
    Kind.OPEN: "opening a key",
}


class Play(Pane):
    def __init__(self, company: Company, story: Story, adviser: Adviser) -> None:
        super().__init__(company, story)
        self.chooser: Chooser | None = None
        self.felt, self.hand = Felt(), HandOfCards()
        self._adviser = adviser
        self._hint = ""
        self._answered: View | None = None
        self._tip, self._prompt = Static(id="coach"), Static(id="prompt")
        self._sheet, self._chat = ScoreSheet(), ChatLog()
        self._sidebar = Vertical(self._sheet, self._chat, id="sidebar")

    def compose(self) -> ComposeResult:
        yield self._tip
        yield Horizontal(self.felt, self._sidebar)
        yield self.hand
        yield self._prompt

    @property
    def is_guided(self) -> bool:
        view, company = self.story.view, self.company
        if view is None or view.seat is None or company.stand_in:
            return False
        return view.state.rules.game not in self.app.settings.learnt

    @property
    def shows_chat(self) -> bool:
        return self.story.stage in (Stage.WAITING, Stage.TABLE) and self._has_sidebar

    @property
    def _has_sidebar(self) -> bool:
        return self.app.size.width >= ROOM_FOR_A_SIDEBAR and not self.company.is_alone

    def sync(self) -> None:
        story, company = self.story, self.company
        if (view := story.view) is None:
            return
        is_held_up = company.stand_in or company.caught or not company.is_under_way
        is_live = story.is_our_turn and view is not self._answered and not is_held_up
        chooser = self.chooser
        if chooser is None or (chooser.view, chooser.is_live) != (view, is_live):
            chooser = self.chooser = Chooser(view, is_live)
            self._hint = ""
        self._show_felt(chooser)
        self.hand.display = view.seat is not None
        self.hand.fit()
        self.hand.show(_holding(chooser))
        self._prompt.update(self._words(chooser), layout=False)
        self._tip.display = self.is_guided and not headline(company)
        if self._tip.display:
            self._tip.update(heading("Guide  ") + coach.tip(view), layout=False)
        self._sidebar.display = self._has_sidebar
        if self._has_sidebar:
            self._sheet.show(story.sheet, story.voice)
            self._chat.show(company.chat)

    def _show_felt(self, chooser: Chooser) -> None:
        story, company, view = self.story, self.company, chooser.view
        tags = {seat: "bot" for seat in company.bots if "Bot " not in story.voice.names[seat]}
        if company.stand_in and view.seat is not None:
            tags[view.seat] = "a bot is playing"
        caption, waiting_for = self._caption(view)
        is_picking = has_picker(chooser) and not company.caught
        trick = None if is_picking or company.caught else story.trick
        scene = Scene(
            view,
            story.voice.names,
            trick,
            tags=tags,
            away=company.presence.away,
            waiting_for=waiting_for,
            caption=caption,
        )
        settings = self.app.settings
        seconds = 0.2 * settings.pace * settings.animation
        self.felt.show(scene, partial(draw_picker, chooser) if is_picking else None, seconds)

    def _caption(self, view: View) -> tuple[tuple[str, ...], int | None]:
        """While the protocol is at work, whose part it waits for."""
        due, phase, voice = self.company.due, view.state.hand.phase, self.story.voice
        if self.company.caught:
            return ("The match has stopped",), None
        if phase not in (Phase.DEAL, Phase.KITTY):
            return (), None
        title = "Dealing" if phase is Phase.DEAL else "The kitty"
        if due is None or due.kind not in _DEALING:
            return (title, ""), None
        who = "You are" if due.seat == voice.seat else f"{fitted(voice, 20).who(due.seat)} is"
        return (title, f"{who} {_DEALING[due.kind]}"), due.seat

    def _words(self, chooser: Chooser) -> Content:
        view, voice = chooser.view, self.story.voice
        if chooser.objection:
            return Content.styled(chooser.objection, "bold $error")
        if self._hint:
            return heading("Hint  ") + self._hint
        if chooser.question:
            return heading(chooser.question.text)
        note = prompts.hundred_point_note(view, voice)
        if chooser.is_live:
            first = heading(f"Your turn: {prompts.task(view)}")
        elif self.company.caught or view.is_my_turn:
            first = Content(" ")
        else:
            first = Content(prompts.waiting(view, voice) or " ")
        if self.company.stand_in:
            first = Content("A bot is playing for you: b takes your seat back")
        second = (
            prompts.consequence(view, chooser.cursor, chooser.marked)
            or note
            or muted(self.story.line)
        )
        if note and chooser.cursor == Pass():
            second = f"Enter passes. {note}"
        return paragraphs(first, second, between="\n")

    def keys(self) -> list[Key]:
        chooser = self.chooser
        if chooser is None or chooser.view.seat is None:
            return [("l", "last trick")]
        if self.company.stand_in:
            return [("b", "take seat back"), ("l", "last trick")]
        if chooser.question:
            return [("←→", "choose"), ("enter", "answer"), ("h", "hint")][: 3 - chooser.takes("h")]
        if chooser.view.state.hand.phase is Phase.AUCTION:
            return [("←→", "choose"), ("p", "pass"), ("enter", "call"), ("h", "hint")]
        does = "mark" if chooser.is_discarding else "play"
        return [("←→", "choose"), ("enter", does), ("h", "hint"), ("l", "last")]

    def press(self, key: str) -> bool:
        chooser = self.chooser
        if chooser is None or chooser.view.seat is None or self.company.stand_in:
            return False
        move, hint, self._hint = None, self._hint, ""
        if key in _STEPS:
            chooser.step(*_STEPS[key])
        elif key in ("enter", "space"):
            move = chooser.confirm()
        elif len(key) == 1 and chooser.takes(key):
            move = chooser.type(key)
        elif key == "h":
            self._ask_for_hint(chooser)
        elif key not in ("escape", "backspace") or not chooser.cancel():
            self._hint = hint
            return False
        self._make(chooser, move)
        return True

    def on_drawn_clicked(self, event: Drawn.Clicked) -> None:
        if self.chooser:
            self._hint = ""
            self._make(self.chooser, self.chooser.click(cast(Option, event.target)))
            self.post_message(self.Changed())

    def _make(self, chooser: Chooser, move: Move | None) -> None:
        if move is not None:
            try:
                self.company.table.play(chooser.view, move)
                self._answered = self.story.view
            except IllegalMove as error:
                chooser.objection = with_glyphs(str(error))
        self.sync()

    def _ask_for_hint(self, chooser: Chooser) -> None:
        if not chooser.is_live:
            chooser.objection = "Hints are for your own turn."
            return
        self._hint, chooser.objection = "Thinking…", ""
        self.run_worker(self._give_hint(chooser), group="hint", exclusive=True)

    async def _give_hint(self, chooser: Chooser) -> None:
        advice = await self._adviser.advise(DEFAULT_LEVEL, chooser.view)
        # Any key since then has cleared the hint, and the cursor must not move under the player.
        if chooser is self.chooser and self._hint:
            chooser.suggest(advice.move)
            self._hint = prompts.hint(advice)
            self.post_message(self.Changed())


def _holding(chooser: Chooser) -> Holding:
    view, hand = chooser.view, chooser.view.state.hand
    faded = view.cards if hand.sitting_out == view.seat else frozenset()
    if chooser.is_live and hand.phase is Phase.PLAY:
        faded = frozenset(card for card in view.cards if not chooser.allows(card))
    labels = {}
    if chooser.is_discarding:
        labels = dict.fromkeys(view.kitty, "new") | dict.fromkeys(chooser.marked, "out")
    chosen = next((card for card in view.cards if card == chooser.cursor), None)
    return Holding(view.cards, hand.ranking, chosen, faded, labels, chooser.marked)
