"""A finished match as a row of frames, one for each thing that happened, and a review of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from bots import Advice, Adviser
from engine import (
    ClaimRest,
    Concede,
    Discard,
    Expose,
    Exposed,
    FaceUp,
    Give,
    Given,
    Move,
    Play,
    State,
    Trick,
    View,
    apply,
)
from protocol import HandRecord, TakenBack


@dataclass(frozen=True, slots=True)
class Frame:
    state: State
    face_up: FaceUp | None
    """None in a hand that was never opened."""
    seat: int | None = None
    """Who has just moved, taken a move back or left. None just after the deal."""
    move: Move | None = None
    by_bot: bool = False
    """A bot made the move for a person."""
    is_undone: bool = False
    """The move was taken back afterwards."""
    taken_back: TakenBack | None = None

    @property
    def trick(self) -> Trick | None:
        """The cards on the table. A finished trick lies there until the next lead."""
        hand = self.state.hand
        return (hand.trick or hand.tricks[-1]) if isinstance(self.move, Play) else hand.trick

    @property
    def trick_number(self) -> int:
        """0 before the first lead."""
        return len(self.state.hand.tricks) + (self.state.hand.trick is not None)


class Place(NamedTuple):
    hand: int
    """Counted from 0 through the transcript: a void hand and its redeal share their number."""
    step: int


class Replay:
    """A cursor on the frames."""

    def __init__(self, hands: Sequence[HandRecord]) -> None:
        """There must be a hand."""
        self.hands = hands
        self.at = Place(0, 0)
        self._frames: dict[int, tuple[Frame, ...]] = {}

    @property
    def record(self) -> HandRecord:
        return self.hands[self.at.hand]

    @property
    def frames(self) -> tuple[Frame, ...]:
        return self.frames_of(self.at.hand)

    @property
    def frame(self) -> Frame:
        return self.frames[self.at.step]

    @property
    def is_at_end_of_hand(self) -> bool:
        return self.at == self.end_of(self.at.hand)

    def take(self, hands: Sequence[HandRecord]) -> None:
        """In place of those on show."""
        kept = _count_alike(self.hands, hands)
        if kept == len(self.hands) == len(hands):
            return
        self.hands = (*self.hands[:kept], *hands[kept:])
        self._frames = {hand: frames for hand, frames in self._frames.items() if hand < kept}
        self.go(self.at)

    def go(self, place: Place) -> None:
        """Or to the last before it, if there is no such place any more."""
        self.at = min(place, self.end_of(min(place.hand, len(self.hands) - 1)))

    def frames_of(self, hand: int) -> tuple[Frame, ...]:
        if hand not in self._frames:
            self._frames[hand] = tuple(_frames(self.hands[hand]))
        return self._frames[hand]

    def choice_at(self, place: Place) -> tuple[View, Move] | None:
        """What a player saw and what they did, if that is known and `strong` could judge it."""
        frames = self.frames_of(place.hand)
        frame, before = frames[place.step], frames[place.step - 1].face_up
        if frame.seat is None or frame.move is None or before is None:
            return None
        if isinstance(frame.move, ClaimRest | Concede):
            return None
        view = before.view(frame.seat)
        return (view, frame.move) if len(view.legal_moves) > 1 else None

    def step(self, by: int) -> None:
        """One move on (1) or back (-1), into the next hand if need be."""
        self._go(by, range(len(self.frames)))

    def step_trick(self, by: int) -> None:
        """To the deal, the eve of the first lead, or the end of a trick."""
        numbers = [frame.trick_number for frame in self.frames]
        self._go(
            by, [0, *(n for n in range(len(numbers)) if numbers[n + 1 : n + 2] != [numbers[n]])]
        )

    def step_hand(self, by: int) -> None:
        """To the start of a hand: going back, this one's first."""
        hand = self.at.hand + by + (by < 0 < self.at.step)
        if 0 <= hand < len(self.hands):
            self.at = Place(hand, 0)

    def end_of(self, hand: int) -> Place:
        return Place(hand, _last_step(self.hands[hand]))

    def _go(self, by: int, stops: Sequence[int]) -> None:
        hand, step = self.at
        if ahead := [stop for stop in stops if (stop - step) * by > 0]:
            self.at = Place(hand, min(ahead) if by > 0 else max(ahead))
        elif 0 <= hand + by < len(self.hands):
            self.at = Place(hand + 1, 0) if by > 0 else self.end_of(hand - 1)


def can_be_replayed(record: HandRecord) -> bool:
    """For a hand that is unchecked. Opening one has tried its moves, but none taken back."""
    if record.face_up and not record.taken_back:
        return True
    try:
        _frames(record)
    except Exception:  # Nothing has checked its moves, so the engine may trip in any way.
        return False
    return True


def _count_alike(some: Sequence[HandRecord], others: Sequence[HandRecord]) -> int:
    """From the start."""
    return sum(takewhile(bool, (a is b or a == b for a, b in zip(some, others, strict=False))))


def _last_step(record: HandRecord) -> int:
    undoing = sum(len(taken_back.moves) + 1 for taken_back in record.taken_back)
    return len(record.moves) + undoing + (record.forfeited is not None)


def _frames(record: HandRecord) -> list[Frame]:
    """In the order in which it all happened, with the moves that were later taken back."""
    frames = [_dealt(record)]
    standing = [0]  # Where in `frames` the deal is, and each move that stands so far.
    for moves, taken_back in zip(_lines(record), (*record.taken_back, None), strict=True):
        for move in moves[len(standing) - 1 :]:
            frames.append(_after(record, frames[standing[-1]], move))
            standing.append(len(frames) - 1)
        if taken_back:
            for step in standing[taken_back.after + 1 :]:
                frames[step] = replace(frames[step], is_undone=True)
            del standing[taken_back.after + 1 :]
            back = frames[standing[-1]]
            frames.append(Frame(back.state, back.face_up, taken_back.seat, taken_back=taken_back))
    for step in (standing[place + 1] for place in record.by_bot):
        frames[step] = replace(frames[step], by_bot=True)
    if record.forfeited is not None:
        frames.append(Frame(record.state, None, record.forfeited))
    return frames


def _lines(record: HandRecord) -> list[tuple[Move, ...]]:
    """The moves that stood just before each take-back, and then those that stood in the end."""
    lines = [record.moves]
    for taken_back in reversed(record.taken_back):
        lines.insert(0, (*lines[0][: taken_back.after], *(move for _, move in taken_back.moves)))
    return lines


def _dealt(record: HandRecord) -> Frame:
    if record.face_up:
        position = next(record.face_up.history())
        return Frame(position.state, position)
    is_dealt = record.state != record.start  # The log may stop while the shares come in.
    return Frame(apply(record.start, Given())[0] if is_dealt else record.start, None)


def _after(record: HandRecord, before: Frame, move: Move) -> Frame:
    if before.face_up:
        position = before.face_up.after(move)
        return Frame(position.state, position, before.state.turn, move)
    state, _ = apply(before.state, move)
    # The log may stop before the cards change hands. After a forfeit, only a discard shows that
    # the kitty was taken.
    if state != record.state:
        match state.step:
            case Give() if record.forfeited is None or Discard() in record.moves:
                state, _ = apply(state, Given())
            case Expose() if exposed := record.state.hand.shown[len(state.hand.shown) :]:
                state, _ = apply(state, Exposed(frozenset(card for _, card in exposed)))
    return Frame(state, None, before.state.turn, move)


class Review:
    """Asks `strong` about each move, from its player's view. The hand on show comes first."""

    def __init__(self, replay: Replay) -> None:
        self.marks: dict[Place, Advice] = {}
        """The moves where `strong` would clearly have done better, and how."""
        self._replay = replay
        self._hands: Sequence[HandRecord] = ()
        self._left: list[list[int]] = []
        self.follow()

    def follow(self) -> bool:
        """Whether the replay has taken other hands. If so, a `run` must be cancelled."""
        if (hands := self._replay.hands) is self._hands:
            return False
        kept, self._hands = _count_alike(self._hands, hands), hands
        self.marks = {place: mark for place, mark in self.marks.items() if place.hand < kept}
        self._left[kept:] = [list(range(1, _last_step(hand) + 1)) for hand in hands[kept:]]
        return True

    def is_pending(self, place: Place) -> bool:
        return place.step in self._left[place.hand]

    @property
    def hands_left(self) -> int:
        return sum(map(bool, self._left))

    async def run(self, changed: Callable[[Place], object]) -> None:
        """Until all is reviewed. It may be cancelled, and goes on from there when run again."""
        adviser = Adviser()
        try:
            while place := self._next():
                choice = self._replay.choice_at(place)
                if choice and (advice := await adviser.review(*choice)):
                    self.marks[place] = advice
                self._left[place.hand].remove(place.step)
                changed(place)
        finally:
            adviser.close()

    def _next(self) -> Place | None:
        at, hands = self._replay.at, len(self._left)
        for hand in ((at.hand + ahead) % hands for ahead in range(hands)):
            if steps := self._left[hand]:
                return Place(hand, next((s for s in steps if Place(hand, s) >= at), steps[0]))
        return None
