"""The links that a peer has. Each message on one becomes a job."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator

from p2p.common import limits
from p2p.common.messages import Dismissal, Message
from p2p.net.identity import Admitted
from p2p.net.link import Link
from p2p.peer.peer import Peer
from protocol import Unsound


class Links:
    def __init__(self, peer: Peer, receive: Callable[[Link, Message], Awaitable[None]]) -> None:
        """`receive` raises `Unsound` to cost the sender its link."""
        self._peer, self._receive = peer, receive
        self._tasks: dict[Link, asyncio.Task[None]] = {}

    def __iter__(self) -> Iterator[Link]:
        """Those that are open, oldest first."""
        return iter([link for link in self._tasks if link.is_open])

    def add(self, admitted: Admitted) -> Link:
        link = Link(admitted)
        self._tasks[link] = asyncio.create_task(self._serve(link))
        self.drop_older_than(link)
        unseated = [each for each in self if not each.claims]
        if self._peer.is_stopping:
            link.close()
        elif link in unseated and len(unseated) > limits.UNSEATED_LINKS:
            link.dismiss(Dismissal.CROWDED)
        self._peer.post()
        return link

    def drop_older_than(self, link: Link) -> None:
        """A process that dials again, or is dialled again, has given up on its link before.

        A link to another copy of the seat stays, so that the two copies hear of each other.
        """
        same = [each for each in self if each.role is link.role and each.claims & link.claims]
        replaced = [
            each for each in same if link.taken_at is not None and each.taken_at == link.taken_at
        ]
        for older in (*same[: -limits.COPIES], *replaced[:-1]):
            older.drop()

    async def wait_closed(self) -> None:
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _serve(self, link: Link) -> None:
        await link.run(self._deliver)
        del self._tasks[link]
        self._peer.post()

    async def _deliver(self, link: Link, message: Message) -> None:
        async def receive() -> None:
            try:
                await self._receive(link, message)
            except Unsound:
                link.drop()

        await self._peer.post(receive).wait()
