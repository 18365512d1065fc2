"""Charters, and the continuations that carry a match over to new seats."""

from dataclasses import replace

import pytest

from engine import REVISION, Phase, choose_rules, left_of
from protocol import (
    ED25519,
    VERSION,
    Begun,
    Cheating,
    Citation,
    Detached,
    Evidence,
    Kind,
    NewerFormat,
    Purpose,
    Referee,
    Superseded,
    Unsound,
    Verdict,
    audit,
    write_transcript,
)
from protocol.terms import LAST_START, Setting
from tests.protocol.fields import BAD_POINTS
from tests.support.cheats import signed
from tests.support.match import NAMES, Match
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import charter_of

NEW_NAMES = ("North", "East", "South", "Newcomer")
UNIVERSAL = ED25519.generator + (1).to_bytes(32, "little")
"""Under the identity as a key, this signature holds for every message."""


def new_match(version=VERSION, **options):
    return Match(choose_rules("500", options=options.items()), group=STAND_IN, version=version)


def with_member(terms, seat, **changes):
    members = list(terms.members)
    members[seat] = replace(members[seat], **changes)
    return replace(terms, members=tuple(members))


def with_rules(terms, **changes):
    return replace(terms, written_rules=replace(terms.written_rules, **changes))


def with_settings(terms, change):
    return with_rules(terms, settings=change(terms.written_rules.settings))


def listing(terms, *settings):
    return with_rules(terms, settings=tuple(Setting(*each.split("=")) for each in settings))


def refusal(referee, charter, verdict=Verdict.DAMAGED):
    """Why the referee refuses a charter, which must change nothing and blame nobody."""
    before = list(referee.records)
    with pytest.raises(Unsound) as caught:
        referee.accept(charter)
    assert referee.records == before and referee.fault is None
    report = audit(write_transcript([*before, charter]), STAND_IN)
    assert report.verdict is verdict and report.fault.seat is None
    assert isinstance(caught.value, NewerFormat) == (verdict is Verdict.NEWER)
    return str(caught.value)


UNPLAYABLE = [
    ("another version", lambda t: replace(t, version=0)),
    ("another version", lambda t: replace(t, group="ristretto255")),
    ("another version", lambda t: replace(t, group="ed25519")),
    ("one spelling", lambda t: with_rules(t, revision=0)),
    ("one spelling", lambda t: listing(t, "deck=45", "target=400")),
    ("one spelling", lambda t: listing(t, "deck=45", "deck=45")),
    ("one spelling", lambda t: listing(t, "target=+400")),
    ("one spelling", lambda t: listing(t, "slam=on")),  # It needs play-out=on.
    ("one spelling", lambda t: with_rules(t, game=" 500")),
    ("wrong number of seats", lambda t: replace(t, members=t.members[:3])),
    ("wrong number of seats", lambda t: replace(t, members=t.members * 2)),
    ("repeated key", lambda t: with_member(t, 3, key=t.members[0].key)),
    ("repeated name", lambda t: with_member(t, 3, name="North")),
    ("unprintable", lambda t: with_member(t, 3, name="\x1b[2J")),
    ("unprintable", lambda t: with_member(t, 0, name="x" * 17)),
    ("no person runs", lambda t: with_member(t, 3, runner=3)),
    ("no person runs", lambda t: with_member(t, 0, runner=4)),
    ("no person runs", lambda t: with_member(with_member(t, 3, runner=2), 2, runner=1)),
    ("malformed charter", lambda t: replace(t, started=LAST_START + 1)),
]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("reason", "change"), UNPLAYABLE)
def test_terms_that_cannot_be_played_are_refused_though_all_have_signed(reason, change, version):
    match = new_match(version)
    charter = charter_of(change(match.position.terms), match.seats)
    assert reason in refusal(Referee(STAND_IN), charter)


UNKNOWN = [
    ("version 3", lambda t: replace(t, version=3)),
    ("does not know", lambda t: with_rules(t, game="bridge")),
    ("does not know", lambda t: with_rules(t, revision=REVISION + 1)),
    ("does not know", lambda t: listing(t, "moon=full")),
    ("does not know", lambda t: listing(t, "deck=63")),
    ("does not know", lambda t: replace(t, version=2, table=(Setting("stakes", "30"),))),
    ("does not know", lambda t: replace(t, version=2, table=(Setting("clock", "5"),))),
    ("does not know", lambda t: replace(t, version=2, table=(Setting("hints", "some"),))),
]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("reason", "change"), UNKNOWN)
def test_unknown_terms_are_newer_if_all_have_signed_and_else_damage(reason, change, version):
    match = new_match(version)
    charter = charter_of(change(match.position.terms), match.seats)
    assert reason in refusal(Referee(STAND_IN), charter, Verdict.NEWER)
    unsigned = replace(charter, signatures=charter.signatures[::-1])
    assert "not every seat has signed" in refusal(Referee(STAND_IN), unsigned)


def test_unknown_terms_under_a_weak_key_are_damage():
    match = new_match()
    terms = listing(with_member(match.position.terms, 3, key=BAD_POINTS["identity"]), "moon=full")
    charter = charter_of(terms, match.seats)
    signatures = (*charter.signatures[:3], UNIVERSAL)
    assert "not every seat" in refusal(Referee(STAND_IN), replace(charter, signatures=signatures))


@pytest.mark.parametrize(
    "change",
    [
        lambda t: with_member(t, 1, carrier="Laptop"),
        lambda t: replace(t, table=(Setting("clock", "30"),)),
        lambda t: citing(t, hand="none"),
        lambda t: citing(t, cheat=0),
        lambda t: citing(t, leaver=0),
    ],
)
def test_version_1_has_none_of_the_fields_of_version_2(change):
    match = new_match(1)
    old = match.seats
    terms = change(match.new_charter(NAMES, (1,)).terms)
    assert "another version" in refusal(match.referee, charter_of(terms, match.seats, old[1:2]))


def test_a_carrier_is_a_plain_name_that_seats_may_share():
    match = new_match()
    terms = with_member(with_member(match.position.terms, 1, carrier="North"), 2, carrier="North")
    report = audit(write_transcript([charter_of(terms, match.seats)]), STAND_IN)
    assert [member.carrier for member in report.terms.members] == [None, "North", "North", None]
    for name in ("", "\x1b[2J", "x" * 17):
        charter = charter_of(with_member(terms, 3, carrier=name), match.seats)
        assert "unprintable" in refusal(Referee(STAND_IN), charter)


def test_a_seats_secrets_are_with_its_carrier_or_else_with_whoever_answers_for_it():
    terms = with_member(new_match().position.terms, 1, runner=0)
    assert [terms.carrier_of(seat) for seat in range(4)] == [None] * 4
    assert [terms.machine_of(seat) for seat in range(4)] == [NAMES[0], NAMES[0], *NAMES[2:]]
    terms = with_member(terms, 0, carrier="Kitchen")
    assert [terms.machine_of(seat) for seat in range(4)] == ["Kitchen", "Kitchen", *NAMES[2:]]
    assert with_member(terms, 1, carrier="Porch").carrier_of(1) == "Porch"


def test_only_version_1_may_list_a_standard_rule():
    match = new_match(1)
    terms = match.position.terms
    for listed in (terms, listing(terms), listing(terms, "target=500")):
        referee = Referee(STAND_IN)
        referee.accept(charter_of(listed, match.seats))
        assert referee.position.terms.rules == choose_rules("500")
    for settings in (["target=500"], ["target=500", "deck=45"]):
        charter = charter_of(replace(listing(terms, *settings), version=2), match.seats)
        assert "lists a standard rule" in refusal(Referee(STAND_IN), charter)


@pytest.mark.parametrize("name", BAD_POINTS)
def test_a_seat_key_outside_the_group_is_refused(name):
    match = new_match()
    charter = charter_of(with_member(match.position.terms, 3, key=BAD_POINTS[name]), match.seats)
    charter = replace(charter, signatures=(*charter.signatures[:3], UNIVERSAL))
    assert "weak" in refusal(Referee(STAND_IN), charter)


def test_every_seat_must_sign_in_its_place_and_for_this_purpose():
    match = new_match()
    charter = match.referee.records[0]
    a, b, c, d = charter.signatures
    as_a_note = match.seats[3].signer.sign(Purpose.NOTE, charter.hash)
    for signatures in [(), (a, b, c), (a, b, c, d, d), (b, a, c, d), (a, b, c, as_a_note)]:
        spoiled = replace(charter, signatures=signatures)
        assert "not every seat has signed" in refusal(Referee(STAND_IN), spoiled)
    assert "endorsement" in refusal(Referee(STAND_IN), replace(charter, endorsements=(a,)))


@pytest.mark.parametrize(
    "change",
    [
        lambda t: with_settings(t, lambda s: (Setting("target", "400"), *s[1:])),
        lambda t: with_member(t, 2, name="Somebody"),
        lambda t: with_member(t, 2, runner=0),
        lambda t: replace(t, started=1),
    ],
)
def test_a_host_who_shows_guests_different_terms_gets_no_charter(change):
    match = new_match()
    views = (match.position.terms, change(match.position.terms))
    one, other = (charter_of(terms, match.seats) for terms in views)
    Referee(STAND_IN).accept(other)
    # Seat 1 signed only the second; the rest would sign anything.
    mixed = (one.signatures[0], other.signatures[1], *one.signatures[2:])
    assert "not every seat" in refusal(Referee(STAND_IN), replace(one, signatures=mixed))


def test_a_host_who_keeps_two_tables_gives_them_different_fingerprints():
    tables = [Match(group=STAND_IN, seed=seed).play(lambda p: p.fingerprint) for seed in range(20)]
    assert len({table.position.fingerprint for table in tables}) == 20
    assert {len(table.position.fingerprint) for table in tables} == {4}


# Continuations


def in_second_hand():
    return new_match().play(
        lambda p: p.state.scored == 1 and p.state.hand.tricks and p.due.kind is Kind.MOVE
    )


def continued(match, endorsers=(0, 1, 2)):
    match.referee.accept(match.new_charter(NEW_NAMES, endorsers))
    return match.play(lambda position: position.fingerprint).position.state


def test_a_hand_in_play_is_void_and_dealt_again_by_the_same_dealer():
    match = in_second_hand()
    before = match.position
    assert continued(match) == before.start and before.start.totals != (0, 0)
    begun = [h for h in match.happenings if isinstance(h, Begun)]
    assert [(b.terms.names, b.state.number) for b in begun] == [(NAMES, 1), (NEW_NAMES, 2)]
    assert match.position.fingerprint == begun[1].fingerprint != before.fingerprint
    assert match.position.index == 8
    match.play(lambda position: position.state.number == 3)
    assert audit(match.transcript(), STAND_IN).totals == match.position.state.totals


def test_a_decided_hand_counts_though_it_was_never_opened():
    match = new_match().play(lambda position: position.state.hand.phase is Phase.OVER)
    before = match.position.state
    after = continued(match)
    assert (after.totals, after.number, after.scored) == (before.totals, 2, 1)
    assert after.hand.dealer == left_of(before.hand.dealer)


def test_coins_pick_the_dealer_if_the_earlier_match_had_none():
    matches = [Match(group=STAND_IN, seed=seed) for seed in range(16)]
    assert {continued(match).hand.dealer for match in matches} == {0, 1, 2, 3}


def test_a_decided_match_cannot_be_continued():
    match = new_match(hands=1).play(lambda position: position.state.winner is not None)
    assert "already decided" in refusal(match.referee, match.new_charter(NEW_NAMES, (0,)))


def citing(terms, **changes):
    return replace(terms, continues=replace(terms.continues, **changes))


KEEP_SEATS, LACKS_ONE = "people who keep their seats", "lacks an endorsement"
FALSE_CONTINUATIONS = [
    (LACKS_ONE, lambda t: t, [0]),
    (LACKS_ONE, lambda t: t, [0, 0]),
    (LACKS_ONE, lambda t: t, [1, 0]),
    (LACKS_ONE, lambda t: t, [0, 1, 2]),
    (KEEP_SEATS, lambda t: citing(t, endorsers=()), []),
    (KEEP_SEATS, lambda t: citing(t, endorsers=(1, 0)), [1, 0]),
    (KEEP_SEATS, lambda t: citing(t, endorsers=(0, 0)), [0, 0]),
    (KEEP_SEATS, lambda t: citing(t, endorsers=(0, 3)), [0, 3]),
    (KEEP_SEATS, lambda t: citing(t, endorsers=(0, 9)), [0, 1]),
    (KEEP_SEATS, lambda t: with_member(t, 1, runner=0), [0, 1]),
    (KEEP_SEATS, lambda t: with_member(t, 0, name="Zed"), [0, 1]),
    ("does not continue", lambda t: citing(t, match=bytes(32)), [0, 1]),
    ("does not continue", lambda t: citing(t, match=b"\xff" * 32), [0, 1]),
    (
        "does not continue",
        lambda t: with_settings(t, lambda s: (Setting("target", "50"), *s[1:])),
        [0, 1],
    ),
    ("does not follow", lambda t: citing(t, head=bytes(32)), [0, 1]),
    ("does not follow", lambda t: replace(t, continues=None), []),
]


@pytest.mark.parametrize(("reason", "change", "signers"), FALSE_CONTINUATIONS)
def test_a_continuation_that_claims_what_it_lacks_is_refused(reason, change, signers):
    match = new_match()
    old = match.seats
    terms = change(match.new_charter(NEW_NAMES, (0, 1)).terms)
    charter = charter_of(terms, match.seats, [old[seat] for seat in signers])
    assert reason in refusal(match.referee, charter)


def test_a_continuation_cannot_go_back_to_an_earlier_version():
    match = new_match()
    match.version = 1
    assert "does not continue" in refusal(match.referee, match.new_charter(NAMES, (0,)))


@pytest.mark.parametrize("version", [1, 2])
def test_a_continuation_may_say_that_no_hand_is_in_play_only_while_none_is(version):
    match, in_play = new_match(version), []
    players, match.version = match.seats, 2
    for due in [(0, Kind.COMMIT), (0, Kind.SHARE), (1, Kind.SHARE), Kind.MOVE, Kind.OPEN]:
        match.play(lambda position, due=due: due in (position.due, position.due.kind))
        terms = citing(match.new_charter(NAMES, (0,)).terms, hand="none")
        charter, match.seats = charter_of(terms, match.seats, players[:1]), players
        in_play.append(match.position.is_in_play)
        if in_play[-1]:
            assert "denies the hand in play" in refusal(match.referee, charter)
        else:
            assert match.referee.branch(charter).position.terms == terms
    assert in_play == [False, False, True, True, False]


def test_an_unknown_fate_for_the_hand_is_newer():
    match = new_match()
    old = match.seats
    terms = citing(match.new_charter(NAMES, (0,)).terms, hand="shared")
    charter = charter_of(terms, match.seats, old[:1])
    assert "does not know" in refusal(match.referee, charter, Verdict.NEWER)


def test_an_endorsement_needs_the_old_key_and_its_own_purpose():
    match = new_match()
    old, charter = match.seats, match.new_charter(NEW_NAMES, (0,))
    for seat, purpose in [(match.seats[0], Purpose.ENDORSEMENT), (old[0], Purpose.CHARTER)]:
        forged = replace(charter, endorsements=(seat.signer.sign(purpose, charter.hash),))
        assert LACKS_ONE in refusal(match.referee, forged)


def test_a_bot_cannot_endorse():
    match = new_match()
    match.referee.accept(match.new_charter(NAMES, (0,), runners=(None, None, None, 0)))
    assert KEEP_SEATS in refusal(match.referee, match.new_charter(NAMES, (3,)))


def test_a_continuation_has_no_score_without_the_chain_that_earned_it():
    match = in_second_hand()
    charter = match.new_charter(NEW_NAMES, (0, 1))
    assert "does not follow" in refusal(Referee(STAND_IN), charter)
    with pytest.raises(Unsound, match="without the match that it continues"):
        replace(charter, endorsements=()).check(STAND_IN, None)
    with pytest.raises(Unsound, match="does not continue"):
        match.referee.records[0].check(STAND_IN, match.position.terms)

    poorer = Referee(STAND_IN)
    for record in match.referee.records[:20]:
        poorer.accept(record)
    assert "does not follow" in refusal(poorer, charter)


def test_rival_continuations_are_separate_matches_and_blame_nobody():
    match = in_second_hand()
    old, terms, records = match.seats, match.position.terms, list(match.referee.records)
    late = match.new_charter(NEW_NAMES, (0, 1))
    early = replace(late.terms, continues=Citation(terms.match, records[20].hash, (2,)))
    rivals = [match.referee.branch(c) for c in (late, charter_of(early, match.seats, old[2:3]))]
    assert [r.position.state.totals for r in rivals] == [match.position.state.totals, (0, 0)]
    assert [r.records[:-1] for r in rivals] == [records, records[:21]]
    assert [rivals[1].count_at(record.hash) for record in records[20:22]] == [21, None]
    assert match.referee.records == records
    with pytest.raises(Detached, match="some other match"):
        rivals[1].branch(late)


def test_an_entry_of_the_old_match_that_comes_late_blames_nobody():
    match = in_second_hand()
    late = match.next_entry()
    junk = signed(match.seats[0], match.position, b"junk")
    continued(match)
    for entry in (late, junk):
        with pytest.raises(Superseded):
            match.referee.accept(entry)
    with pytest.raises(Unsound):
        match.referee.weigh(Evidence((late, junk)))
    assert match.referee.fault is None


def test_a_fault_is_numbered_from_the_last_charter_and_the_rest_can_go_on():
    match = in_second_hand()
    match.referee.accept(match.new_charter(NEW_NAMES, (0, 1, 2)))
    with pytest.raises(Cheating) as caught:
        match.referee.accept(signed(match.seats[3], match.position, b"junk"))
    assert (caught.value.fault.entry, caught.value.fault.seat) == (1, 3)
    assert match.referee.branch(match.new_charter(NAMES, (0, 1, 2))).fault is None
