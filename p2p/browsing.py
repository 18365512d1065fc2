"""Looking for tables on the LAN."""

import asyncio
from collections.abc import AsyncGenerator, Sequence

from p2p.discovery.sightings import Sighting, by_table
from p2p.peer.setup import Setup, World

Tables = AsyncGenerator[tuple[Sighting, ...], None]


def browse(setup: Setup) -> Tables:
    """Every table on the LAN, afresh at each change. With no LAN to hear, it ends at once."""
    return listen_for_tables(setup.world, setup.bind)


async def listen_for_tables(world: World, bind: str | None) -> Tables:
    tables: tuple[Sighting, ...] = ()
    yield tables
    beacon = world.network(bind).beacon()
    if beacon is None:
        return
    latest, news = tables, asyncio.Event()

    def heard(sightings: Sequence[Sighting]) -> None:
        nonlocal latest
        latest = by_table(sightings)
        news.set()

    listening = asyncio.create_task(beacon.run(heard, unlisted=lambda: None))
    try:
        while await news.wait():
            news.clear()
            if latest != tables:
                yield (tables := latest)
    finally:
        listening.cancel()
        await asyncio.wait([listening])
