"""The QR code, read off a picture of the smallest screen."""

import asyncio
import socket
from functools import partial

import pytest

from p2p import Host, Setup
from tests.support.phones import Socket, agree, one_hand
from tests.support.requirements import unavailable
from tests.support.scanner import scan
from tests.support.tables import CODE, fast_world
from tests.tui.camera import cells
from tests.tui.player import running
from tui import Seating
from tui.screens.connect import ConnectScreen

LONGEST = "127.123.123.123"


async def open_as_a_phone(http, url):
    """Gives the page's socket, once it is asked for a name and not for the PIN."""
    origin, _, key = url.partition("/#")
    async with http.get(origin) as page:
        assert "<title>cardpeer</title>" in await page.text()
    phone = Socket(await http.ws_connect(f"{origin}/socket", origin=origin))
    await phone.send("hello", token=None, key=key)
    assert (await phone.next("name", "pin"))["type"] == "name"
    return phone


@pytest.mark.long
@pytest.mark.parametrize("look", ["dark", "light", "no colour"])
async def test_the_code_in_the_lobby_seats_a_phone_and_the_one_in_a_match_lets_one_watch(
    tmp_path, evening, monkeypatch, look
):
    try:
        socket.create_server((LONGEST, 0)).close()
    except OSError:
        unavailable(f"{LONGEST} is not a loopback address here")
    monkeypatch.setattr("client.session.Setup", partial(Setup, world=fast_world()))
    monkeypatch.delenv("NO_COLOR", raising=False)
    if look == "no colour":
        monkeypatch.setenv("NO_COLOR", "1")
    seating = Seating(bind=LONGEST, port=0, phones=True, phones_port=0)
    first = partial(ConnectScreen, Host(one_hand(), "easy", 3, CODE, has_seat=False), seating)
    theme = "light" if look == "light" else "dark"
    async with running(tmp_path, first, theme=theme) as player:
        await player.until(lambda: player.sees("PIN"))
        url = scan(cells(player.app))
        address = url.split("/")[2]
        assert len(address) == len("255.255.255.255:65535") and player.sees(address)
        ana = await open_as_a_phone(evening.http, url)
        await ana.send("enter", name="Ana", watch=False)
        await agree(ana)
        await ana.until(lambda display: display["hand"])

        await player.until(lambda: player.sees("QR code") and not player.sees("PIN"))
        await player.press("i")
        assert player.sees(address)
        ben = await open_as_a_phone(evening.http, scan(cells(player.app)))
        await ben.send("enter", name="Ben", watch=True)
        await ben.until(lambda display: display.get("table"))
    await asyncio.gather(ana.reading, ben.reading)
