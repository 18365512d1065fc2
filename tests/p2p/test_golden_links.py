"""Every byte of version 2 of the links. A change to any of them needs a new `LINK_VERSION`.

`links-2.json` has the bytes of each value here. Fields are given by name, so that two of them
cannot change places unseen.
"""

import json
import random
from pathlib import Path
from typing import get_args

import pytest

from p2p import Address, Chair, Onlooker, Rotation
from p2p.common import messages as m
from p2p.common.addresses import Whereabouts
from p2p.common.evening import Evening, Machine, PlayedMatch
from p2p.continuation.proposal import Answer, Change, Offer, Reason, Withdrawn
from p2p.match import notes as n
from p2p.net import handshake as h
from p2p.net.identity import Identity, Role
from p2p.store.disk import Files
from p2p.store.seat_file import read_saved
from protocol import Charter, Entry, Evidence, SignedFarewell, WrittenRules
from protocol.terms import Setting
from tests.support.tables import CODE
from tools.fuzz.link_targets import MemoryStream, at_once

HERE = Path(__file__).parent
GOLDEN = json.loads((HERE / "links-2.json").read_text(encoding="utf-8"))

NONCE, A, B, C, SIGNED, VOUCHED = b"n" * 8, b"a" * 32, b"b" * 32, b"c" * 32, b"s" * 64, b"v" * 64
AT = (Address(host="192.0.2.1", port=25500), Address(host="2001:db8::1", port=2))
CLAIM = m.SeatId(match=A, seat=1)
ENTRY = Entry(body=b"entry", signature=SIGNED)
FAREWELL = SignedFarewell(head=B, voucher=VOUCHED)
CHARTER = Charter(
    body=b"terms",
    signatures=(SIGNED,),
    endorsements=(VOUCHED,),
    evidence=Evidence(entries=(ENTRY,)),
    farewell=FAREWELL,
)
PLAYED = PlayedMatch(
    series=A, match=B, size=70000, checksum=C, players=("North", None), winner=1, waiting=("West",)
)
EVENING = Evening(
    id=NONCE,
    host="North",
    machines=(Machine(name="East", arrival=2, addresses=AT),),
    matches=(PLAYED,),
)
MESSAGES = [
    m.Bye(),
    m.JoinRequest(
        name="Ana", wish="sit", seat=2, token=NONCE, carrier="Sam", is_program=False, addresses=AT
    ),
    m.Agree(seating=3, yes=True),
    m.Sit(seat=2),
    m.Stand(plays=True),
    m.Rotate(how="in-turn"),
    m.Talk(text="Très bien"),
    m.NewKey(attempt=3, keys=(A, B)),
    m.Signed(match=A, signatures=(SIGNED,)),
    m.Roster(
        seating=5,
        rules=WrittenRules(game="200", revision=1, settings=(Setting(key="hands", value="1"),)),
        chairs=(None, Chair(name="Ana", bot="easy", agreed=True, carrier="Sam")),
        host=1,
        seat=2,
        seatless_host=Chair(name="Sam"),
        table=(Setting(key="clock", value="30"),),
        onlookers=(Onlooker(name="Ben", carrier="Sam", is_waiting=True),),
        onlooker=3,
        code="7-maple-otter-lamp",
        evening=EVENING,
    ),
    m.Heard(name="Ana", seat=2, text="Hello"),
    m.KeyWanted(attempt=3),
    m.Draft(terms=b"terms"),
    m.Start(evening=EVENING),
    m.Dismissed(why="full"),
    m.Where(after=A),
    m.Doing(stage="guest", evening=EVENING, host=AT, series=A, arrival=2, has_guests=True),
    m.FileWanted(checksum=C, start=300),
    m.FilePart(checksum=C, start=300, data=b"data"),
    m.Have(count=300, head=B, is_stopped=True),
    m.Want(start=300),
    m.Records(start=300, records=(CHARTER, ENTRY), was_wanted=True),
    m.Accusation(match=A, evidence=Evidence(entries=(ENTRY,))),
    m.Seated(claim=CLAIM, signature=SIGNED, port=25500, taken_at=1_790_000_000_000),
    m.Declined(match=A),
    Whereabouts(seat=1, addresses=AT),
    m.Reach(match=A, hops=(0, 1, 2, 6), finished=(1,)),
    m.Note(match=A, author=B, body=b"body", signature=SIGNED),
]
NOTES = [
    n.ChatLine(name="Ana", text="Hello"),
    n.SeatWanted(name="Ana", carrier="Sam", is_asking=False),
    n.PhoneAway(is_away=True),
    n.NewPhone(),
    n.Goodbye(farewell=FAREWELL, is_for_good=True),
    n.Nudge(seat=2),
    n.Ask(id=NONCE, kind="take-back", about=B),
    n.Vouch(id=NONCE, head=B, vouchers=(n.SeatVoucher(seat=2, voucher=VOUCHED),)),
    n.Deny(id=NONCE),
    n.Rematch(),
    n.LeftOut(),
    n.Roll(nonce=NONCE, taken_at=1_790_000_000_000),
    n.Here(nonce=NONCE, head=B),
    Offer(
        id=NONCE,
        changes=(Change(seat=2, name="Ana", bot="easy", key=C, carrier="Sam"),),
        undecided=(1,),
        draft=b"terms",
        leaver=3,
    ),
    Answer(id=NONCE, keys=(A,), recent=(B, C), signatures=(SIGNED,), endorsement=VOUCHED),
    Withdrawn(id=NONCE, why="late", seat=2),
]
STEPS = [
    h.Knock(nonce=B, table=7, claims=(CLAIM,)),
    h.Challenge(nonce=B, claims=(CLAIM,)),
    h.Share(message=b"A" + C),
    h.Confirm(tag=C),
    h.Signatures(by_claim=(SIGNED,)),
    h.Refusal(why="stranger"),
]
KINDS = {
    "messages": (m.Message, m.MESSAGE, MESSAGES, lambda value: value),
    "notes": (n.Content, n.BODY, NOTES, lambda value: n._Body(nonce=b"o" * 8, content=value)),
    "steps": (h.Step, h.STEP, STEPS, lambda value: value),
}


def test_the_links_are_still_of_this_version():
    assert GOLDEN["version"] == h.LINK_VERSION


@pytest.mark.parametrize("part", KINDS)
def test_every_kind_has_golden_bytes_and_keeps_them(part):
    union, codec, values, whole = KINDS[part]
    assert {type(value) for value in values} == set(get_args(union))
    assert {value._tag: codec.encode(whole(value)).hex() for value in values} == GOLDEN[part]
    for value in values:
        assert codec.decode(bytes.fromhex(GOLDEN[part][value._tag])) == whole(value)


def words():
    stages = [m.Doing.HOSTING, m.Doing.GUEST, m.Doing.LOOKING, m.Doing.PLAYING]
    kinds = {"wish": m.Wish, "rotation": Rotation, "dismissal": m.Dismissal, "stage": stages}
    kinds |= {"refusal": h.Why, "withdrawal": Reason}
    return {name: " ".join(kind) for name, kind in kinds.items()}


def test_the_words_that_fields_hold_are_the_same():
    assert words() == GOLDEN["words"]


def charter_of(name):
    """A player's part in the last charter of the golden homes."""
    path = next((HERE / "format-2" / name / "seats").glob("d2e15f53bc68-*"))
    return read_saved(Files(), path).charters[-1]


async def shake(stream, role, proof):
    own = charter_of("North" if role is Role.DIALLER else "East")
    terms = own.terms
    identity = Identity({m.SeatId(terms.match, own.seat): own.signer}, {terms.match: terms})
    handshake = h.Handshake(stream, role, random.Random(role.value).randbytes, at_once)
    if role is Role.LISTENER:
        return await handshake.answer(CODE, identity, lambda: True)
    if proof == "code":
        return await handshake.knock_with_code(CODE, lambda: True)
    return await handshake.knock_with_keys(identity)


@pytest.mark.parametrize("role", Role)
@pytest.mark.parametrize("proof", ["code", "keys"])
async def test_a_recorded_handshake_is_admitted_and_answered_with_the_same_bytes(proof, role):
    said = GOLDEN["handshakes"][proof]
    stream = MemoryStream(bytes.fromhex(said[role.other]))
    admitted = await shake(stream, role, proof)
    assert stream.written.hex() == said[role]
    assert len(admitted.claims) == (proof == "keys")


async def test_a_recorded_note_is_taken_as_its_seats():
    own = charter_of("North")
    notes = n.Notes(None, own.terms, own.signer, ())
    notes.receive(None, m.MESSAGE.decode(bytes.fromhex(GOLDEN["signed note"])))
    assert [(note.seat, note.content) for note in notes.unread] == [(1, n.Nudge(seat=0))]
