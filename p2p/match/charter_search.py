"""Looking for a charter that we signed and never saw. It may be that not everyone signed it."""

import asyncio
from contextlib import suppress

from p2p.common.addresses import Address
from p2p.common.messages import JoinRequest
from p2p.common.updates import Notice, Searching
from p2p.match.address_book import AddressBook
from p2p.match.neighbours import Neighbours
from p2p.net.dialling import Unreached
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer

FIRST_PAUSE, PAUSE, LONG = 1.0, 3.0, 8.0
_NEVER_STARTED = (
    "No player in reach has this match, which may never have started. "
    "If they have gone on without it, give it up."
)


class CharterSearch:
    """The address book dials the other seats by our keys. This asks for the lobby, by the code."""

    def __init__(
        self, peer: Peer, keys: Keys, connector: Connector, book: AddressBook, request: JoinRequest
    ) -> None:
        self._peer, self._keys, self._connector, self._book = peer, keys, connector, book
        self._request = request
        self.link: Link | None = None
        """A roster on it shows that the match never started."""
        self._task = peer.spawn(self._search())

    def table_without_us(self, neighbours: Neighbours) -> Address | None:
        """Where the lobby was, if another match has started from it."""
        return self.link.remote if self.link and neighbours.at(self.link).rival else None

    def stop(self) -> None:
        self._task.cancel()

    async def _search(self) -> None:
        await asyncio.sleep(FIRST_PAUSE)
        if self._keys.chain:
            return
        self._peer.tell(Searching(has_signed=True))
        await asyncio.gather(self._ask_for_lobby(), self._give_notice())

    async def _ask_for_lobby(self) -> None:
        saved = self._keys.saved
        if saved is None or saved.checkpoint or saved.charters[0].terms.continues:
            return  # That match is known to have left its lobby.
        while True:
            if not (self.link and self.link.is_open):
                with suppress(Unreached):
                    self.link = await self._connector.dial_table(self._book.addresses)
                    self.link.send(self._request)
            await asyncio.sleep(PAUSE)

    async def _give_notice(self) -> None:
        await asyncio.sleep(LONG)
        self._peer.tell(Notice(_NEVER_STARTED))
