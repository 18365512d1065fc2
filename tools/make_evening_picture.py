"""Draws the README's picture of one laptop and its phones: `python -m tools.make_evening_picture`.

It is a real match on loopback: the laptop's screen cell for cell, and the page in Chromium.
"""

import asyncio
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from client import Seating
from engine import choose_rules
from p2p import Host
from tests.support import browser
from tests.support.tables import CODE
from tests.tui import camera
from tests.tui.hands import table_screen_of
from tests.tui.player import running
from tests.webui.people import Party
from tui.screens.connect import ConnectScreen

PICTURE = Path(__file__).parents[1] / "docs" / "evening.png"
PHONE, GAP = (390, 780), 24


def is_mid_trick(person):
    table = person.display["table"]
    return table and table["lastTrick"] and len(table["trick"]) >= 2


async def play(home):
    """The lobby, the table, and each phone at that same moment."""
    host = Host(choose_rules("500"), "steady", 2, CODE, has_seat=False)
    seating = Seating("Sam", bind="127.0.0.1", port=0, phones=True)
    async with (
        running(home, lambda: ConnectScreen(host, seating), animation=False) as laptop,
        browser.phones() as phones,
    ):
        await laptop.until(lambda: laptop.sees("PIN"))
        party = Party(phones)
        for name, theme in (("Ana", "dark"), ("Bo", "light")):
            person = await party.add(name, PHONE, color_scheme=theme, device_scale_factor=2)
            await person.scan(table_screen_of(laptop).session.state.phones.url)
        await laptop.until(lambda: laptop.sees("Bo  phone"))
        lobby = camera.png(camera.cells(laptop.app))
        await party.agree()
        mover = await party.play(until=is_mid_trick)
        await mover.choose()
        pages = []
        for person in party.people:
            await browser.button(person.page, "Hide the guide").tap()
            await browser.still(person.page)
            pages.append(await person.page.screenshot())
        await laptop.settle()
        return [lobby, camera.png(camera.cells(laptop.app))], pages


def arrange(screens, pages):
    screens, pages = ([Image.open(io.BytesIO(png)) for png in each] for each in (screens, pages))
    width, height = screens[0].width, 2 * screens[0].height + GAP
    pages = [page.resize((height * PHONE[0] // PHONE[1], height), Image.LANCZOS) for page in pages]
    step = pages[0].width + GAP
    sheet = Image.new("RGBA", (width + len(pages) * step, height))
    for at, screen in enumerate(screens):
        sheet.paste(screen, (0, at * (screen.height + GAP)))
    for at, page in enumerate(pages):
        corners = Image.new("L", page.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *page.size), GAP, fill=255)
        sheet.paste(page, (width + GAP + at * step, 0), corners)
    return sheet


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        arrange(*asyncio.run(play(Path(folder)))).save(PICTURE, optimize=True)
