"""Outgoing connections: try every address at once, and keep the first that proves right."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from socket import socket
from typing import TypeVar

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.net.handshake import Refused, Why
from p2p.net.streams import LOST, Network, Stream

T = TypeVar("T")


class Unreached(Exception):
    def __init__(self, failures: dict[Address, Exception]) -> None:
        super().__init__(failures)
        self.failures = failures

    def refused_for(self, *reasons: Why) -> list[Address]:
        return [at for at, each in self.failures.items() if getattr(each, "why", None) in reasons]

    def among(self, addresses: Collection[Address]) -> "Unreached":
        return Unreached({at: why for at, why in self.failures.items() if at in addresses})

    @property
    def is_wrong_code(self) -> bool:
        return bool(self.refused_for(Why.WRONG_CODE))

    @property
    def is_turned_away(self) -> bool:
        """Whether the machine is there, but has no table for us."""
        is_closed = any(isinstance(each, ConnectionRefusedError) for each in self.failures.values())
        return is_closed or bool(self.refused_for(Why.WRONG_CODE, Why.OTHER_TABLE))


async def reach(
    network: Network,
    addresses: Iterable[Address],
    knock: Callable[[Stream], Awaitable[T]],
) -> tuple[Address, Stream, T]:
    """Raises `Unreached`, with the failures in the order of the addresses.

    Handshakes go one at a time, so a peer with many addresses is not entered twice, and one that
    has refused us is not asked again: a mistyped code costs one guess.
    """

    async def dial(address: Address) -> Stream:
        async with asyncio.timeout(limits.DIAL_TIME):
            return await network.dial(address)

    async def enter(stream: Stream) -> T:
        if refusal := refusals.get(stream.certificate):
            raise refusal
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                return await knock(stream)
        except Refused as refused:
            refusals[stream.certificate] = refused
            raise

    in_order = list(dict.fromkeys(addresses))
    dials = {asyncio.create_task(dial(address)): address for address in in_order}
    failures: dict[Address, Exception] = {}
    refusals: dict[bytes, Refused] = {}
    try:
        while dials:
            await asyncio.wait(dials, return_when=asyncio.FIRST_COMPLETED)
            task = next(task for task in dials if task.done())
            try:
                result = await enter(task.result())
                return dials.pop(task), task.result(), result
            except LOST as failure:
                hang_up(task)
                failures[dials.pop(task)] = failure
        raise Unreached({address: failures[address] for address in in_order})
    finally:
        for task in dials:
            task.cancel()
            task.add_done_callback(hang_up)


def hang_up(dial: asyncio.Task[Stream] | asyncio.Task[socket]) -> None:
    """Close whatever a finished dial has opened."""
    if not dial.cancelled() and dial.exception() is None:
        dial.result().close()
