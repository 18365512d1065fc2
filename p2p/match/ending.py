"""Saying that a match is over, once leaving would leave nobody short of the log."""

from enum import IntEnum

from p2p.common import limits
from p2p.common.limits import now
from p2p.common.updates import Caught, Ended
from p2p.match.neighbours import Neighbours
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer
from p2p.store.log import Log


class _Outcome(IntEnum):
    """A match only ever moves down this list."""

    OPEN = 0
    DECIDED = 1
    STOPPED = 2
    STOPPED_AND_DECIDED = 3


class Ending:
    def __init__(self, peer: Peer, keys: Keys, log: Log, neighbours: Neighbours) -> None:
        self._peer, self._keys, self._log, self._neighbours = peer, keys, log, neighbours
        self._told = _Outcome.OPEN
        self._since: dict[_Outcome, float] = {}

    async def settle(self, have_all_finished: bool) -> None:
        log, outcome = self._log, self._outcome
        if outcome is self._told:
            return
        waited = now() - self._since.setdefault(outcome, now())
        if log.fault:
            others = [n for n in self._neighbours if n.seat_in(log.terms) != log.fault.seat]
            all_know = all(n.have and n.have.is_stopped for n in others)
        else:
            all_know = log.position.due is None and self._all_have_it(have_all_finished)
        if all_know or waited >= (limits.ACCUSING_TIME if log.fault else limits.ENDING_TIME):
            await self._tell()

    @property
    def is_told(self) -> bool:
        """Whether the player has been told who won."""
        return self._told in (_Outcome.DECIDED, _Outcome.STOPPED_AND_DECIDED)

    def may_leave(self, have_all_finished: bool) -> bool:
        """A watcher may be all that joins two seats, so it too waits for them."""
        if not self.is_told:
            return self._log.position.state.winner is None
        waited = now() - self._since.setdefault(self._told, now())
        return have_all_finished or self._log.fault is not None or waited >= limits.ENDING_TIME

    async def _tell(self) -> None:
        log, position, winner = self._log, self._log.position, self._log.position.state.winner
        told, self._told = self._told, self._outcome
        if told is self._told:
            return
        if winner is not None:
            await self._keys.change(is_closed=True)
        if log.fault:
            self._peer.tell(Caught(log.fault, log.terms.names[log.fault.seat], winner, log.path))
        elif winner is not None:
            totals, is_opened = position.state.totals, position.due is None
            self._peer.tell(Ended(winner, totals, position.head, log.path, is_opened))

    @property
    def _outcome(self) -> _Outcome:
        is_decided = self._log.position.state.winner is not None
        if self._log.fault:
            return _Outcome.STOPPED_AND_DECIDED if is_decided else _Outcome.STOPPED
        return _Outcome.DECIDED if is_decided else _Outcome.OPEN

    def _all_have_it(self, have_all_finished: bool) -> bool:
        terms, head = self._log.terms, self._log.position.head
        watchers = [n for n in self._neighbours if n.seat_in(terms) is None]
        return self._keys.find(terms) is None or (
            have_all_finished and all(n.have and n.have.head == head for n in watchers)
        )
