"""A laptop that serves the page, and phones that speak its socket with no browser."""

import asyncio
import contextlib
import json
from dataclasses import replace
from unittest.mock import patch

import aiohttp

from archive import Home
from client import Laptop, Preferences, Seating, Session
from engine import choose_rules
from p2p import Host
from tests.support.tables import CODE, PATIENCE, fast_world, modest_bots
from webui import serve

HOUR = 3600


def one_hand(game="200", *options):
    return choose_rules(game, options=[("hands", 1), *options])


def quick_bots(monkeypatch):
    """They neither search nor pause."""
    monkeypatch.setattr(Session, "_choose", staticmethod(modest_bots()))


class OpenLaptop:
    """Follows its updates, as a screen would."""

    def __init__(self, laptop):
        self.session, self.updates = laptop, []
        self._news, self._is_closed = asyncio.Event(), False
        laptop.changed = self._news.set
        self._following = asyncio.create_task(self._follow())

    @property
    def state(self):
        return self.session.state

    @property
    def origin(self):
        return f"http://{self.state.phones.addresses[0]}"

    async def _follow(self):
        try:
            async for update in self.session.updates():
                self.updates.append(update)
                self._news.set()
        finally:
            self._news.set()

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            while not (found := is_so(self.state)):
                if self._following.done():
                    await self._following
                    raise AssertionError(self.state.stopped)
                self._news.clear()
                await self._news.wait()
        return found

    async def close(self):
        if not self._is_closed:
            self._is_closed = True
            await self.session.close()
            await self._following


class Socket:
    """What the page's script does, with a record of all that it was sent."""

    def __init__(self, socket):
        self.socket, self.heard, self.display, self.token = socket, [], {}, None
        self._read_to, self._news = 0, asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for frame in self.socket:
            self.heard.append(message := json.loads(frame.data))
            self.display = self.display | message.get("changes", {})
            self.token = message.get("token", self.token)
            self._news.set()
        self._news.set()

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def next(self, *kinds):
        """The next message of one of these kinds, after the last that this returned."""

        def find():
            while self._read_to < len(self.heard):
                self._read_to += 1
                if (message := self.heard[self._read_to - 1])["type"] in kinds:
                    return message
            return None

        return await self.until(lambda display: find())

    async def until(self, is_so):
        async with asyncio.timeout(PATIENCE):
            while not (found := is_so(self.display)):
                assert not self.reading.done(), self.heard[-3:]
                self._news.clear()
                await self._news.wait()
        return found

    async def catch_up(self):
        """Wait until all that we have sent has been dealt with."""
        await self.send("ping")
        await self.next("pong")

    async def press(self, label):
        """The first button whose label starts so, once there is one."""
        await self.send("press", id=await self.until(lambda d: button_in(d, label)))

    async def play_on(self, until):
        """Make the lowest bid or card, and go on from each score, until that is so."""
        for _ in range(2000):
            found = await self.until(lambda d: until(d) or _next_press(d))
            if until(shown := self.display):
                return
            await self.send("press", id=found)
            await self.until(lambda display, shown=shown: display is not shown)
        raise AssertionError("the match never ended")


def button_in(value, label):
    if isinstance(value, dict) and {"id", "label", "tone"} <= value.keys():
        return value["id"] if str(value["label"]).startswith(label) else None
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return next(filter(None, (button_in(part, label) for part in parts)), None)


def main_button(display):
    return next((b["id"] for b in display["prompt"]["buttons"] if b["tone"] == "strong"), None)


def is_decided(display):
    """At the last score or past it. The first score may be a tie, and another hand follow."""
    return display.get("result") or button_in(display.get("prompt"), "On to the result")


def _next_press(display):
    if not display or not (display["score"] or display["call"]):
        return None
    if main := main_button(display):
        return main
    picker = display["picker"]
    if picker and picker["isAuction"]:
        cells = [cell for row in picker["rows"] for cell in row]
        is_bid = any(cell["isStanding"] for cell in cells)
        return next(
            cell["id"]
            for cell in cells
            if not cell["isFaded"] and (cell["label"] == "Pass") == is_bid
        )
    marked = [card["code"] for card in (picker["slots"] if picker else ()) if card]
    cards = (c for c in display["hand"] if not c["isFaded"] and c["card"]["code"] not in marked)
    return next((card["id"] for card in cards), None)


class Evening:
    """Opens laptops and sockets, and closes them all at the end."""

    def __init__(self, folder, http):
        self.folder, self.http = folder, http
        self._laptops, self._sockets = [], []

    async def laptop(self, intent, name="Sam", world=None, **seating):
        preferences = Preferences(Home.at(self.folder / name))
        preferences.change(speed="instant")
        defaults = {"bind": "127.0.0.1", "port": 0, "phones": True, "phones_port": 0}
        laptop = Laptop(name, Seating(**defaults | seating), preferences, serve)
        laptop.setup = replace(laptop.setup, world=world or fast_world())
        try:
            await laptop.open(intent)
        except BaseException:
            await laptop.close()
            raise
        self._laptops.append(opened := OpenLaptop(laptop))
        return opened

    async def host(self, rules=None, bots=0, has_seat=False, **options):
        intent = Host(rules or one_hand(), "easy", bots, CODE, has_seat)
        laptop = await self.laptop(intent, **options)
        await laptop.until(lambda state: state.lobby)
        return laptop

    async def connect(self, laptop, token=None, key=None):
        socket = await self.http.ws_connect(f"{laptop.origin}/socket", origin=laptop.origin)
        self._sockets.append(opened := Socket(socket))
        opened.token = token
        await opened.send("hello", token=token, key=key)
        return opened

    async def scan(self, laptop):
        socket = await self.connect(laptop, key=laptop.state.phones.key)
        await socket.next("name")
        return socket

    async def enter(self, laptop, name, watch=False):
        socket = await self.scan(laptop)
        await socket.send("enter", name=name, watch=watch)
        await socket.until(lambda display: display.get("lobby") or display.get("table"))
        return socket

    async def sit(self, laptop, *names):
        """Gives the phones, once each has agreed."""
        phones = [await self.enter(laptop, name) for name in names]
        for phone in phones:
            await agree(phone)
        return phones

    async def close(self):
        for laptop in self._laptops:
            await laptop.close()
        for each in self._sockets:
            await each.socket.close()
            await each.reading


async def agree(phone):
    """A yes is void if the players or the terms change, so it is then given again."""
    for _ in range(20):
        await phone.until(lambda display: button_in(display, "Agree"))
        shown = _question(phone.display)
        await phone.press("Agree")
        await phone.until(lambda d, shown=shown: _has_agreed(d) or _question(d) != shown)
        if _has_agreed(phone.display):
            return
    raise AssertionError("the phone could not agree")


def _question(display):
    return [chair["name"] for chair in display["lobby"]["chairs"]], display["lobby"]["terms"]


def _has_agreed(display):
    return not display["lobby"] or button_in(display, "Hold the start")


@contextlib.asynccontextmanager
async def evening_in(folder):
    """Unlike the page, a `Socket` neither pings nor reconnects, so it is never given up on."""
    with patch("client.phones.phone.ASLEEP_AFTER", HOUR), patch("webui.limits.HEARTBEAT", HOUR):
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            evening = Evening(folder, http)
            try:
                yield evening
            finally:
                await evening.close()
