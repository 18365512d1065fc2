"""Discovery by multicast DNS. Best effort: where it fails, people type an address."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace

from zeroconf import (  # type: ignore[attr-defined]  # Some are missing from its __all__.
    DNSOutgoing,
    DNSQuestion,
    DNSText,
    Error as ZeroconfError,
    IPVersion,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf.asyncio import AsyncZeroconf

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.limits import now
from p2p.discovery.announcements import ASKING, FORGET, Announcement, HeardTables
from p2p.discovery.sightings import Beacon, Heard, Sighting

SERVICE = "_cardpeer._tcp.local."
LOOKING = 3.0
"""How often to look whether this machine's addresses have changed."""
SECOND_QUESTION = 1.0
"""Seconds. Tables ignore the first if someone else has only just asked the same."""
_QUERY, _POINTER, _INTERNET = 0, 12, 1


class Mdns:
    """One set of sockets for all the peers of a process. It is open while any of them runs."""

    def __init__(self, hosts: Callable[[], list[str]]) -> None:
        self._hosts = hosts
        self._to_warn: dict[str, Callable[[], None]] = {}
        self._own: dict[str, Sighting | None] = {}
        self._revision = 0
        self._wake = asyncio.Event()
        self._receiver = _Receiver()
        self._running: asyncio.Task[None] | None = None

    def beacon(self) -> Beacon:
        return _Beacon(self, os.urandom(8).hex())

    def announce(self, name: str, sighting: Sighting | None) -> None:
        if sighting != self._own.get(name):
            self._own[name] = sighting
            self._wake.set()

    async def run(self, name: str, heard: Heard, unlisted: Callable[[], None]) -> None:
        listeners = self._receiver.listeners
        listeners[name], self._to_warn[name] = heard, unlisted
        running = self._running = self._running or asyncio.create_task(self._run())
        if self._receiver.reported:
            heard(self._receiver.reported)
        try:
            await asyncio.shield(running)
        finally:
            del listeners[name]
            self._to_warn.pop(name, None)
            self.announce(name, None)
            if not listeners:
                self._running, self._receiver, self._wake = None, _Receiver(), asyncio.Event()
                running.cancel()
                await asyncio.wait([running])

    async def _run(self) -> None:
        """IPv4 and IPv6 are served apart: either may be missing, and few systems mix them well."""
        receiver = self._receiver
        while True:
            receiver.own_hosts = hosts = self._hosts()
            async with contextlib.AsyncExitStack() as stack:
                serving = {}
                for version in set(map(_version_of, hosts)):
                    with contextlib.suppress(OSError, RuntimeError, ZeroconfError):
                        opening = _open(version, hosts, receiver)
                        serving[version] = await stack.enter_async_context(opening)
                await self._serve(serving, hosts, receiver)

    async def _serve(
        self, serving: dict[IPVersion, Zeroconf], hosts: list[str], receiver: "_Receiver"
    ) -> None:
        """Until this machine's addresses change, since zeroconf's sockets are tied to them.

        With no socket at all, until it is time to try again. A table is announced only when it
        changes (RFC 6762, section 8.3). Between times zeroconf answers for it.
        """
        announced: dict[str, tuple[Sighting, ServiceInfo]] = {}
        while True:
            self._wake.clear()
            for name, own in list(self._own.items()):
                if own and (name not in announced or own != announced[name][0]):
                    announced[name] = own, (service := self._service(name, own, hosts))
                    for zeroconf in serving.values():
                        await zeroconf.async_update_service(service)
                elif own is None and name in announced:
                    _, service = announced.pop(name)
                    for zeroconf in serving.values():
                        await zeroconf.async_unregister_service(service)
            if _version_of(hosts[0]) not in serving and self._hosts() == hosts:
                self._warn_hosts()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(LOOKING):
                    await self._wake.wait()
            receiver.report()
            if not serving or self._hosts() != hosts:
                return

    def _warn_hosts(self) -> None:
        for name, own in self._own.items():
            if own and not own.is_playing and (unlisted := self._to_warn.pop(name, None)):
                unlisted()

    def _service(self, name: str, table: Sighting, hosts: list[str]) -> ServiceInfo:
        self._revision += 1
        port, hosts = table.addresses[0].port, hosts[: limits.ADDRESSES]
        here = replace(table, addresses=tuple(Address(host, port) for host in hosts))
        return ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port=port,
            properties=Announcement(self._revision, here).as_text(),
            server=f"cardpeer-{name}.local.",
            parsed_addresses=hosts,
            host_ttl=FORGET,
            other_ttl=FORGET,
        )


def _version_of(host: str) -> IPVersion:
    return IPVersion.V6Only if ":" in host else IPVersion.V4Only


@contextlib.asynccontextmanager
async def _open(
    version: IPVersion, hosts: list[str], receiver: "_Receiver"
) -> AsyncIterator[Zeroconf]:
    """On the likeliest interfaces: each takes a descriptor, and Linux lets a socket join 20."""
    likeliest = [host for host in hosts if _version_of(host) is version]
    async with AsyncZeroconf(
        likeliest[: limits.MULTICAST_INTERFACES], ip_version=version
    ) as opened:
        zeroconf = opened.zeroconf
        zeroconf.async_add_listener(receiver, None)
        await zeroconf.async_wait_for_start()
        asking = asyncio.create_task(_keep_asking(zeroconf, receiver.heard))
        try:
            yield zeroconf
        finally:
            asking.cancel()


async def _keep_asking(zeroconf: Zeroconf, heard: HeardTables) -> None:
    """Zeroconf's own browser would not ask again about a table that it knows, for many minutes."""

    def ask() -> None:
        # For a multicast answer: a unicast one would be stopped by a firewall, or go to just one
        # of this machine's programs.
        query = DNSOutgoing(_QUERY)
        query.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
        zeroconf.async_send(query)

    ask()
    await asyncio.sleep(SECOND_QUESTION)
    ask()
    while True:
        await asyncio.sleep(ASKING)
        if heard.should_ask(now()):
            ask()


@dataclass
class _Beacon:
    _mdns: Mdns
    _name: str

    def announce(self, sighting: Sighting | None) -> None:
        self._mdns.announce(self._name, sighting)

    async def run(self, heard: Heard, unlisted: Callable[[], None]) -> None:
        await self._mdns.run(self._name, heard, unlisted)


class _Receiver(RecordUpdateListener):
    def __init__(self) -> None:
        super().__init__()
        self.own_hosts: Sequence[str] = ()
        self.listeners: dict[str, Heard] = {}
        self.heard = HeardTables()
        self.reported: list[Sighting] = []

    def async_update_records(
        self, zc: Zeroconf, now_ms: float, records: list[RecordUpdate]
    ) -> None:
        for record in (update.new for update in records):
            is_goodbye = record.ttl == 0
            if (
                isinstance(record, DNSText)
                and record.key.endswith(f".{SERVICE}")
                and (is_goodbye or not record.is_expired(now_ms))
            ):
                text = ServiceInfo(SERVICE, f"any.{SERVICE}", properties=record.text)
                if news := Announcement.read(text.decoded_properties, self.own_hosts):
                    self.heard.hear(record.key, news, now(), is_goodbye=is_goodbye)

    def async_update_records_complete(self) -> None:
        self.report()

    def report(self) -> None:
        self.heard.forget_the_silent(now())
        if (tables := self.heard.tables) != self.reported:
            self.reported = tables
            for heard in self.listeners.values():
                heard(tables)
