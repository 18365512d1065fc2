"""Links with both ends in one process, as between the seats that a laptop carries."""

import asyncio
from collections import Counter

from p2p.common.messages import Have, Message, Records
from p2p.net.identity import Admitted
from p2p.net.link import Link

HAVE_HELD = 0.2
"""Seconds."""


class LinkEnds:
    """How many ends of each link this process has, by the binding that they share."""

    def __init__(self) -> None:
        self._counts = Counter[bytes]()

    def add(self, link: Link) -> None:
        self._counts[link.binding] += 1

    def remove(self, link: Link) -> None:
        self._counts -= Counter([link.binding])

    def has_both(self, link: Link) -> bool:
        return self._counts[link.binding] == 2


class PeerLink(Link):
    """Tells a seat in the same process how far our log goes only now and then.

    That seat gets each entry from its author, as we do, and one core would otherwise send and read
    twenty such messages an entry. A watcher, who may have no other source, is told at once.
    """

    def __init__(self, admitted: Admitted, ends: LinkEnds) -> None:
        super().__init__(admitted)
        self._ends = ends
        self._held: Have | None = None

    def send(self, message: Message) -> None:
        """Only records overtake a `Have`, as they do on their way from their author."""
        if isinstance(message, Have) and self.claims and self._ends.has_both(self):
            if self._held is None:
                asyncio.get_running_loop().call_later(HAVE_HELD, self._release)
            self._held = message
            return
        if not isinstance(message, Records):
            self._release()
        super().send(message)

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            super().send(held)
