"""Why can't we connect? What this machine can find out by itself."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from p2p.browsing import listen_for_tables
from p2p.common.addresses import DEFAULT_PORT, Address, ip_of
from p2p.discovery.sightings import Sighting
from p2p.net.advice import explain, firewall_advice, may_be_a_firewall
from p2p.net.dialling import Unreached, reach
from p2p.net.handshake import exchange_versions
from p2p.net.interfaces import Interface, own_interfaces
from p2p.net.streams import Network
from p2p.peer.setup import World

LISTENING_TIME = 4.0
"""Long enough to ask twice, should the first question or its answer be lost."""
TABLES_DIALLED = 8


@dataclass(frozen=True, slots=True)
class Dial:
    address: Address
    """The one that answered, or else the likeliest."""
    trouble: str | None = None
    firewall: str | None = None
    """How to open the port, if a firewall could be the trouble."""
    is_elsewhere: bool = False
    """Whether it failed, and is on none of this machine's networks."""


@dataclass(frozen=True, slots=True)
class Diagnosis:
    interfaces: tuple[Interface, ...]
    """Those that cardpeer would use, the likeliest first."""
    port: int
    is_port_free: bool
    listening_trouble: str | None
    """Why no port at all can be had."""
    tables: tuple[tuple[Sighting, Dial], ...] | None
    """None if we are bound to loopback, and so did not listen for any."""
    dials: tuple[Dial, ...]
    firewall: str
    """How to let guests reach a table on this machine."""


@dataclass(frozen=True, slots=True)
class PortCheck:
    is_free: bool
    firewall: str
    """How to let others reach it."""


def check_port(world: World, bind: str | None, port: int) -> PortCheck:
    return PortCheck(_try_listening(world.network(bind), port) is None, firewall_advice(port))


async def diagnose(
    world: World, bind: str | None, port: int | None, at: Sequence[Address]
) -> Diagnosis:
    """Dials the addresses given and the tables heard, and spends no guess at a code."""
    network, port = world.network(bind), DEFAULT_PORT if port is None else port
    hosts, has_lan = network.hosts(), network.beacon() is not None
    listening_trouble = _try_listening(network, 0)
    interfaces = tuple(each for each in own_interfaces() if str(each.ip) in hosts)

    async def dial(*addresses: Address) -> Dial:
        try:
            address, stream, _ = await reach(network, addresses, exchange_versions)
        except Unreached as unreached:
            return _failed(unreached, interfaces)
        stream.close()
        return Dial(address)

    async def dial_what_is_heard() -> tuple[tuple[Sighting, Dial], ...]:
        tables = () if listening_trouble else (await _hear(world, bind))[:TABLES_DIALLED]
        outcomes = await asyncio.gather(*(dial(*table.addresses) for table in tables))
        return tuple(zip(tables, outcomes, strict=True))

    tables, dials = await asyncio.gather(dial_what_is_heard(), asyncio.gather(*map(dial, at)))
    return Diagnosis(
        interfaces,
        port,
        _try_listening(network, port) is None,
        listening_trouble,
        tables if has_lan else None,
        tuple(dials),
        firewall_advice(port or DEFAULT_PORT),
    )


def _failed(unreached: Unreached, interfaces: Sequence[Interface]) -> Dial:
    failures = unreached.failures
    first, trouble = next(iter(failures)), explain(failures)
    if not all(map(may_be_a_firewall, failures.values())):
        return Dial(first, trouble)

    def is_elsewhere(address: Address) -> bool:
        ip = ip_of(address.for_stranger().host)
        if ip is None or ip.is_loopback:
            return False
        return not any(interface.is_on_the_network_of(ip) for interface in interfaces)

    return Dial(first, trouble, firewall_advice(first.port), all(map(is_elsewhere, failures)))


def _try_listening(network: Network, port: int) -> str | None:
    try:
        network.listen(port).close()
    except OSError as error:
        return error.strerror or str(error)
    return None


async def _hear(world: World, bind: str | None) -> tuple[Sighting, ...]:
    tables: tuple[Sighting, ...] = ()
    with contextlib.suppress(TimeoutError):
        async with (
            asyncio.timeout(LISTENING_TIME),
            contextlib.aclosing(listen_for_tables(world, bind)) as news,
        ):
            async for heard in news:
                tables = heard
    return tables
