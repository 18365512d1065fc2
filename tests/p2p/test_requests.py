"""Claiming, conceding, taking back, nudging and the clock, among real peers."""

import pytest

from engine import Concede, Moved, Scored, choose_rules
from p2p import (
    Awaiting,
    Ended,
    Happened,
    Host,
    LobbyChanged,
    Notice,
    Nudged,
    Requested,
    RequestEnded,
    Resume,
    Solo,
    TookBack,
    YourTurn,
)
from p2p.common import limits
from p2p.match import turns
from p2p.match.notes import Ask, SeatVoucher, Vouch
from protocol import Kind, TableOptions, audit
from tests.p2p.moving import into_play, move, turn_at
from tests.p2p.peeking import hear_out, let_bots_play, log_of, match_of, within
from tests.support.stand_in import STAND_IN
from tests.support.tables import CODE, finish

RULES = choose_rules("500", options=[("hands", 1)])


async def answer(peer, yes):
    request = await peer.next(Requested, lambda request: request.asks_us)
    peer.table.answer_request(request.id, yes)
    return request


@pytest.mark.long
async def test_a_move_is_taken_back_once_all_agree_and_resume_tells_it_again(room):
    peers = await room.table(RULES, people=3)
    await into_play(peers)
    asker, view = await move(peers)
    asker.table.ask_to_take_back()
    first, second = (peer for peer in peers if peer is not asker)
    request = await answer(first, True)
    await asker.next(Requested, lambda request: len(request.undecided) == 1)
    assert not asker.all(TookBack) and request.moves[0][0] == view.seat
    await answer(second, True)
    for peer in peers:
        assert (await peer.next(TookBack)).undone.seat == view.seat
        assert (await peer.next(RequestEnded)).reason == ""
    assert (await turn_at(peers)) == (asker, view)

    await asker.close()
    back = await room.open(asker.setup.name, Resume())
    assert (await back.next(TookBack)).is_replayed and (await back.next(YourTurn)).view == view
    let_bots_play(peers := [first, second, back])
    report = audit(await finish(peers), STAND_IN)
    assert report.verdict == "valid" and len(report.hands[-1].taken_back) == 1


@pytest.mark.long
async def test_a_no_ends_the_request_and_asking_again_does_not_ask_them_again(room):
    peers = await room.table(RULES, people=2)
    await into_play(peers)
    asker, _ = await move(peers)
    other = peers[1 - peers.index(asker)]
    await turn_at(peers)
    for times in (1, 2):
        asker.table.ask_to_take_back()
        if times == 1:
            await answer(other, False)
        assert (await asker.next(RequestEnded)).reason == f"{other.setup.name} said no."
    assert len(other.all(Requested)) == 1 and not asker.all(TookBack)
    let_bots_play(peers)
    await finish(peers)


async def test_a_program_refuses_every_take_back(room):
    north = await room.host(RULES, bots=2)
    peers = [north, await room.join(north, "East", unattended=True)]
    await into_play(peers, lambda view: view.seat == 0)
    await move(peers)
    north.table.ask_to_take_back()
    assert (await north.next(RequestEnded)).reason == "East said no."


async def test_alone_it_is_undo_again_and_again_unless_the_table_allows_none(room):
    player = await room.open("North", Solo(RULES, "modest"))
    await into_play([player])
    views = [(await move([player]))[1] for _ in range(2)]
    for view in reversed(views):
        await turn_at([player])
        player.table.ask_to_take_back()
        assert (await player.next(TookBack)).view == view

    strict = await room.open("East", Solo(RULES, "modest", TableOptions(take_backs=False)))
    await into_play([strict])
    await move([strict])
    await turn_at([strict])
    assert strict.all(Awaiting)[-1].undoable is None
    strict.table.ask_to_take_back()
    assert (await strict.next(RequestEnded)).reason and not strict.all(TookBack)


async def test_nobody_answering_holds_the_table_only_so_long(room, monkeypatch):
    peers = await room.table(RULES, people=2)
    await into_play(peers)
    asker, _ = await move(peers)
    await turn_at(peers)
    asker.table.ask_to_take_back()
    await asker.next(Requested)
    monkeypatch.setattr(limits, "ANSWER_TIME", 0)
    assert "No answer came from" in (await asker.next(RequestEnded)).reason


@pytest.mark.long
async def test_a_false_voucher_is_never_put_in_an_entry(room):
    peers = await room.table(RULES, people=4)
    asker, _ = await move(peers)
    due, _ = await turn_at(peers)
    pest, other = (peer for peer in peers if peer not in (asker, due))
    asker.table.ask_to_take_back()
    request = await answer(due, True)
    await answer(other, True)
    false = SeatVoucher(peers.index(pest), bytes(64))
    vouch = Vouch(request.id, log_of(pest).position.head, (false,))
    await within(pest, lambda: match_of(pest).notes.send(vouch))
    await due.next(Requested, lambda request: not request.undecided)
    await hear_out(due, pest)
    assert not due.all(TookBack) and log_of(due).fault is None
    await answer(pest, True)
    await due.next(TookBack)


async def test_nobody_can_ask_to_undo_anothers_move(room):
    peers = await room.table(RULES, people=2)
    await into_play(peers)
    mover, view = await move(peers)
    pest = peers[1 - view.seat]
    await turn_at(peers)
    ask = Ask(bytes(8), Kind.TAKE_BACK.value, log_of(pest).position.undo_for(view.seat).entry)
    await within(pest, lambda: match_of(pest).notes.send(ask))
    await hear_out(mover, pest)
    assert not mover.all(Requested)


@pytest.mark.long
async def test_a_defender_concedes_only_with_partners_consent(room):
    peers = await room.table(RULES, people=4)
    defender, view = await into_play(peers, lambda view: view.state.hand.trick)
    partner = peers[(view.seat + 2) % 4]
    defender.table.play(view, Concede())
    await answer(partner, False)
    assert "said no" in (await defender.next(RequestEnded)).reason
    assert (await defender.next(YourTurn)).view == view
    assert not any(r.asks_us for p in peers if p is not partner for r in p.all(Requested))

    await move(peers)
    defender, view = await into_play(peers, lambda later: later.seat % 2 == view.seat % 2)
    defender.table.play(view, Concede())
    await answer(peers[(view.seat + 2) % 4], True)
    report = audit(await finish(peers), STAND_IN)
    assert report.verdict == "valid" and report.hands[-1].moves[-1] == Concede()
    assert report.winner == 1 - view.seat % 2


@pytest.mark.long
async def test_the_declarer_concedes_without_asking(room):
    peers = await room.table(RULES, people=4)
    declarer, view = await into_play(peers)
    declarer.table.play(view, Concede())
    await finish(peers)
    assert not any(peer.all(Requested) for peer in peers)
    assert declarer.all(Ended)[0].totals[view.seat % 2] < 0


async def test_a_nudge_reaches_everyone_and_is_rationed(room):
    north, east = peers = await room.table(RULES, people=2)
    await turn_at(peers)
    north.table.nudge(1)
    north.table.nudge(1)
    assert await east.next(Nudged) == Nudged(0, 1)
    assert "only just" in (await north.next(Notice)).text
    await hear_out(east, north)
    assert len(east.all(Nudged)) == 1


@pytest.mark.parametrize("clock", [0, 10])
async def test_the_clock_has_a_bot_move_and_everyone_sees_that(room, monkeypatch, clock):
    waits = []

    async def at_once(turns, seconds, view):
        waits.append(seconds)
        await think_after(turns, 0, view)

    think_after = turns.Turns._think_after
    monkeypatch.setattr(turns.Turns, "_think_after", at_once)
    options = TableOptions(hints=False, clock=clock)
    north = await room.open("North", Host(RULES, "modest", 2, CODE, options=options))
    east = await room.join(north, "East", unattended=True)
    assert (await east.next(LobbyChanged)).options == options
    if not clock:
        await move([north, east])
        assert not waits and not any(update.by_bot for update in east.all(Happened))
        return
    report = audit(await finish([north, east]), STAND_IN)
    assert report.terms.options == options and set(waits) == {clock}
    moved = [u for u in east.all(Happened) if isinstance(u.event, Moved)]
    assert [u.by_bot for u in moved] == [u.event.seat < 2 for u in moved]
    assert any(isinstance(update.event, Scored) for update in east.all(Happened))
