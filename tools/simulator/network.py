"""A LAN in memory: delays, split reads, resets, half-open links, firewalls and partitions."""

import asyncio
import errno
from collections import deque
from dataclasses import replace

from p2p import Address


class Lan:
    def __init__(self, rng, overhear):
        self.rng = rng
        self.overhear = overhear
        self.adapters = []
        self.streams = []
        self.cuts = set()
        self.asleep = set()
        self.delay = 0.01
        self._leased = 0

    def lease(self):
        self._leased += 1
        return f"192.0.2.{self._leased}"

    def carries(self, one, other):
        pair = frozenset((one.name, other.name))
        return pair not in self.cuts and self.asleep.isdisjoint(pair)

    def latency(self):
        return self.rng.random() * self.delay

    def live_streams(self):
        self.streams = [stream for stream in self.streams if stream.is_open]
        return self.streams


class Adapter:
    """One process's way onto the LAN. It dies with the process."""

    def __init__(self, lan, name, host, is_firewalled):
        self.lan = lan
        self.name = name
        self.host = host
        self.is_firewalled = is_firewalled
        self.is_alive = True
        self.listeners = {}
        self.announced = None
        lan.adapters.append(self)

    def die(self, *, silently):
        self.is_alive = False
        self.lan.adapters.remove(self)
        for stream in self._streams():
            if silently:
                stream.go_half_open()
            stream.close()

    def move_to(self, host):
        self.host = host
        for stream in self._streams():
            stream.go_half_open()

    def lose_some_goodbyes(self):
        """The others hung up while we slept, and we may never hear of it."""
        for stream in self._streams():
            if self.lan.rng.random() < 0.5:
                stream.go_half_open()

    def _streams(self):
        return [stream for stream in self.lan.live_streams() if stream.adapter is self]

    def listen(self, port):
        port = port or self.lan.rng.randrange(30000, 60000)
        self.listeners[port] = _Listener(self, port)
        return self.listeners[port]

    async def dial(self, address):
        lan = self.lan
        await asyncio.sleep(lan.latency())
        far = next((adapter for adapter in lan.adapters if adapter.host == address.host), None)
        if not (self.is_alive and far and lan.carries(self, far)) or far.is_firewalled:
            await asyncio.Event().wait()
        if address.port not in far.listeners:
            raise ConnectionRefusedError(errno.ECONNREFUSED, "Connection refused")
        listener = far.listeners[address.port]
        near_end = _Stream(self, address, listener.certificate)
        far_end = _Stream(far, Address(self.host, 1), listener.certificate)
        near_end.far, far_end.far = far_end, near_end
        listener.arrivals.put_nowait(far_end)
        return near_end

    def hosts(self):
        return [self.host]

    def beacon(self):
        return self

    def announce(self, sighting):
        self.announced = sighting

    async def run(self, heard, unlisted):
        while True:
            heard([adapter._sighting() for adapter in self.lan.adapters if self._hears(adapter)])
            await asyncio.sleep(2)

    def _hears(self, adapter):
        return adapter.announced and self.lan.carries(self, adapter)

    def _sighting(self):
        port = self.announced.addresses[0].port
        return replace(self.announced, addresses=(Address(self.host, port),))


class _Listener:
    def __init__(self, adapter, port):
        self._adapter = adapter
        self.port = port
        self.certificate = adapter.lan.rng.randbytes(16)
        self.arrivals = asyncio.Queue()

    async def accept(self):
        return await self.arrivals.get()

    def close(self):
        del self._adapter.listeners[self.port]


class _Stream:
    """One end of a connection, and its own `Incoming`."""

    def __init__(self, adapter, remote, certificate):
        self.adapter = adapter
        self.remote = remote
        self.certificate = certificate
        self.is_open = True
        self.far = None
        self._reader = asyncio.StreamReader()
        self._in_flight = deque()
        self._is_cut = self._has_ended = False
        adapter.lan.streams.append(self)

    async def secure(self):
        return self

    async def read(self, size):
        return await self._reader.readexactly(size)

    def write(self, data):
        if self.is_open:
            lan = self.adapter.lan
            lan.overhear(self.adapter.name, data[4:])
            at = lan.rng.randrange(len(data)) if lan.rng.random() < 0.2 else 0
            for piece in filter(None, (data[:at], data[at:])):
                self._send(piece)

    def unsent(self):
        return 0

    def close(self):
        if self.is_open:
            self.is_open = False
            self._end()
            if self.adapter.lan.rng.random() < 0.5:
                self._in_flight.clear()
            self._send(None)

    def reset(self):
        self.close()
        self.far.close()

    def go_half_open(self):
        self._is_cut = self.far._is_cut = True

    def _send(self, piece):
        self._in_flight.append(piece)
        if len(self._in_flight) == 1:
            asyncio.get_running_loop().call_later(self.adapter.lan.latency(), self._arrive)

    def _arrive(self):
        lan, loop = self.adapter.lan, asyncio.get_running_loop()
        if self._is_cut or not self._in_flight or self.far._has_ended:
            return
        if not lan.carries(self.adapter, self.far.adapter):
            loop.call_later(1, self._arrive)
            return
        piece = self._in_flight.popleft()
        if piece is None:
            self.far._end()
        else:
            self.far._reader.feed_data(piece)
        if self._in_flight:
            loop.call_later(lan.latency() / 4, self._arrive)

    def _end(self):
        self._has_ended = True
        self._reader.feed_eof()
