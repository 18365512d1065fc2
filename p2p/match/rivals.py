"""Charters that neighbours are under and we are not: whether to go over, decline, or be told.

A continuation is provisional until every seat has signed an entry in it. An endorser who can no
longer go over says so, and those who went over come back.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from p2p.common.errors import TableError
from p2p.common.limits import now
from p2p.common.messages import Declined, Want
from p2p.match.neighbours import Neighbour, Neighbours
from p2p.match.recorder import Recorder
from p2p.peer.keys import Keys
from protocol import Charter, Cheating, Entry, NewerFormat, Record, Referee, Terms

KEPT = 4


@dataclass(frozen=True, slots=True)
class Established:
    """A continuation that others have taken up without us."""

    terms: Terms
    """Those now played."""
    held: tuple[Entry, ...]
    """What leads to it from our log."""


class Rivals:
    def __init__(self, keys: Keys, recorder: Recorder, neighbours: Neighbours) -> None:
        self._keys, self._recorder, self._neighbours = keys, recorder, neighbours
        self._log = recorder.log
        self.established: dict[Charter, Established] = {}

    async def consider(self, charter: Charter, later: Sequence[Record], source: Neighbour) -> bool:
        """Whether we have gone over to it. `later` came after it. Raises `Unsound`."""
        held = source.held if source.holds_last(charter.previous) else ()
        try:
            referee = await self._recorder.examine(charter, held)
        except NewerFormat as error:
            if self._log.count or not self.is_followed(source) or self._keys.signed:
                raise
            raise TableError(f"That table plays {error}. Upgrade cardpeer to join it.") from error
        if self._is_next_for_us(charter, source) or await self._recorder.has_sat_in(charter.terms):
            await self._recorder.begin(referee)
            return True
        source.rival = charter
        terms = _established_by(referee, later) if self._log.count else None
        if terms == charter.terms and self._keys.find(terms):
            # It holds an entry of ours, so we had gone over, and our files have lost that.
            await self._recorder.begin(await self._recorder.examine(charter))
            return True
        if terms:
            found = (charter, Established(terms, held))
            self.established = dict([*self.established.items(), found][-KEPT:])
        return False

    def may_go_over(self, charter: Charter, source: Neighbour) -> bool:
        return self._keys.find(charter.terms) is not None or self.is_followed(source)

    async def hear_declined(self, declined: Declined, source: Neighbour) -> None:
        log = self._log
        if not (log.count and log.is_provisional and declined.match == log.terms.match):
            return
        if log.fault:  # Going back would lose the evidence.
            return
        cited, seats = log.terms.continues, map(source.seat_in, log.charters[-2:])
        if cited and set(seats).intersection(cited.endorsers):
            await self._recorder.drop_continuation()

    def settle(self) -> None:
        log = self._log
        for neighbour in self._neighbours:
            if neighbour.is_in(log.terms):
                neighbour.rival = None
            rival, have = neighbour.rival, neighbour.have
            count = self._count_before(rival, neighbour) if rival else None
            if not (rival and have and count) or rival in self.established:
                continue
            if neighbour.is_news("rival", (rival, int(now()))):
                if have.count > count + len(rival.terms.members):
                    neighbour.link.send(Want(count))
                elif self._is_endorsed_by_us(rival):
                    neighbour.link.send(Declined(rival.hash))

    def is_followed(self, neighbour: Neighbour) -> bool:
        """Any one seat can sign a continuation, so a watcher goes only where its first link is."""
        return self._recorder.local.own is None and next(iter(self._neighbours), None) is neighbour

    def _count_before(self, rival: Charter, source: Neighbour) -> int | None:
        if source.holds_last(rival.previous):
            return self._log.count + len(source.held)
        return self._log.referee.count_at(rival.previous)

    def _is_next_for_us(self, charter: Charter, source: Neighbour) -> bool:
        log, terms, cited = self._log, charter.terms, charter.terms.continues
        if cited is None:
            return all(each.terms == terms or each.terms.continues for each in self._keys.signed)
        if cited.match != log.terms.match or log.position.state.winner is not None:
            return False
        has_signed = self._keys.find(terms) is not None
        if self._recorder.local.own is None:
            return has_signed or self.is_followed(source)
        # Our signature died if we restarted, or if an entry or evidence came after it.
        is_current = log.position.head == cited.head and log.fault is None
        is_alive = has_signed and terms.match in self._keys.signed_here
        return is_alive and (is_current or cited.cheat is not None)

    def _is_endorsed_by_us(self, charter: Charter) -> bool:
        cited = charter.terms.continues
        return cited is not None and any(
            each.terms.match == cited.match and each.seat in cited.endorsers
            for each in self._keys.signed
        )


def _established_by(referee: Referee, records: Sequence[Record]) -> Terms | None:
    """The first terms under which these records have an entry from every seat."""
    with suppress(Cheating):
        for record in records:
            referee.accept(record)
            if referee.position.index == len(referee.position.terms.members):
                return referee.position.terms
    return None
