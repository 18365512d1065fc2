"""Fuzz targets for what a connection delivers. The bytes come from memory: there is no socket."""

import asyncio
import atexit
import random
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Annotated, Union, get_args, get_origin, get_type_hints

from p2p.common import limits
from p2p.common.addresses import Address, Whereabouts
from p2p.common.code import Code
from p2p.common.messages import MESSAGE, Bye, Message, Note, SeatId
from p2p.match import notes
from p2p.net.handshake import Handshake
from p2p.net.identity import Admitted, Identity, Role
from p2p.net.link import Link
from p2p.net.streams import LOST, write_frame
from protocol import Unsound
from tests.protocol.scripted_hands import scripted_hand

CODE = Code(7, ("maple", "otter", "lamp"))

_LOOP = asyncio.new_event_loop()
"""One for all inputs: making a loop costs more than most of them do."""
atexit.register(_LOOP.close)
run = _LOOP.run_until_complete


class MemoryStream:
    """A stream that reads what it is fed, and keeps what is written to it."""

    remote = Address("127.0.0.1", 1)
    certificate = b"certificate"

    def __init__(self, data=None, most=limits.FRAME):
        self.reader, self.written, self.most = asyncio.StreamReader(), b"", most
        self.other = None
        if data is not None:
            self.reader.feed_data(data)
            self.reader.feed_eof()

    async def read(self, size):
        assert size <= self.most, "a length was believed before it was checked"
        return await self.reader.readexactly(size)

    def write(self, data):
        self.written += data
        if self.other:
            self.other.reader.feed_data(data)

    def unsent(self):
        return 0

    def close(self):
        pass


def example(schema):
    """Some value of a schema, so that every kind of message has a seed without being listed."""
    origin, args = get_origin(schema), get_args(schema)
    if origin is Annotated:
        return bytes(args[1].least) if args[0] is bytes else example(args[0])
    if origin in (Union, UnionType):
        return example(next(kind for kind in args if kind is not NoneType))
    if origin is tuple:
        return (example(args[0]),)
    if is_dataclass(schema):
        hints = get_type_hints(schema, include_extras=True)
        return schema(*(example(hints[field.name]) for field in fields(schema)))
    return {bytes: b"b", str: "s", int: 1, bool: True}[schema]


class Frames:
    """A link delivers messages in their one encoding, and ends quietly on anything else."""

    def __init__(self):
        messages = [example(kind) for kind in get_args(Message) if kind is not Bye]
        for kind in get_args(notes.Content):
            body = notes.BODY.encode(notes._Body(bytes(8), example(kind)))
            messages.append(Note(bytes(32), bytes(32), body, bytes(64)))
        hosts = ("192.0.2.1", "fe80::1%eth0", "::ffff:127.0.0.1")
        messages.append(Whereabouts(1, tuple(Address(host, 1) for host in hosts)))
        self.seeds = [run(self._written(m)) for m in messages]

    async def _written(self, message):
        stream = MemoryStream()
        write_frame(stream, b"")
        write_frame(stream, MESSAGE.encode(message))
        return stream.written

    def check(self, data):
        return run(self._delivered(data)) > 0

    async def _delivered(self, data):
        delivered = []

        async def deliver(link, message):
            assert MESSAGE.encode(message) in data
            delivered.append(message)

        link = Link(Admitted(MemoryStream(data), Role.LISTENER, b"", frozenset()))
        await link.run(deliver)
        assert not link.is_open
        for message in delivered:
            self._read_further(message, link)
        return len(delivered)

    def _read_further(self, message, link):
        if isinstance(message, Whereabouts):
            for address in message.addresses:
                heard = address.as_heard_from(link.remote)
                assert heard is None or str(heard).isprintable()
        if isinstance(message, Note):
            try:
                body = notes.BODY.decode(message.body)
            except Unsound:
                return
            assert notes.BODY.encode(body) == message.body


async def at_once(work):
    return work()


class Handshakes:
    """Only the far end's true part in this very handshake is admitted; all else is `LOST`.

    The first byte picks our role and the kind of proof. Our nonces are seeded, so that a recorded
    handshake succeeds again and the fuzzer can reach its last step.
    """

    PARTS = tuple((role, by_code) for by_code in (True, False) for role in Role)

    def __init__(self):
        moment = scripted_hand()[0]
        terms = moment.position.terms
        self.identities = {
            role: Identity({SeatId(terms.match, n): moment.seats[n].signer}, {terms.match: terms})
            for n, role in enumerate(Role)
        }
        self.seeds, self.admissions = [], []
        for by_code in (True, False):
            run(self._record(by_code))

    async def _record(self, by_code):
        one, other = streams = MemoryStream(), MemoryStream()
        one.other, other.other = other, one
        ends = (
            self._shake(stream, role, by_code) for stream, role in zip(streams, Role, strict=True)
        )
        for admitted in await asyncio.gather(*ends):
            self.seeds.append(bytes([len(self.seeds)]) + admitted.stream.other.written)
            self.admissions.append((admitted.binding, admitted.claims))

    async def _shake(self, stream, role, by_code):
        entropy = random.Random(str(role)).randbytes
        handshake, identity = Handshake(stream, role, entropy, at_once), self.identities[role]
        if role is Role.LISTENER:
            return await handshake.answer(CODE, identity, lambda: True)
        if by_code:
            return await handshake.knock_with_code(CODE, lambda: True)
        return await handshake.knock_with_keys(identity)

    def check(self, data):
        return bool(data) and run(self._is_admitted(data))

    async def _is_admitted(self, data):
        part = data[0] % len(self.PARTS)
        try:
            admitted = await self._shake(
                MemoryStream(data[1:], limits.HANDSHAKE_FRAME), *self.PARTS[part]
            )
        except LOST:
            return False
        assert (admitted.binding, admitted.claims) in self.admissions[part % 2 :: 2]
        return True
