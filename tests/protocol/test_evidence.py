"""Evidence that a continuation carries, and how peers that it stopped reach one chain."""

from dataclasses import replace

import pytest

from protocol import (
    Cheating,
    Detached,
    Evidence,
    Kind,
    Referee,
    Superseded,
    Unsound,
    Verdict,
    audit,
    explain,
    proven_cheating,
    write_transcript,
)
from protocol.effects import advance
from tests.protocol.test_charter import citing, refusal
from tests.support.cheats import signed, twins
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import NAMES, catch, charter_of, evidence_of, new_match

NEW_NAMES = ("Ann", "Bo", "Ed", "Di")
CHEAT, HONEST = 2, (0, 1, 3)
TWICE = "signed two different entries for one place in the log"

in_both_versions = pytest.mark.parametrize("version", [1, 2])


def before_the_cheat(version=2):
    return new_match("200", 1, version=version).play(lambda p: p.due.seat == CHEAT)


def junk(match, seat=CHEAT, payload=b"junk"):
    return signed(match.seats[seat], match.position, payload)


def stopped_by_junk(version=2):
    match = before_the_cheat(version)
    return catch(match, junk(match))


def stopped_by_twins(version=2):
    match = before_the_cheat(version)
    one, other = twins(match.seats[CHEAT], match.position)
    match.referee.accept(one)
    match.step()
    return catch(match, other)


def unaware(records):
    referee = Referee(STAND_IN)
    for record in records:
        referee.accept(record)
    return referee


def refused(match, charter):
    """By a peer that was stopped, and by one that never saw the evidence."""
    with pytest.raises(Unsound):
        match.referee.branch(charter)
    return refusal(unaware(match.referee.records), charter)


# In a continuation


@in_both_versions
@pytest.mark.parametrize("stopped", [stopped_by_junk, stopped_by_twins])
def test_a_continuation_carries_the_cheat_into_its_transcript(stopped, version):
    match = stopped(version)
    before, fault = match.referee, match.referee.fault
    match.go_on(NEW_NAMES, HONEST)
    assert match.referee.earlier_faults == {match.position.terms.match: fault}
    assert (match.referee.fault, before.fault, before.earlier_faults) == (None, fault, {})

    report = audit(match.play(lambda position: position.fingerprint).transcript(), STAND_IN)
    [step] = report.continuations
    assert (report.verdict, report.fault) == (Verdict.UNFINISHED, None)
    assert (step.fault.entry, step.fault.seat, step.fault.reason) == (3, CHEAT, fault.reason)
    [deed] = proven_cheating(report)
    assert f"Cy (seat 2) {fault.reason}" in deed and explain(report).count(deed) == 1


def test_every_cheat_is_kept_through_later_continuations_and_dropped_with_its_branch():
    match = stopped_by_junk().go_on(NEW_NAMES, HONEST)
    first, old = match.position, match.seats
    catch(match, junk(match, 3)).go_on(NEW_NAMES, (0, 1)).go_on(NEW_NAMES, (0,))
    assert [fault.seat for fault in match.referee.earlier_faults.values()] == [CHEAT, 3]
    report = audit(catch(match, junk(match, 1)).transcript(), STAND_IN)
    assert report.verdict is Verdict.CHEATED
    for deed, name in zip(proven_cheating(report), ("Cy", "Di", "Bo"), strict=True):
        assert f"{name} (seat" in deed and explain(report).count(deed) == 1

    terms = citing(match.position.terms, match=first.head, head=first.head)
    rival = match.referee.branch(charter_of(terms, match.seats, old[:1]))
    assert list(rival.earlier_faults) == [first.head]


def test_evidence_is_judged_at_the_cited_hash_by_a_peer_that_has_gone_further():
    match = stopped_by_junk()
    fault, players = match.referee.fault, match.seats
    charter = match.new_charter(NEW_NAMES, HONEST, fault=fault)
    match.referee, match.seats = unaware(match.referee.records), players
    match.play(lambda position: position.index == 6)
    other = match.referee.branch(charter)
    assert other.records == [*match.referee.records[:3], charter]
    assert other.earlier_faults == {charter.hash: fault}


def test_only_a_signed_charter_with_evidence_for_an_earlier_hash_costs_a_replay(monkeypatch):
    match = stopped_by_junk()
    ahead, players = unaware(match.referee.records), match.seats
    ahead.accept(match.next_entry())
    plain, match.seats = match.new_charter(NEW_NAMES, HONEST), players
    carrying = match.new_charter(NEW_NAMES, HONEST, fault=match.referee.fault)
    replayed = []
    monkeypatch.setattr("protocol.referee.advance", lambda *a: replayed.append(a) or advance(*a))

    ahead.branch(plain)
    match.referee.branch(carrying)
    with pytest.raises(Unsound, match="lacks an endorsement"):
        ahead.branch(replace(carrying, endorsements=()))
    assert replayed == []
    ahead.branch(carrying)
    assert len(replayed) == 2


def test_a_fork_at_the_deciding_move_is_continued_from_before_it():
    match = new_match("200", 1)
    while match.position.state.winner is None:
        before = match.position
        match.step()
    *records, deciding = match.referee.records
    seat = before.due.seat
    rest = [other for other in range(4) if other != seat]
    pair = evidence_of(deciding, signed(match.seats[seat], before, b"junk"))
    fault, players, decided = match.referee.weigh(pair), match.seats, match.referee
    assert "already decided" in refused(match, match.new_charter(NAMES, rest, fault=fault))

    match.referee, match.seats = unaware(records), players
    charter = match.new_charter(NAMES, rest, fault=fault)
    for referee in (decided, match.referee):
        other = referee.branch(charter)
        assert (other.records, other.earlier_faults) == ([*records, charter], {charter.hash: fault})
    report = audit(write_transcript(other.records), STAND_IN)
    assert (report.verdict, report.winner) == (Verdict.UNFINISHED, None)
    assert report.hands[0].is_void and TWICE in explain(report)


@pytest.mark.parametrize("stopped", [stopped_by_junk, stopped_by_twins])
def test_a_convicted_person_cannot_endorse(stopped):
    match = stopped()
    charter = match.new_charter(NAMES, (0, CHEAT), fault=match.referee.fault)
    assert "endorsed by the cheat" in refused(match, charter)


def test_the_runner_of_a_convicted_bot_cannot_endorse():
    match = new_match().go_on(NAMES, (0,), (None, None, 1, None))
    fault, players = catch(match, junk(match)).referee.fault, match.seats
    assert "endorsed by the cheat" in refused(match, match.new_charter(NAMES, (0, 1), fault=fault))
    match.seats = players
    assert match.go_on(NAMES, (0, 3)).referee.earlier_faults


def test_a_named_cheat_and_its_evidence_come_together_or_not_at_all():
    match = stopped_by_junk()
    fault, players = match.referee.fault, match.seats
    stripped = replace(match.new_charter(NEW_NAMES, HONEST, fault=fault), evidence=None)
    match.seats = players
    added = replace(match.new_charter(NEW_NAMES, HONEST), evidence=fault.evidence)
    for charter in (stripped, added):
        assert "a cheat and no evidence" in refused(match, charter)
    first = replace(match.referee.records[0], evidence=fault.evidence)
    assert "a cheat and no evidence" in refusal(Referee(STAND_IN), first)


def test_evidence_must_convict_the_seat_that_is_named():
    match = stopped_by_junk()
    honest, elsewhere = match.next_entry(), junk(stopped_by_junk(version=1))
    pair = evidence_of(honest, junk(match))
    wrong = [
        ("another seat", evidence_of(junk(match, 1))),
        ("another seat", evidence_of(junk(match, 3))),
        ("proves nothing", evidence_of(honest)),
        ("proves nothing", evidence_of(honest, honest)),
        ("proves nothing", evidence_of(honest, junk(match, 3))),
        ("already in the chain", evidence_of(match.referee.records[-1])),
        ("signature does not hold", evidence_of(replace(junk(match), signature=bytes(64)))),
        ("does not follow", evidence_of(elsewhere)),
        ("out of order", Evidence(pair.entries[::-1])),
    ]
    also_true = [pair, evidence_of(junk(match, payload=b"other junk"))]
    charter = match.new_charter(NEW_NAMES, (0,), fault=match.referee.fault)
    for reason, evidence in wrong:
        assert reason in refused(match, replace(charter, evidence=evidence))
    for evidence in also_true:
        other = match.referee.branch(replace(charter, evidence=evidence))
        assert other.earlier_faults[charter.hash].evidence == evidence


# Trying entries


@pytest.mark.parametrize("how_many", [1, 2])
def test_entries_are_tried_on_another_referee_from_any_point_in_the_chain(how_many):
    match = new_match().play(lambda position: position.index == 6)
    records = list(match.referee.records)
    for referee in (match.referee, unaware(records[:3])):
        before, expected = list(referee.records), unaware(records[: 3 + how_many])
        other = referee.trying(records[3 : 3 + how_many])
        assert (other.records, other.position) == (expected.records, expected.position)
        assert referee.records == before


def test_entries_that_are_false_or_detached_fail_their_trial_and_stop_nobody():
    match = before_the_cheat()
    with pytest.raises(Unsound, match="false entry"):
        match.referee.trying([junk(match)])
    with pytest.raises(Detached):
        unaware(match.referee.records[:1]).trying([match.next_entry()])
    with pytest.raises(Detached):
        Referee(STAND_IN).trying([match.next_entry()])
    assert match.referee.fault is None


# Catching up


@in_both_versions
def test_a_stopped_peer_takes_the_entries_that_others_had_and_stays_stopped(version):
    ahead = stopped_by_twins(version)
    fault, records = ahead.referee.fault, ahead.referee.records
    behind = unaware(records[:1])
    behind.weigh(fault.evidence)
    for entry in records[1:]:
        assert behind.catch_up(entry) == ()
    assert (behind.records, behind.position, behind.fault) == (records, ahead.position, fault)


def test_catching_up_says_what_each_entry_brought_about():
    match = new_match().play(lambda position: position.due == (3, Kind.REVEAL))
    behind = unaware(match.referee.records)
    fault = behind.weigh(evidence_of(junk(match)))
    match.step()
    assert list(behind.catch_up(match.referee.records[-1])) == match.happenings != []
    assert behind.fault == fault


def test_a_false_entry_becomes_a_pair_once_its_sound_twin_is_in_the_chain():
    match = stopped_by_junk()
    sound, false = match.next_entry(), junk(match)
    match.referee.catch_up(sound)
    assert match.referee.records[-1] == sound
    assert match.referee.fault.evidence == evidence_of(sound, false)
    assert audit(match.transcript(), STAND_IN).fault.reason == TWICE


def test_a_fork_replaces_evidence_that_holds_on_one_side_of_it_only():
    match = before_the_cheat()
    one, other = twins(match.seats[CHEAT], match.position)
    match.referee.accept(one)
    catch(match, junk(match))
    records = list(match.referee.records)
    assert match.referee.catch_up(other) == ()
    assert (match.referee.records, match.referee.fault.evidence) == (
        records,
        evidence_of(one, other),
    )


@pytest.mark.parametrize("stopped", [stopped_by_junk, stopped_by_twins])
def test_an_entry_that_adds_nothing_leaves_a_stopped_peer_as_it_was(stopped):
    match = stopped()
    referee, fault, records = match.referee, match.referee.fault, list(match.referee.records)
    for refusal_kind, entry in [
        (Superseded, junk(match, 1)),
        (Unsound, records[-1]),
        (Unsound, replace(match.next_entry(), signature=bytes(64))),
        (Detached, signed(match.seats[0], match.position, b"", previous=bytes(32))),
    ]:
        with pytest.raises(refusal_kind):
            referee.catch_up(entry)
        assert (referee.fault, referee.records) == (fault, records)


def test_a_second_fork_does_not_replace_the_first():
    match = stopped_by_twins()
    fault, start = match.referee.fault, unaware(match.referee.records[:1]).position
    second = signed(match.seats[0], start, b"junk")
    with pytest.raises(Superseded):
        match.referee.catch_up(second)
    assert match.referee.fault == fault
    with pytest.raises(Cheating, match=TWICE):
        unaware(match.referee.records).accept(second)
