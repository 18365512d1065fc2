"""Keeping logs alike. An author pushes its entry; everyone says what it has, and asks for more.

A peer that hears of a hash that it lacks asks for records from its own count. If those do not
attach, it walks back until they do. The first difference is then evidence or a continuation.
"""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from p2p.common import limits
from p2p.common.limits import now
from p2p.common.messages import Accusation, Have, Records, Want
from p2p.match import copies
from p2p.match.neighbours import Neighbour, Neighbours
from p2p.match.recorder import Recorder
from p2p.match.rivals import Rivals
from protocol import Charter, Detached, Entry, Record, Superseded

PATIENCE = 1.0
"""How long one neighbour has to answer before another is asked as well."""


@dataclass
class _Fetch:
    """How asking one neighbour is going."""

    asked_at: float = float("-inf")
    is_waiting: bool = False
    start: int | None = None
    """Set while walking to the first difference."""
    backlog_ends: int = 0
    """Records before this count happened while we were not there to see them."""
    dead_end: object = None
    """What they last had that proved of no use to us."""
    passed_over_at: int | None = None
    """Our count, if that was an entry that we would not take from them. Another may bring it."""


class _NoUse(Exception):
    """The record may be sound, but it is on a branch that we will not take."""


class Gossip:
    def __init__(
        self,
        recorder: Recorder,
        neighbours: Neighbours,
        rivals: Rivals,
        count_shown: Callable[[], int],
        before_adding: Callable[[Entry, Neighbour], Awaitable[None]],
    ) -> None:
        self._recorder, self._log, self._neighbours = recorder, recorder.log, neighbours
        self._rivals, self._count_shown, self._before_adding = rivals, count_shown, before_adding
        self._fetches: WeakKeyDictionary[Neighbour, _Fetch] = WeakKeyDictionary()

    def push(self, entry: Entry) -> None:
        """Send our own entry, once it is on disk: to each peer by the link last heard from."""
        terms, reached = self._log.terms, set()
        for neighbour in sorted(self._neighbours, key=lambda n: -n.link.heard_at):
            seat = neighbour.seat_in(terms)
            if seat is None or seat not in reached:
                reached.add(seat)
                neighbour.link.send(Records(self._log.count - 1, (entry,), was_wanted=False))

    async def receive(
        self, neighbour: Neighbour, message: Have | Want | Records | Accusation
    ) -> None:
        match message:
            case Have():
                if neighbour.have is None:
                    neighbour.told.clear()  # What we said may have found them still in the lobby.
                neighbour.have = message
            case Want(start):
                records = tuple(
                    self._log.records[start : min(start + limits.BATCH, self._count_shown())]
                )
                neighbour.link.send(Records(start, records, was_wanted=True))
            case Records():
                await self._take_batch(neighbour, message)
            case Accusation():
                await self._weigh(message)

    def settle(self) -> None:
        referee, neighbours = self._log.referee, list(self._neighbours)
        count = self._count_shown()
        have = Have(
            count,
            referee.records[count - 1].hash if count else bytes(32),
            referee.fault is not None,
        )
        for neighbour in neighbours:
            neighbour.held = copies.still_held(self._log, neighbour)
            self._tell(neighbour, have)
            theirs = neighbour.have
            if referee.fault and theirs and not theirs.is_stopped:
                evidence = referee.fault.evidence
                can_judge = theirs.count >= have.count or len(evidence.entries) == 2
                if can_judge and neighbour.is_news("evidence", theirs):
                    neighbour.link.send(Accusation(referee.position.terms.match, evidence))
        self._ask(neighbours)

    def _tell(self, neighbour: Neighbour, have: Have) -> None:
        """Without hurry, if it has no need of us: or these would be most of what a table sends."""
        log, is_first = self._log, "have" not in neighbour.told
        if not neighbour.is_news("have", have):
            return
        is_under_way = have.count and not have.is_stopped and log.position.due
        if is_under_way and not is_first and neighbour.is_linked_to_all(log.terms):
            neighbour.link.send_soon(have)
        else:
            neighbour.link.send(have)

    def _has_more(self, neighbour: Neighbour) -> bool:
        have = neighbour.have
        if have is None or have.count == 0 or self._log.has(have.head):
            return False
        fetch = self._fetch(neighbour)
        has_grown = fetch.passed_over_at not in (None, self._log.count)
        return has_grown or fetch.dead_end != self._branch_of(neighbour)

    def _fetch(self, neighbour: Neighbour) -> _Fetch:
        return self._fetches.setdefault(neighbour, _Fetch())

    def _branch_of(self, neighbour: Neighbour) -> object:
        """Stays the same for as long as a neighbour's log cannot become useful to us."""
        ours = self._log.charters[-1].match if self._log.count else None
        theirs = neighbour.reach.match if neighbour.reach else ours
        return (
            ours,
            self._rivals.is_followed(neighbour),
            neighbour.have if theirs == ours else theirs,
        )

    def _ask(self, neighbours: list[Neighbour]) -> None:
        fetches = [(self._fetch(neighbour), neighbour) for neighbour in neighbours]
        if any(fetch.is_waiting and now() < fetch.asked_at + PATIENCE for fetch, _ in fetches):
            return
        for fetch, neighbour in sorted(fetches, key=lambda pair: pair[0].asked_at):
            if neighbour.have and self._has_more(neighbour) and not fetch.is_waiting:
                known = self._log.count + len(neighbour.held)
                start = known if fetch.start is None else fetch.start
                neighbour.link.send(Want(min(start, neighbour.have.count - 1)))
                fetch.asked_at, fetch.is_waiting = now(), True
                return

    async def _take_batch(self, neighbour: Neighbour, batch: Records) -> None:
        fetch, have = self._fetch(neighbour), neighbour.have
        if have and have.count - self._log.count > limits.BATCH:
            fetch.backlog_ends = have.count
        start, is_useless, passed_over_at = None, not batch.records, None
        if all(self._log.has(record.hash) for record in batch.records):
            start = batch.start + len(batch.records)
        elif all(record in neighbour.held for record in batch.records):
            is_useless, passed_over_at = True, self._log.count
        try:
            for at, record in enumerate(batch.records, 1):
                await self._take(record, batch.records[at:], neighbour)
        except Detached:
            start, is_useless = max(batch.start - limits.BATCH, 0), batch.start == 0
            if have and not batch.was_wanted:  # It overtook another, and its `Have` may be held.
                end = batch.start + len(batch.records)
                neighbour.have = Have(end, batch.records[-1].hash, have.is_stopped)
        except _NoUse:
            is_useless = True
        except Superseded:
            is_useless, passed_over_at = True, self._log.count
        if batch.was_wanted and fetch.is_waiting:
            fetch.is_waiting = False
            fetch.start = start if start is not None and start < self._log.count else None
            if is_useless:
                fetch.start, fetch.dead_end = None, self._branch_of(neighbour)
                fetch.passed_over_at = passed_over_at

    async def _take(self, record: Record, later: Sequence[Record], source: Neighbour) -> None:
        source.held = copies.still_held(self._log, source)
        if self._log.has(record.hash) or record in source.held:
            return
        if source.holds_last(record.previous):
            if self._frees_held(record, source):
                held, source.held = source.held, ()
                for entry in held:
                    await self._add(entry, source)
        elif record.previous is not None and not self._log.has(record.previous):
            raise Detached("a record that follows one that we lack")
        if isinstance(record, Charter):
            if not await self._rivals.consider(record, later, source):
                raise _NoUse
        elif copies.is_to_be_held(record, self._recorder, source):
            source.held += (record,)
        elif source.held and copies.may_be_unsent(record, self._log, source):
            raise Superseded("another entry for a place that is held")
        else:
            await self._add(record, source)

    def _frees_held(self, following: Record, source: Neighbour) -> bool:
        if isinstance(following, Charter):
            return self._rivals.may_go_over(following, source)
        return not copies.is_to_be_held(following, self._recorder, source)

    async def _add(self, entry: Entry, source: Neighbour) -> None:
        await self._before_adding(entry, source)
        backlog_ends = self._fetch(source).backlog_ends
        is_old_news = self._log.count < backlog_ends
        await self._recorder.add(entry, is_replayed=is_old_news)
        if is_old_news:
            self._recorder.catching_up(self._log.count, backlog_ends)

    async def _weigh(self, accusation: Accusation) -> None:
        log = self._log
        if log.count and not log.fault and accusation.match == log.terms.match:
            # Evidence from another fork does not attach; walking back will find the fork itself.
            with contextlib.suppress(Detached):
                await self._recorder.add_evidence(accusation.evidence)
