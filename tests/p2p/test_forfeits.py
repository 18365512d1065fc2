"""Leaving in mid-hand: when those who stay can score the hand as conceded."""

import pytest

from engine import Scored, choose_rules, forfeit
from p2p import (
    Ended,
    Forfeited,
    Happened,
    LobbyChanged,
    Notice,
    Presence,
    ProposalDropped,
    Proposed,
    Resume,
    Started,
    WentOn,
    YourTurn,
)
from protocol import audit
from tests.p2p.moving import into_play, move, turn_at
from tests.p2p.peeking import consent, let_bots_play
from tests.support.stand_in import STAND_IN
from tests.support.tables import finish


def rules(hands):
    return choose_rules("500", options=[("hands", hands)])


async def notice_absence(peer, seat):
    return await peer.next(Presence, lambda presence: seat in presence.away)


@pytest.mark.parametrize("hands", [2, 1], ids=["and play on", "which decides the match"])
@pytest.mark.long
async def test_with_partners_word_the_hand_of_someone_who_vanished_is_scored(room, hands):
    peers = await room.table(rules(hands), people=4)
    leaver, view = await into_play(peers)
    await leaver.close()
    first, *others = staying = [peer for peer in peers if peer is not leaver]
    assert not (await notice_absence(first, view.seat)).said_farewell
    first.table.propose({}, leaver=view.seat)
    await consent(others)
    assert {proposed.leaver for proposed in others[0].all(Proposed)} == {view.seat}
    totals = forfeit(view.state, view.seat).totals
    for peer in staying:
        assert (await peer.next(Forfeited)).seat == view.seat
        assert (await peer.next(Happened)).event == Scored(
            1, totals, (None, 1 - view.seat % 2)[hands == 1]
        )
    let_bots_play(staying)
    report = audit(await finish(staying), STAND_IN)
    assert report.verdict == "valid" and min(totals) < 0
    assert report.hands[0].forfeited == view.seat and report.hands[0].state.totals == totals

    await first.close()
    again = await room.open(first.setup.name, Resume(report.terms.match.hex()))
    assert (await again.next(Forfeited)).seat == view.seat
    assert (await again.next(Ended)).totals == report.totals
    back = await room.open(leaver.setup.name, Resume(at=(again.address,)))
    await back.next(WentOn)


@pytest.mark.parametrize("how", ["say_farewell", "abandon", None])
async def test_with_a_bot_for_partner_it_takes_the_leavers_own_farewell(room, how):
    north, east = peers = await room.table(rules(2), people=2)
    await into_play(peers, lambda view: view.seat == 1)
    if how:
        getattr(east.table, how)()
    await east.close()
    presence = await notice_absence(north, 1)
    assert (presence.said_farewell, presence.gone) == (
        {1} if how else set(),
        {1} if how == "abandon" else set(),
    )
    north.table.propose({}, leaver=1)
    if how:
        await north.next(Forfeited)
        assert (await north.next(Started)).view.state.number == 2
    else:
        assert "cannot be scored as conceded" in (await north.next(Notice)).text
        north.table.propose({})
        assert (await north.next(Started)).view.state.totals == (0, 0)


@pytest.mark.long
async def test_a_farewell_is_taken_back_by_coming_back_and_moving(room):
    north, east = peers = await room.table(rules(2), people=2)
    await into_play(peers, lambda view: view.seat == 1)
    east.table.say_farewell()
    await east.close()
    assert (await notice_absence(north, 1)).said_farewell
    east = await room.open("East", Resume())
    await east.next(YourTurn)
    await move([north, east])
    await turn_at([north, east])
    await east.close()
    await north.next(Presence, lambda presence: not presence.away)
    assert not (await notice_absence(north, 1)).said_farewell
    north.table.propose({}, leaver=1)
    assert "cannot be scored as conceded" in (await north.next(Notice)).text


@pytest.mark.parametrize("says_farewell", [True, False])
@pytest.mark.long
async def test_a_program_does_not_vouch_that_its_partner_walked_out(room, says_farewell):
    north, guests = await room.host(rules(2)), []
    for name in ("East", "South", "West"):
        guests.append(guest := await room.join(north, name, unattended=name == "West"))
        await guest.next(LobbyChanged)
        guest.table.agree()
    east, south, west = guests
    await into_play([north, east, south, west], lambda view: view.seat == 1)
    if says_farewell:
        east.table.say_farewell()
    await east.close()
    for peer in (north, west):
        await notice_absence(peer, 1)
    north.table.propose({}, leaver=1)
    if says_farewell:
        await consent([south])
        assert (await west.next(Forfeited)).seat == 1
    else:
        assert (await north.next(ProposalDropped)).reason == "West said no."
