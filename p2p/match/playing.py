"""The stage of playing or watching: it hands each message and each moment to the right part."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine import Rules
from p2p.common.addresses import Address, Whereabouts
from p2p.common.limits import now
from p2p.common.messages import (
    Accusation,
    Have,
    JoinRequest,
    Message,
    Note,
    Reach,
    Records,
    Seated,
    Start,
    Want,
)
from p2p.common.updates import Notice
from p2p.match.address_book import AddressBook
from p2p.match.gossip import Gossip
from p2p.match.match import Match
from p2p.match.neighbours import Neighbours
from p2p.match.recorder import Recorder
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.peer import Peer
from protocol import SEED_SIZE, Signer

ROLL_CALL, CATCHING_UP = 2.0, 10.0
"""After a restart: how long to wait for the seats that have not answered, and for their records."""
CHARTER_TIME = 8.0

_NEVER_STARTED = (
    "No player in reach has this match, which may never have started. "
    "If the host opens a new table, leave this one and join that."
)


@dataclass(frozen=True, slots=True)
class RematchPlan:
    rules: Rules
    host: int
    seat: int | None
    bots: Mapping[int, str]
    link: Link | None
    addresses: Sequence[Address]
    """The host's, for want of a link to it."""


class Playing:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        links: Links,
        connector: Connector | None,
        recorder: Recorder,
        hints: Iterable[Address],
        has_restarted: bool,
        rematch: Callable[[RematchPlan], Awaitable[None]],
    ) -> None:
        self._peer, self._keys, self._rematch = peer, keys, rematch
        self._recorder, self._log = recorder, recorder.log
        self._neighbours = neighbours = Neighbours(links)
        self._book = connector and AddressBook(peer, keys, connector, links, neighbours, hints)
        self._gossip = Gossip(keys, recorder, neighbours)
        self._watcher = Signer(peer.world.entropy(SEED_SIZE))
        self._restarted_at = now() if has_restarted else None
        self._charter_due: float | None = now() + CHARTER_TIME
        self._wants_seat = False
        self.match: Match | None = None
        """None until we have a charter."""

    def ask_for_seat(self) -> None:
        self._wants_seat = True

    async def follow(self) -> None:
        """Give up our seat, and watch the continuation that the most people endorsed."""
        if rivals := self._gossip.rivals:
            referee = await self._recorder.examine(max(rivals, key=lambda r: len(r.endorsements)))
            await self._keys.give_up()
            await self._recorder.begin(referee)

    async def receive(self, link: Link, message: Message) -> None:
        neighbour = self._neighbours.at(link)
        match message:
            case Have() | Want() | Records() | Accusation():
                await self._gossip.receive(neighbour, message)
            case Seated() | Whereabouts() if self._book:
                self._book.receive(neighbour, message)
            case Reach():
                neighbour.reach = message
            case Note() if self.match:
                self.match.notes.receive(link, message)
            case JoinRequest():
                link.send(Start())

    async def settle(self) -> None:
        if match := self._current_match():
            await match.read_notes(self._wants_seat)
        match = self._current_match()
        if self._book:
            await self._book.settle()
        if match:
            match.presence.settle(self._gossip.rivals)
        self._gossip.settle()
        if match:
            await match.ending.settle(match.presence.have_all_finished)
            if match.presence.have_all_gone_on and not match.is_paused:
                await self._keys.change(is_closed=True)
            if match.rematch_host is not None and not self._peer.setup.unattended:
                await self._leave_for_rematch(match, match.rematch_host)
                return
            await match.turns.settle(may_sign=self._has_caught_up(match) and not match.is_paused)
        elif self._keys.signed and self._charter_due is not None and now() >= self._charter_due:
            self._charter_due = None
            self._peer.tell(Notice(_NEVER_STARTED))
        if self._book and not (match and match.presence.have_all_finished):
            self._book.dial_the_missing(is_new=self._log.count < 2)

    async def _leave_for_rematch(self, match: Match, host: int) -> None:
        await match.ending.tell_now()
        match.stop()
        if self._book:
            self._book.stop()
        terms, levels, spare = (
            match.terms,
            self._recorder.local.levels,
            self._peer.setup.spare_level,
        )
        bots = {s: levels.get(s, spare) for s in range(len(terms.members)) if s not in terms.people}
        link = {n.seat_in(terms): n.link for n in self._neighbours}.get(host)
        addresses = self._book.addresses_of(host) if self._book else ()
        await self._rematch(RematchPlan(terms.rules, host, match.seat, bots, link, addresses))

    def _current_match(self) -> Match | None:
        old, has_restarted = self.match, self._restarted_at is not None
        if self._log.count and (old is None or old.terms is not self._log.terms):
            if old is not None:
                old.stop()
                self._gossip.rivals.clear()
            parts = (self._peer, self._keys, self._recorder, self._neighbours)
            self.match = Match(*parts, self._watcher, self._gossip.push, has_restarted)
            self._wants_seat &= self.match.seat is None
        return self.match

    def _has_caught_up(self, match: Match) -> bool:
        """After a restart, take what the peers in reach have before signing anything.

        A sound disk makes this needless. It is the guard against one that lost what it synced.
        """
        if self._restarted_at is None:
            return True
        terms, waited = match.terms, now() - self._restarted_at
        others = set(terms.people) - {match.seat}
        heard = [n for n in self._neighbours if n.have and n.leads_to_any(terms, others)]
        all_answered = {n.seat_in(terms) for n in heard} >= others
        is_behind = any(map(self._gossip.has_more, heard)) and waited < CATCHING_UP
        if self._recorder.was_damaged:
            is_enough = waited >= CATCHING_UP and not match.presence.away
        else:
            is_enough = waited >= ROLL_CALL and bool(heard)
        if (all_answered or is_enough) and not is_behind:
            self._restarted_at = None
        return self._restarted_at is None
