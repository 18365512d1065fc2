"""Draws every screen and phase as PNG files: `python -m tools.draw_screens FOLDER [NAME...]`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tui import camera
from tests.tui.rules_scenes import SCENES
from tests.tui.scenes import in_each_look


async def draw(folder, names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        with TemporaryDirectory() as home:
            for look, lines in (await in_each_look(name, Path(home))).items():
                (folder / f"{name}-{look}.png").write_bytes(camera.png(lines))


if __name__ == "__main__":
    asyncio.run(draw(Path(sys.argv[1]), sys.argv[2:] or SCENES))
