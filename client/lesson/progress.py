"""Where a learner stands in a lesson, as one frozen value."""

from dataclasses import dataclass, replace

from client.choosing import Chooser
from client.lesson import five_hundred, two_hundred
from client.lesson.script import LEARNER, LOWEST, NAMES, Script, Step, as_text, words_for
from client.wording.narration import narrate
from client.wording.voice import Voice
from engine import ClaimRest, Concede, FaceUp, IllegalMove, Move, Phase, Play, Scored, Trick, View

_SCRIPTS = {script.rules.game: script for script in (five_hundred.SCRIPT, two_hundred.SCRIPT)}
LESSONS = tuple(_SCRIPTS)
"""The games that have one."""
_PLAY_IT_OUT = "A match would let you end the hand like that. Here, play it out card by card."


@dataclass(frozen=True, slots=True)
class Lesson:
    """Each step asks for a move, which `after` takes, or is only read, and `go_on` follows it."""

    script: Script
    hand: FaceUp
    number: int = 1
    """Of this step."""
    happened: tuple[str, ...] = ()
    """Since the step before, a sentence each, for whoever cannot see the table."""
    correction: str = ""
    """Why the move just tried was not made."""
    earlier: "Lesson | None" = None
    """The step before, to go back to."""

    @classmethod
    def of(cls, game: str) -> "Lesson":
        return cls(_SCRIPTS[game], _SCRIPTS[game].deal())

    # What is shown

    @property
    def game(self) -> str:
        return self.script.rules.game

    @property
    def title(self) -> str:
        return f"A lesson in {self.game}"

    @property
    def place(self) -> str:
        return f"step {self.number} of {len(self.script.steps)}"

    @property
    def voice(self) -> Voice:
        return Voice(NAMES, LEARNER)

    @property
    def view(self) -> View:
        return self.hand.view(LEARNER)

    @property
    def caption(self) -> tuple[str, ...]:
        """For the middle of the table, until there is something else to look at."""
        return () if self.earlier else (self.title,)

    @property
    def trick(self) -> Trick | None:
        """On the table. A finished one stays for the step that speaks of it."""
        hand = self.hand.state.hand
        return hand.trick or (hand.tricks[-1] if hand.tricks and self.happened else None)

    @property
    def shows_picker(self) -> bool:
        """The bids lie on the table while they are explained, as well as when one is asked for."""
        return bool(self.task or (self.earlier and self.hand.state.hand.phase is Phase.AUCTION))

    @property
    def shows_score(self) -> bool:
        return self.hand.state.turn is None and self.trick is None

    @property
    def is_finished(self) -> bool:
        return self.number == len(self.script.steps)

    # What is said

    @property
    def says(self) -> str:
        return self.correction or as_text(self._step.says)

    @property
    def task(self) -> str:
        """Empty at a step that is only read."""
        task = self._step.task
        return f"Try again: {task[0].lower()}{task[1:]}" if self.correction else task

    # What can be done

    @property
    def accepted(self) -> tuple[Move, ...]:
        """The moves with which the lesson goes on. The first is the one to give as a hint."""
        words = self._step.accepts.split()
        moves = (move for move in self.view.legal_moves if words_for(move) <= set(words))
        return tuple(sorted(moves, key=lambda move: min(map(words.index, words_for(move)))))

    def chooser(self, sort: str) -> Chooser:
        """Only for a `task`, and for drawing. It marks the kitty's cards as soon as they come."""
        has_kitty = self.hand.state.hand.phase is Phase.DISCARD
        return Chooser(self.view, bool(self.task) or has_kitty, sort)

    def after(self, move: Move) -> "Lesson":
        """The next step, or this one with a `correction`. Raises `IllegalMove`."""
        if not self.task:
            raise IllegalMove("There is no move to make at this step.")
        self.view.check(move)
        if move in self.accepted:
            return self._next()._with(move)._with_the_others()
        return replace(self, correction=as_text(self._against(move)))

    def go_on(self) -> "Lesson":
        """Stays at a step that asks for a move, and at the last."""
        return self if self.task or self.is_finished else self._next()._with_the_others()

    def back(self) -> "Lesson":
        """Stays at the first step."""
        return self.earlier or self

    def added_to(self, learnt: tuple[str, ...]) -> tuple[str, ...]:
        """The setting `learnt`, for someone who has finished."""
        return tuple(sorted({*learnt, self.game}))

    @property
    def _step(self) -> Step:
        return self.script.steps[self.number - 1]

    def _against(self, move: Move) -> str:
        if isinstance(move, ClaimRest | Concede):
            return _PLAY_IT_OUT
        mistakes = self._step.mistakes.items()
        fitting = (why for words, why in mistakes if words_for(move) & set(words.split()))
        return next(fitting, self._step.otherwise)

    def _next(self) -> "Lesson":
        return Lesson(self.script, self.hand, self.number + 1, earlier=replace(self, correction=""))

    def _with(self, move: Move) -> "Lesson":
        hand = self.hand.after(move)
        events = (event for event in hand.events if not isinstance(event, Scored))
        told = (narrate(event, hand.view(LEARNER), self.voice) for event in events)
        return replace(self, hand=hand, happened=(*self.happened, *told))

    def _with_the_others(self) -> "Lesson":
        lesson = self
        for word in self._step.before.split():
            lesson = lesson._with(_move_written(word, lesson.hand))
        return lesson


def _move_written(word: str, hand: FaceUp) -> Move:
    assert hand.state.turn is not None
    moves = hand.view(hand.state.turn).legal_moves
    if word == LOWEST:
        return min((move for move in moves if isinstance(move, Play)), key=lambda m: m.card.rank)
    [move] = (move for move in moves if words_for(move) == {word})
    return move
