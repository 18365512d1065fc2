"""All that a peer needs from outside, behind interfaces narrow enough to simulate.

Timeouts use the event loop's clock, so a simulator supplies its own loop as well.
"""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

from archive import THREADED
from p2p.addresses import Address
from p2p.sightings import Sighting
from protocol import Entropy, Group

T = TypeVar("T")


class Stream(Protocol):
    """An encrypted connection whose far end has proved nothing yet."""

    remote: Address
    certificate: bytes
    """The listener's, as this end saw it."""

    async def read(self, size: int) -> bytes:
        """Exactly so many bytes. Raises `OSError` or `EOFError` once there are no more."""

    def write(self, data: bytes) -> None: ...

    def unsent(self) -> int: ...

    def close(self) -> None:
        """At once, dropping whatever is unsent."""


class Arrival(Protocol):
    """An incoming connection that has cost next to nothing so far."""

    remote: Address

    async def secure(self) -> Stream: ...

    def close(self) -> None: ...


class Listener(Protocol):
    port: int

    async def accept(self) -> Arrival: ...

    def close(self) -> None: ...


class Beacon(Protocol):
    """Announces one table on the LAN, and hears the others."""

    def announce(self, sighting: Sighting | None) -> None: ...

    async def run(self, heard: Callable[[Sequence[Sighting]], None]) -> None:
        """Until cancelled, calling `heard` with all that is in earshot whenever that changes."""


class Network(Protocol):
    """As seen from one bound address, or from all of them."""

    def listen(self, port: int) -> Listener: ...

    async def dial(self, address: Address) -> Stream: ...

    def hosts(self) -> list[str]:
        """This machine's addresses, the likeliest to be on the players' LAN first."""

    def beacon(self) -> Beacon | None:
        """None where there is no LAN to speak to."""


class Disk(Protocol):
    """Blocking, and raising `OSError`."""

    def files(self, folder: Path) -> list[Path]: ...

    def read(self, path: Path, most: int) -> bytes: ...

    def replace(self, path: Path, data: bytes, *, secret: bool = False) -> None:
        """Create or overwrite, all or nothing, and sync."""

    def append(self, path: Path, data: bytes) -> None: ...

    def sync(self, path: Path) -> None: ...

    def remove(self, path: Path) -> None: ...

    def lock(self, path: Path) -> Callable[[], None] | None:
        """How to release the lock, or None if someone else holds it."""


class Offload(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


def _real_network(bind: str | None) -> Network:
    from p2p.net.tcp import Tcp

    return Tcp(bind)


def _real_disk() -> Disk:
    from p2p.store.disk import Files

    return Files()


@dataclass(frozen=True)
class World:
    network: Callable[[str | None], Network] = _real_network
    disk: Disk = field(default_factory=_real_disk)
    group: Group = THREADED
    entropy: Entropy = os.urandom
    date: Callable[[], float] = time.time
    offload: Offload = asyncio.to_thread
    """Runs proofs and disk work where they hold up neither the links nor the screen."""
