"""Ill-mannered clients, for a table of the test's own on loopback."""

import asyncio
import contextlib
import os
import random

from p2p.common import limits
from p2p.common.messages import MESSAGE, Bye, Want
from p2p.net.handshake import Handshake
from p2p.net.identity import Role
from p2p.net.streams import LOST, write_frame
from p2p.net.tcp import Tcp
from tests.support.tables import CODE

LOOPBACK = Tcp("127.0.0.1")


def handshake_on(stream, role):
    return Handshake(stream, role, os.urandom, asyncio.to_thread)


async def crowd(address, size, cleanup):
    """So many connections: idle before TLS, idle after it, and babbling on either side of it."""
    rng = random.Random(0)
    for n in range(size):
        with contextlib.suppress(*LOST):
            if n % 4 < 2:
                _, writer = await asyncio.open_connection(address.host, address.port)
            else:
                writer = await LOOPBACK.dial(address)
            cleanup.callback(writer.close)
            if n % 2:
                writer.write(rng.randbytes(2000))


async def admitted(address):
    """A stream that has proved the code, as a watcher's has."""
    stream = await LOOPBACK.dial(address)
    await handshake_on(stream, Role.DIALLER).knock_with_code(CODE, lambda: True)
    return stream


def ask_without_reading(stream, requests=limits.CATCH_UP_REQUESTS.burst * 3):
    for _ in range(requests):
        write_frame(stream, MESSAGE.encode(Want(0)))


async def is_hung_up_on(stream):
    """Reads whatever still comes, up to a bound."""
    with contextlib.closing(stream):
        try:
            for _ in range(100_000):
                await stream.read(1024)
        except LOST:
            return True
    return False


async def slip_in(address, *messages):
    """Have a peer hear messages from someone with the code, and wait until it has."""
    stream = await admitted(address)
    for message in (*messages, Bye()):
        write_frame(stream, MESSAGE.encode(message))
    assert await is_hung_up_on(stream)
