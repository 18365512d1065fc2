"""What outlasts each lobby and each match: who could host, and what has been played.

The host's copy is the one that counts. Everyone keeps it, so that any laptop can take over.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.updates import LobbyChanged
from protocol import MAX_NAME, Count, Hash, Size, Small

Name = Annotated[str, Size(MAX_NAME)]
Nonce = Annotated[bytes, Size(8, 8)]
Addresses = Annotated[tuple[Address, ...], Size(limits.ADDRESSES)]


class Rotation(StrEnum):
    """Ways to seat the next match."""

    SAME = "same"
    NEW_PARTNERS = "new-partners"
    LOSERS_OUT = "losers-out"
    IN_TURN = "in-turn"


@dataclass(frozen=True, slots=True)
class Machine:
    """A person's laptop. Phones and programs never take over as host."""

    name: Name
    arrival: Count
    """The lower, the earlier it came, and the sooner it takes over."""
    addresses: Addresses


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    """A match that the table has left behind. Only its transcript counts in the standings."""

    series: Hash
    """The id of its first charter."""
    match: Hash
    """That of its last."""
    size: Count
    checksum: Hash
    """The SHA-256 of so many bytes of its transcript."""
    players: tuple[Name | None, ...]
    """By seat, with None for a bot."""
    winner: Small | None
    waiting: Annotated[tuple[Name, ...], Size(limits.WATCHERS)]

    def fits(self, seats: int) -> bool:
        """An earlier host may have written anything."""
        people = [name for name in self.players if name is not None]
        return len(self.players) == seats and len(set(people)) == len(people)


@dataclass(frozen=True, slots=True)
class Evening:
    id: Nonce
    host: Name | None = None
    """The machine that held the last lobby."""
    machines: Annotated[tuple[Machine, ...], Size(limits.MACHINES)] = ()
    matches: Annotated[tuple[PlayedMatch, ...], Size(limits.MATCHES)] = ()

    def machine(self, name: str | None) -> Machine | None:
        return next((each for each in self.machines if each.name == name), None)

    @property
    def hosts_in_order(self) -> list[Machine]:
        return sorted(self.machines, key=lambda each: (each.name != self.host, each.arrival))

    def has_played(self, series: bytes | None) -> bool:
        return any(each.series == series for each in self.matches)

    def order_of(self, name: str) -> int:
        """How early someone came, as far as the matches show. A newcomer is last."""
        names = [each for played in self.matches for each in (*played.players, *played.waiting)]
        return names.index(name) if name in names else len(names)

    def with_machine(
        self, name: str, addresses: Iterable[Address], present: Collection[str] = ()
    ) -> "Evening":
        """The new addresses go first. To make room, the earliest machine not `present` goes."""
        last = max((each.arrival for each in self.machines), default=0)
        known = self.machine(name) or Machine(name, min(last + 1, 2**32 - 1), ())
        at = tuple(dict.fromkeys((*addresses, *known.addresses)))[: limits.ADDRESSES]
        others = [each for each in self.machines if each.name != name]
        others.sort(key=lambda each: (each.name in present, each.arrival))
        kept = [*others[1 - limits.MACHINES :], replace(known, addresses=at)]
        return replace(self, machines=tuple(sorted(kept, key=lambda each: each.arrival)))

    def without_machine(self, name: str | None) -> "Evening":
        return replace(self, machines=tuple(each for each in self.machines if each.name != name))

    def with_match(self, played: PlayedMatch) -> "Evening":
        earlier = [each for each in self.matches if each.series != played.series]
        return replace(self, matches=(*earlier, played)[-limits.MATCHES :])

    def for_stranger(self) -> "Evening":
        machines = (
            replace(each, addresses=tuple(at.for_stranger() for at in each.addresses))
            for each in self.machines
        )
        return replace(self, machines=tuple(machines))

    def as_heard_from(self, neighbour: Address) -> "Evening":
        machines = (replace(m, addresses=heard_from(neighbour, m.addresses)) for m in self.machines)
        return replace(self, machines=tuple(machines))


def heard_from(neighbour: Address, addresses: Iterable[Address]) -> tuple[Address, ...]:
    return tuple(filter(None, (each.as_heard_from(neighbour) for each in addresses)))


@dataclass(slots=True)
class Attendee:
    """One peer's place in the evening."""

    name: str
    """As the last host gave it, so that it stays the same all night."""
    evening: Evening
    has_arrived: bool = False
    """Whether they have been let in. From then on, a lost table is looked for."""
    seat: int | None = None
    """The one that they had last, in a lobby or a match."""
    plays: bool = True
    """Whether they want a seat when they have none. If not they only watch."""
    waiting: tuple[str, ...] = ()
    """Who waited as the last lobby closed. They keep their turn with their laptops shut."""

    def note(self, lobby: LobbyChanged) -> None:
        self.name, self.seat, self.plays = lobby.name, lobby.seat, lobby.plays
        self.waiting = lobby.waiting
