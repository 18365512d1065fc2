"""Making one lobby of two.

When the network splits, or a host sleeps, each part gets a host of its own. So a host keeps asking
after the laptops that it misses, and gives way to any table of theirs that has the better claim.
"""

import asyncio
from collections.abc import Callable, Collection

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.messages import Doing
from p2p.common.updates import Notice
from p2p.net.dialling import Unreached
from p2p.peer.asking import Found, ask_for_table
from p2p.peer.connector import Connector
from p2p.peer.peer import Peer
from protocol import MAX_NAME, is_plain

PATIENCE = 3
"""Rounds in which a lone host waits for a weaker one to come over. It may be behind a firewall."""


class Merging:
    def __init__(
        self, peer: Peer, connector: Connector, laptops_here: Callable[[], Collection[str]]
    ) -> None:
        self._peer, self._connector, self._laptops_here = peer, connector, laptops_here
        self._found: list[Found] = []
        self._rounds = 0
        """In a row that have found a table."""
        self._task = peer.spawn(self._ask_around())

    def better_host(self, ours: Doing) -> Address | None:
        found, self._found = self._found, []
        is_lonely = self._rounds >= PATIENCE and not ours.has_guests
        for address, theirs in found:
            if is_lonely or _claim(theirs) > _claim(ours):
                return address
        return None

    def stop(self) -> None:
        self._task.cancel()

    async def _ask_around(self) -> None:
        attendee, endpoint = self._peer.attendee, self._connector.endpoint
        while not self._peer.setup.unattended:
            await asyncio.sleep(limits.ASKING_AROUND)
            evening, here = attendee.evening, self._laptops_here()
            missing = {each.name: each.addresses for each in evening.machines}
            asks = [self._ask(name, at) for name, at in missing.items() if name not in here]
            asks += [self._ask(None, at) for at in endpoint.lobbies_of(evening.id)]
            self._found = list(filter(None, await asyncio.gather(*asks)))
            self._rounds = self._rounds + 1 if self._found else 0
            self._peer.post()

    async def _ask(self, name: str | None, addresses: tuple[Address, ...]) -> Found | None:
        attendee = self._peer.attendee
        try:
            answer = await ask_for_table(self._connector, attendee.evening, addresses)
        except Unreached as unreached:
            if unreached.is_turned_away and name not in self._laptops_here():
                attendee.evening = attendee.evening.without_machine(name)
            if unreached.is_wrong_code and name and is_plain(name, MAX_NAME):
                self._peer.tell(Notice(f"{name}'s laptop has another code. Compare it with yours."))
            return None
        return answer if answer.doing.is_table_for(attendee.evening) else None


def _claim(doing: Doing) -> tuple[int, bool, bool, int]:
    is_playing = doing.stage == Doing.PLAYING
    return len(doing.evening.matches), is_playing, doing.has_guests, -doing.arrival
