"""What a lobby opens with, or what one of its guests would bring to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine import Rules
from p2p.common.updates import LobbyChanged
from protocol import TableOptions


@dataclass(frozen=True, slots=True)
class LobbyPlan:
    rules: Rules
    options: TableOptions
    seat: int | None
    """Our own."""
    bots: Mapping[int, str]
    expected: Mapping[int, str] = field(default_factory=dict)
    """The people who had these seats last, and are likely on their way."""

    @classmethod
    def of(cls, lobby: LobbyChanged) -> "LobbyPlan":
        chairs = {seat: chair for seat, chair in enumerate(lobby.chairs) if chair}
        bots = {seat: chair.bot for seat, chair in chairs.items() if chair.bot}
        people = {seat: chair.name for seat, chair in chairs.items() if not chair.bot}
        return cls(lobby.rules, lobby.options, lobby.seat, bots, people)
