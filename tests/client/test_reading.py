"""A transcript is replayed while it is verified."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import pytest

from archive import Home, unchecked_hands
from client import NoHand, Place, Reading, Replay, Review, Voice, commentary
from engine import Play
from protocol import TakenBack, Verdict, audit, framed, write_transcript
from tests.client.critic import Critic
from tests.protocol.cheating_seat import signed
from tests.protocol.test_cheats import first_chance
from tests.support import transcripts as made
from tests.support.cheats import CHEATS
from tests.support.forged import (
    entries_of,
    first_hand_of,
    with_a_false_proof,
    with_a_false_signature,
)
from tests.support.proofs import ProofChecks
from tests.support.stand_in import STAND_IN
from tui.replay.viewer import scene_of


@pytest.fixture
def opened(tmp_path):
    def reading_of(data):
        (tmp_path / "m").write_bytes(data)
        return Reading.open(tmp_path / "m", Home.at(tmp_path), STAND_IN)

    return reading_of


async def test_only_the_first_hand_is_waited_for_and_each_proof_is_checked_once(
    opened, monkeypatch
):
    data = made.whole(hands=3).transcript()
    report, checks, seen = audit(data, STAND_IN), ProofChecks(monkeypatch), []
    reading = opened(data)
    assert checks.count == len(first_hand_of(data))
    assert (reading.mark, reading.place, reading.report) == ("unchecked 0%", "Hand 1", None)
    assert reading.replay.hands == report.hands[:1]

    await reading.finish(lambda: seen.append((reading.mark.split()[0], len(reading.replay.hands))))
    assert ("unchecked", 3) in seen and seen[-1] == ("valid", 3)
    assert (reading.report, reading.warning, reading.place) == (report, "", "Hand 1 of 3")
    assert checks.count == len(entries_of(data))
    assert opened(data).mark == "reading 0%"


async def test_progress_is_told_while_the_audit_runs_and_cancelling_stops_it(opened, monkeypatch):
    data = made.whole(hands=3).transcript()
    checks, has_got_on = ProofChecks(monkeypatch), asyncio.Event()
    checks.held_from = len(entries_of(data)) - 10
    reading = opened(data)
    finishing = asyncio.create_task(
        reading.finish(lambda: reading.percent > 90 and has_got_on.set())
    )
    await has_got_on.wait()
    finishing.cancel()
    with suppress(asyncio.CancelledError):
        await finishing
    checks.release()
    await asyncio.get_running_loop().shutdown_default_executor()
    assert reading.report is None and checks.count <= checks.held_from + 1


@pytest.mark.parametrize(
    ("make", "verdict", "place"),
    [
        (with_a_false_proof, "cheated", "Hand 2 of 2"),
        (with_a_false_signature, "damaged", "Hand 1 of 1"),
    ],
)
async def test_hands_past_a_fault_are_taken_away(make, verdict, place, opened, monkeypatch):
    reading, stood = opened(make()), []
    monkeypatch.setattr("client.replay.Adviser", Critic)

    def go_to_the_end():
        if reading.has_all_hands and not reading.report:
            reading.replay.go(reading.replay.end_of(2))
            stood.append(reading.place)

    review = Review(reading.replay)
    await review.run(lambda place: None)
    await reading.finish(go_to_the_end)
    assert stood[0] == "Hand 3 of 3"
    assert (reading.mark, reading.place) == (verdict, place) and reading.replay.is_at_end_of_hand
    assert reading.replay.hands == audit(make(), STAND_IN).hands
    assert reading.replay.frame.state == reading.replay.record.state
    assert "entry" in reading.warning and "taken out of the replay" in reading.warning
    review.follow()
    assert review.marks and review.hands_left == len(reading.replay.hands) - 1


async def test_a_review_forgets_the_hands_that_go(opened, monkeypatch):
    monkeypatch.setattr("client.replay.Adviser", Critic)
    reading = opened(data := with_a_false_proof())
    reading.replay.take(unchecked_hands(data, STAND_IN, lambda size: None))
    review = Review(reading.replay)
    await review.run(lambda place: None)
    assert {place.hand for place in review.marks} == {0, 1, 2} and not review.follow()
    await reading.finish(lambda: None)
    assert review.follow() and {place.hand for place in review.marks} == {0}
    reading.replay.go(Place(2, 5))
    assert reading.replay.at == reading.replay.end_of(1)


async def test_a_false_move_that_was_taken_back_is_not_replayed_unchecked(opened, monkeypatch):
    data = made.whole(hands=3).transcript()
    *sound, last = audit(data, STAND_IN).hands
    at = next(n for n, move in enumerate(last.moves) if isinstance(move, Play))
    cards = list(last.face_up.history())[at]
    seat = cards.state.turn
    not_held = Play(next(card for card in cards.held[(seat + 2) % 4] if card.suit))
    forged = replace(last, taken_back=(TakenBack(at, ((seat, not_held),)),))
    monkeypatch.setattr("client.reading.unchecked_hands", lambda *_: (*sound, forged))
    reading, shown = opened(data), set()

    def look_at_the_last_hand():
        reading.replay.go(reading.replay.end_of(len(reading.replay.hands) - 1))
        shown.add((reading.replay.frame.state.number, reading.report is not None))

    await reading.finish(look_at_the_last_hand)
    assert shown == {(1, False), (last.number, True)}


async def test_an_entry_that_cannot_be_applied_unchecked_is_left_to_the_audit(opened):
    match = made.new_match(hands=3).play(lambda p: (p.state.number, p.due.kind) == (2, "share"))
    seat = match.seats[match.position.due.seat]
    shares = seat.payload(match.position)
    short = signed(seat, match.position, type(shares)(shares.points[1:], shares.proof))
    reading = opened(data := match.transcript() + framed(short))
    assert unchecked_hands(data, STAND_IN, lambda size: None) == ()
    await reading.finish(lambda: None)
    assert reading.mark == "cheated" and "false share" in reading.warning


@pytest.mark.long
async def test_cheating_that_the_others_went_on_from_is_told_though_the_match_is_valid(opened):
    match = made.new_match().play(made.in_trick(2, 3))
    cheat = made.catch(match, made.play_unproved(match)).referee.fault.seat
    rest = tuple(seat for seat in range(4) if seat != cheat)
    runners = tuple(rest[0] if seat == cheat else None for seat in range(4))
    reading = opened(match.go_on(made.NAMES, rest, runners).play().transcript())
    await reading.finish(lambda: None)
    assert reading.mark == "valid" and "own signature" in reading.warning
    assert "taken out" not in reading.warning


def test_a_fault_in_the_first_hand_is_found_before_anything_is_shown(opened):
    data = made.whole(hands=3).transcript()
    last, first = (first_hand_of(data)[at].signature for at in (-6, 0))
    assert opened(data.replace(last, first)).report.verdict is Verdict.DAMAGED
    with pytest.raises(NoHand, match="damaged at entry 1"):
        opened(data.replace(first, last))
    with pytest.raises(NoHand, match="stops before its charter"):
        opened(write_transcript([]))


@pytest.mark.long
def test_whatever_a_cheat_gets_past_an_unchecked_reading_can_be_shown():
    shown = 0
    for cheat in CHEATS.values():
        if not cheat.reason or cheat.commits_to or cheat.needs == "the real group":
            continue
        moment, entry = first_chance(cheat, STAND_IN)
        data = write_transcript([*moment.referee().records, entry])
        if hands := unchecked_hands(data, STAND_IN, lambda size: None):
            replay, voice = Replay(hands), Voice(hands[-1].terms.names)
            replay.go(replay.end_of(len(hands) - 1))
            assert commentary.outline(replay.record) and commentary.last_move(replay.frame, voice)
            assert scene_of(replay.record, replay.frame, None).names == voice.names
            assert not replay.record.is_decided or voice.scoring(replay.record.state)
            shown += 1
    assert shown > 20
