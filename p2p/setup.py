"""What a program tells a peer before it opens a table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from archive import Home
from engine import Move, View
from p2p.world import World


@dataclass(frozen=True)
class Setup:
    """Who this peer is, and what it runs on."""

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
