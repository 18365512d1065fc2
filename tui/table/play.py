"""The table during a hand."""

from functools import partial
from typing import cast

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from client import (
    Chooser,
    Option,
    Playback,
    Session,
    Showing,
    actions,
    guide,
    labels,
    prompts,
    status,
)
from engine import Card, ClaimRest, IllegalMove, Move, Pass, Phase, View
from tui.dialogs.dialog import heading, muted, paragraphs
from tui.glyphs import drawn
from tui.table.chat import ChatLog
from tui.table.keyboard import Keyboard, spellings
from tui.table.pane import Pane
from tui.table.pickers import draw_picker, has_picker
from tui.widgets.canvas import Drawn
from tui.widgets.felt import Felt
from tui.widgets.fitting import fitted
from tui.widgets.hand import HandDisplay, HandOfCards
from tui.widgets.keybar import Key
from tui.widgets.scene import Scene
from tui.widgets.sheet import ScoreSheet

ROOM_FOR_A_SIDEBAR = 116


class PlayPane(Pane):
    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self.felt, self.hand = Felt(), HandOfCards()
        self._keyboard: Keyboard | None = None
        self._hint = ""
        self._tip, self._prompt = Static(id="guide"), Static(id="prompt")
        self._sheet, self._chat = ScoreSheet(), ChatLog()
        self._sidebar = Vertical(self._sheet, self._chat, id="sidebar")

    def compose(self) -> ComposeResult:
        yield self._tip
        yield Horizontal(self.felt, self._sidebar)
        yield self.hand
        yield self._prompt

    @property
    def chooser(self) -> Chooser | None:
        return self._keyboard.chooser if self._keyboard else None

    @property
    def is_guided(self) -> bool:
        view, now = self.playback.view, self.session.state
        if view is None or view.seat is None or now.auto:
            return False
        return view.state.rules.game not in self.app.settings.learnt

    @property
    def shows_chat(self) -> bool:
        return self.playback.showing in (Showing.NOTHING, Showing.TABLE) and self._has_sidebar

    @property
    def _has_sidebar(self) -> bool:
        return self.app.size.width >= ROOM_FOR_A_SIDEBAR and not self.session.state.is_alone

    def sync(self) -> None:
        playback, now = self.playback, self.session.state
        if (view := playback.view) is None:
            return
        chooser = self.chooser
        turn = (view, playback.is_our_turn, self.app.settings.sort)
        if chooser is None or (chooser.view, chooser.is_live, chooser.sort) != turn:
            chooser = Chooser(*turn)
            self._keyboard, self._hint = Keyboard(chooser), ""
        self._show_felt(chooser)
        self.hand.display = view.seat is not None
        self.hand.fit()
        self.hand.show(hand_display(chooser))
        self._prompt.update(self._words(chooser), layout=False)
        self._tip.display = self.is_guided and not status.headline(now)
        if self._tip.display:
            self._tip.update(heading("Guide  ") + guide_line(view, now.options.hints), layout=False)
        self._sidebar.display = self._has_sidebar
        if self._has_sidebar:
            self._sheet.show(playback.state)
            self._chat.show(now.chat)

    def _show_felt(self, chooser: Chooser) -> None:
        playback, now, view = self.playback, self.session.state, chooser.view
        tags = labels.seat_tags(now.voice, now.bots, now.helped)
        voice = fitted(playback.state.voice, 20)
        caption, waiting_for = labels.caption(view, voice, now.due, bool(now.caught))
        is_picking = has_picker(chooser) and not now.caught
        trick = None if is_picking or now.caught else playback.trick
        scene = Scene(
            view,
            playback.state.voice.names,
            trick,
            tags=tags,
            away=now.presence.away,
            waiting_for=waiting_for,
            caption=caption,
        )
        picker = partial(draw_picker, chooser) if is_picking else None
        self.felt.show(scene, picker, self.app.settings.slide)

    def _words(self, chooser: Chooser) -> Content:
        view, voice = chooser.view, self.playback.state.voice
        if chooser.objection:
            return Content.styled(drawn(chooser.objection), "bold $error")
        if self._hint:
            return heading("Hint  ") + self._hint
        if chooser.question:
            return heading(drawn(chooser.question.text))
        note = prompts.hundred_point_note(view, voice)
        if chooser.is_live:
            first = heading(drawn(prompts.your_turn(view)))
        elif self.session.state.caught or view.is_my_turn:
            first = Content(" ")
        else:
            first = Content(prompts.waiting(view, voice) or " ")
        if self.session.state.auto and view.seat is not None:
            doing = prompts.LEAVING if self.session.state.is_leaving else prompts.BOT_IS_PLAYING
            first = Content(f"{doing}: b takes your seat back")
        elif chooser.is_live and actions.offered(self.session.state, ClaimRest):
            first = heading(f"{prompts.MAY_CLAIM}: c claims them, or lead a card")
        second = consequence(chooser) or note or muted(drawn(self.playback.line))
        if note and chooser.cursor == Pass():
            second = f"Enter passes. {note}"
        return paragraphs(first, second, between="\n")

    def keys(self) -> list[Key]:
        view = self.playback.view
        works = {"h": self.session.state.options.hints, "l": view and view.state.hand.tricks}
        return [key for key in self._keys() if works.get(key[0], True)]

    def _keys(self) -> list[Key]:
        chooser = self.chooser
        if chooser is None or chooser.view.seat is None:
            return [("l", "last trick")]
        if self.session.state.auto:
            return [("b", "take seat back"), ("l", "last trick")]
        if chooser.question:
            is_taken = ("h",) in map(spellings, chooser.question.replies)
            return [("←→", "choose"), ("enter", "answer"), ("h", "hint")][: 3 - is_taken]
        if chooser.is_bidding:
            return [("←→", "choose"), ("p", "pass"), ("enter", "call"), ("h", "hint")]
        does = "mark" if chooser.is_discarding else "play"
        return [("←→", "choose"), ("enter", does), ("h", "hint"), ("l", "last")]

    def press(self, key: str) -> bool:
        keyboard = self._keyboard
        if keyboard is None or keyboard.chooser.view.seat is None or self.session.state.auto:
            return False
        chooser, move, hint, self._hint = keyboard.chooser, None, self._hint, ""
        if keyboard.takes(key):
            move = keyboard.press(key)
        elif key == "h":
            self._ask_for_hint(keyboard)
        elif key not in ("escape", "backspace") or not keyboard.cancel():
            self._hint = hint
            return False
        self._make(chooser, move)
        return True

    def on_drawn_clicked(self, event: Drawn.Clicked) -> None:
        if keyboard := self._keyboard:
            self._hint = keyboard.typed = ""
            self._make(keyboard.chooser, keyboard.chooser.pick(cast(Option, event.target)))
            self.post_message(self.Changed())

    def _make(self, chooser: Chooser, move: Move | None) -> None:
        if move is not None:
            try:
                self.session.act(actions.MakeMove(chooser.view, move))
            except IllegalMove as error:
                chooser.objection = error.text
        self.sync()

    def _ask_for_hint(self, keyboard: Keyboard) -> None:
        if objection := status.against_hint(self.session.state, keyboard.chooser.is_live):
            keyboard.chooser.objection = objection
            return
        self._hint, keyboard.chooser.objection = prompts.THINKING, ""
        self.run_worker(self._give_hint(keyboard), group="hint", exclusive=True)

    async def _give_hint(self, keyboard: Keyboard) -> None:
        advice = await self.session.hint(keyboard.chooser.view)
        # Any key since then has cleared the hint, and the cursor must not move under the player.
        if keyboard is self._keyboard and self._hint:
            keyboard.chooser.suggest(advice.move)
            self._hint, keyboard.typed = drawn(prompts.hint(advice)), ""
            self.post_message(self.Changed())


def guide_line(view: View, has_hints: bool = True) -> str:
    hand = view.state.hand
    may_bid = hand.phase is Phase.AUCTION and view.seat not in hand.auction.passed
    return drawn(guide.tip(view)) + " Unsure? Press h." * (may_bid and has_hints)


def consequence(chooser: Chooser) -> str:
    does = drawn(prompts.consequence(chooser.view, chooser.cursor, chooser.marked))
    is_play = isinstance(chooser.cursor, Card) and not chooser.is_discarding
    how = "Enter, or another click," if is_play and chooser.view.state.hand.ranking else "Enter"
    return does and f"{how} {does}"


def hand_display(chooser: Chooser) -> HandDisplay:
    view, hand = chooser.view, chooser.view.state.hand
    notes = {}
    if chooser.is_discarding:
        notes = dict.fromkeys(view.kitty, "new") | dict.fromkeys(chooser.marked, "out")
    chosen = next((card for card in view.cards if card == chooser.cursor), None)
    return HandDisplay(
        view.cards, hand.ranking, chosen, chooser.unplayable, notes, chooser.marked, chooser.sort
    )
