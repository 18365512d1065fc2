"""The screen of a lesson: what the teacher says, above the table as a match draws it."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from client import Chooser, Farewell, Lesson, Option, results
from engine import Move
from tui.app import AppScreen
from tui.dialogs.dialog import Dialog, heading, muted, paragraphs
from tui.dialogs.rules import rules_dialog
from tui.dialogs.settings import SettingsDialog
from tui.glyphs import drawn
from tui.table.keyboard import Keyboard
from tui.table.pickers import draw_picker, has_picker
from tui.table.play import consequence, hand_display
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.felt import Felt
from tui.widgets.hand import HandOfCards
from tui.widgets.keybar import Key, KeyBar, key_of
from tui.widgets.menu import Item
from tui.widgets.scene import Scene
from tui.widgets.spread import draw_spread


class LessonScreen(AppScreen[bool]):
    """Dismissed with whether the lesson was finished."""

    AUTO_FOCUS = ""

    def __init__(self, game: str, parting: str = "") -> None:
        """`parting` is printed once the app has closed, if the lesson was finished."""
        super().__init__()
        self.lesson, self._parting = Lesson.of(game), parting
        self._keyboard = Keyboard(self.lesson.chooser(""))
        self.felt, self.hand = Felt(), HandOfCards()
        self._header, self._keys = Drawn(id="header").draw(self._draw_header), KeyBar()
        self._teacher, self._prompt = Static(id="teacher"), Static(id="prompt")
        self._scoring, self._spread = Static(id="scoring"), Drawn(id="spread")
        self._score = Vertical(self._spread, self._scoring, id="score")

    def compose(self) -> ComposeResult:
        yield from (self._header, self._teacher, self.felt, self.hand, self._score)
        yield from (self._prompt, self._keys)

    def on_mount(self) -> None:
        self._turn_to(self.lesson)

    def on_screen_resume(self) -> None:
        self._sync()

    def on_resize(self) -> None:
        self._sync()

    # What is shown

    def _turn_to(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._keyboard = Keyboard(lesson.chooser(self.app.settings.sort))
        if lesson.is_finished:
            self.app.change_settings(learnt=lesson.added_to(self.app.settings.learnt))
        self._sync()

    def _sync(self) -> None:
        lesson = self.lesson
        if self._keyboard.chooser.sort != self.app.settings.sort:
            self._turn_to(lesson)
            return
        self._header.redraw()
        task = Content.styled(lesson.task and f"{lesson.task}.", "bold")
        self._teacher.update(paragraphs(drawn(lesson.says), task, between="  "))
        self._teacher.set_class(bool(lesson.correction), "correcting")
        self._score.display = lesson.shows_score
        self.felt.display = self.hand.display = not lesson.shows_score
        if lesson.shows_score:
            self._show_score()
        else:
            self._show_table(self._keyboard.chooser)
        self._prompt.update(self._words())
        self._keys.show(self._keys_now())

    def _draw_header(self, canvas: Canvas) -> None:
        palette = canvas.look.palette
        quiet = Ink(palette.muted)
        title = (self.lesson.title, Ink(palette.text, bold=True))
        canvas.line(1, 0, [title, (" · prepared cards, not a match", quiet)])
        canvas.line(canvas.width - 1, 0, [(self.lesson.place, quiet)], 1)

    def _show_table(self, chooser: Chooser) -> None:
        lesson, settings = self.lesson, self.app.settings
        is_picking = has_picker(chooser) and lesson.shows_picker
        scene = Scene(lesson.view, lesson.voice.names, lesson.trick, caption=lesson.caption)
        self.felt.show(scene, partial(draw_picker, chooser) if is_picking else None, settings.slide)
        self.hand.fit()
        self.hand.show(hand_display(chooser))

    def _show_score(self) -> None:
        hand, voice = self.lesson.hand, self.lesson.voice
        changes = "  ".join(change.text for change in results.changes(hand.state, voice))
        title, story = drawn(voice.result(hand.state)), drawn(voice.scoring(hand.state))
        self._scoring.update(paragraphs(heading(f"{title}\n") + changes, story))
        self._spread.draw(partial(draw_spread, hand, voice, ""))

    def _words(self) -> Content:
        lesson, chooser = self.lesson, self._keyboard.chooser
        if not lesson.task:
            return muted(f"Press Enter, or click, to {self._what_enter_does}.")
        if chooser.objection:
            return Content.styled(drawn(chooser.objection), "bold $error")
        if chooser.question:
            return heading(drawn(chooser.question.text))
        if does := consequence(chooser):
            return Content(does)
        return heading("Your turn: ") + _how_to_choose(chooser)

    @property
    def _what_enter_does(self) -> str:
        return "finish" if self.lesson.is_finished else "go on"

    def _keys_now(self) -> list[Key]:
        chooser = self._keyboard.chooser
        keys = [("enter", self._what_enter_does)]
        if self.lesson.task:
            does = "call" if chooser.is_bidding else "mark" if chooser.is_discarding else "play"
            keys = [("←→", "choose"), ("enter", "answer" if chooser.question else does)]
            keys.append(("h", "hint"))
        back = [("u", "back a step")] if self.lesson.earlier else []
        return [*keys, *back, ("?", "rules"), ("escape", "menu")]

    # From the learner

    def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        commands = {item.key: item.choose for item in self._commands()}
        if self._choose_by(key):
            self._sync()
        elif key in ("enter", "space"):
            self._go_on()
        elif key == "escape":
            items = [Item("Back to the lesson"), *self._commands()]
            self.app.push_screen(Dialog("Menu", items=items))
        elif command := commands.get(key):
            command()
        else:
            return
        event.stop()

    def _choose_by(self, key: str) -> bool:
        """Whether the key was one for choosing a move."""
        keyboard = self._keyboard
        if not self.lesson.task:
            return False
        if keyboard.takes(key):
            self._make(keyboard.press(key))
        elif key == "h":
            keyboard.cancel()
            keyboard.chooser.suggest(self.lesson.accepted[0])
        else:
            return key in ("escape", "backspace") and keyboard.cancel()
        return True

    def on_drawn_clicked(self, event: Drawn.Clicked) -> None:
        if self.lesson.task:
            self._keyboard.typed = ""
            self._make(self._keyboard.chooser.pick(cast(Option, event.target)))
            self._sync()
        else:
            self._go_on()

    def on_click(self, event: events.Click) -> None:
        if not self.lesson.task and event.widget is not self._keys:
            self._go_on()

    def _make(self, move: Move | None) -> None:
        if move is not None:
            self._turn_to(self.lesson.after(move))

    def _go_on(self) -> None:
        if self.lesson.is_finished:
            self._leave()
        else:
            self._turn_to(self.lesson.go_on())

    def _commands(self) -> Iterator[Item]:
        state, push = self.lesson.view.state, self.app.push_screen
        if self.lesson.earlier:
            yield Item("Go back a step", partial(self._turn_to, self.lesson.back()), "u")
        yield Item(
            "Rules and keys", lambda: push(rules_dialog(state.rules, state.hand.ranking)), "?"
        )
        yield Item("Settings", lambda: push(SettingsDialog()))
        yield Item("Leave the lesson", self._leave)

    def _leave(self) -> None:
        if self.lesson.is_finished and self._parting:
            self.app.farewell = Farewell(self._parting)
        self.close(self.lesson.is_finished)


def _how_to_choose(chooser: Chooser) -> str:
    """No example gives the answer."""
    if chooser.is_bidding:
        example = f"{chooser.view.state.rules.ladder[5].name.lower()} is a bid"
    else:
        example = "nc names clubs" if chooser.declarations else "8d is the 8 of diamonds"
    return f"use the arrows, click, or type ({example})"
