"""Draws the README's picture of the table: `python -m tools.make_picture`.

It is the real screen at 120x40, cell for cell, in a seeded match. It needs DejaVu Sans Mono.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from p2p import Said
from tests.client.scripted import in_hearts
from tests.tui import camera
from tests.tui.player import seated
from tests.tui.scenes import LARGE

PICTURE = Path(__file__).parents[1] / "docs" / "table.png"


async def draw(home):
    table = in_hearts(seed=828).finish(is_replayed=True).deal()
    table.moves("bid 6S, bid 7H, pass, pass, pass, *, *, *")
    table.send(Said("Bo", 1, "Hearts again?"), Said("Ana", 2, "It worked last time"))
    async with seated(home, table, LARGE) as player:
        await player.press(*"5c")
        return camera.png(camera.cells(player.app))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        PICTURE.write_bytes(asyncio.run(draw(Path(folder))))
