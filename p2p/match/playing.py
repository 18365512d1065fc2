"""The stage of playing or watching: it hands each message and each moment to the right part."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from engine import Rules
from p2p.common.addresses import Address, Whereabouts
from p2p.common.messages import (
    Accusation,
    Declined,
    Have,
    JoinRequest,
    Message,
    Note,
    Reach,
    Records,
    Roster,
    Seated,
    Start,
    Want,
)
from p2p.match.address_book import AddressBook
from p2p.match.charter_search import CharterSearch
from p2p.match.gossip import Gossip
from p2p.match.match import Match
from p2p.match.neighbours import Neighbour, Neighbours
from p2p.match.recorder import Recorder
from p2p.match.rivals import Rivals
from p2p.match.roll_call import Attendance
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.peer import Peer
from protocol import SEED_SIZE, Entry, Signer, TableOptions


@dataclass(frozen=True, slots=True)
class RematchPlan:
    rules: Rules
    options: TableOptions
    host: int
    seat: int | None
    bots: Mapping[int, str]
    link: Link | None
    addresses: Sequence[Address]
    """The host's, for want of a link to it."""


class Onward(Protocol):
    """The stages that can follow this one."""

    def join_request(self, watches: bool, seat: int | None) -> JoinRequest: ...

    async def back_to_lobby(self, link: Link, roster: Roster) -> None: ...

    async def rematch(self, plan: RematchPlan) -> None: ...


class Playing:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        links: Links,
        connector: Connector | None,
        recorder: Recorder,
        hints: Iterable[Address],
        attendance: Attendance,
        onward: Onward,
    ) -> None:
        self._peer, self._keys, self._onward = peer, keys, onward
        self._recorder, self._log = recorder, recorder.log
        self._neighbours = neighbours = Neighbours(links)
        self._book = connector and AddressBook(peer, keys, connector, links, neighbours, hints)
        self._rivals = Rivals(keys, recorder, neighbours)
        self._gossip = Gossip(recorder, neighbours, self._rivals, self._count_shown, self._expect)
        self._watcher = Signer(peer.world.entropy(SEED_SIZE))
        self._attendance = attendance
        self._wants_seat = False
        self._search: CharterSearch | None = None
        self._match: Match | None = None
        if connector and self._book and keys.signed and not self._log.count:
            request = onward.join_request(False, keys.signed[0].seat)
            self._search = CharterSearch(peer, keys, connector, self._book, request)

    @property
    def match(self) -> Match | None:
        """Of the charter that our log is under just now. None until we have one."""
        old = self._match
        if self._log.count and (old is None or old.terms is not self._log.terms):
            if old:
                old.stop()
                self._rivals.established.clear()
                self._attendance = old.roll_call.attendance
                if self._attendance is Attendance.PRESENT and old.terms not in self._log.charters:
                    self._attendance = Attendance.RETURNING  # From a continuation that we dropped.
            if self._search:
                self._search.stop()
            parts = (self._peer, self._keys, self._recorder, self._neighbours)
            self._match = Match(*parts, self._watcher, self._gossip.push, self._attendance)
            self._wants_seat &= self._match.seat is None
        return self._match

    def ask_for_seat(self) -> None:
        self._wants_seat = True

    async def follow(self) -> None:
        """Give up our seat, and watch the continuation that the most people endorsed."""
        if rivals := self._rivals.established:
            referee = await self._recorder.examine(max(rivals, key=lambda r: len(r.endorsements)))
            await self._keys.give_up()
            await self._recorder.begin(referee)

    async def receive(self, link: Link, message: Message) -> None:
        neighbour, match = self._neighbours.at(link), self.match
        match message:
            case Have() | Want() | Records() | Accusation():
                await self._gossip.receive(neighbour, message)
            case Seated() | Whereabouts() if self._book:
                self._book.receive(neighbour, message)
            case Reach():
                neighbour.reach = message
            case Declined():
                await self._rivals.hear_declined(message, neighbour)
            case Note() if match:
                match.notes.receive(link, message)
            case JoinRequest():
                link.send(Start())
            case Roster() if not match and self._search and link is self._search.link:
                self._stop()
                await self._onward.back_to_lobby(link, message)

    async def settle(self) -> None:
        if self._book:
            await self._book.settle()
        if self.match:
            await self.match.read_notes(self._wants_seat)
        if match := self.match:
            self._rivals.settle()
            match.settle_presence(self._rivals.established.values())
        elif self._search:
            await self._search.settle(self._neighbours)
        self._gossip.settle()
        if match:
            await match.ending.settle(match.presence.have_all_finished)
            if match.presence.have_all_gone_on and not match.is_paused:
                await self._keys.change(is_closed=True)
            if match.rematch_host is not None and not self._peer.setup.unattended:
                await self._leave_for_rematch(match, match.rematch_host)
                return
            await match.turns.settle(match.may_sign)
        if self._book and not (match and match.presence.have_all_finished):
            self._book.dial_the_missing(is_new=self._log.count < 2)
            if match and match.roll_call.is_first:
                self._book.dial_earlier_copy(match.terms)

    def _count_shown(self) -> int:
        return self.match.count_shown() if self.match else 0

    async def _expect(self, entry: Entry, source: Neighbour) -> None:
        if self.match:
            await self.match.expect(entry, source, self._rivals.is_followed(source))

    async def _leave_for_rematch(self, match: Match, host: int) -> None:
        await match.ending.tell_now()
        self._stop()
        terms, levels = match.terms, self._recorder.local.levels
        spare = self._peer.setup.spare_level
        bots = {s: levels.get(s, spare) for s in range(len(terms.members)) if s not in terms.people}
        link = {n.seat_in(terms): n.link for n in self._neighbours}.get(host)
        addresses = self._book.addresses_of(host) if self._book else ()
        await self._onward.rematch(
            RematchPlan(terms.rules, terms.options, host, match.seat, bots, link, addresses)
        )

    def _stop(self) -> None:
        for part in (self._match, self._search, self._book):
            if part:
                part.stop()
