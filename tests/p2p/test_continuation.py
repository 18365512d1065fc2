from dataclasses import replace
from unittest.mock import patch

import pytest

from engine import Dealt, Scored, choose_rules
from p2p import (
    Happened,
    Join,
    Presence,
    ProposalDropped,
    Proposed,
    Resume,
    SeatsWanted,
    Started,
    WentOn,
    YourTurn,
    saved_seats,
)
from p2p.continuation.proposal import Proposal, Reason
from p2p.continuation.proposer import Proposer
from p2p.peer.drafting import Plan
from protocol import Charter, audit
from tests.p2p.peeking import (
    consent,
    let_bots_play,
    log_of,
    node_of,
    play_until,
    refuses,
    stall_at,
)
from tests.support.stand_in import STAND_IN
from tests.support.tables import CODE, finish

TWO_HANDS = choose_rules("500", options=[("hands", 2), ("target", 5000)])


async def in_second_hand(room, people=4):
    """A table that has scored a hand, and is waiting for East in the next."""
    peers = await room.table(TWO_HANDS, people)
    let_bots_play([peer for peer in peers if peer is not peers[1]])
    view = await play_until(peers[1], lambda state: state.scored)
    return peers, view.state


@pytest.mark.long
async def test_a_bot_takes_over_from_the_host_and_its_bot_with_the_score_intact(room):
    (host, east, south), state = await in_second_hand(room, people=3)
    await host.close()
    await east.next(Presence)
    east.table.propose({0: "modest"})
    await consent([south])

    start = await east.next(Started)
    again = start.view.state
    assert (again.totals, again.number, again.hand.dealer) == (
        state.totals,
        state.number,
        state.hand.dealer,
    )
    assert [member.runner for member in start.terms.members] == [1, None, None, 1]
    assert start.terms.continues.endorsers == (1, 2)
    let_bots_play([east])
    report = audit(await finish([east, south]), STAND_IN)
    assert (report.verdict, len(report.continuations)) == ("valid", 1)


@pytest.mark.long
async def test_a_replaced_player_is_shown_the_way_to_watch_and_can_sit_down_again(room):
    peers, _ = await in_second_hand(room, people=3)
    await peers[2].close()
    await peers[1].next(Presence)
    peers[1].table.propose({2: "modest"})
    await consent([peers[0]])
    await peers[1].next(Started)

    back = await room.open("South", Resume())
    assert await back.next(WentOn) == WentOn((0, 1), is_everyone=True)
    back.table.follow()
    assert (await back.next(Started)).view.seat is None
    back.table.ask_for_seat()
    assert [each.name for each in (await peers[1].next(SeatsWanted)).latecomers] == ["South"]


@pytest.mark.long
async def test_a_latecomer_takes_over_from_a_bot_between_hands(room):
    peers = await room.table(TWO_HANDS, people=2)
    await stall_at(peers, peers[0])
    latecomer = await room.open("South", Join(CODE, (peers[1].address,)), auto="modest")
    await latecomer.next(Started)
    latecomer.table.ask_for_seat()
    peers[0].table.propose({2: (await peers[0].next(SeatsWanted)).latecomers[0]})
    await consent([peers[1]])
    assert (await peers[0].next(Proposed, lambda proposed: not proposed.undecided)).between_hands
    let_bots_play(peers)

    start = await latecomer.next(Started)
    assert (start.view.seat, start.view.state.number) == (2, 2)
    await finish([*peers, latecomer])
    events = [update.event for update in peers[0].all(Happened)]
    assert sum(isinstance(e, Dealt) for e in events) == sum(isinstance(e, Scored) for e in events)


@pytest.mark.long
async def test_a_player_who_stalls_is_replaced_without_their_say(room):
    peers = await room.table()
    await stall_at(peers, peers[1])
    staller = peers.pop(1)
    peers[0].table.propose({1: "modest"})
    assert not (await staller.next(Proposed)).asks_us
    await consent(peers[1:])
    await finish(peers)
    await staller.next(WentOn, lambda news: news.is_everyone)
    await staller.close()
    assert saved_seats(staller.setup.home) == []


@pytest.mark.long
async def test_one_no_ends_a_proposal_and_the_match_goes_on(room):
    peers = await room.table(people=3)
    await stall_at(peers, peers[1])
    peers[0].table.propose({1: "modest"})
    await peers[2].next(Proposed)
    peers[2].table.answer(False)
    assert (await peers[0].next(ProposalDropped)).reason == "South said no."
    let_bots_play(peers)
    assert not audit(await finish(peers), STAND_IN).continuations


@pytest.mark.long
async def test_a_proposal_is_dropped_when_its_player_comes_back(room):
    peers = await room.table(people=3)
    await stall_at(peers, peers[1])
    await peers[1].close()
    await peers[0].next(Presence)
    peers[0].table.propose({1: "modest"})
    await peers[2].next(Proposed)
    await room.open("East", Resume())
    assert (await peers[2].next(ProposalDropped)).reason == "East is back."


@pytest.mark.long
async def test_two_who_propose_at_once_get_one_continuation(room):
    peers = await room.table(people=3)
    await stall_at(peers, peers[0])
    await peers.pop(0).close()
    for peer in peers:
        await peer.next(Presence)
    for peer in peers:
        peer.table.propose({0: "modest"})
    await consent(peers[1:])
    assert len(audit(await finish(peers), STAND_IN).continuations) == 1


@pytest.mark.long
async def test_a_program_endorses_a_continuation_that_keeps_its_seat(room):
    host = await room.host(bots=1)
    program = await room.join(host, "East", unattended=True)
    leaver = await room.join(host, "South", unattended=True)
    await stall_at([host, program, leaver], leaver)
    await leaver.close()
    await host.next(Presence)
    host.table.propose({2: "modest"})
    await finish([host, program])


@pytest.mark.parametrize("trick", ["an earlier score", "fewer endorsers"])
@pytest.mark.long
async def test_nobody_endorses_a_draft_that_is_not_the_match_as_it_stands(room, monkeypatch, trick):
    (host, east, south), _ = await in_second_hand(room, people=3)
    honest = Plan.terms

    def crooked(plan, world, keys, cited):
        if trick == "an earlier score":
            return honest(
                plan,
                world,
                keys,
                replace(cited, head=log_of(host).records[20].hash),
            )
        return honest(plan, world, keys, replace(cited, endorsers=(0,)))

    monkeypatch.setattr(Plan, "terms", crooked)
    host.table.propose({1: "modest"})
    await consent([south])
    await south.next(ProposalDropped)
    assert len(node_of(south).keys.signed) == 1
    let_bots_play([east])
    assert not audit(await finish([host, east, south]), STAND_IN).continuations


@pytest.mark.long
async def test_a_continuation_held_back_cannot_be_published_later_to_undo_play(room, monkeypatch):
    held_back = []

    async def pocket_it(proposer, terms):
        held_back.append((await seal(proposer, terms)).records[-1])
        proposer._withdraw(Reason.LATE, 0)

    seal = Proposer._seal
    monkeypatch.setattr(Proposer, "_seal", pocket_it)
    host, east, south = peers = await room.table(TWO_HANDS, people=3)
    turn = await stall_at(peers, east)
    host.table.propose({1: "modest"})
    await consent([south])
    await south.next(ProposalDropped)

    while len(turn.view.state.hand.played) < 4:
        east.table.play(turn.view, await east.setup.choose("modest", turn.view))
        turn = await east.next(YourTurn)
    await south.next(Happened, lambda update: update.view.state.hand.played)
    assert await refuses(south, *held_back)
    let_bots_play(peers)
    assert not audit(await finish(peers), STAND_IN).continuations


async def test_a_swap_agreed_for_between_hands_cannot_void_the_hand_in_play(room, monkeypatch):
    peers = await room.table(people=2)
    await stall_at(peers, peers[0])
    settle = Proposer.settle

    async def hurry(proposer, *args):
        with patch.object(Proposal, "replaces_only_bots", False):
            return await settle(proposer, *args)

    monkeypatch.setattr(Proposer, "settle", hurry)
    peers[0].table.propose({2: "modest"})
    await consent(peers[1:])
    await peers[1].next(ProposalDropped)
    assert len(node_of(peers[1]).keys.signed) == 1


@pytest.mark.long
async def test_a_watcher_is_not_led_off_by_one_seats_own_continuation(room):
    host, rogue = await room.table(people=2)
    await stall_at([host, rogue], host)
    watcher = await room.join(host, "Television", watch=True)
    await watcher.next(Happened)
    rogue.table.propose({0: "modest"})
    rogue.table.let_bot_play(None)
    await rogue.next(Started, lambda start: start.terms.continues)
    await host.next(WentOn)

    charter = next(r for r in reversed(log_of(rogue).records) if isinstance(r, Charter))
    assert await refuses(watcher, charter)
    assert log_of(watcher).terms == log_of(host).terms
