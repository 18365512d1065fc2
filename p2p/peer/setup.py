"""What a program tells a peer before it opens a table: who it is, and what it runs on."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from archive import THREADED, Home
from engine import Move, View
from p2p.net.handshake import Offload
from p2p.net.streams import Network
from p2p.store.disk import Disk, Files
from protocol import Entropy, Group


def _real_network(bind: str | None) -> Network:
    from p2p.net.tcp import Tcp

    return Tcp(bind)


@dataclass(frozen=True)
class World:
    """All that comes from outside. Timeouts use the loop's clock, so a simulator brings a loop."""

    network: Callable[[str | None], Network] = _real_network
    disk: Disk = field(default_factory=Files)
    group: Group = THREADED
    entropy: Entropy = os.urandom
    date: Callable[[], float] = time.time
    offload: Offload = asyncio.to_thread
    """Runs proofs and disk work where they hold up neither the links nor the screen."""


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
