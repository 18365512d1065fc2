"""Keeping the number of connections down, so that idle ones can never crowd out a phone."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from webui import limits


@dataclass
class _Stranger:
    address: str
    deadline: asyncio.TimerHandle


class Strangers:
    """The connections that hold no phone's token, oldest first."""

    def __init__(self) -> None:
        self._all: dict[asyncio.Transport, _Stranger] = {}

    def add(self, transport: asyncio.Transport) -> None:
        """One too many closes the oldest from the address that has the most."""
        self.remove(transport)
        address = (transport.get_extra_info("peername") or ("",))[0]
        deadline = asyncio.get_running_loop().call_later(limits.REQUEST_TIME, transport.close)
        self._all[transport] = _Stranger(address, deadline)
        if len(self._all) > limits.STRANGERS:
            counts = Counter(each.address for each in self._all.values())
            oldest = max(self._all, key=lambda each: counts[self._all[each].address])
            self.remove(oldest)
            oldest.abort()

    def give_time(self, transport: asyncio.Transport) -> None:
        """For a WebSocket: someone may be typing, and its heartbeat shows that they are there."""
        if stranger := self._all.get(transport):
            stranger.deadline.cancel()

    def close_all(self) -> None:
        for transport in self._all:
            transport.close()

    def remove(self, transport: asyncio.Transport) -> None:
        if stranger := self._all.pop(transport, None):
            stranger.deadline.cancel()
