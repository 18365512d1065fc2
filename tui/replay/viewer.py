"""The replay itself: the table at one frame, and the keys that move it."""

from functools import partial
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from bots import Advice
from client import Frame, Place, Reading, Review, Voice, commentary, narration
from engine import Card, ClaimRest, Play, Text, View, counted
from protocol import HandRecord
from tui.app import CardpeerApp
from tui.dialogs.dialog import muted, paragraphs
from tui.glyphs import drawn
from tui.replay import dialogs
from tui.replay.bars import Dot, draw_heading, draw_move, draw_timeline
from tui.widgets.canvas import Drawn
from tui.widgets.felt import Felt
from tui.widgets.hand import HandDisplay, HandOfCards
from tui.widgets.keybar import KeyBar
from tui.widgets.scene import Scene


class ReplayViewer(Vertical, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "move(1)"),
        Binding("left,backspace", "move(-1)"),
        Binding("down", "trick(1)"),
        Binding("up", "trick(-1)"),
        Binding("pagedown,right_square_bracket", "hand(1)"),
        Binding("pageup,left_square_bracket", "hand(-1)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("g", "choose_hand"),
        Binding("v", "view"),
        Binding("r", "review"),
        Binding("n", "next_mark"),
        Binding("c", "copy"),
        Binding("question_mark", "about"),
    ]

    app = getters.app(CardpeerApp)

    def __init__(self, reading: Reading, keys: KeyBar) -> None:
        super().__init__()
        self.reading, self.replay, self._keys = reading, reading.replay, keys
        self.review = Review(self.replay)
        self._heading, self._move = Drawn(id="heading"), Drawn(id="move")
        self.timeline = Drawn(id="timeline")
        self.is_reviewing = False
        self.seat: int | None = None
        """Whose view is shown. None for every card face up."""

    def compose(self) -> ComposeResult:
        yield from (self._heading, Felt(), HandOfCards(), self._move, Static(id="remark"))
        yield self.timeline

    def on_mount(self) -> None:
        self._show()

    def follow(self) -> None:
        """The reading has got further."""
        if self.review.follow():
            self._start_review()
        self._show()

    # Moving about

    def action_move(self, by: int) -> None:
        self.replay.step(by)
        self._show()

    def action_trick(self, by: int) -> None:
        self.replay.step_trick(by)
        self._show()

    def action_hand(self, by: int) -> None:
        self.replay.step_hand(by)
        self._show()

    def action_first(self) -> None:
        self._go(Place(0, 0))

    def action_last(self) -> None:
        self._go(self.replay.end_of(len(self.replay.hands) - 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_drawn_clicked(self, message: Drawn.Clicked) -> None:
        if isinstance(message.target, int):
            self._go(Place(self.replay.at.hand, min(message.target, len(self.replay.frames) - 1)))

    def action_choose_hand(self) -> None:
        self.app.push_screen(dialogs.hands(self.replay, self._marks, self._go))

    def action_view(self) -> None:
        views = [None, *range(self.replay.frame.state.rules.seats), None]
        self.seat = views[views.index(self.seat) + 1]
        self._show()

    def _go(self, place: Place) -> None:
        self.replay.go(place)
        self._show()

    # Review

    @property
    def _marks(self) -> dict[Place, Advice]:
        """From one seat's view, only that seat's: a better move gives away a card."""
        return {
            place: advice
            for place, advice in self.review.marks.items()
            if self.is_reviewing
            and self.seat in (None, self.replay.frames_of(place.hand)[place.step].seat)
        }

    def action_review(self) -> None:
        self.is_reviewing = not self.is_reviewing
        self._start_review()
        self._show()

    def _start_review(self) -> None:
        self.workers.cancel_group(self, "review")
        if self.is_reviewing:
            self.run_worker(self._review(), group="review")

    async def _review(self) -> None:
        try:
            await self.review.run(self._reviewed)
        except ChildProcessError:
            self.is_reviewing = False
            self.notify(
                "The bot's process could not be run. Press r to try again.", severity="error"
            )
            self._show()

    def _reviewed(self, place: Place) -> None:
        if place.hand == self.replay.at.hand or place == self.replay.end_of(place.hand):
            self._show()

    def action_next_mark(self) -> None:
        if not self.is_reviewing:
            self.action_review()
        if marks := sorted(self._marks):
            self._go(next((place for place in marks if place > self.replay.at), marks[0]))

    # Dialogs

    def action_copy(self) -> None:
        whole, so_far = self.replay.record.face_up, self.replay.frame.face_up
        if whole is None or so_far is None:
            self.notify(commentary.UNOPENED, severity="warning")
            return
        self.app.push_screen(dialogs.copying(self.app, whole, so_far))

    def action_about(self) -> None:
        self.app.push_screen(dialogs.about(self.reading))

    # Drawing

    def _show(self) -> None:
        replay, frame, marks = self.replay, self.replay.frame, self._marks
        scene, mark = scene_of(replay.record, frame, self.seat), marks.get(replay.at)
        voice = scene.voice
        self.query_one(Felt).show(scene)
        where = f"{self.reading.place} · {commentary.stage_of(frame)}"
        self._heading.draw(
            partial(draw_heading, where, voice, frame.state.totals, self.reading.mark)
        )
        held = self.query_one(HandOfCards)
        held.display = scene.view.seat is not None and not replay.is_at_end_of_hand
        labels = {mark.move.card: "best"} if mark and isinstance(mark.move, Play) else {}
        held.show(HandDisplay(scene.view.cards, frame.state.hand.ranking, labels=labels))
        words = drawn(commentary.last_move(frame, voice))
        self._move.draw(partial(draw_move, words, *self._aside(scene)))
        self.query_one("#remark", Static).update(self._remark(voice, mark))
        self.set_class(replay.is_at_end_of_hand, "-ended")
        dots = [(f.trick_number, self._dot(step, marks)) for step, f in enumerate(replay.frames)]
        self.timeline.draw(partial(draw_timeline, dots, replay.at.step))
        moving = ("←→", "move"), ("↑↓", "trick"), ("g", "hand"), ("v", "view"), ("r", "review")
        last = ("n", "next !") if self.is_reviewing else ("c", "copy")
        self._keys.show([*moving, last, ("question_mark", "more"), ("escape", "back")])

    def _dot(self, step: int, marks: dict[Place, Advice]) -> Dot:
        place = Place(self.replay.at.hand, step)
        if self.is_reviewing and self.review.is_pending(place):
            return Dot.PENDING
        if place in marks:
            return Dot.MARKED
        return Dot.UNDONE if self.replay.frames[step].is_undone else Dot.PLAIN

    def _remark(self, voice: Voice, mark: Advice | None) -> Content:
        parts = []
        if mark:
            told = drawn(Text.of("! strong would {} – {}", narration.would(mark.move), mark.reason))
            parts.append(Content.styled(told, "$accent"))
        if note := commentary.note_on(self.replay.frame, voice):
            parts.append(Content(drawn(note)))
        if self.replay.is_at_end_of_hand:
            parts.append(Content(drawn(commentary.ending(self.reading, voice))))
        return paragraphs(*parts, between="\n") if parts else muted(self._status(voice))

    def _status(self, voice: Voice) -> str:
        if self.replay.record.face_up is None:
            return commentary.UNOPENED
        if not self.is_reviewing and self.seat is not None:
            return f"As {voice.names[self.seat]} saw it."
        if not self.is_reviewing:
            return "" if self.reading.report else self.reading.explanation
        marks, left = self._marks, self.review.hands_left
        here = sum(place.hand == self.replay.at.hand for place in marks)
        state = f"{counted(left, 'hand')} still to look at" if left else "finished"
        return f"Review: {counted(here, 'mark')} in this hand, {len(marks)} in all; {state}."

    def _aside(self, scene: Scene) -> tuple[str, frozenset[Card]]:
        """The kitty until it is taken, and then the discard, for whoever may see them."""
        known = (self.seat is None and self.replay.frame.face_up) or scene.view
        return ("Discard", known.discarded) if known.discarded else ("Kitty", known.kitty)


def scene_of(record: HandRecord, frame: Frame, seat: int | None) -> Scene:
    """With a seat, only what that seat knew at the time; its cards go on the table at the end."""
    terms, cards = record.terms, frame.face_up
    view = cards.view(seat) if cards and seat is not None else View(frame.state, None)
    seats = range(len(terms.names))
    laid_out = seats if seat is None else [seat] if frame.state == record.state else []
    face_up = {each: cards.held[each] for each in laid_out} if cards else {}
    if isinstance(frame.move, ClaimRest) and frame.seat is not None:
        face_up[frame.seat] = frame.move.cards
    return Scene(
        view,
        terms.names,
        frame.trick,
        face_up=face_up,
        tags={bot: "bot" for bot in seats if bot not in terms.people},
        caption=tuple(map(drawn, commentary.caption(frame, Voice(terms.names, view.seat)))),
        bottom=seat,
    )
