"""Cheats against honest peers, over real sockets. The whole catalogue meets a referee elsewhere."""

import pytest

from engine import choose_rules
from p2p import Caught, Ended, Proposed, Resume
from p2p.common import limits
from p2p.common.messages import Accusation, Records
from p2p.match.turns import Turns
from protocol import Evidence, Kind, audit
from tests.p2p.moving import until
from tests.p2p.peeking import (
    let_bots_play,
    links_of,
    local_of,
    log_of,
    make_cheat,
    node_of,
    stall_at,
    within,
)
from tests.support.cheats import CHEATS
from tests.support.stand_in import STAND_IN
from tests.support.tables import finish

LONG = choose_rules("500", options=[("target", 5000)])


async def assert_caught(honest, seat, reason, group=STAND_IN):
    for peer in honest:
        caught = await peer.next(Caught)
        assert (caught.fault.seat, caught.name) == (
            seat,
            log_of(peer).terms.names[seat],
        )
        assert reason in caught.fault.reason
        report = audit(caught.transcript.read_bytes(), group)
        assert (report.verdict, report.fault.seat) == ("cheated", seat)


@pytest.mark.parametrize(
    "cheat",
    ["card-not-held", "revoke", "shuffle-swaps-in-a-card", "out-of-turn", "false-key-at-the-end"],
)
async def test_every_honest_peer_refuses_a_cheat_and_names_the_seat(room, monkeypatch, cheat):
    make_cheat(monkeypatch, "South", cheat)
    peers = await room.table(LONG, auto="modest")
    rogue = peers.pop(2)
    await assert_caught(peers, 2, CHEATS[cheat].reason)
    assert len({log_of(peer).referee.fault.evidence for peer in peers}) == 1
    assert not rogue.all(Ended)


@pytest.mark.long
async def test_two_entries_sent_to_different_peers_meet_and_the_rest_go_on(room):
    peers = await room.table()
    turn = await stall_at(peers, peers[1])
    rogue = peers.pop(1)

    def equivocate():
        log, seat = log_of(rogue), local_of(rogue).seats[1]
        neighbours, node_of(rogue).stage = node_of(rogue).stage._neighbours, None
        twins = [seat.entry(log.position, move) for move in turn.view.legal_moves[1:3]]
        for neighbour in neighbours:
            twin = twins[neighbour.seat_in(log.terms) == 0]
            neighbour.link.send(Records(log.count, (twin,), False))

    await within(rogue, equivocate)
    await assert_caught(peers, 1, "two different entries")
    peers[0].table.propose({})
    for peer in peers[1:]:
        await peer.next(Proposed)
        peer.table.answer(True)
    assert audit(await finish(peers), STAND_IN).verdict == "valid"


async def test_forged_evidence_costs_its_sender_the_link_and_blames_nobody(room):
    peers = await room.table(people=3)
    await stall_at(peers, peers[0])
    forger = log_of(peers[1])
    links, honest_entries = links_of(peers[1]), forger.records[1:10:8]
    for link in links:
        link.send(Accusation(forger.terms.match, Evidence(tuple(honest_entries))))
    await until(peers, lambda: not any(link.is_open for link in links))
    let_bots_play(peers)
    assert audit(await finish(peers), STAND_IN).verdict == "valid"
    assert not any(peer.all(Caught) for peer in peers)


async def test_a_loser_who_withholds_the_key_does_not_undo_the_result(room, monkeypatch):
    settle = Turns.settle

    async def sulk(turns, may_sign):
        position = turns._log.position
        is_sulking = position.due == (1, Kind.OPEN) and position.state.winner is not None
        if is_sulking:
            monkeypatch.setattr(limits, "ENDING_TIME", 0.2)
        await settle(turns, lambda: may_sign() and not is_sulking)

    monkeypatch.setattr(Turns, "settle", sulk)
    host, _ = await room.table(people=2, auto="modest")
    ended = await host.next(Ended)
    report = audit(ended.transcript.read_bytes(), STAND_IN)
    assert not ended.is_opened
    assert (report.verdict, report.winner, report.due) == (
        "unfinished",
        ended.winner,
        (1, Kind.OPEN),
    )


async def test_evidence_is_kept_and_told_again_after_a_restart(room, monkeypatch):
    make_cheat(monkeypatch, "East", "junk")
    host, _ = await room.table(people=2, auto="modest")
    caught = await host.next(Caught)
    await host.close()
    assert await (await room.open("North", Resume())).next(Caught) == caught
