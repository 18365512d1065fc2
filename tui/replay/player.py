"""The replay itself: the table at the reel's frame, and the keys that move it."""

from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from bots import Advice
from engine import SEATS, Card, Play, counted
from protocol import Report
from tui.app import CardpeerApp
from tui.replay import copying, dialogs, telling
from tui.replay.reel import Place, Reel
from tui.replay.review import Review
from tui.replay.strips import Commentary, Dot, Heading, Timeline
from tui.screens.dialog import muted, paragraphs
from tui.widgets.canvas import Drawn
from tui.widgets.felt import Felt
from tui.widgets.hand import HandOfCards, Holding
from tui.widgets.keybar import KeyBar
from tui.widgets.scene import Scene
from tui.words.cards import with_glyphs
from tui.words.narration import would
from tui.words.voice import Voice

UNOPENED = "This hand was never opened, so only what the whole table saw is known."


class Player(Vertical, can_focus=True):
    DEFAULT_CSS = """
    Player #remark { height: 2; padding: 0 1; }
    Player.-ended #remark { height: auto; min-height: 2; max-height: 7; }
    """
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

    def __init__(self, report: Report, keys: KeyBar) -> None:
        """The report must have a hand."""
        super().__init__()
        self.report, self._keys = report, keys
        self.reel = Reel(report.hands)
        self.review = Review(self.reel)
        self.is_reviewing = False
        self.seat: int | None = None
        """Whose view is shown. None for every card face up."""

    def compose(self) -> ComposeResult:
        yield from (Heading(), Felt(), HandOfCards(), Commentary(), Static(id="remark"), Timeline())

    def on_mount(self) -> None:
        self._show()

    # Moving about

    def action_move(self, by: int) -> None:
        self.reel.step(by)
        self._show()

    def action_trick(self, by: int) -> None:
        self.reel.step_trick(by)
        self._show()

    def action_hand(self, by: int) -> None:
        self.reel.step_hand(by)
        self._show()

    def action_first(self) -> None:
        self._go(Place(0, 0))

    def action_last(self) -> None:
        self._go(self.reel.end_of(len(self.reel.hands) - 1))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_drawn_clicked(self, message: Drawn.Clicked) -> None:
        if isinstance(message.target, int):
            self._go(Place(self.reel.at.hand, min(message.target, len(self.reel.frames) - 1)))

    def action_choose_hand(self) -> None:
        self.app.push_screen(dialogs.hands(self.reel, self._marks, self._go))

    def action_view(self) -> None:
        views = [None, *range(SEATS), None]
        self.seat = views[views.index(self.seat) + 1]
        self._show()

    def _go(self, place: Place) -> None:
        self.reel.at = place
        self._show()

    # Review

    @property
    def _marks(self) -> dict[Place, Advice]:
        """From one seat's view, only that seat's: a better move gives away a card."""
        return {
            place: advice
            for place, advice in self.review.marks.items()
            if self.is_reviewing
            and self.seat in (None, self.reel.frames_of(place.hand)[place.step].seat)
        }

    def action_review(self) -> None:
        self.is_reviewing = not self.is_reviewing
        self.workers.cancel_group(self, "review")
        if self.is_reviewing:
            self.run_worker(self._review(), group="review")
        self._show()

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
        if place.hand == self.reel.at.hand or place == self.reel.end_of(place.hand):
            self._show()

    def action_next_mark(self) -> None:
        if not self.is_reviewing:
            self.action_review()
        if marks := sorted(self._marks):
            self._go(next((place for place in marks if place > self.reel.at), marks[0]))

    # Dialogs

    def action_copy(self) -> None:
        whole, so_far = self.reel.record.face_up, self.reel.frame.face_up
        if whole is None or so_far is None:
            self.notify(UNOPENED, severity="warning")
            return
        self.app.push_screen(copying.dialog(self.app, whole, so_far))

    def action_about(self) -> None:
        self.app.push_screen(dialogs.about(self.report))

    # Drawing

    def _show(self) -> None:
        reel, frame, marks = self.reel, self.reel.frame, self._marks
        scene, mark = telling.scene_of(reel.record, frame, self.seat), marks.get(reel.at)
        voice = scene.voice
        self.query_one(Felt).show(scene)
        self.query_one(Heading).show(
            f"Hand {reel.record.number} of {reel.hands[-1].number} · {telling.stage_of(frame)}",
            voice,
            frame.state.totals,
            self.report.verdict,
        )
        held = self.query_one(HandOfCards)
        held.display = scene.view.seat is not None and not reel.is_at_end_of_hand
        labels = {mark.move.card: "best"} if mark and isinstance(mark.move, Play) else {}
        held.show(Holding(scene.view.cards, frame.state.hand.ranking, labels=labels))
        self.query_one(Commentary).show(telling.deed(frame, voice), self._aside(scene))
        self.query_one("#remark", Static).update(self._remark(voice, mark))
        self.set_class(reel.is_at_end_of_hand, "-ended")
        self.query_one(Timeline).show(
            [
                (each.trick_number, self._dot(Place(reel.at.hand, step), marks))
                for step, each in enumerate(reel.frames)
            ],
            reel.at.step,
        )
        self._keys.show(
            [
                ("←→", "move"),
                ("↑↓", "trick"),
                ("g", "hand"),
                ("v", "view"),
                ("r", "review"),
                ("n", "next !") if self.is_reviewing else ("c", "copy"),
                ("question_mark", "more"),
                ("escape", "back"),
            ]
        )

    def _dot(self, place: Place, marks: dict[Place, Advice]) -> Dot:
        if self.is_reviewing and self.review.is_pending(place):
            return Dot.PENDING
        return Dot.MARKED if place in marks else Dot.PLAIN

    def _remark(self, voice: Voice, mark: Advice | None) -> Content:
        parts = []
        if mark:
            told = f"! strong would {would(mark.move)} – {with_glyphs(mark.reason)}"
            parts.append(Content.styled(told, "$accent"))
        if self.reel.is_at_end_of_hand:
            parts.append(Content(telling.ending(self.report, self.reel.record, voice)))
        return paragraphs(*parts, between="\n") if parts else muted(self._status(voice))

    def _status(self, voice: Voice) -> str:
        if self.reel.record.face_up is None:
            return UNOPENED
        if not self.is_reviewing:
            return "" if self.seat is None else f"As {voice.names[self.seat]} saw it."
        marks, left = self._marks, self.review.hands_left
        here = sum(place.hand == self.reel.at.hand for place in marks)
        state = f"{counted(left, 'hand')} still to look at" if left else "finished"
        return f"Review: {counted(here, 'mark')} in this hand, {len(marks)} in all; {state}."

    def _aside(self, scene: Scene) -> tuple[str, frozenset[Card]]:
        """The kitty until it is taken, and then the discard, for whoever may see them."""
        known = (self.seat is None and self.reel.frame.face_up) or scene.view
        return ("Discard", known.discarded) if known.discarded else ("Kitty", known.kitty)
