"""The match as far as the screen has told it, and the pace of the telling.

Moves can arrive faster than anyone could follow. They queue here, so that a trick stays long
enough to read and the next deal goes on unseen behind the score.
"""

import asyncio
from collections.abc import Callable
from enum import Enum, auto

from engine import Dealt, FaceUp, Moved, Scored, State, Totals, Trick, TrickWon, View
from p2p import Ended, HandOpened, Happened, LobbyChanged, Started, Update, YourTurn
from tui.table.visit import READING_A_TRICK
from tui.words.narration import narrate
from tui.words.voice import Voice

BETWEEN_MOVES, READING_THE_SCORE = 0.35, 12.0
"""Seconds, at normal speed. The score is only ever taken away from someone who is not playing."""
FAR_BEHIND = 12
"""With so many updates waiting, the pauses are left out; with many more, an onlooker's score."""


class Stage(Enum):
    WAITING = auto()
    LOBBY = auto()
    TABLE = auto()
    RECKONING = auto()
    RESULT = auto()


class Story:
    def __init__(
        self,
        changed: Callable[[], object],
        pace: Callable[[], float],
        is_onlooker: Callable[[], bool],
    ) -> None:
        self.stage = Stage.WAITING
        self.voice = Voice(())
        self.view: View | None = None
        self.totals: Totals = (0, 0)
        self.sheet: list[State] = []
        self.opened: FaceUp | None = None
        """The hand last scored, once it has been opened."""
        self.ended: Ended | None = None
        self.trick: Trick | None = None
        """On the table: a finished one stays for a while."""
        self.line = ""
        """What has just happened."""
        self.is_our_turn = False
        self._changed, self._pace, self._is_onlooker = changed, pace, is_onlooker
        self._queue: asyncio.Queue[Update] = asyncio.Queue()
        self._is_read = asyncio.Event()
        self._is_read.set()
        self._trick_ends = self._next_move_at = 0.0
        self._clearing: asyncio.TimerHandle | None = None
        self._turning: asyncio.TimerHandle | None = None

    def take(self, update: Update) -> None:
        if isinstance(update, LobbyChanged | Started | Happened | YourTurn | HandOpened | Ended):
            self._queue.put_nowait(update)
        is_reading = self.stage is Stage.RECKONING and self._is_onlooker()
        if is_reading and self._queue.qsize() > 3 * FAR_BEHIND:
            self.go_on()

    async def tell(self) -> None:
        """Runs until it is cancelled."""
        try:
            while True:
                update = await self._queue.get()
                await self._wait_for_its_moment(update)
                self._show(update)
                self._changed()
        finally:
            self._keep_trick()
            if self._turning:
                self._turning.cancel()

    def go_on(self) -> None:
        """The player has read the score, or the result."""
        assert self.view is not None
        if self.stage is Stage.RECKONING and self.view.state.winner is not None:
            self.stage = Stage.RESULT
        else:
            if self.stage is Stage.RECKONING:
                self._clear_table(View(self.view.state.next_deal(), self.view.seat))
            self._is_read.set()
        self.reconsider()
        self._changed()

    def reconsider(self) -> None:
        """Turn the page in time for an onlooker, and never for a player."""
        if self._turning:
            self._turning.cancel()
        if not self._is_read.is_set() and self._is_onlooker():
            seconds = READING_THE_SCORE * self._pace()
            self._turning = asyncio.get_running_loop().call_later(seconds, self.go_on)

    async def _wait_for_its_moment(self, update: Update) -> None:
        if isinstance(update, HandOpened | Ended):
            return
        await self._is_read.wait()
        match update:
            case Happened(_, _, True):
                return
            case Happened(Moved(seat), view) if seat != view.seat or self._is_onlooker():
                moment = max(self._trick_ends, self._next_move_at)
            case Happened(Scored()):
                moment = max(self._trick_ends, self._next_move_at) + BETWEEN_MOVES * self._pace()
            case _:
                return
        if self._queue.qsize() < FAR_BEHIND and moment > _now():
            await asyncio.sleep(moment - _now())

    def _show(self, update: Update) -> None:
        match update:
            case LobbyChanged():
                self.stage = Stage.LOBBY
            case Started(terms, _, view):
                is_same_match = terms.continues is not None
                self.sheet = [
                    s for s in self.sheet if is_same_match and s.number < view.state.number
                ]
                self.voice, self.totals = Voice(terms.names, view.seat), view.state.totals
                self.ended = None
                self._clear_table(view)
            case YourTurn(view):
                self.view, self.is_our_turn = view, True
            case HandOpened(hand):
                self.opened = hand
            case Ended():
                self.ended = update
            case Happened():
                self._show_event(update)

    def _clear_table(self, view: View) -> None:
        self._keep_trick()
        self.stage, self.view = Stage.TABLE, view
        self.trick, self.line, self.is_our_turn = None, "", False

    def _show_event(self, happened: Happened) -> None:
        event, view = happened.event, happened.view
        hand = view.state.hand
        self.view, self.is_our_turn = view, False
        match event:
            case Dealt():
                self._clear_table(view)
            case Moved():
                self._keep_trick()
                self.trick = hand.trick or (hand.tricks[-1] if hand.tricks else None)
            case TrickWon() if happened.is_replayed:
                self.trick = None
            case TrickWon():
                # Even at full speed a trick stays until the next is led to.
                if seconds := READING_A_TRICK * self._pace():
                    self._trick_ends = _now() + seconds
                    self._clearing = asyncio.get_running_loop().call_later(seconds, self._gather)
            case Scored():
                self._score(view, happened.is_replayed)
                return
        self.line = narrate(event, view, self.voice)
        self._next_move_at = _now() + BETWEEN_MOVES * self._pace()

    def _score(self, view: View, is_replayed: bool) -> None:
        state = view.state
        self.sheet = [*(s for s in self.sheet if s.number < state.number), state]
        self.totals, self.opened = state.totals, None
        if is_replayed and state.winner is None:
            self._clear_table(View(state.next_deal(), view.seat))
        else:
            self.stage = Stage.RESULT if is_replayed else Stage.RECKONING
            self._is_read.clear()
            self.reconsider()

    def _gather(self) -> None:
        self.trick = None
        self._changed()

    def _keep_trick(self) -> None:
        if self._clearing:
            self._clearing.cancel()


def _now() -> float:
    return asyncio.get_running_loop().time()
