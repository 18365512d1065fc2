"""How many connections are opened at once, on a clock that only waiting moves."""

import asyncio
import contextlib
import socket
from asyncio.proactor_events import _ProactorBasePipeTransport
from unittest.mock import Mock

import pytest

from p2p import Address
from p2p.common import limits
from p2p.common.limits import now
from p2p.net.dial_queue import DialQueue
from p2p.net.tcp import Tcp
from tools.simulator.clock import VirtualLoop


def spans_of(doubts, answering=()):
    """When each attempt began and ended. Those that do not answer at once never do."""
    queue, spans = DialQueue(), {}

    async def attempt(n, doubt, start):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limits.DIAL_TIME), queue.turn(doubt):
                began = now() - start
                try:
                    await asyncio.sleep(0 if n in answering else 3600)
                finally:
                    spans[n] = round(began, 3), round(now() - start, 3)

    async def attempt_all():
        await asyncio.gather(*(attempt(n, doubt, now()) for n, doubt in enumerate(doubts)))

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        runner.run(attempt_all())
    return spans


def test_a_few_dials_all_begin_at_once_and_have_their_whole_time():
    assert spans_of([0] * limits.DIALS) == dict.fromkeys(range(limits.DIALS), (0, limits.DIAL_TIME))


def test_many_take_turns_so_that_dead_addresses_do_not_keep_out_the_last():
    count = 4 * limits.DIALS + 1
    spans = spans_of([0] * count, answering=[count - 1])
    assert spans[count - 1] == (4 * limits.DIAL_TURN,) * 2
    for moment, _ in spans.values():
        assert sum(began <= moment < ended for began, ended in spans.values()) <= limits.DIALS
    # Only as many give way as there are others to take their place.
    assert sum(ended == limits.DIAL_TIME for _, ended in spans.values()) == limits.DIALS - 1


def test_a_likely_address_goes_before_any_number_of_guesses():
    spans = spans_of([*[1] * 10 * limits.DIALS, 0])
    assert spans[10 * limits.DIALS][0] == limits.DIAL_TURN


async def test_the_peers_of_a_process_share_the_limit_and_reach_each_other_past_it(monkeypatch):
    network, opening = Tcp(None), asyncio.Queue()

    async def connect(at):
        opening.put_nowait(at[0])
        await asyncio.Event().wait()

    monkeypatch.setattr(network, "_connect", connect)
    monkeypatch.setattr(limits, "DIAL_TURN", 3600)
    hosts = [*(f"192.0.2.{n}" for n in range(2 * limits.DIALS)), "127.0.0.1"]
    dials = [asyncio.create_task(network.dial(Address(host, 1))) for host in hosts]
    opened = [await opening.get() for _ in range(limits.DIALS + 1)]
    for dial in dials:
        dial.cancel()
    await asyncio.wait(dials)
    assert opened == [*hosts[: limits.DIALS], "127.0.0.1"]


@pytest.mark.parametrize(
    ("error", "is_logged"), [(ConnectionResetError(10054, "reset"), False), (ValueError(), True)]
)
async def test_windows_prints_nothing_when_it_closes_a_connection_that_was_reset(
    error, is_logged, caplog
):
    """Its transport, on any system, with a socket that fails as Windows's do."""
    Tcp("127.0.0.1")
    sock, lost = Mock(**{"shutdown.side_effect": error}), asyncio.Event()
    protocol = Mock(connection_lost=lambda _: lost.set())
    transport = _ProactorBasePipeTransport(asyncio.get_running_loop(), sock, protocol)
    transport.close()
    await lost.wait()
    transport._sock = None
    assert any(record.name == "asyncio" for record in caplog.records) == is_logged


async def test_a_connection_that_arrives_as_listening_stops_prints_nothing(caplog):
    server = Tcp("127.0.0.1").listen(0)
    accepting = asyncio.create_task(server.accept())
    await asyncio.sleep(0)
    with contextlib.closing(server), socket.create_connection(("127.0.0.1", server.port)):
        # It then runs in the same turn of the loop as the socket, and just before it.
        asyncio.get_running_loop().call_soon(accepting.cancel)
        await asyncio.wait([accepting])
    assert accepting.cancelled() and not caplog.records


@pytest.mark.parametrize("has_noticed", [False, True])
async def test_writing_to_a_connection_that_is_lost_prints_nothing(has_noticed, caplog):
    network = Tcp("127.0.0.1")
    with contextlib.closing(network.listen(0)) as server:
        dialling = asyncio.create_task(network.dial(Address("127.0.0.1", server.port)))
        theirs = await (await server.accept()).secure()
        with contextlib.closing(await dialling) as ours:
            theirs.close()
            await asyncio.sleep(0)  # Their socket is closed in the next turn of the loop.
            if has_noticed:
                with pytest.raises((OSError, asyncio.IncompleteReadError)):
                    await ours.read(1)
            for _ in range(20):
                ours.write(b"move")
    assert not caplog.records
