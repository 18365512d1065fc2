"""A machine on loopback that can fall asleep."""

import asyncio
import time

from p2p.net.tcp import Tcp
from tests.support.tables import PATIENCE, fast_world

NAP = 10.0
"""Seconds by which the date has moved on at waking."""


class Laptop:
    """Asleep, it does no work, hears nothing and leaves dials unanswered.

    The far ends lose their links at once, which spares a test the wait for their silence.
    """

    def __init__(self):
        self.world = fast_world(network=self._network, date=self._date, offload=self._offload)
        self.is_sleepy = lambda: False
        """Asked before and after each piece of work, until it has said yes."""
        self.asleep, self.awake = asyncio.Event(), asyncio.Event()
        self.awake.set()
        self.streams, self._slept = [], 0.0

    def sleep(self):
        self.is_sleepy = lambda: False
        self.awake.clear()
        self.asleep.set()
        for stream in self.streams:
            stream.close()

    async def until_asleep(self):
        async with asyncio.timeout(PATIENCE):
            await self.asleep.wait()

    def wake(self):
        self._slept += NAP * self.asleep.is_set()
        self.asleep.clear()
        self.awake.set()

    async def when_awake(self, work):
        """Its outcome, good or bad, is not seen until then."""
        try:
            return await work
        finally:
            if not asyncio.current_task().cancelling():
                await self.awake.wait()

    def _network(self, bind):
        return _Network(self, bind)

    def _date(self):
        return time.time() + self._slept

    async def _offload(self, work):
        await self._doze()
        result = await asyncio.to_thread(work)
        await self._doze()
        return result

    async def _doze(self):
        if self.is_sleepy():
            self.sleep()
        await self.awake.wait()


class _Network(Tcp):
    def __init__(self, laptop, bind):
        super().__init__(bind)
        self._laptop = laptop

    def listen(self, port):
        server = super().listen(port)
        accept = server.accept

        async def accept_when_awake():
            incoming = await self._laptop.when_awake(accept())
            secure = incoming.secure
            incoming.secure = lambda: self._adopt(secure)
            return incoming

        server.accept = accept_when_awake
        return server

    async def dial(self, address):
        return await self._adopt(lambda: Tcp.dial(self, address))

    async def _adopt(self, connect):
        await self._laptop.awake.wait()
        stream = await connect()
        read = stream.read
        stream.read = lambda size: self._laptop.when_awake(read(size))
        self._laptop.streams.append(stream)
        if self._laptop.asleep.is_set():
            stream.close()
        return stream
