"""A table as it is announced on the LAN. Nothing here is secret, and nothing is trusted."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Protocol

from p2p.common import limits
from p2p.common.addresses import Address


@dataclass(frozen=True, slots=True)
class Sighting:
    number: int
    host: str
    game: str
    taken: int
    seats: int
    is_playing: bool
    addresses: tuple[Address, ...]
    series: str = ""
    """Tells one table from another. In play it is the same at every seat, and in continuations."""
    seat: int = 0
    """Who is announcing."""


Heard = Callable[[Sequence[Sighting]], None]


class Beacon(Protocol):
    """Announces one table on the LAN, and hears the others."""

    def announce(self, sighting: Sighting | None) -> None: ...

    async def run(self, heard: Heard, unlisted: Callable[[], None]) -> None:
        """Until cancelled, calling `heard` with every table on the LAN whenever that changes.

        `unlisted` is called, once, if a lobby cannot be announced.
        """


def by_table(sightings: Iterable[Sighting]) -> tuple[Sighting, ...]:
    """One for each table, however many seats or interfaces it was heard from; lobbies first."""
    tables: dict[tuple[int, str], list[Sighting]] = {}
    for sighting in sorted(sightings, key=lambda s: (s.is_playing, s.number, s.series, s.seat)):
        tables.setdefault((sighting.number, sighting.series), []).append(sighting)
    return tuple(replace(seats[0], addresses=ways_to(seats)) for seats in tables.values())


def ways_to(sightings: Iterable[Sighting]) -> tuple[Address, ...]:
    """The likeliest address of each, then the next of each, up to as many as one may dial."""
    by_rank = zip_longest(*(sighting.addresses for sighting in sightings))
    return tuple(dict.fromkeys(filter(None, chain(*by_rank))))[: 2 * limits.ADDRESSES]
