"""Peers whose logs have parted come together again, or are told that they never will."""

import pytest

from engine import Bid, Pass, choose_rules
from p2p import (
    Caught,
    Chartered,
    Ended,
    Notice,
    Presence,
    ProposalDropped,
    Resume,
    Started,
    Stopped,
    TableError,
    Waiting,
    WentOn,
    YourTurn,
)
from p2p.common import limits
from p2p.common.messages import Records
from p2p.match import presence
from p2p.match.recorder import Recorder
from protocol import Kind, audit
from tests.p2p.moving import until
from tests.p2p.peeking import (
    consent,
    go_on_alone,
    hold_when,
    let_bots_play,
    local_of,
    log_of,
    match_of,
    node_of,
    reach,
    within,
)
from tests.support.stand_in import STAND_IN
from tests.support.tables import PATIENCE, finish


@pytest.fixture(autouse=True)
def miss_people_sooner(monkeypatch):
    monkeypatch.setattr(presence, "BLINK", 0)


async def call(peers, present):
    """North and West pass, and the other two outbid each other."""
    await reach([peers[1]], lambda position: position.state.turn is not None)
    seat = log_of(peers[1]).position.state.turn
    caller, count = peers[seat], log_of(peers[1]).count
    await caller.until(lambda: caller.all(YourTurn)[-1:] and is_current(caller))
    view = caller.all(YourTurn)[-1].view
    lowest = next(move for move in view.legal_moves if isinstance(move, Bid))
    caller.table.play(view, lowest if seat in (1, 2) else Pass())
    for peer in present:
        await peer.until(lambda p=peer: log_of(p).count > count)


def hears_all_directly(peer):
    terms, neighbours = log_of(peer).terms, node_of(peer).stage._neighbours
    heard = {each.seat_in(terms) for each in neighbours if each.is_in(terms)} - {None}
    return len(heard) == len(terms.people) - 1 and match_of(peer).roll_call.is_done


def is_current(peer):
    return peer.all(YourTurn)[-1].view.state is log_of(peer).position.state


@pytest.mark.long
async def test_a_proposer_killed_as_it_stores_the_charter_rejoins_the_others(room, monkeypatch):
    """Anyone who was held up, or left with no link, would call the roll and so wait for North."""
    monkeypatch.setattr(limits, "SLEEP", PATIENCE)
    north, east, south, west = peers = await room.table()
    for _ in peers:
        await call(peers, peers)
    await until(peers, lambda: all(map(hears_all_directly, peers)))
    await west.close()
    for peer in peers[:3]:
        await peer.next(Presence, lambda presence: presence.away == {3})
    begin = Recorder.begin

    async def begin_and_die(recorder, referee):
        monkeypatch.setattr(Recorder, "begin", begin)
        await begin(recorder, referee)
        raise TableError("Killed.")

    monkeypatch.setattr(Recorder, "begin", begin_and_die)
    north.table.propose({3: "modest"})
    await consent([east, south])
    await north.next(Stopped)
    assert log_of(north).terms.continues

    peers[3] = await room.open("West", Resume())
    for peer in (east, south):
        await peer.next(ProposalDropped)
    for _ in range(5):
        await call(peers, peers[1:])
    peers[0] = await room.open("North", Resume())
    let_bots_play(peers)
    await east.until(lambda: east.all(Ended) or east.all(WentOn))
    assert not any(peer.all(WentOn) for peer in peers)
    report = audit(await finish(peers), STAND_IN)
    assert (report.verdict, report.continuations) == ("valid", ())


async def test_a_newcomer_who_missed_a_continuation_being_dropped_is_told(room, monkeypatch):
    hold_when(monkeypatch, lambda at: at.terms.continues and at.due.kind is Kind.COMMIT)
    north, east = await room.table(people=2)
    comer = await room.join(north, "South")
    (latecomer,) = (await north.next(Waiting)).people
    await east.close()
    await north.next(Presence, lambda presence: 1 in presence.away)
    north.table.propose({1: latecomer})
    await consent([comer])
    await comer.next(Chartered, lambda chartered: chartered.seat == 1)
    await comer.close()
    await within(north, node_of(north).stage._recorder.drop_continuation)

    comer = await room.open("South", Resume(at=(north.address,)))
    assert "did not take place" in (await comer.next(Notice)).text


@pytest.mark.long
async def test_a_table_goes_on_after_a_fork_at_the_move_that_decides_a_hand(room, monkeypatch):
    def is_the_last_card(position):
        return len(position.state.hand.played) == 39

    hold_when(monkeypatch, is_the_last_card)
    rules = choose_rules("500", "australian", [("hands", 2), ("target", 5000)])
    peers = await room.table(rules, people=3, auto="modest")
    await reach(peers, is_the_last_card)
    log = log_of(peers[0])
    seat, head = log.position.due.seat, log.position.head
    rogue = peers.pop(log.terms.person_for(seat))

    def equivocate():
        log, signer = log_of(rogue), local_of(rogue).seats[seat]
        neighbours, node_of(rogue).stage = node_of(rogue).stage._neighbours, None
        card = signer.view(log.position).legal_moves[0]
        twins = {local_of(peer).own: signer.entry(log.position, card) for peer in peers}
        for neighbour in neighbours:
            neighbour.link.send(Records(log.count, (twins[neighbour.seat_in(log.terms)],), False))

    await within(rogue, equivocate)
    for peer in peers:
        assert "two different entries" in (await peer.next(Caught)).fault.reason
    peers[0].table.propose({})
    await consent(peers[1:])
    for peer in peers:
        start = await peer.next(Started | ProposalDropped)
        assert isinstance(start, Started)
        assert rogue.setup.name not in start.terms.names
        assert (start.terms.continues.head, start.terms.continues.cheat) == (head, seat)


@pytest.mark.long
async def test_two_programs_that_were_replaced_do_not_keep_each_other_waiting(room, laptop):
    await go_on_alone(room, laptop.world)
    laptop.sleep()
    east = await room.open("East", Resume(), unattended=True)
    south = await room.open("South", Resume(at=(east.address,)), unattended=True)
    for program in (east, south):
        await program.next(Presence, lambda presence: presence.away == {0, 3})
    laptop.wake()
    for program in (east, south):
        assert (await program.next(WentOn, lambda news: news.is_everyone)).seats == (0,)
