"""The real network: asyncio TCP, with TLS from the first byte."""

import asyncio
import contextlib
import errno
import socket
import ssl
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from p2p.common.addresses import Address, ip_of, is_loopback
from p2p.discovery.sightings import Beacon
from p2p.net import tls
from p2p.net.dial_queue import DialQueue
from p2p.net.dialling import hang_up
from p2p.net.interfaces import Interface, own_interfaces, zones_of
from p2p.net.log_filter import hush_handled_errors
from p2p.net.streams import Incoming, Server, Stream

SocketAddress = tuple[Any, ...]


class Tcp:
    def __init__(self, bind: str | None) -> None:
        self._bind = "127.0.0.1" if (bind or "").lower() == "localhost" else bind or "::"
        self._is_everywhere = self._bind in ("::", "0.0.0.0")
        self._dials = DialQueue()
        self._last_seen: list[Interface] = []
        hush_handled_errors()

    def listen(self, port: int) -> Server:
        if self._bind != "::":
            at = self._own_end(port)
            server = socket.create_server(at, family=_family(at))
        elif socket.has_dualstack_ipv6():
            server = socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        else:
            server = socket.create_server(("", port))
        return _Server(server)

    async def dial(self, address: Address) -> Stream:
        if is_loopback(self._bind) and not is_loopback(address.host):
            raise OSError(errno.EADDRNOTAVAIL, "bound to loopback")
        at, sock = await self._connect_to_any(await _resolve(address, self._useful))
        context = tls.dialling_context()
        reader, writer = await asyncio.open_connection(sock=sock, ssl=context, server_hostname="")
        certificate = writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
        return _Stream(reader, writer.transport, _address(at), certificate or b"", writer)

    def hosts(self) -> list[str]:
        """Without zones, which would mean nothing to another machine."""
        if not self._is_everywhere:
            return [self._bind.partition("%")[0]]
        ips = (each.ip for each in self._useful() if each.ip.version == 4 or self._bind == "::")
        return list(dict.fromkeys(map(str, ips))) or ["127.0.0.1"]

    def beacon(self) -> Beacon | None:
        return None if is_loopback(self._bind) else self._new_beacon()

    @cached_property
    def _new_beacon(self) -> Callable[[], Beacon]:
        from p2p.discovery.mdns import Mdns

        return Mdns(self.hosts).beacon

    def _interfaces(self) -> list[Interface]:
        """If they cannot be listed just now, they are most likely what they were."""
        with contextlib.suppress(OSError):
            self._last_seen = own_interfaces()
        return self._last_seen

    def _useful(self) -> list[Interface]:
        return [each for each in self._interfaces() if not each.leads_nowhere]

    def _own_end(self, port: int) -> SocketAddress:
        host, _, zone = self._bind.partition("%")
        if ":" not in host:
            return host, port
        zones = (each.zone for each in self._interfaces() if each.ip == ip_of(host))
        return host, port, 0, _index_of(zone) if zone else next(zones, 0)

    async def _connect_to_any(
        self, choices: Sequence[SocketAddress]
    ) -> tuple[SocketAddress, socket.socket]:
        """All at once, so that one which never answers does not use up the others' time."""
        attempts = {
            asyncio.create_task(self._connect_in_turn(at, doubt)): at
            for doubt, at in enumerate(choices)
        }
        failures: list[OSError] = []
        try:
            while attempts:
                done, _ = await asyncio.wait(attempts, return_when=asyncio.FIRST_COMPLETED)
                attempt = done.pop()
                at = attempts.pop(attempt)
                try:
                    return at, attempt.result()
                except OSError as failure:
                    failures.append(failure)
        finally:
            for attempt in attempts:
                attempt.cancel()
                attempt.add_done_callback(hang_up)
        refusals = (each for each in failures if isinstance(each, ConnectionRefusedError))
        raise next(refusals, failures[0] if failures else _no_way())

    async def _connect_in_turn(self, at: SocketAddress, doubt: int) -> socket.socket:
        """This machine answers at once, so its own peers need not wait behind a dead network."""
        async with contextlib.nullcontext() if is_loopback(at[0]) else self._dials.turn(doubt):
            return await self._connect(at)

    async def _connect(self, at: SocketAddress) -> socket.socket:
        try:
            with contextlib.ExitStack() as unless_connected:
                sock = _prepared(unless_connected.enter_context(socket.socket(_family(at))))
                # The far end will dial back to wherever we came from.
                is_bound = not (self._is_everywhere or is_loopback(self._bind))
                if is_bound and len(own_end := self._own_end(0)) == len(at):
                    sock.bind(own_end)
                await asyncio.get_running_loop().sock_connect(sock, at)
                unless_connected.pop_all()
                return sock
        except OSError as error:
            if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                raise _no_way() from error
            raise


def _no_way() -> OSError:
    return OSError(errno.ENETUNREACH, "this machine has no address of that kind")


async def _resolve(
    address: Address, interfaces: Callable[[], list[Interface]]
) -> list[SocketAddress]:
    """A link-local IPv6 address with no zone may be on any interface."""
    host, _, zone = address.host.partition("%")
    ip, port = ip_of(host), address.port
    if ip is None:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
        return [at for *_, at in found]
    if ip.version == 4:
        return [(str(ip), port)]
    if not ip.is_link_local:
        return [(host, port, 0, 0)]
    zones = [_index_of(zone)] if zone else zones_of(interfaces())
    return [(host, port, 0, index) for index in zones]


def _index_of(zone: str) -> int:
    if zone.isascii() and zone.isdigit() and len(zone) < 10:
        return int(zone)
    try:
        return socket.if_nametoindex(zone)
    except (OSError, ValueError):
        raise OSError(errno.ENODEV, f"there is no interface called {zone}") from None


def _family(at: SocketAddress) -> socket.AddressFamily:
    return socket.AF_INET if len(at) == 2 else socket.AF_INET6


def _prepared(sock: socket.socket) -> socket.socket:
    sock.setblocking(False)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sock


def _address(at: SocketAddress) -> Address:
    host = str(ip_of(at[0].partition("%")[0]))
    return Address(f"{host}%{at[3]}" if len(at) == 4 and at[3] else host, at[1])


@dataclass
class _Stream:
    _reader: asyncio.StreamReader
    _transport: asyncio.WriteTransport
    remote: Address
    certificate: bytes
    _owner: object = None
    """A `StreamWriter` closes its transport when it is collected."""

    async def read(self, size: int) -> bytes:
        return await self._reader.readexactly(size)

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def unsent(self) -> int:
        return 0 if self._transport.is_closing() else self._transport.get_write_buffer_size()

    def close(self) -> None:
        self._transport.abort()


@dataclass
class _Incoming:
    _sock: socket.socket | None
    remote: Address
    _context: ssl.SSLContext
    _certificate: bytes

    async def secure(self) -> Stream:
        sock, self._sock = self._sock, None  # From here on the transport closes it.
        assert sock is not None
        reader = asyncio.StreamReader()
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: asyncio.StreamReaderProtocol(reader), sock, ssl=self._context
        )
        return _Stream(reader, transport, self.remote, self._certificate)

    def close(self) -> None:
        if self._sock is not None:
            self._sock.close()


class _Server:
    def __init__(self, server: socket.socket) -> None:
        server.setblocking(False)
        self._server = server
        self._context, self._certificate = tls.listening_context()
        self.port: int = server.getsockname()[1]

    async def accept(self) -> Incoming:
        sock, at = await asyncio.get_running_loop().sock_accept(self._server)
        try:
            return _Incoming(_prepared(sock), _address(at), self._context, self._certificate)
        except OSError:
            sock.close()
            raise

    def close(self) -> None:
        self._server.close()
