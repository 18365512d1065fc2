"""A yes covers only what was shown, and a signature only the hash at which it was made."""

import asyncio
from dataclasses import replace
from unittest.mock import patch

import pytest

from engine import choose_rules
from p2p import Caught, Chartered, Notice, ProposalDropped, Proposed, Started
from p2p.common.consent import Consent, Stance
from p2p.common.messages import Records
from p2p.continuation.proposal import Answer, Offer, Proposal, Reason
from p2p.continuation.proposer import Proposer
from p2p.peer.drafting import NewKeys
from protocol import TERMS, Charter, Citation, Kind, Purpose, audit, is_signed
from tests.p2p.peeking import (
    catch_up,
    consent,
    hear_out,
    hold_when,
    let_bots_play,
    links_of,
    local_of,
    log_of,
    match_of,
    node_of,
    play_until,
    reach,
    refuses,
    stall_at,
    within,
)
from tests.support.cheats import signed
from tests.support.stand_in import STAND_IN
from tests.support.tables import PATIENCE

TWO_FULL_HANDS = choose_rules("500", "australian", [("hands", 2), ("target", 5000)])
HEAD, LATER = b"head", b"later"

ARROWS = {
    "agree": Consent.agree,
    "sign": lambda it: it.sign(HEAD),
    "nothing follows": lambda it: it.follow(HEAD),
    "an entry follows": lambda it: it.follow(LATER),
    "close": Consent.close,
}
WAYS_TO = {
    Stance.ASKED: [],
    Stance.AGREED: ["agree"],
    Stance.SIGNED: ["agree", "sign"],
    Stance.CLOSED: ["agree", "sign", "close"],
}
CHANGES = {
    (Stance.ASKED, "agree"): Stance.AGREED,
    (Stance.AGREED, "sign"): Stance.SIGNED,
    (Stance.SIGNED, "an entry follows"): Stance.AGREED,
    **{(stance, "close"): Stance.CLOSED for stance in Stance},
}


def consent_in(stance):
    it = Consent()
    for arrow in WAYS_TO[stance]:
        ARROWS[arrow](it)
    assert it.stance is stance
    return it


@pytest.mark.parametrize("arrow", ARROWS)
@pytest.mark.parametrize("stance", Stance)
def test_a_consent_moves_only_along_its_arrows(stance, arrow):
    it = consent_in(stance)
    ARROWS[arrow](it)
    assert it.stance is CHANGES.get((stance, arrow), stance)


@pytest.mark.parametrize("stance", Stance)
def test_only_a_yes_that_is_not_yet_signed_may_be_signed(stance):
    it = consent_in(stance)
    assert it.is_given == (stance in (Stance.AGREED, Stance.SIGNED))
    assert it.sign(HEAD) == (stance is Stance.AGREED)


def test_a_yes_is_signed_once_at_each_hash():
    it = consent_in(Stance.SIGNED)
    assert not it.sign(LATER)
    it.follow(LATER)
    assert it.sign(LATER)
    it.follow(LATER)
    assert it.stance is Stance.SIGNED and not it.sign(LATER)


def late_in_the_second_hand(state):
    return state.number == 2 and len(state.hand.tricks) >= 8


def overhear(peer, passes_on):
    """Show a function each note, the peer's own too. Those that it refuses go no further."""
    notes = match_of(peer).notes
    spread = notes._spread

    def spread_some(note, content, source):
        if passes_on(notes._seats[note.author], content):
            spread(note, content, source)

    notes._spread = spread_some


def kept_by_the_proposer(peers, monkeypatch):
    """North gets every signature, and withdraws."""
    seal, kept = Proposer._seal, asyncio.Future()

    async def keep(proposer, terms):
        kept.set_result((await seal(proposer, terms)).records[-1])
        monkeypatch.setattr(Proposer, "_seal", seal)
        proposer._withdraw(Reason.LATE, 0)

    monkeypatch.setattr(Proposer, "_seal", keep)
    return peers[0], kept


def kept_by_a_guest(peers, monkeypatch):
    """East hears the others sign, and lets North's time run out without sending its own."""
    drafts, answers, kept = [], {}, asyncio.Future()

    def passes_on(seat, content):
        if isinstance(content, Offer) and content.draft:
            drafts.append(content.draft)
        if kept.done() or not (isinstance(content, Answer) and content.signatures):
            return True
        answers[seat], match = content, TERMS.decode(drafts[-1]).match
        signers = [
            answer
            for _, answer in sorted(answers.items())
            if is_signed(answer.keys[0], answer.signatures[0], Purpose.CHARTER, match)
        ]
        if len(signers) == len(peers):
            (north, bot), (east,), (south,) = (answer.signatures for answer in signers)
            endorsements = tuple(answer.endorsement for answer in signers)
            kept.set_result(Charter(drafts[-1], (north, east, south, bot), endorsements))
            match_of(peers[0])._proposer._deadline = 0
        return seat != 1

    overhear(peers[1], passes_on)
    return peers[1], kept


@pytest.mark.parametrize("keep", [kept_by_the_proposer, kept_by_a_guest])
@pytest.mark.long
async def test_a_charter_kept_back_does_not_let_a_cheat_undo_a_hand(room, monkeypatch, keep):
    peers = await room.table(TWO_FULL_HANDS, people=3)
    await stall_at(peers, peers[0])
    rogue, kept = keep(peers, monkeypatch)
    honest, seat = [peer for peer in peers if peer is not rogue], peers.index(rogue)

    def is_the_moment(position):
        return late_in_the_second_hand(position.state) and position.due == (seat, Kind.MOVE)

    hold_when(monkeypatch, is_the_moment)
    peers[0].table.propose({3: "modest"})
    await consent(peers[1:])
    await peers[0].next(Proposed, lambda proposed: not proposed.undecided)
    let_bots_play(peers)
    charter = await asyncio.wait_for(kept, PATIENCE)
    await reach(peers, is_the_moment)

    def cheat():
        log = log_of(rogue)
        junk = signed(local_of(rogue).seats[seat], log.position, b"\xc1junk")
        for link in links_of(rogue):
            link.send(Records(log.count, (junk, charter), False))
        node_of(rogue).stage = None

    await within(rogue, cheat)
    for peer in honest:
        await peer.until(lambda p=peer: p.all(Caught) or p.all(Chartered)[1:])
        assert [caught.name for caught in peer.all(Caught)] == [rogue.setup.name]
        assert await refuses(peer, charter)
        assert len(peer.all(Chartered)) == 1

    await honest[1].next(Caught)
    honest[0].table.propose({})
    await consent(honest[1:])
    await honest[0].next(Started, lambda start: start.terms.continues)
    await honest[0].close()
    (continuation,) = audit(log_of(honest[0]).path.read_bytes(), STAND_IN).continuations
    assert continuation.fault.seat == seat


class Pusher:
    """A proposer who heeds no withdrawal, and sends the draft when it suits them."""

    def __init__(self, peer, wishes, voter_seat):
        self._peer, self._voter_seat = peer, voter_seat
        self._proposal = Proposal.drawn_up(log_of(peer).terms, 0, wishes, (), "modest")
        self._voter_key = None
        overhear(peer, self._hear)
        match_of(peer).voter.hear_offer = lambda *_: asyncio.sleep(0)

    def _hear(self, seat, content):
        if isinstance(content, Answer) and content.keys:
            (self._voter_key,) = content.keys
        return True

    async def offer(self, draft=None):
        offer = Offer(bytes(8), self._proposal.changes, (), draft)
        await within(self._peer, lambda: match_of(self._peer).notes.send(offer))

    async def draft(self, **changes):
        log, world, plan = log_of(self._peer), self._peer.setup.world, self._proposal.plan
        keys = NewKeys(world, plan, 0, {}).keys | {self._voter_seat: self._voter_key}
        cited = Citation(log.terms.match, log.position.head, self._proposal.staying)
        await self.offer(TERMS.encode(plan.terms(world, keys, replace(cited, **changes))))


def has_signed_another_charter(peer):
    return len(node_of(peer).keys.signed) > 1


@pytest.mark.long
async def test_a_yes_to_replacing_a_player_dies_when_that_player_moves(room):
    north, east, south = peers = await room.table(TWO_FULL_HANDS, people=3)
    view = (await stall_at(peers, east)).view
    pusher = Pusher(north, {1: "modest"}, voter_seat=2)
    await pusher.offer()
    await consent([south])
    await hear_out(north, south)

    while not late_in_the_second_hand(view.state):
        east.table.play(view, await east.setup.choose("modest", view))
        view = await play_until(east, lambda state: True)
        await pusher.offer()
    await catch_up(peers, east)
    await pusher.draft()
    await hear_out(south, north)
    assert not has_signed_another_charter(south)
    assert [dropped.reason for dropped in south.all(ProposalDropped)] == ["East is back."]


@pytest.mark.parametrize("claim", [{}, {"hand": "none"}], ids=["owning up", "denying it"])
async def test_a_swap_between_hands_is_refused_once_the_last_sharer_can_read_its_cards(
    room, monkeypatch, claim
):
    stop = (0, Kind.SHUFFLE)
    hold_when(monkeypatch, lambda position: position.due == stop)
    north, east = peers = await room.table(people=2)
    await reach(peers, lambda position: position.due == stop)
    pusher = Pusher(north, {2: "modest"}, voter_seat=1)
    await pusher.offer()
    await consent([east])
    await hear_out(north, east)
    assert east.all(Proposed)[0].between_hands

    stop = (3, Kind.SHARE)
    await pusher.offer()
    await reach(peers, lambda position: position.due == stop)
    assert len(log_of(north).position.dealing.shared) == 3
    await pusher.draft(**claim)
    await hear_out(east, north)
    assert not has_signed_another_charter(east)
    assert len(east.all(ProposalDropped)) == 1


async def test_a_move_that_arrives_just_ahead_of_our_own_proposal_calls_it_off(room):
    north, east = peers = await room.table(people=2)
    turn = await stall_at(peers, east)
    index, queued = log_of(north).position.index, []
    with patch.object(node_of(north).peer, "post", queued.append):
        north.table.propose({1: "modest"})
    east.table.play(turn.view, turn.view.legal_moves[0])
    await reach([north], lambda position: position.index > index)
    await within(north, *queued)
    outcome = await north.next(Notice | Proposed)
    assert isinstance(outcome, Notice) and "just moved on" in outcome.text
