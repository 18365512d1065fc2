"""When a peer says how far its log goes: at once to whoever may need it, and else now and then."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

from p2p import YourTurn
from p2p.common import limits
from p2p.common.messages import MESSAGE, Bye, Have, Records, Want
from p2p.net.identity import Admitted, Role
from p2p.net.link import Link
from p2p.net.streams import read_frame, write_frame
from protocol.records import BODY, Body, Entry
from tests.p2p.nuisances import admitted
from tests.p2p.peeking import log_of, stall_at
from tests.p2p.test_match import Walled
from tests.support.tables import NAMES, PATIENCE, fast_world

FIRST, SECOND = (Have(count, bytes([count]) * 32, False) for count in (1, 2))


def link_and_what_it_writes():
    sent = asyncio.Queue()
    stream = SimpleNamespace(remote=None, unsent=lambda: 0, close=lambda: None)
    stream.write = lambda frame: sent.put_nowait(MESSAGE.decode(frame[4:]))
    return Link(Admitted(stream, Role.DIALLER, b"binding", frozenset())), sent


async def test_of_what_is_held_only_the_latest_is_sent(monkeypatch):
    monkeypatch.setattr(limits, "HAVE_HELD", 0)
    link, sent = link_and_what_it_writes()
    for _ in range(2):
        link.send_soon(FIRST)
        link.send_soon(SECOND)
        assert sent.empty()
        assert await asyncio.wait_for(sent.get(), PATIENCE) == SECOND


async def test_nothing_but_records_overtakes_what_is_held():
    link, sent = link_and_what_it_writes()
    records = Records(1, (), was_wanted=False)
    link.send_soon(FIRST)
    link.send(records)
    link.send(Want(1))
    link.send_soon(SECOND)
    link.close()
    written = [sent.get_nowait() for _ in range(sent.qsize())]
    assert written == [records, FIRST, Want(1), SECOND, Bye()]


async def test_only_a_peer_that_is_linked_to_all_is_kept_waiting(room, monkeypatch):
    """Nobody can dial the guests, so the host alone is."""
    send_soon, held_by = Link.send_soon, set()

    def noting(link, have):
        held_by.add(link.role)
        send_soon(link, have)

    monkeypatch.setattr(Link, "send_soon", noting)
    host = await room.host()
    guests = [
        await room.join(host, name, unattended=True, world=fast_world(network=Walled))
        for name in NAMES[1:]
    ]
    await stall_at([host, *guests], host)
    assert held_by == {Role.DIALLER}


async def test_a_pushed_entry_that_overtakes_another_has_that_one_asked_for(room):
    (host,) = await room.table(people=1)
    await host.next(YourTurn)
    count, head = log_of(host).count, log_of(host).position.head
    early = Entry(BODY.encode(Body(count + 1, bytes(32), 1, "move", b"")), bytes(64))
    with closing(await admitted(host.address)) as stream:
        for message in (Have(count, head, False), Records(count + 1, (early,), was_wanted=False)):
            write_frame(stream, MESSAGE.encode(message))
        async with asyncio.timeout(PATIENCE):
            while await read_frame(stream, limits.FRAME) != MESSAGE.encode(Want(count)):
                write_frame(stream, b"")
