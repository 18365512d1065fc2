"""A link: messages to and from one admitted peer, for as long as it shows signs of life."""

import asyncio
from collections.abc import Awaitable, Callable

from p2p.common import limits
from p2p.common.limits import Allowance, now
from p2p.common.messages import (
    MESSAGE,
    Bye,
    Dismissal,
    Dismissed,
    FileWanted,
    Have,
    Message,
    Records,
    Want,
)
from p2p.net.identity import Admitted
from p2p.net.streams import LOST, read_frame, write_frame


class Link:
    def __init__(self, admitted: Admitted) -> None:
        self._stream = admitted.stream
        self.remote = admitted.stream.remote
        self.role = admitted.role
        self.binding = admitted.binding
        self.claims = set(admitted.claims)
        """The seats that the far end has proved to be its own."""
        self.taken_at: int | None = None
        """When the process at the far end took its seat, once it has said."""
        self.is_open = True
        self.was_ended = False
        """Whether the far end said goodbye, and so was not merely lost."""
        self.opened_at = self.heard_at = self._sent_at = now()
        self._held: Have | None = None

    def send(self, message: Message) -> None:
        """Never waits. A peer that does not read what it is sent loses the link."""
        if not isinstance(message, Records):
            self._send_held()
        self._write(MESSAGE.encode(message))

    def send_soon(self, have: Have) -> None:
        """Unless a later one has taken its place by then. Only records overtake it."""
        if self._held is None:
            asyncio.get_running_loop().call_later(limits.HAVE_HELD, self._send_held)
        self._held = have

    def close(self) -> None:
        """Say goodbye and let the far end hang up, so that it reads all that came before."""
        if self.is_open:
            self.send(Bye())
            self.is_open = False
            asyncio.get_running_loop().call_later(limits.GOODBYE_TIME, self._stream.close)

    def dismiss(self, why: Dismissal) -> None:
        self.send(Dismissed(why.value))
        self.close()

    def drop(self) -> None:
        self.is_open = False
        self._stream.close()

    async def run(self, deliver: Callable[["Link", Message], Awaitable[None]]) -> None:
        """Deliver messages one at a time, so that a fast sender waits for a slow reader."""
        heartbeats = asyncio.create_task(self._beat())
        messages, wants = Allowance(limits.MESSAGES), Allowance(limits.CATCH_UP_REQUESTS)
        files = Allowance(limits.FILE_REQUESTS)
        try:
            while True:
                await messages.wait()
                async with asyncio.timeout(limits.SILENCE):
                    frame = await read_frame(self._stream, limits.FRAME)
                self.heard_at = now()
                if not frame:
                    continue
                message = MESSAGE.decode(frame)
                if isinstance(message, Bye):
                    self.was_ended = True
                    return
                if isinstance(message, Want):
                    await wants.wait()
                if isinstance(message, FileWanted):
                    await files.wait()
                if self.is_open:
                    await deliver(self, message)
        except LOST:
            pass
        finally:
            heartbeats.cancel()
            self.drop()

    async def _beat(self) -> None:
        while True:
            sent_at = self._sent_at
            await asyncio.sleep(max(sent_at + limits.HEARTBEAT - now(), limits.TICK))
            if self._sent_at == sent_at:
                self._write(b"")

    def _send_held(self) -> None:
        held, self._held = self._held, None
        if held:
            self._write(MESSAGE.encode(held))

    def _write(self, data: bytes) -> None:
        if self.is_open:
            write_frame(self._stream, data)
            self._sent_at = now()
            if self._stream.unsent() > limits.UNSENT:
                self.drop()
