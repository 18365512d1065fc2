"""Where the other seats listen, and dialling those that we have no link to."""

import asyncio
import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from p2p.common import limits
from p2p.common.addresses import Address, Whereabouts
from p2p.common.limits import Allowance, now
from p2p.common.messages import Seated, SeatId
from p2p.discovery.sightings import Sighting
from p2p.match.neighbours import Neighbour, Neighbours
from p2p.net.dialling import Unreached
from p2p.net.handshake import Why
from p2p.net.identity import Role
from p2p.peer.connector import Connector
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.peer import Peer
from protocol import Terms

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 4.0


@dataclass
class _Listing:
    addresses: list[Address] = field(default_factory=list)
    """The most recently confirmed first."""
    dial: asyncio.Task[None] | None = None
    dialled_at: float = 0.0
    pause: float = FIRST_PAUSE
    not_before: float = 0.0


class AddressBook:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        connector: Connector,
        links: Links,
        neighbours: Neighbours,
        hints: Iterable[Address],
    ) -> None:
        self._peer, self._keys, self._links, self._neighbours = peer, keys, links, neighbours
        self._connector, self._endpoint = connector, connector.endpoint
        saved = keys.saved.whereabouts if keys.saved else ()
        self._book = {known.seat: _Listing(list(known.addresses)) for known in saved}
        self._hints = _Listing(list(hints))
        """Addresses that are not known to be any one seat's."""
        self._saves = Allowance(limits.ADDRESS_SAVES)
        self._sightings: Sequence[Sighting] = ()
        self._is_provisional = False

    @property
    def addresses(self) -> list[Address]:
        return [each for known in (self._hints, *self._book.values()) for each in known.addresses]

    def addresses_of(self, seat: int) -> list[Address]:
        return self._listing(seat).addresses

    def receive(self, neighbour: Neighbour, message: Seated | Whereabouts) -> None:
        if isinstance(message, Seated):
            neighbour.seated = message
        elif (terms := self._terms) is None or message.seat < len(terms.members):
            heard = (each.as_heard_from(neighbour.link.remote) for each in message.addresses)
            self._learn(message.seat, filter(None, heard))

    async def settle(self) -> None:
        if (terms := self._terms) is None:
            return
        for neighbour in self._neighbours:
            self._check_seat(neighbour)
            if neighbour.is_news("seat", terms.match):
                self._introduce_ourselves(neighbour, terms)
        self._use_the_lan(terms)
        saved, known, port = self._keys.saved, self._known(terms), self._endpoint.port
        if saved and (saved.whereabouts, saved.port) != (known, port) and self._saves.take():
            await self._keys.change(whereabouts=known, port=port)

    def dial_the_missing(self, is_new: bool, is_provisional: bool) -> None:
        self._is_provisional = is_provisional
        if (terms := self._terms) is None:
            return
        own = self._keys.find(terms)
        linked = {neighbour.seat_in(terms) for neighbour in self._neighbours}
        if own is None:
            if not linked:
                self._dial(self._hints, self.addresses, None)
            return
        missing = [seat for seat in terms.people if seat not in linked | {own.seat}]
        for seat in missing:
            listing = self._listing(seat)
            if not listing.not_before and seat < own.seat and is_new:
                listing.not_before = now() + FIRST_PAUSE  # At the start, one dial a pair will do.
            self._dial(listing, listing.addresses, terms)
        if missing:
            self._dial(self._hints, self._hints.addresses, terms)

    def dial_earlier_copy(self, terms: Terms) -> None:
        """Where our seat last was. Its other links may all be to copies that never meet ours."""
        if (own := self._keys.find(terms)) is None:
            return
        listing, here = self._listing(own.seat), self._endpoint
        elsewhere = [address for address in listing.addresses if not here.is_at(address)]
        if not any(link.remote in elsewhere for link in self._links):
            self._dial(listing, elsewhere, None)

    def stop(self) -> None:
        self._endpoint.announce(None)
        for listing in (*self._book.values(), self._hints):
            if listing.dial:
                listing.dial.cancel()

    @property
    def _terms(self) -> Terms | None:
        """Of our match, or of the one that we have signed for but not yet seen start."""
        if self._keys.chain:
            return self._keys.chain[-1]
        return self._keys.signed[-1].terms if self._keys.signed else None

    def _listing(self, seat: int) -> _Listing:
        return self._book.setdefault(seat, _Listing())

    def _known(self, terms: Terms) -> tuple[Whereabouts, ...]:
        return tuple(Whereabouts(seat, tuple(self.addresses_of(seat))) for seat in terms.people)

    def _learn(self, seat: int, addresses: Iterable[Address]) -> None:
        """Hearsay never displaces the address that we last confirmed."""
        listing = self._listing(seat)
        if new := [a for a in dict.fromkeys(addresses) if a not in listing.addresses]:
            old = listing.addresses
            listing.addresses = [*old[:1], *new, *old[1:]][: limits.ADDRESSES]
            listing.pause = FIRST_PAUSE
            listing.not_before = min(listing.not_before, now() + FIRST_PAUSE)
            if listing.dial and now() > listing.dialled_at + 2 * FIRST_PAUSE:
                listing.dial.cancel()  # It is waiting on addresses that have gone dead.

    def _confirm(self, seat: int, address: Address) -> None:
        for listing in (*self._book.values(), self._hints):
            listing.addresses = [each for each in listing.addresses if each != address]
        listing = self._listing(seat)
        listing.addresses = [address, *listing.addresses][: limits.ADDRESSES]
        listing.pause = FIRST_PAUSE

    def _check_seat(self, neighbour: Neighbour) -> None:
        seated, link = neighbour.seated, neighbour.link
        if seated is None or not (identity := self._keys.identity()).recognises(seated.claim):
            return
        neighbour.seated = None
        if not identity.accepts(seated.claim, seated.signature, link.role.other, link.binding):
            link.drop()
            return
        link.claims.add(seated.claim)
        link.taken_at = seated.taken_at
        self._links.drop_older_than(link)
        seat, address = seated.claim.seat, Address(link.remote.host, seated.port)
        self._confirm(seat, link.remote if link.role is Role.DIALLER else address)
        for other in self._neighbours:
            if other is not neighbour:
                other.link.send(Whereabouts(seat, (address.for_stranger(),)))

    def _introduce_ourselves(self, neighbour: Neighbour, terms: Terms) -> None:
        link, known = neighbour.link, list(self._known(terms))
        if own := self._keys.find(terms):
            claim, identity = SeatId(terms.match, own.seat), self._keys.identity()
            signature = identity.sign(claim, link.role, link.binding)
            link.send(Seated(claim, signature, self._endpoint.port, self._keys.taken_at))
            known = [w for w in known if w.seat != own.seat]
            known.append(Whereabouts(own.seat, self._endpoint.addresses))
        for each in known:
            link.send(replace(each, addresses=tuple(a.for_stranger() for a in each.addresses)))

    def _use_the_lan(self, terms: Terms) -> None:
        chain, own = self._keys.chain, self._keys.find(terms)
        series = (chain[0] if chain else terms).match.hex()[:16]
        if self._endpoint.sightings != self._sightings:
            self._sightings = self._endpoint.sightings
            for sighting in self._endpoint.sightings:
                if sighting.series == series and sighting.seat in terms.people:
                    self._learn(sighting.seat, sighting.addresses)
        if own is None or not chain:
            self._endpoint.announce(None)
        else:
            name, game, seats = terms.names[terms.people[0]], terms.rules.game, len(terms.members)
            number = self._endpoint.code.number
            table = Sighting(number, name, game, seats, seats, True, (), series, own.seat)
            self._endpoint.announce(table)

    def _dial(self, listing: _Listing, addresses: Sequence[Address], terms: Terms | None) -> None:
        """By our keys in the match with these terms, or by the code if we have none."""

        async def dial() -> None:
            with contextlib.suppress(Unreached):
                if terms is None:
                    await self._connector.dial_with_code(addresses)
                else:
                    await self._dial_seat(addresses, terms)
            listing.not_before = now() + listing.pause
            listing.pause = min(2 * listing.pause, LONGEST_PAUSE)

        if addresses and now() >= listing.not_before and (not listing.dial or listing.dial.done()):
            listing.dial, listing.dialled_at = self._peer.spawn(dial()), now()

    async def _dial_seat(self, addresses: Sequence[Address], terms: Terms) -> None:
        """Endorsers who have dropped a continuation no longer know its newcomers' keys.

        They must still be reached, by the code, or the newcomer would never hear of it.
        """
        try:
            address, link = await self._connector.dial_with_keys(addresses)
        except Unreached as unreached:
            if not self._is_provisional:
                raise
            await self._connector.dial_with_code(unreached.refused_for(Why.STRANGER))
        else:
            for claim in link.claims:
                if claim.match == terms.match:
                    self._confirm(claim.seat, address)
