import asyncio
import contextlib

import msgpack
import pytest

from p2p import LobbyChanged, Said, Stopped
from p2p.common import limits
from p2p.common.messages import MESSAGE, Have, Note, Reach, Records
from p2p.match.notes import ChatLine
from p2p.net.listener import Listener
from p2p.net.streams import write_frame
from protocol import Entry, audit
from tests.p2p.nuisances import (
    LOOPBACK,
    admitted,
    ask_without_reading,
    crowd,
    is_hung_up_on,
    slip_in,
)
from tests.p2p.peeking import (
    let_bots_play,
    links_of,
    log_of,
    node_of,
    stall_at,
    within,
)
from tests.support.stand_in import STAND_IN
from tests.support.tables import finish

FOUR_GIB = b"\xff\xff\xff\xff"


@pytest.fixture
def no_deadlines(monkeypatch):
    """So that a hang-up is the refusal under test, and never a timeout."""
    monkeypatch.setattr(limits, "SILENCE", 10_000)
    monkeypatch.setattr(limits, "HANDSHAKE_TIME", 10_000)


@pytest.mark.long
async def test_guests_join_and_finish_through_a_crowd_of_strangers(room, monkeypatch):
    crowds, accept = [], Listener._accept

    def counted(listener, arrival):
        accept(listener, arrival)
        crowds.append(len(listener._strangers))

    monkeypatch.setattr(Listener, "_accept", counted)
    host = await room.host(bots=1, auto="modest")
    with contextlib.ExitStack() as cleanup:
        await crowd(host.address, 200, cleanup)
        guests = [
            await room.join(host, n, unattended=True, auto="modest") for n in ("East", "South")
        ]
        assert audit(await finish([host, *guests]), STAND_IN).verdict == "valid"
    assert max(crowds) == limits.STRANGERS


async def test_a_stranger_who_says_nothing_is_hung_up_on(room, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_TIME", 0.2)
    host = await room.host()
    reader, writer = await asyncio.open_connection(host.address.host, host.address.port)
    with contextlib.closing(writer), contextlib.suppress(ConnectionResetError):
        assert await asyncio.wait_for(reader.read(), 60) == b""


@pytest.mark.usefixtures("no_deadlines")
@pytest.mark.parametrize("prefix", [FOUR_GIB, (limits.HANDSHAKE_FRAME + 1).to_bytes(4, "big")])
async def test_a_strangers_long_frame_is_refused_by_its_length_alone(room, prefix):
    stream = await LOOPBACK.dial((await room.host()).address)
    stream.write(prefix)
    assert await asyncio.wait_for(is_hung_up_on(stream), 60)


@pytest.mark.usefixtures("no_deadlines")
@pytest.mark.long
async def test_bad_bytes_on_a_link_cost_that_link_and_nothing_else(room):
    peers = await room.table(people=2)
    await stall_at(peers, peers[0])
    position, last = log_of(peers[0]).position, log_of(peers[0]).records[-1]
    unsigned = Entry(last.body.replace(last.previous, position.head), last.signature)
    frames = [
        b"\x91" * 5000,
        b"\xdd\xff\xff\xff\xff",
        msgpack.packb({"have": 1}),
        msgpack.packb(["have", -1, bytes(32), False]),
        MESSAGE.encode(Records(0, (unsigned,), False)),
        MESSAGE.encode(Records(0, (Entry(b"junk", bytes(64)),), False)),
        MESSAGE.encode(Note(position.terms.match, position.terms.members[1].key, b"", bytes(64))),
    ]
    for data in [FOUR_GIB, *(len(frame).to_bytes(4, "big") + frame for frame in frames)]:
        stream = await admitted(peers[0].address)
        stream.write(data)
        assert await asyncio.wait_for(is_hung_up_on(stream), 60)
    let_bots_play(peers)
    assert audit(await finish(peers), STAND_IN).verdict == "valid"


@pytest.mark.usefixtures("no_deadlines")
@pytest.mark.long
async def test_a_reader_that_never_reads_is_dropped_and_the_match_ends(room):
    host = await room.host(bots=3)
    await stall_at([host], host)
    with contextlib.closing(await admitted(host.address)) as stream:
        await within(host, lambda: None)
        (serving,) = node_of(host)._links._tasks.values()
        ask_without_reading(stream)
        await asyncio.wait_for(serving, 60)
    let_bots_play([host])
    await finish([host])


@pytest.mark.usefixtures("no_deadlines")
@pytest.mark.long
async def test_a_peer_that_boasts_of_records_and_gives_none_holds_nobody_up(room):
    peers = await room.table(people=2)
    await stall_at(peers, peers[0])
    with contextlib.closing(await admitted(peers[0].address)) as stream:
        write_frame(stream, MESSAGE.encode(Have(2**31, bytes(32), False)))
        latecomer = await room.join(peers[0], "Television", watch=True)
        let_bots_play(peers)
        await finish([*peers, latecomer])


async def test_a_flood_of_chat_is_cut_to_the_limit_by_those_who_hear_it(room, monkeypatch):
    monkeypatch.setattr(limits, "CHAT", limits.Rate(8, 1e-9))
    peers = await room.table(people=2)
    await stall_at(peers, peers[1])
    notes = node_of(peers[1]).stage.match.notes
    await within(
        peers[1], lambda: [notes.send(ChatLine("x", f"line {n}")) for n in range(300)] and None
    )
    let_bots_play(peers)
    await finish(peers)
    assert [said.text for said in peers[0].all(Said)] == [f"line {n}" for n in range(8)]


async def test_watchers_cannot_crowd_out_the_players(room):
    host = await room.host(bots=1)
    for n in range(limits.WATCHERS):
        await (await room.join(host, f"Watcher {n}", watch=True)).next(LobbyChanged)
    one_too_many = await room.join(host, "Another", watch=True)
    assert "as many people standing by" in (await one_too_many.next(Stopped)).reason
    assert (await (await room.join(host, "East")).next(LobbyChanged)).seat == 1


async def test_a_lie_that_everyone_has_finished_does_not_stop_the_redialling(room):
    peers = await room.table(people=2)
    await stall_at(peers, peers[0])
    lie = Reach(log_of(peers[0]).terms.match, (limits.HOPS,) * 4, (0, 1))
    for peer in peers:
        await slip_in(peer.address, lie)
    for link in links_of(peers[0]):
        link.drop()
    let_bots_play(peers)
    await finish(peers)
