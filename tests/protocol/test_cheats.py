"""Every cheat in the catalogue, by a seat with real keys, against honest referees."""

import pytest

from engine import choose_rules
from protocol import Cheating, Evidence, Kind, Unsound, Verdict
from protocol.payloads import PAYLOADS
from tests.protocol.fields import BAD_POINTS, with_each_point, with_each_scalar_unreduced
from tests.protocol.scripted_hands import REAL, SCRIPTS, first, in_both_groups, scripted_hand
from tests.support.cheats import CHEATS, CheatingSeat, signed
from tests.support.match import Match
from tests.support.stand_in import STAND_IN


def first_chance(cheat, group):
    """The first moment of the scripted hands at which a seat can cheat so, and its entry."""
    names = [cheat.script] if cheat.script else SCRIPTS
    for moment in (moment for name in names for moment in scripted_hand(name, group)[:-1]):
        seat = CheatingSeat.instead_of(moment.seat, cheat, moment.seats, moment.records)
        if entry := seat.attempt(moment.position, moment.move):
            return moment, entry
    raise AssertionError("the scripted hands give no chance to cheat so")


def convicted(referee, entry):
    with pytest.raises(Cheating) as caught:
        referee.accept(entry)
    assert referee.fault == caught.value.fault
    return referee.fault


PROVABLE = [
    pytest.param(
        cheat,
        group,
        id=f"{name}-{label}",
        marks=[pytest.mark.long] if cheat.script and group is REAL else [],
    )
    for label, group in [("stand_in", STAND_IN), ("ed25519", REAL)]
    for name, cheat in CHEATS.items()
    if cheat.reason and not cheat.commits_to
    if group is REAL or cheat.needs != "the real group"
]


@pytest.mark.parametrize(("cheat", "group"), PROVABLE)
def test_a_cheat_is_refused_at_its_own_entry_and_proved_to_all(cheat, group):
    moment, entry = first_chance(cheat, group)
    referee = moment.referee()
    fault = convicted(referee, entry)
    assert (fault.seat, fault.entry) == (moment.seat.number, referee.count_at(entry.previous))
    assert cheat.reason in fault.reason and fault.reason.isprintable()
    assert entry in fault.evidence.entries
    assert referee.position == moment.position and entry not in referee.records

    assert moment.referee().weigh(fault.evidence) == fault
    report = moment.audit_with(fault.evidence)
    assert report.verdict is Verdict.CHEATED
    assert (report.fault.entry, report.fault.seat) == (fault.entry, fault.seat)
    assert report.fault.reason == fault.reason
    assert report.winner == moment.position.state.winner


@in_both_groups
@pytest.mark.parametrize("name", [name for name, cheat in CHEATS.items() if not cheat.reason])
def test_a_signature_that_is_not_the_seats_own_on_an_entry_blames_nobody(name, group):
    moment, entry = first_chance(CHEATS[name], group)
    referee = moment.referee()
    with pytest.raises(Unsound, match="signature does not hold"):
        referee.accept(entry)
    with pytest.raises(Unsound, match="signature does not hold"):
        referee.weigh(Evidence((entry,)))
    assert moment.audit_with(Evidence((entry,))).verdict is Verdict.DAMAGED
    referee.accept(moment.entry)


@in_both_groups
@pytest.mark.parametrize("name", ["key-not-known", "shuffle-tilts-two-cards", "revoke"])
def test_a_cheating_seat_plays_honestly_until_its_chance(name, group):
    match = Match(choose_rules("200"), group=group)
    seat = match.seats[2] = CheatingSeat.instead_of(match.seats[2], CHEATS[name])
    with pytest.raises(Cheating, match=f"seat 2 .*{CHEATS[name].reason}"):
        match.play()
    assert match.referee.fault.evidence == Evidence((seat.forged,))


def one_of_each_shape(group):
    """A moment for each kind of entry that holds scalars, with its honest payload."""
    kinds = [Kind.REVEAL, Kind.SHUFFLE, Kind.SHARE, Kind.HIDE, Kind.EXPOSE, Kind.OPEN]
    moments = [first(kind, "open-misere", group) for kind in kinds]
    moves = (
        m for m in scripted_hand("open-misere", group)[:-1] if m.position.due.kind is Kind.MOVE
    )
    moments.append(next(m for m in moves if payload_of(m).lacks))
    return [(moment, payload_of(moment)) for moment in moments]


def payload_of(moment):
    return PAYLOADS[moment.position.due.kind].decode(moment.entry.content.payload)


def reasons_for(spoil, group):
    return [
        convicted(moment.referee(), signed(moment.seat, moment.position, spoiled)).reason
        for moment, payload in one_of_each_shape(group)
        for spoiled in spoil(payload)
    ]


@pytest.mark.parametrize(
    ("point", "group"),
    [
        pytest.param(STAND_IN.identity, STAND_IN, id="identity-stand_in"),
        *(pytest.param(p, REAL, id=f"{name}-ed25519") for name, p in BAD_POINTS.items()),
    ],
)
def test_a_bad_point_in_each_field_in_turn_is_refused(point, group):
    reasons = reasons_for(lambda payload: with_each_point(payload, point), group)
    # The key; both ends of A, B, C and D in two shuffles, and of S; R, and both ends of T and U.
    assert len(reasons) == 1 + 2 * 8 + 2 + 5
    assert all(reason.endswith("a point that is not in the group") for reason in reasons)


@in_both_groups
def test_a_non_canonical_scalar_in_each_field_in_turn_is_refused(group):
    reasons = reasons_for(with_each_scalar_unreduced, group)
    # Two scalars in each of five proofs of one secret, three in each of three others, and x.
    assert len(reasons) == 5 * 2 + 3 * 3 + 1
    assert all(reason.startswith("signed a malformed") for reason in reasons)


def test_a_payload_lifted_from_another_seat_hand_or_match_is_refused():
    def entries(seed):
        match, found = Match(group=STAND_IN, seed=seed), []
        while match.position.state.number < 3 and match.position.due:
            found.append(match.next_entry())
            match.referee.accept(found[-1])
        return found

    everything = [entry.content for entry in entries(seed=1) + entries(seed=2)]
    tried = set()
    for kind in (Kind.REVEAL, Kind.SHUFFLE, Kind.SHARE, Kind.HIDE, Kind.OPEN):
        match = Match(group=STAND_IN, seed=1).play(lambda p, kind=kind: p.due.kind is kind)
        seat, position = match.seats[match.position.due.seat], match.position
        for body in everything:
            if body.kind == kind and body.previous != position.head:
                match.referee.fault = None
                fault = convicted(match.referee, signed(seat, position, body.payload))
                assert fault.seat == seat.number
                tried.add((kind, body.previous))
    assert len(tried) >= 60
