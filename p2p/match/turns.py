"""Writing our own entries: at once where there is no choice, else once someone has chosen."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine import Concede, IllegalMove, Move, State, View
from p2p.common.errors import TableError
from p2p.common.updates import Awaiting, YourTurn
from p2p.match.recorder import Recorder
from p2p.match.requests import Requests
from p2p.peer.peer import Peer
from protocol import CHOSEN, Due, Entry, Kind


class Turns:
    def __init__(
        self, peer: Peer, recorder: Recorder, requests: Requests, send: Callable[[Entry], None]
    ) -> None:
        self._peer, self._recorder, self._requests, self._send = peer, recorder, requests, send
        self._log, self._local = recorder.log, recorder.local
        self._awaited: bytes | None = None
        self._asked: tuple[bytes, str | None] | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._chosen: tuple[State, Move, bool] | None = None
        self._conceding: View | None = None

    def choose(self, view: View, move: Move, by_bot: bool = False) -> None:
        """The first choice for a turn stands. One for a turn that has passed is ignored."""
        position = self._log.position
        if view.state is not position.state or self._choice():
            return
        if view.seat == self._local.own and not by_bot:
            self._requests.answer(None, False)
        if isinstance(move, Concede) and position.vouching(Kind.CONCEDE):
            self._conceding = view
            self._requests.ask(Kind.CONCEDE)
        else:
            self._chosen = (view.state, move, by_bot)

    def stop(self) -> None:
        if self._thinking:
            self._thinking.cancel()

    async def settle(self, may_sign: Callable[[], bool]) -> None:
        """`may_sign` is asked before each step, since a laptop can fall asleep at any."""
        position, own = self._log.position, self._local.own
        due = position.due
        if due is None or self._log.fault:
            return
        if self._awaited != position.head:
            self._awaited = position.head
            undo = None if own is None else position.undo_for(own)
            self._peer.tell(Awaiting(due, position.dealing.moves[undo.after][1] if undo else None))
        if (view := self._conceding) and not self._requests.is_ours:
            self._conceding = None
            if view.state is position.state and not (self._choice() or self._peer.auto):
                self._peer.tell(YourTurn(view))
        if due.seat not in self._local.seats or not may_sign():
            return
        if (make := self._requests.entry() or self._usual_entry(due)) is None:
            return
        try:
            entry = await self._peer.world.offload(make)
        except IllegalMove as error:
            move = self._chosen[1] if self._chosen else None
            raise TableError(f"A bot chose a move that is not allowed ({move}): {error}") from error
        if may_sign():
            await self._recorder.add(entry, is_own=True)
            if may_sign():
                self._send(entry)
        self._peer.post()

    def _usual_entry(self, due: Due) -> Callable[[], Entry] | None:
        move, by_bot = self._choice() or (None, False)
        if due.kind in CHOSEN and move is None:
            self._ask(due)
            return None
        if due.kind in CHOSEN and self._requests.holds(due.seat):
            return None
        return partial(self._local.seats[due.seat].entry, self._log.position, move, by_bot=by_bot)

    def _choice(self) -> tuple[Move, bool] | None:
        is_current = self._chosen and self._chosen[0] is self._log.position.state
        return self._chosen[1:] if self._chosen and is_current else None

    def _ask(self, due: Due) -> None:
        position = self._log.position
        level = self._local.levels.get(due.seat, self._peer.auto)
        if self._asked == (position.head, level):
            return
        self._asked = (position.head, level)
        self.stop()
        view = self._local.seats[due.seat].view(position)
        if level is not None:
            self._thinking = self._peer.spawn(self._think(level, view))
            return
        self._peer.tell(YourTurn(view))
        if clock := position.terms.options.clock:
            self._thinking = self._peer.spawn(self._think_after(clock, view))

    async def _think_after(self, seconds: float, view: View) -> None:
        await asyncio.sleep(seconds)
        await self._think(self._peer.setup.spare_level, view)

    async def _think(self, level: str, view: View) -> None:
        move = await self._peer.setup.choose(level, view)
        self._peer.post(lambda: self.choose(view, move, by_bot=view.seat == self._local.own))
