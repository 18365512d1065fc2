"""Discovery by multicast DNS. Best effort: where it fails, people type an address."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace

from zeroconf import (  # type: ignore[attr-defined]  # DNSText is missing from its __all__.
    DNSQuestionType,
    DNSText,
    Error as ZeroconfError,
    InterfaceChoice,
    IPVersion,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.limits import now
from p2p.discovery.announcements import FORGET, Announcement, HeardTables
from p2p.discovery.sightings import Beacon, Sighting

SERVICE = "_cardpeer._tcp.local."
REPEAT = 3.0
"""How often to announce, and to look whether this machine's addresses have changed."""


Heard = Callable[[Sequence[Sighting]], None]


class Mdns:
    """One set of sockets for all the peers of a process. It is open while any of them runs."""

    def __init__(self, hosts: Callable[[], list[str]], bind: str | None) -> None:
        self._hosts = hosts
        self._bind = bind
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

    async def run(self, name: str, heard: Heard) -> None:
        listeners = self._receiver.listeners
        listeners[name] = heard
        running = self._running = self._running or asyncio.create_task(self._run())
        if self._receiver.reported:
            heard(self._receiver.reported)
        try:
            await asyncio.shield(running)
        finally:
            del listeners[name]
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
            versions = {IPVersion.V6Only if ":" in host else IPVersion.V4Only for host in hosts}
            async with contextlib.AsyncExitStack() as stack:
                serving = []
                for version in versions:
                    with contextlib.suppress(OSError, RuntimeError, ZeroconfError):
                        serving.append(
                            await stack.enter_async_context(self._open(version, receiver))
                        )
                await self._serve(serving, hosts, receiver)

    @contextlib.asynccontextmanager
    async def _open(self, version: IPVersion, receiver: "_Receiver") -> AsyncIterator[Zeroconf]:
        interfaces = [self._bind] if self._bind else InterfaceChoice.All
        async with AsyncZeroconf(interfaces, ip_version=version) as opened:
            zeroconf = opened.zeroconf
            zeroconf.async_add_listener(receiver, None)
            await zeroconf.async_wait_for_start()
            # The browser only asks. Its answers must be multicast: a unicast one would be stopped
            # by a firewall, or go to just one of this machine's programs.
            async with AsyncServiceBrowser(
                zeroconf, SERVICE, [lambda **_: None], question_type=DNSQuestionType.QM
            ):
                yield zeroconf

    async def _serve(
        self, serving: list[Zeroconf], hosts: list[str], receiver: "_Receiver"
    ) -> None:
        """Until this machine's addresses change, since zeroconf's sockets are tied to them.

        With no socket at all, until it is time to try again.
        """
        announced: dict[str, tuple[Sighting, ServiceInfo]] = {}
        while True:
            self._wake.clear()
            for name, own in list(self._own.items()):
                was, service = announced.pop(name, (None, None))
                if own:
                    service = service if service and own == was else self._service(name, own, hosts)
                    announced[name] = own, service
                if service is None:
                    continue
                for zeroconf in serving:
                    if own is None:
                        await zeroconf.async_unregister_service(service)
                    elif own != was:
                        await zeroconf.async_update_service(service)
                    else:
                        zeroconf.async_send(zeroconf.generate_service_broadcast(service, None))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(REPEAT):
                    await self._wake.wait()
            receiver.report()
            if not serving or self._hosts() != hosts:
                return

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


@dataclass
class _Beacon:
    _mdns: Mdns
    _name: str

    def announce(self, sighting: Sighting | None) -> None:
        self._mdns.announce(self._name, sighting)

    async def run(self, heard: Heard) -> None:
        await self._mdns.run(self._name, heard)


class _Receiver(RecordUpdateListener):
    def __init__(self) -> None:
        super().__init__()
        self.own_hosts: Sequence[str] = ()
        self.listeners: dict[str, Heard] = {}
        self._tables = HeardTables()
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
                    self._tables.hear(record.key, news, now(), is_goodbye=is_goodbye)

    def async_update_records_complete(self) -> None:
        self.report()

    def report(self) -> None:
        self._tables.forget_the_silent(now())
        if (tables := self._tables.tables) != self.reported:
            self.reported = tables
            for heard in self.listeners.values():
                heard(tables)
