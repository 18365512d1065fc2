"""Incoming connections, until they have proved that they belong. Strangers cost little."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable

from p2p.common import limits
from p2p.common.limits import Allowance
from p2p.net.handshake import OtherVersion, Refused
from p2p.net.identity import Admitted
from p2p.net.streams import LOST, Incoming, Server, Stream


class Listener:
    def __init__(
        self,
        answer: Callable[[Stream, Callable[[], bool]], Awaitable[Admitted]],
        admit: Callable[[Admitted], object],
    ) -> None:
        """`answer` shakes hands, given a way to ask whether the code may be guessed once more."""
        self._answer, self._admit = answer, admit
        self._strangers: dict[asyncio.Task[None], Incoming] = {}
        self._guesses = Allowance(limits.GUESSES)
        self._guesses_from: dict[str, Allowance] = {}

    async def run(self, server: Server) -> None:
        """Until cancelled."""
        try:
            while True:
                try:
                    self._accept(await server.accept())
                except OSError:
                    await asyncio.sleep(0.1)  # Out of descriptors, or reset while it waited.
                await asyncio.sleep(0)
        finally:
            for task in list(self._strangers):
                self._close(task)

    def _accept(self, incoming: Incoming) -> None:
        if len(self._strangers) >= limits.STRANGERS:
            # The oldest gives way, from whichever address has the most.
            crowd = Counter(waiting.remote.host for waiting in self._strangers.values())
            self._close(max(self._strangers, key=lambda t: crowd[self._strangers[t].remote.host]))
        task = asyncio.create_task(self._greet(incoming))
        self._strangers[task] = incoming
        task.add_done_callback(lambda done: self._strangers.pop(done, None))

    def _close(self, task: asyncio.Task[None]) -> None:
        task.cancel()
        self._strangers.pop(task).close()

    async def _greet(self, incoming: Incoming) -> None:
        stream = None
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                stream = await incoming.secure()
                if admitted := await self._shake_hands(stream):
                    self._admit(admitted)
                    stream = None
        except LOST:
            pass
        finally:
            if stream is not None:
                stream.close()

    async def _shake_hands(self, stream: Stream) -> Admitted | None:
        allowances = (self._allowance_of(stream.remote.host), self._guesses)

        def may_guess() -> bool:
            return all(allowance.take() for allowance in allowances)

        try:
            admitted = await self._answer(stream, may_guess)
        except (Refused, OtherVersion):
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
