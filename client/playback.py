"""A session's states again, at a pace that can be read.

Moves can arrive faster than anyone could follow. They queue here, so that a trick stays long
enough to read and the next deal goes on unseen behind the score.
"""

import asyncio
from collections.abc import Callable
from enum import Enum, auto

from client.clock import loop_time
from client.forced import READING_A_TRICK
from client.lobby_actions import is_full, waits_for_us
from client.session import Session
from client.state import TableState
from client.wording.narration import narrate, taken_back
from engine import ClaimRest, Concede, Dealt, FaceUp, Moved, Scored, Trick, TrickWon, View
from p2p import (
    Ended,
    HandOpened,
    Happened,
    LobbyChanged,
    Searching,
    Started,
    TookBack,
    Update,
    YourTurn,
)

BETWEEN_MOVES, READING_A_CLAIM, READING_THE_SCORE = 0.35, 2.5, 12.0
"""Seconds, at normal speed. The score is only ever taken away from someone who is not playing."""
FAR_BEHIND = 12
"""With so many updates waiting, the pauses are left out; with many more, an onlooker's score."""
_SHOWN = LobbyChanged | Searching | Started | Happened | TookBack | YourTurn | HandOpened | Ended


class Showing(Enum):
    NOTHING = auto()
    LOBBY = auto()
    TABLE = auto()
    SCORE = auto()
    RESULT = auto()


class Playback:
    """Read cards and scores from here, and people and chat, which never wait, from the session."""

    def __init__(self, session: Session, changed: Callable[[], object]) -> None:
        self.state, self.showing = session.state, Showing.NOTHING
        self.trick: Trick | None = None
        """On the table: a finished one stays for a while."""
        self.line = ""
        """What has just happened."""
        self._session, self._changed = session, changed
        self._queue: asyncio.Queue[tuple[Update, TableState]] = asyncio.Queue()
        self._is_read = asyncio.Event()
        self._is_read.set()
        self._trick_ends = self._next_move_at = 0.0
        self._clearing: asyncio.TimerHandle | None = None
        self._turning: asyncio.TimerHandle | None = None

    @property
    def view(self) -> View | None:
        """Once a score has been read, the empty table that waits for the next deal."""
        view, sheet = self.state.view, self.state.sheet
        if view and self.showing is Showing.TABLE and sheet and sheet[-1] is view.state:
            return View(view.state.next_deal(), view.seat)
        return view

    @property
    def is_our_turn(self) -> bool:
        """Whether the turn on show is still the one that the table waits for."""
        return self.state.is_asked and self.state.view is self._session.state.turn

    @property
    def wants_us(self) -> bool:
        """Whether the table waits for us, here or behind a score. A bell rings as it starts to."""
        if lobby := self._session.state.lobby:
            return is_full(lobby) and waits_for_us(lobby)
        if self.showing is Showing.SCORE:
            return self._session.state.keeps_others_waiting
        return self.showing is Showing.TABLE and self.is_our_turn

    @property
    def opened(self) -> FaceUp | None:
        """The hand last scored, once it has been opened."""
        opened, sheet = self.state.opened, self.state.sheet
        return opened if opened and sheet and opened.state == sheet[-1] else None

    @property
    def _pace(self) -> float:
        return self._session.settings.pace

    @property
    def _is_onlooker(self) -> bool:
        """Whether nobody need be attending. A result waits for a player all the same."""
        is_away = bool(self._session.state.auto) and self.showing is not Showing.RESULT
        return self.state.seat is None or is_away

    def take(self, update: Update) -> None:
        """Call it with each update, as the session yields it."""
        if isinstance(update, _SHOWN):
            self._queue.put_nowait((update, self._session.state))
        is_reading = self.showing is Showing.SCORE and self._is_onlooker
        if is_reading and self._queue.qsize() > 3 * FAR_BEHIND:
            self.go_on()

    async def run(self) -> None:
        """Until it is cancelled."""
        try:
            while True:
                update, state = await self._queue.get()
                await self._wait_for_its_moment(update)
                self.state = state
                self._show(update)
                self._changed()
        finally:
            self._keep_trick()
            if self._turning:
                self._turning.cancel()

    def go_on(self) -> None:
        """The player has read the score, or the result."""
        if self.showing is Showing.SCORE and self.state.is_decided:
            self.showing = Showing.RESULT
        else:
            if self.showing is Showing.SCORE:
                self._clear_table()
            self._is_read.set()
        self.reconsider()
        self._changed()

    def skip_to_result(self) -> None:
        """For a screen that is about to lose its table. Nothing may be played back after it."""
        state = self._session.state
        if state.sheet and state.sheet[-1].winner is not None:
            self.state, self.showing = state, Showing.RESULT
            self._changed()

    def reconsider(self) -> None:
        """Go on by itself in time for an onlooker, and never for a player."""
        if self._turning:
            self._turning.cancel()
        if not self._is_read.is_set() and self._is_onlooker:
            seconds = READING_THE_SCORE * self._pace
            self._turning = asyncio.get_running_loop().call_later(seconds, self.go_on)

    async def _wait_for_its_moment(self, update: Update) -> None:
        if isinstance(update, HandOpened | Ended):
            return
        await self._is_read.wait()
        match update:
            case Happened(is_replayed=True):
                return
            case Happened(Moved(seat), view) if seat != view.seat or self._is_onlooker:
                moment = max(self._trick_ends, self._next_move_at)
            case Happened(Scored()):
                moment = max(self._trick_ends, self._next_move_at) + BETWEEN_MOVES * self._pace
            case _:
                return
        if self._queue.qsize() < FAR_BEHIND and moment > loop_time():
            await asyncio.sleep(moment - loop_time())

    def _show(self, update: Update) -> None:
        match update:
            case LobbyChanged():
                self.showing = Showing.LOBBY
            case Searching():
                self.showing = Showing.NOTHING
            case Started() | Happened(Scored(winner=None), is_replayed=True):
                self._clear_table()
            case Happened(Scored(), is_replayed=is_replayed):
                self.showing = Showing.RESULT if is_replayed else Showing.SCORE
                self._is_read.clear()
                self.reconsider()
            case Happened():
                self._show_event(update)
            case TookBack(undone, view):
                self._keep_trick()
                self.trick, self._trick_ends = view.state.hand.trick, 0.0
                self.line = taken_back(undone, self.state.voice)

    def _show_event(self, happened: Happened) -> None:
        hand = happened.view.state.hand
        match happened.event:
            case Dealt():
                self._clear_table()
            case Moved(move=ClaimRest() | Concede()):
                self._keep_trick()
                self.trick = hand.trick
                self._trick_ends = loop_time() + READING_A_CLAIM * self._pace
            case Moved():
                self._keep_trick()
                self.trick = hand.trick or (hand.tricks[-1] if hand.tricks else None)
            case TrickWon() if happened.is_replayed:
                self.trick = None
            case TrickWon() if seconds := READING_A_TRICK * self._pace:
                # At full speed a trick stays until the next is led to.
                self._trick_ends = loop_time() + seconds
                self._clearing = asyncio.get_running_loop().call_later(seconds, self._gather)
        self.line = narrate(happened.event, happened.view, self.state.voice)
        self._next_move_at = loop_time() + BETWEEN_MOVES * self._pace

    def _clear_table(self) -> None:
        self._keep_trick()
        self.showing, self.trick, self.line = Showing.TABLE, None, ""

    def _gather(self) -> None:
        self.trick = None
        self._changed()

    def _keep_trick(self) -> None:
        if self._clearing:
            self._clearing.cancel()
