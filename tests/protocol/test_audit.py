from collections import Counter
from dataclasses import replace

import pytest

from engine import Discard, Moved, Play, Scored
from protocol import (
    ED25519,
    MAX_TRANSCRIPT,
    Evidence,
    Kind,
    Opened,
    Trust,
    Verdict,
    audit,
    explain,
    framed,
    read_transcript,
    referee,
    write_transcript,
)
from protocol.group import Point
from protocol.payloads import PAYLOADS
from tests.protocol.scripted_hands import scripted_hand
from tests.support import transcripts as made
from tests.support.cheats import twins
from tests.support.stand_in import STAND_IN


def report_on(data):
    return audit(data, STAND_IN)


@pytest.mark.parametrize("game", ["200", "500"])
def test_a_whole_match_is_valid_and_tells_what_the_table_saw(game):
    match = made.whole(game)
    report = report_on(match.transcript())
    assert (report.verdict, report.fault, report.due) == (Verdict.VALID, None, None)
    last = [event for event in match.happenings if isinstance(event, Scored)][-1]
    assert (report.totals, report.winner) == (last.totals, last.winner)
    assert (report.head, report.fingerprint) == (match.position.head, match.position.fingerprint)
    opened = [event.hand for event in match.happenings if isinstance(event, Opened)]
    assert [hand.face_up for hand in report.hands] == opened


def test_what_was_checked_is_counted():
    match = made.whole()
    checked = report_on(match.transcript()).checked
    entries = match.referee.records[1:]
    kinds = Counter(entry.content.kind for entry in entries)
    moves = [event.move for event in match.happenings if isinstance(event, Moved)]
    assert checked.signatures == len(entries) + 4
    assert checked.shuffles == kinds["shuffle"] + kinds["hide"]
    assert (checked.shares, checked.hands) == (kinds["share"], kinds["open"] // 4)
    assert checked.moves == len(moves)
    assert checked.openings == sum(isinstance(move, Play) for move in moves)
    assert 0 < checked.lacks < checked.openings


def test_cards_put_face_up_and_endorsements_are_counted_too():
    moments = scripted_hand("open-misere")
    at = next(n for n, moment in enumerate(moments) if moment.position.due.kind is Kind.EXPOSE)
    before, after = (moment.audit_with().checked for moment in moments[at : at + 2])
    assert after == replace(before, signatures=before.signatures + 1, openings=before.openings + 9)
    continued = made.new_match().go_on(made.NAMES, (0, 1, 2))
    assert report_on(continued.transcript()).checked.signatures == 4 + 4 + 3


def test_a_hand_is_reported_from_its_first_share():
    before, after = (moment.audit_with().hands for moment in scripted_hand()[12:14])
    assert (before, [(hand.moves, hand.keys_missing) for hand in after]) == ((), [((), ())])


def test_damage_is_told_at_the_entry_that_would_have_come_next():
    records = scripted_hand()[5].referee().records
    for count, entry in ((0, 0), (1, 1), (6, 6)):
        fault = report_on(write_transcript(records[:count]) + b"\0").fault
        assert (fault.entry, fault.state is None) == (entry, count == 0)


def test_two_entries_for_a_place_that_the_file_lacks_are_told_with_no_table():
    later = scripted_hand()[2]
    fault = (
        scripted_hand()[0].audit_with(made.evidence_of(*twins(later.seat, later.position))).fault
    )
    assert (fault.entry, fault.seat, fault.state) == (3, 2, None)


def test_a_match_that_stops_early_says_where_and_whose_entry_was_next():
    match = made.new_match().play(made.in_trick(1, 4))
    report = report_on(match.transcript())
    assert (report.verdict, report.winner) == (Verdict.UNFINISHED, None)
    [hand] = report.hands
    assert hand.face_up is None and not hand.is_void and len(hand.state.hand.tricks) == 3
    assert Discard() in hand.moves
    name = made.NAMES[match.position.due.seat]
    assert f"hand 1, trick 4: {name}'s move was next" in explain(report)


def test_a_withheld_key_leaves_the_winner_standing():
    match = made.whole()
    report = report_on(made.without_last(match.transcript(), 2))
    assert (report.verdict, report.winner) == (Verdict.UNFINISHED, match.position.state.winner)
    assert report.totals == match.position.state.totals
    assert report.hands[-1].keys_missing == (2, 3) and report.hands[-1].face_up is None
    assert "won" in explain(report) and "Cy's key was next" in explain(report)


def test_cheating_is_told_as_hand_trick_seat_and_deed():
    match = made.cheated()
    report = report_on(match.transcript())
    seat = match.position.due.seat
    assert report.verdict is Verdict.CHEATED
    assert (report.fault.seat, report.fault.entry) == (seat, match.position.index + 1)
    assert f"In hand 2, trick 3, {made.NAMES[seat]} (seat {seat}) did not show" in explain(report)
    assert len(report.hands) == 2


def test_a_signed_breach_convicts_even_where_the_others_let_it_into_the_chain():
    match = made.cheated()
    report = report_on(
        write_transcript([*match.referee.records, *match.referee.fault.evidence.entries])
    )
    assert (report.verdict, report.fault.seat) == (Verdict.CHEATED, match.referee.fault.seat)


def test_two_entries_for_one_place_are_told_at_that_place():
    one, other, seat, entry = made.forked()
    twins = [list(read_transcript(copy))[-1] for copy in (one, other)]
    report = report_on(made.with_evidence(one, *twins))
    assert (report.verdict, report.fault.seat, report.fault.entry) == (Verdict.CHEATED, seat, entry)
    assert explain(report).startswith("In the deal of hand 1,")


def test_a_pair_of_entries_out_of_order_is_damage():
    one, other, _, _ = made.forked()
    pair = made.evidence_of(*(list(read_transcript(copy))[-1] for copy in (one, other)))
    report = report_on(one + framed(Evidence(pair.entries[::-1])))
    assert (report.verdict, report.fault.seat) == (Verdict.DAMAGED, None)
    assert "out of order" in explain(report)


def test_junk_signed_after_the_deciding_move_does_not_undo_the_result():
    match = made.whole()
    body = replace(match.referee.records[-1].content, previous=match.position.head, seat=1)
    report = report_on(
        made.with_evidence(match.transcript(), match.seats[1].sign(match.position, body))
    )
    assert (report.verdict, report.fault.seat) == (Verdict.CHEATED, 1)
    assert report.winner == match.position.state.winner
    assert "already decided" in explain(report)


def test_evidence_that_proves_nothing_is_damage():
    match = made.whole()
    honest = match.referee.records[-1]
    before = made.without_last(match.transcript(), 1)
    for data in (made.with_evidence(before, honest), made.with_evidence(before, honest, honest)):
        report = report_on(data)
        assert (report.verdict, report.fault.seat) == (Verdict.DAMAGED, None)


def test_anything_after_evidence_is_damage():
    match = made.cheated()
    for more in (framed(match.referee.records[-1]), framed(match.referee.fault.evidence), b"\0"):
        report = report_on(match.transcript() + more)
        assert (report.verdict, report.fault.seat) == (Verdict.DAMAGED, None)
        assert report.fault.offset == len(match.transcript())
        assert "after the evidence" in report.fault.reason or more == b"\0"


def test_a_continuation_is_judged_by_its_last_charter_and_keeps_the_void_hand():
    earlier, match = made.continued()
    before, report = report_on(earlier), report_on(match.transcript())
    assert report.verdict is Verdict.VALID and report.terms == match.position.terms
    assert explain(report).endswith("as endorsed by Ann, Bo and Cy.")
    [step] = report.continuations
    assert (step.before, step.hand, step.due) == (before.terms, 2, before.due)
    assert (step.after.continues.head, step.after.continues.endorsers) == (before.head, (0, 1, 2))
    assert [(h.number, h.is_void, h.terms.names[3]) for h in report.hands[:3]] == [
        (1, False, "Di"),
        (2, True, "Di"),
        (2, False, "Robin"),
    ]


def test_a_decided_hand_counts_in_a_continuation_though_never_opened():
    match = made.new_match().play(lambda position: position.due == (3, Kind.OPEN))
    totals = match.position.state.totals
    match.referee.accept(match.new_charter(("Ann", "Bo", "Cy", "Ed"), (0, 1, 2)))
    report = report_on(match.play().transcript())
    first, second, *_ = report.hands
    assert report.verdict is Verdict.VALID
    assert (first.is_void, first.face_up, first.keys_missing) == (False, None, (3,))
    assert (second.number, second.start.totals) == (2, totals)


def test_a_bot_that_cheats_is_named_with_its_runner():
    match = made.new_match()
    match.referee.accept(match.new_charter(made.NAMES, (0,), (None, 0, 0, 0)))
    match.play(lambda position: position.state.hand.played and position.due.seat != 0)
    report = report_on(made.catch(match, made.play_unproved(match)).transcript())
    assert ", a bot run by Ann)" in explain(report)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "an empty file"),
        (b"Dear diary", "not a cardpeer transcript"),
        (b"cardpeer transcript\n\x00\x00", "not a cardpeer transcript"),
        (b"cardpeer transcript\n\x00\x02", "stops before its charter"),
        (b"cardpeer transcript\n\x00\x01", "stops before its charter"),
        (b"cardpeer transcript\n\x00\x01\xff\xff\xff\xff", "longer than any can be"),
    ],
)
def test_what_is_no_transcript_gets_its_own_words(data, told):
    report = report_on(data)
    assert (report.verdict, report.terms, report.head) == (Verdict.DAMAGED, None, None)
    assert told in explain(report)


def test_a_later_format_says_to_upgrade():
    report = report_on(b"cardpeer transcript\n\x00\x03")
    assert (report.verdict, report.terms, report.head) == (Verdict.NEWER, None, None)
    assert "format 3, from a newer cardpeer: upgrade" in explain(report)
    assert (report.fault.entry, report.fault.seat) == (0, None)


def test_a_file_past_the_limit_is_refused_unread():
    assert "too large for a transcript: over 64 MiB" in explain(
        report_on(bytes(MAX_TRANSCRIPT + 1))
    )
    assert "not a cardpeer transcript" in explain(report_on(bytes(MAX_TRANSCRIPT)))


def test_a_transcript_in_an_insecure_group_is_not_valid():
    assert audit(made.whole().transcript()).verdict is Verdict.DAMAGED


def test_progress_adds_up_to_the_items():
    data, sizes = made.whole().transcript(), []
    audit(data, STAND_IN, progress=sizes.append)
    assert sum(sizes) == len(data) - made.ends_of_items(data)[0]


def false_shuffle(group, spoil):
    """A chain with a spoilt last shuffle, on which all four seats go on signing if they can."""
    match = made.new_match("200", group=group).play(lambda p: p.dealing.shuffles == 3)
    body = match.next_entry().content
    payload = PAYLOADS[Kind.SHUFFLE].encode(spoil(PAYLOADS[Kind.SHUFFLE].decode(body.payload)))
    entry = match.seats[body.seat].sign(match.position, replace(body, payload=payload))
    match.referee.accept(entry, Trust.PROOFS)
    return match, body.seat


def test_a_false_shuffle_convicts_its_signer_though_everyone_played_on():
    colluding, cheat = false_shuffle(STAND_IN, lambda s: replace(s, deck=s.deck[::-1]))
    report = report_on(colluding.play(made.in_trick(1, 2)).transcript())
    assert (report.verdict, report.fault.seat) == (Verdict.CHEATED, cheat)


def test_points_outside_the_group_convict_their_signer_whatever_follows():
    def spoil(shuffle):
        return replace(shuffle, deck=tuple(replace(c, b=Point(b"\x02" * 32)) for c in shuffle.deck))

    match, cheat = false_shuffle(ED25519, spoil)
    share = match.next_entry()  # Following it means subtracting from those non-points.
    report = audit(match.transcript() + framed(share))
    assert (report.verdict, report.fault.seat) == (Verdict.CHEATED, cheat)


def test_each_proof_is_checked_exactly_once(monkeypatch):
    match, seen, check = made.whole(), [], referee.check_payload
    monkeypatch.setattr(referee, "check_payload", lambda p, x: seen.append(p.head) or check(p, x))
    report_on(match.transcript())
    assert seen == [record.hash for record in match.referee.records[:-1]]


def test_only_the_entries_that_the_caller_answers_for_go_unproved(monkeypatch):
    match, seen, check = made.whole(), [], referee.check_payload
    data, entries = match.transcript(), match.referee.records[1:]
    expected, trusted = report_on(data), set(entries[::2])
    monkeypatch.setattr(referee, "check_payload", lambda p, x: seen.append(p.head) or check(p, x))
    assert audit(data, STAND_IN, is_trusted=trusted.__contains__) == expected
    assert seen == [entry.previous for entry in entries[1::2]]


def test_entries_with_no_charter_before_them_are_damage():
    report = report_on(write_transcript(made.whole().referee.records[1:]))
    assert (report.verdict, report.fault.seat, report.terms) == (Verdict.DAMAGED, None, None)
