import asyncio
import contextlib

import pytest

from p2p import Address, Code, Join, LobbyChanged, Notice, TableError
from p2p.common import limits
from p2p.common.messages import SeatId
from p2p.net import handshake
from p2p.net.handshake import Refused
from p2p.net.identity import Identity, Role
from p2p.net.streams import LOST, read_frame, write_frame
from p2p.net.tcp import Tcp
from protocol import Signer
from tests.p2p.nuisances import handshake_on
from tests.p2p.peeking import log_of, node_of, stall_at
from tests.support.tables import CODE

LOOPBACK = Tcp("127.0.0.1")


@contextlib.asynccontextmanager
async def serving(serve):
    """A TLS listener of the test's own, which hands its first connection to `serve`."""
    listener = LOOPBACK.listen(0)

    async def run():
        with (
            contextlib.closing(await (await listener.accept()).secure()) as stream,
            contextlib.suppress(*LOST),
        ):
            await serve(stream)

    task = asyncio.create_task(run())
    try:
        yield Address("127.0.0.1", listener.port)
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        listener.close()


def relay_to(address, overheard):
    """Passes every frame on faithfully, but must show a certificate of its own."""

    async def pump(source, sink):
        with contextlib.suppress(*LOST):
            while True:
                overheard.append(frame := await read_frame(source, limits.FRAME))
                write_frame(sink, frame)

    async def serve(near):
        with contextlib.closing(await LOOPBACK.dial(address)) as far:
            await asyncio.gather(pump(near, far), pump(far, near))

    return serve


async def test_a_relay_in_the_middle_fails_the_code_and_learns_none_of_it(room):
    host, overheard = await room.host(), []
    async with serving(relay_to(host.address, overheard)) as middle:
        with pytest.raises(TableError, match="not this table's code"):
            await room.open("East", Join(CODE, (middle,)))
    assert len(overheard) >= 7
    assert not any(word.encode() in b"".join(overheard) for word in CODE.words)


async def knock(address, identity):
    with contextlib.closing(await LOOPBACK.dial(address)) as stream:
        return await handshake_on(stream, Role.DIALLER).knock_with_keys(identity)


async def test_a_seat_is_let_in_by_its_key_but_not_through_a_relay_nor_by_another_key(room):
    host, guest = await room.table(people=2)
    await stall_at([host, guest], guest)
    identity, match = node_of(guest).keys.identity(), log_of(guest).terms.match
    await guest.close()
    assert (await knock(host.address, identity)).claims == {SeatId(match, 0)}

    async with serving(relay_to(host.address, [])) as middle:
        with pytest.raises(Refused):
            await knock(middle, identity)
    with pytest.raises(Refused):
        await knock(host.address, Identity({SeatId(match, 1): Signer(bytes(32))}, identity.known))


async def test_a_listener_must_prove_its_key_too(room):
    host, guest = await room.table(people=2)
    await stall_at([host, guest], guest)
    identity, match = node_of(guest).keys.identity(), log_of(guest).terms.match
    impostor = Identity({SeatId(match, 0): Signer(bytes(32))}, identity.known)

    async def serve(stream):
        await handshake_on(stream, Role.LISTENER).answer(CODE, impostor, lambda: True)
        await stream.read(1)

    async with serving(serve) as address:
        with pytest.raises(Refused):
            await knock(address, identity)


@pytest.mark.parametrize(("theirs", "who"), [(1, "They must upgrade"), (3, "You must upgrade")])
async def test_both_ends_say_who_must_upgrade(room, theirs, who):
    async def greet(stream):
        write_frame(stream, handshake.GREETING + theirs.to_bytes(2, "big"))
        await stream.read(100)

    async with serving(greet) as address:
        with pytest.raises(TableError, match=who):
            await room.open("East", Join(CODE, (address,)))

    host = await room.host()
    with contextlib.closing(await LOOPBACK.dial(host.address)) as stream:
        write_frame(stream, handshake.GREETING + theirs.to_bytes(2, "big"))
        assert who in (await host.next(Notice)).text


async def test_guesses_are_counted_as_they_start_and_the_right_code_costs_none(room, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES_FROM_ONE_ADDRESS", limits.Rate(2, 1e-9))
    host = await room.host()
    for name in ("East", "South", "West"):
        await (await room.join(host, name)).next(LobbyChanged)

    for _ in range(2):  # Each learns whether the guess was right, and would hang up before telling.
        with contextlib.closing(await LOOPBACK.dial(host.address)) as stream:
            guesser = handshake_on(stream, Role.DIALLER)
            await guesser._knock(CODE.number, ())
            guesser._send(handshake.Share(guesser._start_spake(Code.parse("7-a-b-c"))[1]))
            await guesser._receive(handshake.Share)
    with pytest.raises(TableError, match="Too many wrong codes"):
        await room.join(host, "Fifth")


@pytest.mark.parametrize(
    "typed",
    ["7-MAPLE-Otter-lamp", " 7 maple  otter lamp\n", "07.maple,otter_lamp", "7–maple–otter–lamp"],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert Code.parse(typed) == CODE


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "maple-otter-lamp",
        "7-maple-otter",
        "7-maple-otter-lamp-post",
        "7-8-9-10",
        "7-a-b-" + "c" * 200,
    ],
)
def test_what_is_no_code_is_refused_with_an_example(typed):
    with pytest.raises(TableError, match="like 7-maple-otter-lamp"):
        Code.parse(typed)


def test_a_slip_of_one_letter_is_found_before_a_guess_is_spent():
    assert Code.parse("7-mapel-oter-lamp").corrected() == CODE == CODE.corrected()
