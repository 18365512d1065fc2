"""What a program tells a peer before it opens a table: who it is, and what it runs on."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from archive import THREADED, Home
from engine import Move, View
from p2p.common.addresses import Address
from p2p.net.handshake import Offload
from p2p.net.streams import Network
from p2p.store.disk import Disk, Files
from p2p.store.judged import Judged
from protocol import Entropy, Group


@cache
def _real_network(bind: str | None) -> Network:
    """One for all the peers of a process, which so share its discovery."""
    from p2p.net.tcp import Tcp

    return Tcp(bind)


@dataclass(frozen=True)
class World:
    """All that comes from outside. Timeouts use the loop's clock, so a simulator brings a loop.

    The peers of one laptop share one, and so the checking of proofs.
    """

    network: Callable[[str | None], Network] = _real_network
    disk: Disk = field(default_factory=Files)
    group: Group = THREADED
    entropy: Entropy = os.urandom
    date: Callable[[], float] = time.time
    offload: Offload = asyncio.to_thread
    """Runs proofs and disk work where they hold up neither the links nor the screen."""
    judged: Judged = field(default_factory=Judged)


@dataclass(frozen=True)
class Setup:
    name: str
    home: Home
    choose: Callable[[str, View], Awaitable[Move]]
    """How a bot of a given level moves."""
    auto: str | None = None
    """The level of a bot that makes our own seat's moves."""
    bind: str | None = None
    port: int | None = None
    unattended: bool = False
    """With nobody to ask: agree to the lobby, and to any continuation that keeps our seat."""
    spare_level: str = "strong"
    """For a bot that we come to run without anyone having named its level."""
    world: World = field(default_factory=World)
    carrier: str | None = None
    """For someone on a phone, the name of whoever's laptop this is."""
    memo: bytes = b""
    """Kept with the saved seat, for whoever resumes it."""
    laptop_at: Callable[[], Sequence[Address]] = tuple
    """For someone on a phone, their laptop's `Table.entrance`. They go wherever it does."""
    catching_up: Callable[[int, int], object] = lambda done, total: None
    """Is told, on any thread, how many of a match's earlier records are taken in, of how many."""


def is_laptop(setup: Setup) -> bool:
    """Whether this is the peer of a person at this machine: not a phone's, nor a program's."""
    return not (setup.unattended or setup.carrier)
