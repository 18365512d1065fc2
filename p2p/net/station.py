"""Where a peer can be found: the port that it listens on, and its voice and ears on the LAN."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from p2p import limits
from p2p.addresses import Address
from p2p.errors import TableError
from p2p.sightings import Sighting
from p2p.world import Listener, Network, World


class Station:
    def __init__(self, network: Network, listener: Listener) -> None:
        self.network = network
        self.listener = listener
        self.sightings: Sequence[Sighting] = ()
        self._beacon = network.beacon()

    @classmethod
    async def open(cls, world: World, bind: str | None, port: int) -> "Station":
        """On this port, or on any if it is taken. Raises `TableError`."""
        network = world.network(bind)

        def listen() -> Listener:
            with contextlib.suppress(OSError):
                return network.listen(port)
            return network.listen(0)

        try:
            listener = await world.offload(listen)
        except OSError as error:
            raise TableError(
                f"Cannot listen on {bind or 'this machine'}: {error.strerror}. "
                "Give --bind one of this machine's addresses, or leave it out."
            ) from error
        return cls(network, listener)

    @property
    def port(self) -> int:
        return self.listener.port

    @property
    def addresses(self) -> tuple[Address, ...]:
        """The likeliest first."""
        return tuple(Address(host, self.port) for host in self.network.hosts()[: limits.ADDRESSES])

    @property
    def has_lan(self) -> bool:
        return self._beacon is not None

    def announce(self, sighting: Sighting | None) -> None:
        if self._beacon:
            at = (Address("", self.port),)
            self._beacon.announce(sighting and replace(sighting, addresses=at))

    async def run(self) -> None:
        """Announce, and keep `sightings` up to date, until cancelled."""
        if self._beacon:
            await self._beacon.run(self._heard)

    def _heard(self, sightings: Sequence[Sighting]) -> None:
        self.sightings = sightings
