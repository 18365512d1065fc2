"""The network, behind interfaces narrow enough to simulate, and the frames on a stream.

A frame is four bytes of length, then that many bytes. An empty one is a heartbeat.
"""

from typing import Protocol

from p2p.common.addresses import Address
from p2p.discovery.sightings import Beacon
from protocol import Unsound

LOST = (OSError, EOFError, Unsound)
"""Whatever can end a connection. A timeout is an `OSError` too."""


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


class Incoming(Protocol):
    """An incoming connection that has cost next to nothing so far."""

    remote: Address

    async def secure(self) -> Stream: ...

    def close(self) -> None: ...


class Server(Protocol):
    port: int

    async def accept(self) -> Incoming: ...

    def close(self) -> None: ...


class Network(Protocol):
    """As seen from one bound address, or from all of them."""

    def listen(self, port: int) -> Server: ...

    async def dial(self, address: Address) -> Stream: ...

    def hosts(self) -> list[str]:
        """This machine's addresses, the likeliest to be on the players' LAN first."""

    def beacon(self) -> Beacon | None:
        """None where there is no LAN to speak to."""


def write_frame(stream: Stream, data: bytes) -> None:
    stream.write(len(data).to_bytes(4, "big") + data)


async def read_frame(stream: Stream, most: int) -> bytes:
    size = int.from_bytes(await stream.read(4), "big")
    if size > most:
        raise Unsound("a frame that is too long")
    return await stream.read(size)
