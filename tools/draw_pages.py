"""Draws every phase of the page as PNG files: `python -m tools.draw_pages FOLDER [NAME...]`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support import browser
from tests.webui.phases import PHASES, at_phase, resize

SIZES = (browser.SMALLEST, browser.USUAL, browser.SIDEWAYS, (768, 1024), (1280, 720))


async def draw(folder, names):
    folder.mkdir(parents=True, exist_ok=True)
    async with browser.phones() as phones:
        for name in names:
            with TemporaryDirectory() as home:
                there = at_phase(name, phones, Path(home), SIZES[0], reduced_motion="reduce")
                async with there as (page, _):
                    await draw_each_way(page, folder, name)


async def draw_each_way(page, folder, name):
    for theme in ("dark", "light"):
        await page.emulate_media(color_scheme=theme)
        for size in SIZES:
            await resize(page, size)
            await page.screenshot(path=folder / f"{name}-{size[0]}-{theme}.png")


if __name__ == "__main__":
    asyncio.run(draw(Path(sys.argv[1]), sys.argv[2:] or PHASES))
