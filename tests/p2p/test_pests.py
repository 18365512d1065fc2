"""A dishonest seat can be a nuisance about changes of seat, but always leaves a way out."""

import asyncio

import pytest

from p2p import Caught, Chartered, Presence, ProposalDropped, Proposed, Resume, WentOn
from p2p.common import limits
from p2p.common.messages import Declined, Have, Records
from p2p.continuation import voter
from p2p.continuation.proposal import Offer, Proposal
from p2p.continuation.proposer import Proposer
from p2p.match import roll_call
from p2p.match.roll_call import RollCall
from protocol import Kind
from tests.p2p.nuisances import slip_in
from tests.p2p.peeking import (
    consent,
    hear_out,
    hold_when,
    links_of,
    local_of,
    log_of,
    match_of,
    node_of,
    refuses,
    stall_at,
    within,
)
from tests.support.cheats import signed
from tests.support.tables import PATIENCE


async def waiting_for_east(room):
    peers = await room.table(people=3)
    await stall_at(peers, peers[1])
    return peers


async def offer(pest, seat, offer_id):
    """Offer to put a bot in a seat, once, with nothing behind it."""
    own = local_of(pest).own
    changes = Proposal.drawn_up(log_of(pest).terms, own, {seat: "modest"}, (), "modest").changes
    await within(pest, lambda: match_of(pest).notes.send(Offer(offer_id, changes, (), None)))


@pytest.fixture
async def kept(monkeypatch):
    """A proposer gathers every signature, keeps the charter here, and goes on offering."""
    charter, seal = asyncio.Future(), Proposer._seal

    async def keep(proposer, terms):
        if not charter.done():
            progress = proposer._progress
            charter.set_result((await seal(proposer, terms)).records[-1])
            proposer._progress, proposer._deadline = progress, float("inf")

    monkeypatch.setattr(Proposer, "_seal", keep)
    return charter


async def signed_by_south(room, kept):
    north, _, south = peers = await waiting_for_east(room)
    north.table.propose({1: "modest"})
    await consent([south])
    return peers, await asyncio.wait_for(kept, PATIENCE)


async def test_a_yes_can_be_taken_back_after_signing_and_the_charter_is_then_useless(room, kept):
    (_, _, south), charter = await signed_by_south(room, kept)
    south.table.answer(False)
    assert (await south.next(ProposalDropped)).reason == "You said no."
    assert await refuses(south, charter)


async def test_a_signed_offer_that_is_never_finished_runs_out(room, kept):
    (_, _, south), _ = await signed_by_south(room, kept)
    ballot = match_of(south).voter._ballot
    assert ballot.sign_by <= limits.now() + limits.SIGNING_TIME + voter.LAPSE
    ballot.sign_by = 0
    assert (await south.next(ProposalDropped)).reason == "North did not answer in time."
    assert len(node_of(south).keys.signed) == 1


@pytest.mark.long
async def test_a_charter_and_a_boast_do_not_make_a_player_think_that_the_others_went_on(room, kept):
    (north, east, south), charter = await signed_by_south(room, kept)
    await north.close()
    await south.close()
    await east.next(Presence, lambda presence: presence.away == {0, 2, 3})
    await slip_in(east.address, Have(10_000, bytes(32), False), Records(0, (charter,), False))
    assert await refuses(east, charter)
    assert not east.all(WentOn)


async def test_a_yes_meant_for_one_question_does_not_land_on_the_next(room, monkeypatch):
    monkeypatch.setattr(voter, "GAP", 10_000)
    north, _, south = await waiting_for_east(room)
    await offer(north, 3, b"harmless")
    await south.next(Proposed)
    await offer(north, 1, b"not that")
    await south.next(ProposalDropped)
    south.table.answer(True)
    await hear_out(north, south)
    assert match_of(south).voter.offer_id == b"not that" and not match_of(south).voter.agreed_with


async def test_a_pest_who_is_refused_cannot_keep_out_the_offer_to_replace_them(room, monkeypatch):
    monkeypatch.setattr(voter, "REST", 10_000)
    north, east, south = await waiting_for_east(room)
    await offer(east, 0, b"first go")
    await south.next(Proposed)
    south.table.answer(False)
    await south.next(ProposalDropped)
    await offer(east, 0, b"and more")
    await hear_out(south, east)
    north.table.propose({1: "modest"})
    assert (await south.next(Proposed)).by == "North"


@pytest.mark.long
async def test_a_cheat_caught_in_a_provisional_continuation_cannot_decline_it(room, monkeypatch):
    hold_when(monkeypatch, lambda at: at.terms.continues and at.due.kind is Kind.COMMIT)
    north, _, south = await waiting_for_east(room)
    north.table.propose({1: "modest"})
    await consent([south])
    await south.next(Chartered, lambda chartered: chartered.terms.continues)
    position = log_of(north).position
    junk = signed(local_of(north).seats[0], position, b"junk")
    for link in links_of(north):
        link.send(Records(0, (junk,), False))
        link.send(Declined(position.terms.match))
    await south.next(Caught)
    await hear_out(south, north)
    assert (log_of(south).terms, log_of(south).cheat) == (position.terms, 0)


@pytest.mark.long
async def test_someone_who_will_not_answer_the_roll_call_counts_as_away(room, monkeypatch):
    _, east = peers = await room.table(people=2)
    await stall_at(peers, east)
    await east.close()
    monkeypatch.setattr(RollCall, "_is_only_copy", lambda *args: False)
    monkeypatch.setattr(roll_call, "PATIENCE", 0)
    back = await room.open("East", Resume())
    await back.until(lambda: back.all(Presence) and match_of(back).presence.in_reach == {0})
    assert back.all(Presence)[-1].away == {0, 2, 3}


async def test_a_signature_does_not_outlive_the_process_that_made_it(room, kept):
    (_, _, south), charter = await signed_by_south(room, kept)
    await south.close()
    back = await room.open("South", Resume())
    await back.next(Chartered)
    assert node_of(back).keys.find(charter.terms) and await refuses(back, charter)
