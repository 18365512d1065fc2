"""The page's port, which outlasts a connection that fails while it is being accepted.

`loop.create_server` does not on Windows: after one reset there, it closes its socket for good.
"""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress

from webui import limits


async def bind(host: str, ports: Sequence[int]) -> socket.socket:
    """To the first of these ports that is free. Raises `OSError`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    found = await asyncio.get_running_loop().getaddrinfo(host, None, family=family)
    ip, _, *zone = found[0][-1]
    for port in ports[:-1]:
        with suppress(OSError):
            return socket.create_server((ip, port, *zone), family=family)
    return socket.create_server((ip, ports[-1], *zone), family=family)


class PageListener:
    def __init__(self, bound: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        bound.setblocking(False)
        self._socket, self._protocol = bound, protocol
        self._accepting = asyncio.create_task(self._accept_all())

    async def close(self) -> None:
        # A timer runs after the sockets that are ready. Cancelled just before its socket's turn,
        # `sock_accept` would print a traceback.
        asyncio.get_running_loop().call_later(0, self._accepting.cancel)
        try:
            await asyncio.wait([self._accepting])
        finally:
            self._socket.close()

    async def _accept_all(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _ = await loop.sock_accept(self._socket)
                await loop.connect_accepted_socket(self._protocol, connection)
            except OSError:  # It was reset while it waited, or we are out of descriptors.
                await asyncio.sleep(limits.ACCEPT_PAUSE)
