"""Where the other seats listen, and dialling those that we have no link to."""

import asyncio
import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from p2p import limits
from p2p.addresses import Address, Whereabouts
from p2p.limits import Allowance, now
from p2p.match.sitting import Neighbour, Sitting
from p2p.messages import Seated
from p2p.net.dialling import Unreached
from p2p.net.identity import Claim, Role
from p2p.sightings import Sighting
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


class Directory:
    def __init__(self, sitting: Sitting, hints: Iterable[Address]) -> None:
        self._sitting = sitting
        self._node = sitting.node
        self._book: dict[int, _Listing] = {}
        self._hints = _Listing(list(hints))
        """Addresses of we know not whom."""
        self._saves = Allowance(limits.ADDRESS_SAVES)
        self._sightings: Sequence[Sighting] = ()
        if self._node.keyring:
            for known in self._node.keyring.saved.whereabouts:
                self._listing(known.seat).addresses = list(known.addresses)

    def addresses_of(self, seat: int) -> list[Address]:
        return self._listing(seat).addresses

    def receive(self, neighbour: Neighbour, message: Seated | Whereabouts) -> None:
        if isinstance(message, Seated):
            neighbour.seated = message
        elif (terms := self._terms) is None or message.seat < len(terms.members):
            heard = (each.as_heard_from(neighbour.link.remote) for each in message.addresses)
            self._learn(message.seat, filter(None, heard))

    async def settle(self) -> None:
        terms, node = self._terms, self._node
        if terms is None or node.code is None:
            return
        for neighbour in self._sitting.neighbours:
            self._check_seat(neighbour)
            if neighbour.is_news("seat", terms.match):
                self._introduce_ourselves(neighbour, terms)
        self._use_the_lan(terms, node.code.number)
        if node.keyring:
            saved = replace(
                node.keyring.saved, whereabouts=self._known(terms), port=node.station.port
            )
            if saved != node.keyring.saved and self._saves.take():
                await node.save(saved)

    def dial_the_missing(self) -> None:
        terms = self._terms
        if terms is None or self._node.code is None:
            return
        held = self._sitting.holding_in(terms)
        linked = {neighbour.seat_in(terms) for neighbour in self._sitting.neighbours}
        if held is None:
            if not linked:
                everywhere = [a for listing in self._book.values() for a in listing.addresses]
                self._dial(self._hints, self._hints.addresses + everywhere, None)
            return
        missing = [seat for seat in terms.people if seat not in linked | {held.seat}]
        for seat in missing:
            listing = self._listing(seat)
            if not listing.not_before and seat < held.seat and self._sitting.ledger.count < 2:
                listing.not_before = now() + FIRST_PAUSE  # At the start, one dial a pair will do.
            self._dial(listing, listing.addresses, terms)
        if missing:
            self._dial(self._hints, self._hints.addresses, terms)

    def stop(self) -> None:
        if self._node.code:
            self._node.station.announce(None)
        for listing in (*self._book.values(), self._hints):
            if listing.dial:
                listing.dial.cancel()

    @property
    def _terms(self) -> Terms | None:
        """Of our match, or of the one that we have signed for but not yet seen start."""
        if self._sitting.ledger.count:
            return self._sitting.position.terms
        return self._node.keyring.saved.holdings[-1].terms if self._node.keyring else None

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
        if seated is None or not (identity := self._node.identity()).recognises(seated.claim):
            return
        neighbour.seated = None
        if not identity.accepts(seated.claim, seated.signature, link.role.other, link.binding):
            link.drop()
            return
        link.claims.add(seated.claim)
        self._node.evict_ghosts_of(link)
        seat, address = seated.claim.seat, Address(link.remote.host, seated.port)
        self._confirm(seat, link.remote if link.role is Role.DIALLER else address)
        for other in self._sitting.neighbours:
            if other is not neighbour:
                other.link.send(Whereabouts(seat, (address.for_stranger(),)))

    def _introduce_ourselves(self, neighbour: Neighbour, terms: Terms) -> None:
        node, link, known = self._node, neighbour.link, list(self._known(terms))
        if held := self._sitting.holding_in(terms):
            claim, identity = Claim(terms.match, held.seat), node.identity()
            link.send(
                Seated(claim, identity.sign(claim, link.role, link.binding), node.station.port)
            )
            known = [w for w in known if w.seat != held.seat]
            known.append(Whereabouts(held.seat, node.station.addresses))
        for each in known:
            link.send(replace(each, addresses=tuple(a.for_stranger() for a in each.addresses)))

    def _use_the_lan(self, terms: Terms, number: int) -> None:
        node, seat = self._node, self._sitting.seat
        series = (node.charters[0] if node.charters else terms).match.hex()[:16]
        if node.station.sightings != self._sightings:
            self._sightings = node.station.sightings
            for sighting in node.station.sightings:
                if sighting.series == series and sighting.seat in terms.people:
                    self._learn(sighting.seat, sighting.addresses)
        if seat is None:
            node.station.announce(None)
        else:
            name, game, seats = terms.names[terms.people[0]], terms.rules.game, len(terms.members)
            table = Sighting(number, name, game, seats, seats, True, (), series, seat)
            node.station.announce(table)

    def _dial(self, listing: _Listing, addresses: Sequence[Address], terms: Terms | None) -> None:
        """By our keys in the match with these terms, or by the code if we have none."""

        async def dial() -> None:
            with contextlib.suppress(Unreached):
                if terms is None:
                    self._node.admit(await self._node.dial_with_code(addresses))
                else:
                    address, admitted = await self._node.dial_with_keys(addresses)
                    self._node.admit(admitted)
                    for claim in admitted.claims:
                        if claim.match == terms.match:
                            self._confirm(claim.seat, address)
            listing.not_before = now() + listing.pause
            listing.pause = min(2 * listing.pause, LONGEST_PAUSE)

        if addresses and now() >= listing.not_before and (not listing.dial or listing.dial.done()):
            listing.dial, listing.dialled_at = self._node.spawn(dial()), now()
