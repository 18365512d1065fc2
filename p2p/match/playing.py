"""The stage of playing or watching: it hands each message and each moment to the right part."""

from collections.abc import Iterable
from typing import Protocol

from p2p.common.addresses import Address, Whereabouts
from p2p.common.errors import TableError
from p2p.common.messages import (
    Accusation,
    Declined,
    Doing,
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
    Where,
)
from p2p.match import afterwards
from p2p.match.address_book import AddressBook
from p2p.match.charter_search import CharterSearch
from p2p.match.gossip import Gossip
from p2p.match.left_behind import LeftBehind
from p2p.match.match import Match
from p2p.match.neighbours import Neighbour, Neighbours
from p2p.match.notes import Rematch
from p2p.match.recorder import Recorder
from p2p.match.rivals import Rivals
from p2p.match.roll_call import Attendance
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.lobby_plan import LobbyPlan
from p2p.peer.peer import Peer
from protocol import SEED_SIZE, Entry, Signer


class Onward(Protocol):
    """The stages that can follow this one."""

    def join_request(self) -> JoinRequest: ...

    async def back_to_lobby(self, link: Link, roster: Roster) -> None: ...

    async def leave_match(self, plan: LobbyPlan | None, table: Address | None) -> None: ...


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
        self._left_behind = connector and self._book and LeftBehind(peer, connector, self._book)
        if connector and self._book and keys.signed and not self._log.count:
            self._search = CharterSearch(peer, keys, connector, self._book, onward.join_request())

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

    @property
    def doing(self) -> Doing:
        evening = self._peer.attendee.evening.for_stranger()
        if not self._log.count:
            return Doing(Doing.LOOKING, evening)
        return Doing(Doing.PLAYING, evening, series=self._log.charters[0].match)

    def ask_for_seat(self) -> None:
        self._wants_seat = self._peer.attendee.plays = True

    async def ask_for_lobby(self) -> None:
        """Where no match ever came, that gives up any seat that we signed for."""
        if (match := self.match) and match.is_over:
            match.notes.send(Rematch())
        elif match is None and self._keys.signed:
            # After a restart, its terms are all that we know with which to open a lobby.
            signed, spare = self._keys.signed[-1], self._peer.setup.spare_level
            plan = afterwards.next_lobby(signed.terms, signed.seat, {}, spare)
            await self._onward.leave_match(plan, None)

    async def follow(self) -> None:
        """Give up our seat, and watch the continuation that the most people endorsed."""
        if rivals := self._rivals.established:
            charter = max(rivals, key=lambda rival: len(rival.endorsements))
            referee = await self._recorder.examine(charter, rivals[charter].held)
            await self._keys.give_up()
            await self._recorder.begin(referee)
        elif (match := self.match) and self._left_behind and self._left_behind.table:
            await self._leave(match, self._left_behind.table)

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
                link.send(Start(self.doing.evening))
            case Where(after) if match and after == self.doing.series:
                match.is_rematch_wanted |= match.is_over
            case Roster() if not match and self._search and link is self._search.link:
                await self._onward.back_to_lobby(link, message)

    async def settle(self) -> None:
        if self._book:
            await self._book.settle()
        if self.match:
            await self.match.read_notes(self._wants_seat)
        if match := self.match:
            self._rivals.settle()
            match.settle_presence(each.terms for each in self._rivals.established.values())
        elif self._search:
            if table := self._search.table_without_us(self._neighbours):
                await self._leave_for_other_match(table)
                return
        elif self._book and not (self._keys.signed or any(self._neighbours)):
            # A watcher has lost its one link before it knew what it had come to watch.
            await self._onward.leave_match(None, next(iter(self._book.addresses), None))
            return
        self._gossip.settle()
        if match:
            await match.ending.settle(match.presence.have_all_finished)
            if match.presence.have_all_gone_on and not match.is_paused:
                await self._keys.change(is_closed=True)
            if await self._go_on_with_the_evening(match):
                return
            await match.turns.settle(match.may_sign)
        if self._book and not (match and match.presence.have_all_finished):
            is_provisional = match is not None and self._log.is_provisional
            self._book.dial_the_missing(self._log.count < 2, is_provisional)
            if match and match.roll_call.is_first:
                self._book.dial_earlier_copy(match.terms)

    def stop(self) -> None:
        for part in (self._match, self._search, self._book, self._left_behind):
            if part:
                part.stop()

    def _count_shown(self) -> int:
        return self.match.count_shown() if self.match else 0

    async def _expect(self, entry: Entry, source: Neighbour) -> None:
        if self.match:
            await self.match.expect(entry, source, self._rivals.is_followed(source))

    async def _leave_for_other_match(self, table: Address) -> None:
        if self._peer.setup.unattended:
            await self._keys.give_up()
            raise TableError(
                "That table started without you. Join it again to watch, and to ask for a seat."
            )
        await self._onward.leave_match(None, table)

    async def _go_on_with_the_evening(self, match: Match) -> bool:
        """Gives whether we have left the match."""
        log, attendee = self._log, self._peer.attendee
        attendee.seat, attendee.plays = match.seat, attendee.plays or match.seat is not None
        if match.seat is not None:
            attendee.name = match.terms.names[match.seat]
        if match.ending.is_told:
            afterwards.note_match(attendee, log, match.chat.names_waiting)
        if self._peer.setup.unattended:
            return False
        table = self._left_behind.settle(match, log) if self._left_behind else None
        may_leave = match.ending.may_leave(match.presence.have_all_finished)
        if table and (match.seat is None or match.ending.is_told):
            await self._leave(match, table)
        elif match.is_rematch_wanted and match.is_over and may_leave:
            await self._leave(match, None)
        else:
            return False
        return True

    async def _leave(self, match: Match, table: Address | None) -> None:
        attendee, terms = self._peer.attendee, match.terms
        afterwards.note_match(attendee, self._log, match.chat.names_waiting)
        if self._book:
            afterwards.note_laptops(attendee, terms, self._book)
        levels, spare = self._recorder.local.levels, self._peer.setup.spare_level
        plan = afterwards.next_lobby(terms, match.seat, levels, spare)
        await self._onward.leave_match(plan, table)
