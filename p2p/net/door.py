"""Incoming connections, until they have proved that they belong. Strangers cost little."""

import asyncio
import contextlib
from collections import Counter
from typing import Protocol

from p2p import limits
from p2p.code import Code
from p2p.limits import Allowance
from p2p.net.frames import LOST
from p2p.net.handshake import Handshake, OtherVersion, Refused
from p2p.net.identity import Admitted, Identity, Role
from p2p.world import Arrival, Listener, Stream, World


class House(Protocol):
    """What lies behind the door."""

    def code_for_newcomers(self) -> Code | None: ...

    def identity(self) -> Identity: ...

    def admit(self, admitted: Admitted) -> object: ...

    def met_other_version(self, theirs: int) -> None: ...


class Door:
    def __init__(self, world: World, house: House) -> None:
        self._world = world
        self._house = house
        self._strangers: dict[asyncio.Task[None], Arrival] = {}
        self._guesses = Allowance(limits.GUESSES)
        self._guesses_from: dict[str, Allowance] = {}

    async def run(self, listener: Listener) -> None:
        """Until cancelled."""
        try:
            while True:
                try:
                    self._let_in(await listener.accept())
                except OSError:
                    await asyncio.sleep(0.1)  # Out of descriptors, or reset while it waited.
                await asyncio.sleep(0)
        finally:
            for task in list(self._strangers):
                self._turn_away(task)

    def _let_in(self, arrival: Arrival) -> None:
        if len(self._strangers) >= limits.STRANGERS:
            # The oldest gives way, from whichever address has the most.
            crowd = Counter(waiting.remote.host for waiting in self._strangers.values())
            self._turn_away(
                max(self._strangers, key=lambda t: crowd[self._strangers[t].remote.host])
            )
        task = asyncio.create_task(self._greet(arrival))
        self._strangers[task] = arrival
        task.add_done_callback(lambda done: self._strangers.pop(done, None))

    def _turn_away(self, task: asyncio.Task[None]) -> None:
        task.cancel()
        self._strangers.pop(task).close()

    async def _greet(self, arrival: Arrival) -> None:
        stream = None
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                stream = await arrival.secure()
                if admitted := await self._shake_hands(stream):
                    self._house.admit(admitted)
                    stream = None
        except LOST:
            pass
        finally:
            if stream is not None:
                stream.close()

    async def _shake_hands(self, stream: Stream) -> Admitted | None:
        house, allowances = self._house, (self._allowance_of(stream.remote.host), self._guesses)

        def may_guess() -> bool:
            return all(allowance.take() for allowance in allowances)

        try:
            handshake = Handshake(self._world, stream, Role.LISTENER)
            admitted = await handshake.answer(
                house.code_for_newcomers(), house.identity(), may_guess
            )
        except (Refused, OtherVersion) as refusal:
            if isinstance(refusal, OtherVersion):
                house.met_other_version(refusal.theirs)
            # Let them hang up first: a reset could overtake the reason that we gave.
            with contextlib.suppress(*LOST):
                async with asyncio.timeout(limits.GOODBYE_TIME):
                    await stream.read(limits.HANDSHAKE_FRAME)
            return None
        if not admitted.claims:
            for allowance in allowances:
                allowance.give_back()
        return admitted

    def _allowance_of(self, host: str) -> Allowance:
        recent = self._guesses_from
        recent[host] = recent.pop(host, Allowance(limits.GUESSES_FROM_ONE_ADDRESS))
        if len(recent) > limits.GUESSERS_REMEMBERED:
            del recent[next(iter(recent))]
        return recent[host]
