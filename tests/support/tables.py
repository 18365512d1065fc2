"""Real peers in one process, on loopback, each with a record of all that it was told."""

import asyncio
import contextlib
import random

from archive import Home
from engine import choose_rules
from p2p import (
    Address,
    Code,
    Ended,
    Host,
    Join,
    Listening,
    LobbyChanged,
    Setup,
    Stopped,
    World,
    open_table,
)
from tests.support.match import NAMES, modest
from tests.support.stand_in import STAND_IN

CODE = Code.parse("7-maple-otter-lamp")
PATIENCE = 90
"""Seconds. Only a test that is failing waits this long."""


def fast_world(**changes):
    """Real sockets and files, on the stand-in group."""
    return World(**{"group": STAND_IN} | changes)


def modest_bots(seed=0):
    rng = random.Random(seed)

    async def choose(level, view):
        return modest(view, rng)

    return choose


def setup_for(name, folder, **changes):
    defaults = {"choose": modest_bots(), "bind": "127.0.0.1", "port": 0, "world": fast_world()}
    return Setup(name, Home.at(folder), **defaults | changes)


class Peer:
    def __init__(self, setup, table):
        self.setup = setup
        self.table = table
        self.updates = []
        self._read_to = 0
        self._news = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self):
        try:
            async for update in self.table:
                self.updates.append(update)
                self._news.set()
        finally:
            self._news.set()

    def all(self, kind):
        return [update for update in self.updates if isinstance(update, kind)]

    async def next(self, kind, test=lambda update: True):
        """The next such update after the last one that this method returned."""
        async with asyncio.timeout(PATIENCE):
            while True:
                while self._read_to < len(self.updates):
                    update = self.updates[self._read_to]
                    self._read_to += 1
                    if isinstance(update, kind) and test(update):
                        return update
                if self._listening.done():
                    await self._listening
                    raise AssertionError(f"no {kind} came: {self.all(Stopped)}")
                self._news.clear()
                await self._news.wait()

    async def until(self, is_so):
        """Wait for something that comes about with an update, without reading any."""
        async with asyncio.timeout(PATIENCE):
            while not is_so():
                assert not self._listening.done(), self.all(Stopped)
                self._news.clear()
                await self._news.wait()

    @property
    def address(self):
        return Address.parse(self.all(Listening)[0].addresses[0])

    async def close(self):
        await self.table.close()
        await self._listening


class Room:
    """Opens peers, each in a home of its own under `folder`, and closes them all at the end."""

    def __init__(self, folder, **defaults):
        self.folder = folder
        self.defaults = defaults
        self.peers = []

    def setup(self, name, **changes):
        return setup_for(name, self.folder / name, **self.defaults | changes)

    async def open(self, name, intent, **changes):
        setup = self.setup(name, **changes)
        peer = Peer(setup, await open_table(setup, intent))
        self.peers.append(peer)
        if peer.table.code:
            await peer.next(Listening)
        return peer

    async def host(self, rules=None, bots=0, name=NAMES[0], **changes):
        rules = rules or choose_rules("500", options=[("hands", 1)])
        return await self.open(name, Host(rules, "modest", bots, CODE), **changes)

    async def join(self, host, name, watch=False, **changes):
        return await self.open(name, Join(CODE, (host.address,), watch), **changes)

    async def table(self, rules=None, people=4, **changes):
        """A host and its guests in the order of `NAMES`, all agreed. Bots fill the other seats."""
        peers = [await self.host(rules, 4 - people, **changes)]
        for name in NAMES[1:people]:
            peers.append(guest := await self.join(peers[0], name, **changes))
            await guest.next(LobbyChanged)
            guest.table.agree()
        return peers

    async def close(self):
        await asyncio.gather(*(peer.close() for peer in self.peers))


@contextlib.asynccontextmanager
async def room_in(folder, **defaults):
    room = Room(folder, **defaults)
    try:
        yield room
    finally:
        await room.close()


async def finish(peers):
    """Wait for every peer's end, check that all kept the same bytes, and return those."""
    endings = [await peer.next(Ended) for peer in peers]
    transcripts = {
        peer.setup.world.disk.read(end.transcript, 2**30)
        for peer, end in zip(peers, endings, strict=True)
    }
    assert len({(end.winner, end.totals, end.head) for end in endings}) == len(transcripts) == 1
    return transcripts.pop()
