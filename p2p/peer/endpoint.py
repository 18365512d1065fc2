"""Where a peer can be found: its table's code, its port, and its announcements on the LAN."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from p2p.common import limits
from p2p.common.addresses import DEFAULT_PORT, Address, is_loopback
from p2p.common.code import Code
from p2p.common.errors import TableError
from p2p.common.updates import Listening, Notice
from p2p.discovery.sightings import Sighting, by_table, ways_to
from p2p.net.streams import Network, Server
from p2p.peer.setup import Setup

_UNLISTED = (
    "Guests may not see this table listed: UDP port 5353 cannot be opened, probably because "
    "another program has it. They can join by its address, with --at."
)


class Endpoint:
    def __init__(self, code: Code, network: Network, server: Server, bind: str | None) -> None:
        self.code, self.network, self.server, self.port = code, network, server, server.port
        self.sightings: Sequence[Sighting] = ()
        host = "127.0.0.1" if bind is None or bind in ("::", "0.0.0.0") else bind
        self.local_address = Address(host, self.port)
        self._beacon = network.beacon()

    @classmethod
    async def open(cls, setup: Setup, code: Code, last_port: int | None) -> "Endpoint":
        """On the port asked for, the last, or the default; on any if that is taken."""
        network = setup.world.network(setup.bind)

        def listen() -> Server:
            ports = (setup.port, last_port, DEFAULT_PORT)
            with contextlib.suppress(OSError):
                return network.listen(next(port for port in ports if port is not None))
            return network.listen(0)

        try:
            return cls(code, network, await setup.world.offload(listen), setup.bind)
        except OSError as error:
            raise TableError(
                f"Cannot listen on {setup.bind or 'this machine'}: {error.strerror}. "
                "Give --bind one of this machine's addresses, or leave it out."
            ) from error

    def listening(self, *, as_host: bool) -> Listening:
        code = str(self.code) if as_host else None
        return Listening(self.port, code, tuple(map(str, self.addresses)))

    @property
    def addresses(self) -> tuple[Address, ...]:
        """The likeliest first."""
        return tuple(Address(host, self.port) for host in self.network.hosts()[: limits.ADDRESSES])

    def is_at(self, address: Address) -> bool:
        is_this_machine = is_loopback(address.host) or address.for_stranger() in self.addresses
        return is_this_machine and address.port == self.port

    @property
    def heard_addresses(self) -> tuple[Address, ...]:
        """Of the tables on the LAN that have our code's number."""
        return ways_to(each for each in by_table(self.sightings) if each.number == self.code.number)

    def lobbies_of(self, evening: bytes) -> list[tuple[Address, ...]]:
        """The addresses of each other host of this evening that is heard on the LAN."""
        heard = (each.addresses for each in self.sightings if each.series == evening.hex())
        return [addresses for addresses in heard if not any(map(self.is_at, addresses))]

    @property
    def has_lan(self) -> bool:
        return self._beacon is not None

    def announce(self, sighting: Sighting | None) -> None:
        if self._beacon:
            at = (Address("", self.port),)
            self._beacon.announce(sighting and replace(sighting, addresses=at))

    async def run(self, tell: Callable[[Notice], None]) -> None:
        """Announce, and keep `sightings` up to date, until cancelled."""
        if self._beacon:
            await self._beacon.run(self._heard, lambda: tell(Notice(_UNLISTED)))

    def _heard(self, sightings: Sequence[Sighting]) -> None:
        self.sightings = sightings
