"""Between lobbies: finding the next one, or opening it if nobody with a better claim is here.

The last host has the first claim, and then each laptop in the order that they came. This stage
follows every match, and the loss of a host.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.errors import TableError
from p2p.common.limits import now
from p2p.common.messages import Doing, Have, JoinRequest, Message
from p2p.common.updates import Searching
from p2p.net.dialling import Unreached
from p2p.net.link import Link
from p2p.peer.asking import Found, ask_for_table
from p2p.peer.connector import Connector
from p2p.peer.peer import Peer

HOST_LEFT = "The host closed the table, or the link to it was lost. Join again once it is open."
_NEW_CODE = "The table has a new code, since someone was removed. Ask for it, and join again."
STAGGER = 0.4
"""Seconds between asking one laptop and the next, so that mostly the first is enough."""
QUIET = 1.5
"""A search that ends sooner is not worth showing."""


@dataclass(frozen=True, slots=True)
class Lead:
    """Where to look first."""

    addresses: tuple[Address, ...] = ()
    is_lost_host: bool = False
    """If so it may only be asleep, and is given time to come back."""


def turn_away(link: Link, message: Message, doing: Doing) -> None:
    """For a peer with no table to offer. A watcher of an older match must not linger into ours."""
    if isinstance(message, JoinRequest):
        link.send(doing)
    if isinstance(message, JoinRequest | Have) and not link.claims:
        link.close()


class LobbySearch:
    def __init__(
        self,
        peer: Peer,
        connector: Connector,
        lead: Lead,
        join: Callable[[Link], None],
        host: Callable[[], None] | None,
    ) -> None:
        """Without `host` it can only wait for someone else's lobby."""
        self._peer, self._connector, self._lead = peer, connector, lead
        self._join, self._host = join, host
        self._began, self._is_told = now(), False
        self._host_waits_until = now() + limits.HOST_WAIT * lead.is_lost_host
        self._task = peer.spawn(self._search())

    @property
    def doing(self) -> Doing:
        return Doing(Doing.LOOKING, self._peer.attendee.evening.for_stranger())

    async def receive(self, link: Link, message: Message) -> None:
        turn_away(link, message, self.doing)

    async def settle(self) -> None:
        if not self._is_told and (self._lead.is_lost_host or now() > self._began + QUIET):
            self._is_told = True
            self._peer.tell(Searching(has_signed=False))

    def stop(self) -> None:
        self._task.cancel()

    async def _search(self) -> None:
        while now() < self._began + limits.HOST_RETURN:
            table, should_wait = await self._ask_everyone()
            if table:
                with suppress(Unreached):
                    link = await self._connector.dial_with_code([table])
                    self._peer.post(partial(self._join, link))
                    return
            elif self._host and not should_wait and now() >= self._host_waits_until:
                self._peer.post(self._host)
                return
            await asyncio.sleep(limits.TICK)
        raise TableError(HOST_LEFT)

    async def _ask_everyone(self) -> tuple[Address | None, bool]:
        """A table to join, or else whether someone who comes before us may yet open one."""
        places = self._places()
        asks = [asyncio.create_task(self._ask(n * STAGGER, at)) for n, at in enumerate(places)]
        answers = []
        try:
            for ask in asyncio.as_completed(asks):
                answers.append(answer := await ask)
                if answer and answer.doing.is_table_for(self._peer.attendee.evening):
                    return answer.address, False
        finally:
            for task in asks:
                task.cancel()
        is_patient = now() < self._host_waits_until + limits.HEIR_WAIT
        return None, is_patient and any(answers)

    def _places(self) -> list[Sequence[Address]]:
        """If we could host, we need hear only from those who come before us."""
        attendee, endpoint = self._peer.attendee, self._connector.endpoint
        lead = [self._lead.addresses] if self._lead.addresses else []
        if self._peer.setup.unattended:
            return [[*self._lead.addresses, *endpoint.heard_addresses]]
        if laptop := self._peer.setup.laptop_at():
            return [laptop]
        machines = attendee.evening.hosts_in_order
        if self._host and (own := attendee.evening.machine(attendee.name)):
            machines = machines[: machines.index(own)]
        others = [m.addresses for m in machines if not set(m.addresses) & set(self._lead.addresses)]
        heard = endpoint.lobbies_of(attendee.evening.id)
        if not self._host:  # Every address that we know may be stale, and a match be under way.
            heard.append(endpoint.heard_addresses)
        return [*lead, *others, *heard]

    async def _ask(self, pause: float, addresses: Sequence[Address]) -> Found | None:
        await asyncio.sleep(pause)
        try:
            return await ask_for_table(self._connector, self._peer.attendee.evening, addresses)
        except Unreached as unreached:
            evening, lead = self._peer.attendee.evening, self._lead.addresses
            host = evening.machine(evening.host)
            # Only a host changes the code. Anyone else who refuses ours has missed a change.
            is_changed = unreached.among((*lead, *(host.addresses if host else ()))).is_wrong_code
            if is_changed and not self._peer.setup.unattended:
                raise TableError(_NEW_CODE) from unreached
            if unreached.among(lead).is_turned_away:
                if self._peer.setup.unattended:
                    raise TableError(HOST_LEFT) from unreached
                self._host_waits_until = min(self._host_waits_until, now())
            return None
