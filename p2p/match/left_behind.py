"""Finding out that the evening has gone on, after sleeping or crashing through a match's end."""

import asyncio
from collections.abc import Sequence

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.limits import now
from p2p.common.messages import Doing, Where
from p2p.match.address_book import AddressBook
from p2p.match.match import Match
from p2p.net.dialling import Unreached
from p2p.peer.connector import Connector
from p2p.peer.peer import Peer
from p2p.store.log import Log


class LeftBehind:
    """Those who have gone on no longer know our keys, so whoever is away is asked by the code."""

    def __init__(self, peer: Peer, connector: Connector, book: AddressBook) -> None:
        self._peer, self._connector, self._book = peer, connector, book
        self.table: Address | None = None
        """Of a peer that has left this match behind."""
        self._asking: asyncio.Task[None] | None = None
        self._not_before = 0.0

    def settle(self, match: Match, log: Log) -> Address | None:
        away = match.presence.away - match.presence.in_reach
        if not away:
            self._not_before = now() + limits.ASKING_AROUND
        elif now() >= self._not_before and (self._asking is None or self._asking.done()):
            self._asking = self._peer.spawn(self._ask_around(match, away, log.charters[0].match))
        return self.table

    def stop(self) -> None:
        if self._asking:
            self._asking.cancel()

    async def _ask_around(self, match: Match, away: frozenset[int], series: bytes) -> None:
        async def ask(addresses: Sequence[Address]) -> None:
            try:
                address, doing = await self._connector.ask(addresses, Where(None))
            except Unreached:
                return
            is_elsewhere = doing.stage != Doing.PLAYING or doing.series != series
            if is_elsewhere and doing.evening.has_played(series):
                self.table = address
                if match.seat is not None and not match.is_over:
                    match.presence.at_next_table = away

        names, machines = match.terms.names, self._peer.attendee.evening.machines
        seats = [self._book.addresses_of(seat) for seat in sorted(away)]
        others = [each.addresses for each in machines if each.name not in names]
        await asyncio.gather(*map(ask, (*seats, *others)))
        self._not_before = now() + limits.ASKING_AROUND
