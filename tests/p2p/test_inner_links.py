"""What is held back between the peers of one process, and what never is."""

import asyncio
from types import SimpleNamespace

import pytest

from p2p.common.messages import MESSAGE, Bye, Have, Records, SeatId, Want
from p2p.net.identity import Admitted, Role
from p2p.peer import inner_links
from p2p.peer.inner_links import LinkEnds, PeerLink
from tests.support.tables import PATIENCE

FIRST, SECOND = (Have(count, bytes([count]) * 32, False) for count in (1, 2))


def link_to(ends_here=2, is_seat=True):
    """Gives the link, the count of ends, and a queue of what the link writes."""
    sent, ends = asyncio.Queue(), LinkEnds()
    stream = SimpleNamespace(remote=None, unsent=lambda: 0, close=lambda: None)
    stream.write = lambda frame: sent.put_nowait(MESSAGE.decode(frame[4:]))
    claims = frozenset([SeatId(bytes(32), 1)] * is_seat)
    link = PeerLink(Admitted(stream, Role.DIALLER, b"binding", claims), ends)
    for _ in range(ends_here):
        ends.add(link)
    return link, ends, sent


def drained(sent):
    return [sent.get_nowait() for _ in range(sent.qsize())]


@pytest.mark.parametrize("far_end", [{"ends_here": 1}, {"is_seat": False}], ids=str)
async def test_another_process_and_a_watcher_are_told_everything_at_once(far_end):
    link, _, sent = link_to(**far_end)
    link.send(FIRST)
    link.send(SECOND)
    assert drained(sent) == [FIRST, SECOND]


async def test_a_seat_in_this_process_is_told_the_latest_each_time_there_is_news(monkeypatch):
    monkeypatch.setattr(inner_links, "HAVE_HELD", 0)
    link, _, sent = link_to()
    for _ in range(2):
        link.send(FIRST)
        link.send(SECOND)
        assert sent.empty()
        assert await asyncio.wait_for(sent.get(), PATIENCE) == SECOND


async def test_nothing_but_records_overtakes_what_is_held():
    link, _, sent = link_to()
    records = Records(1, (), was_wanted=False)
    for message in (FIRST, records, Want(1), SECOND):
        link.send(message)
    link.close()
    assert drained(sent) == [records, FIRST, Want(1), SECOND, Bye()]


async def test_an_end_that_has_closed_is_forgotten():
    link, ends, _ = link_to()
    assert ends.has_both(link)
    ends.remove(link)
    assert not ends.has_both(link)
