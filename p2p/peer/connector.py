"""Making links, by dialling and by being dialled, with the table's code or with our keys."""

from collections import deque
from collections.abc import Callable, Sequence

from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.code import Code
from p2p.common.limits import Allowance
from p2p.common.messages import MESSAGE, Doing, Where
from p2p.common.updates import Notice
from p2p.net.advice import about_versions
from p2p.net.dialling import reach
from p2p.net.handshake import Handshake, OtherVersion, Refused, Why
from p2p.net.identity import Admitted, Role
from p2p.net.link import Link
from p2p.net.listener import Listener
from p2p.net.streams import Stream, read_frame, write_frame
from p2p.peer.endpoint import Endpoint
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.peer import Peer
from protocol import Unsound


class Connector:
    """It answers from the moment that it is made. Dialling raises `Unreached`."""

    def __init__(self, peer: Peer, endpoint: Endpoint, keys: Keys, links: Links) -> None:
        self._peer, self.endpoint, self._keys, self._links = peer, endpoint, keys, links
        self.change_code(endpoint.code)
        self._guesses = Allowance(limits.GUESSES_FROM_ONE_ADDRESS)
        self._wrong_guesses: deque[tuple[bytes, Code]] = deque(maxlen=limits.WRONG_GUESSES_KEPT)
        """Each listener, by its certificate, with a code that it has refused."""
        self._version_notices = Allowance(limits.VERSION_NOTICES)
        peer.spawn(Listener(self._answer, links.add).run(endpoint.server))
        peer.spawn(endpoint.run(peer.tell))

    async def dial_with_code(self, addresses: Sequence[Address]) -> Link:
        *_, admitted = await reach(self.endpoint.network, addresses, self._knock_with_code)
        return self._links.add(admitted)

    async def ask(self, addresses: Sequence[Address], question: Where) -> tuple[Address, Doing]:
        """By the code, over a connection that then ends. It never dials this peer itself."""

        async def knock(stream: Stream) -> Doing:
            await self._knock_with_code(stream)
            write_frame(stream, MESSAGE.encode(question))
            while True:
                frame = await read_frame(stream, limits.FRAME)
                if frame and isinstance(message := MESSAGE.decode(frame), Doing):
                    return message

        others = [each for each in addresses if not self.endpoint.is_at(each)]
        address, stream, doing = await reach(self.endpoint.network, others, knock)
        stream.close()
        return address, doing

    def change_code(self, code: Code) -> None:
        self.endpoint.code, self._keys.listening = code, (str(code), self.endpoint.port)

    async def dial_table(self, addresses: Sequence[Address]) -> Link:
        """By the code, where the table last was or wherever its number is now heard."""
        return await self.dial_with_code([*addresses, *self.endpoint.heard_addresses])

    async def dial_with_keys(self, addresses: Sequence[Address]) -> tuple[Address, Link]:
        address, _, admitted = await reach(
            self.endpoint.network,
            addresses,
            lambda stream: self._shake(stream, Role.DIALLER).knock_with_keys(self._keys.identity()),
        )
        return address, self._links.add(admitted)

    async def _knock_with_code(self, stream: Stream) -> Admitted:
        """Asking a listener again would only use up the guesses that the right one needs."""
        code, shake = self.endpoint.code, self._shake(stream, Role.DIALLER)
        if (stream.certificate, code) in self._wrong_guesses:
            raise Refused(Why.WRONG_CODE)
        try:
            admitted = await shake.knock_with_code(code, self._guesses.take)
        except Refused as refused:
            if refused.why is Why.WRONG_CODE:
                self._wrong_guesses.append((stream.certificate, code))
            raise
        self._guesses.give_back()
        return admitted

    async def _answer(self, stream: Stream, may_guess: Callable[[], bool]) -> Admitted:
        code, identity = self.endpoint.code, self._keys.identity()
        try:
            admitted = await self._shake(stream, Role.LISTENER).answer(code, identity, may_guess)
        except OtherVersion as other:
            if self._version_notices.take():
                self._peer.tell(
                    Notice(about_versions(other.theirs, "Someone who tried to connect"))
                )
            raise
        if code != self.endpoint.code:
            raise Unsound("a code that has been changed since")
        return admitted

    def _shake(self, stream: Stream, role: Role) -> Handshake:
        return Handshake(stream, role, self._peer.world.entropy, self._peer.world.offload)
