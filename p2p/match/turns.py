"""Writing our own entries: at once where there is no choice, else once someone has chosen."""

import asyncio
from collections.abc import Callable

from engine import IllegalMove, Move, State, View
from p2p.common.errors import TableError
from p2p.common.updates import Awaiting, YourTurn
from p2p.match.recorder import Recorder
from p2p.peer.peer import Peer
from protocol import CHOSEN, Due, Entry


class Turns:
    def __init__(self, peer: Peer, recorder: Recorder, send: Callable[[Entry], None]) -> None:
        self._peer, self._recorder, self._send = peer, recorder, send
        self._log, self._local = recorder.log, recorder.local
        self._awaited: bytes | None = None
        self._asked: tuple[bytes, str | None] | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._chosen: tuple[State, Move, bool] | None = None

    def choose(self, view: View, move: Move, by_bot: bool = False) -> None:
        """The first choice for a turn stands. One for a turn that has passed is ignored."""
        if view.state is self._log.position.state and not self._choice():
            self._chosen = (view.state, move, by_bot)

    def stop(self) -> None:
        if self._thinking:
            self._thinking.cancel()

    async def settle(self, may_sign: Callable[[], bool]) -> None:
        """`may_sign` is asked before each step, since a laptop can fall asleep at any."""
        position, seats = self._log.position, self._local.seats
        due = position.due
        if due is None or self._log.fault:
            return
        if self._awaited != position.head:
            self._awaited = position.head
            self._peer.tell(Awaiting(due))
        if due.seat not in seats or not may_sign():
            return
        move, by_bot = self._choice() or (None, False)
        if due.kind in CHOSEN and move is None:
            self._ask(due)
            return
        try:
            entry = await self._peer.world.offload(
                lambda: seats[due.seat].entry(position, move, by_bot=by_bot)
            )
        except IllegalMove as error:
            raise TableError(f"A bot chose a move that is not allowed ({move}): {error}") from error
        if may_sign():
            await self._recorder.add(entry, is_own=True)
            if may_sign():
                self._send(entry)
        self._peer.post()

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
        if level is None:
            self._peer.tell(YourTurn(view))
        else:
            self._thinking = self._peer.spawn(self._think(level, view))

    async def _think(self, level: str, view: View) -> None:
        move = await self._peer.setup.choose(level, view)
        self._peer.post(lambda: self.choose(view, move, by_bot=view.seat == self._local.own))
