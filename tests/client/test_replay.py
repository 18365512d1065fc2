import asyncio
import json
from dataclasses import replace

import pytest

from cardpeer.inputs.hand_line import parse_open_hand
from client import Place, Replay, Review, Voice, commentary
from engine import ClaimRest, Concede, Discard, Pass, Phase, Text, open_hand_json
from protocol import audit
from tests.client.critic import Critic
from tests.support import transcripts as made
from tests.support.eventful import decided_by_forfeit, eventful
from tests.support.stand_in import STAND_IN
from tui.replay.viewer import scene_of


def replay_of(match):
    return Replay(audit(match.transcript(), STAND_IN).hands)


def test_stepping_visits_every_move_of_every_hand_both_ways():
    replay = replay_of(made.continued()[1])
    places = [
        Place(n, s) for n, hand in enumerate(replay.hands) for s in range(len(hand.moves) + 1)
    ]
    for by, expected in ((1, places), (-1, places[::-1])):
        for place in expected:
            assert replay.at == place
            assert replay.frame.move == (None, *replay.record.moves)[place.step]
            replay.step(by)
        assert replay.at == expected[-1]


def test_a_jump_by_trick_stops_before_the_lead_and_on_each_finished_trick():
    replay = replay_of(made.whole())
    replay.step_trick(1)
    assert isinstance(replay.frame.move, Discard)
    for trick in replay.record.state.hand.tricks:
        replay.step_trick(1)
        assert replay.frame.trick == trick
    replay.step_trick(1)
    assert replay.at == (1, 0)
    replay.step_trick(-1)
    replay.step_trick(-1)
    assert replay.frame.trick == replay.record.state.hand.tricks[-2]


def test_a_jump_back_by_hand_goes_to_this_hand_s_deal_first():
    replay = replay_of(made.whole())
    replay.at = Place(1, 5)
    for expected in ((1, 0), (0, 0), (0, 0)):
        replay.step_hand(-1)
        assert replay.at == expected


def test_a_hand_cut_at_any_entry_replays_as_the_table_saw_it():
    match = made.new_match(preset="australian")
    match.choose = made.open_misere
    match.play(lambda position: position.state.number == 2)
    data = match.transcript()
    [opened] = audit(data, STAND_IN).hands
    seen = [frame.state for frame in Replay([opened]).frames]
    phases = set()
    for end in made.ends_of_items(data)[17:-4]:
        [hand] = audit(data[:end], STAND_IN).hands
        *earlier, last = (frame.state for frame in Replay([hand]).frames)
        assert hand.face_up is None
        assert (earlier, last) == (seen[: len(earlier)], hand.state)
        phases.add(last.hand.phase)
    assert phases == set(Phase) - {Phase.DEAL}


@pytest.mark.parametrize("seat", range(4))
def test_one_seat_s_view_never_shows_or_names_another_s_cards(seat):
    replay = replay_of(made.whole())
    for frame in replay.frames:
        scene = scene_of(replay.record, frame, seat)
        assert scene.view == frame.face_up.view(seat)
        assert not any(scene.shown_by(other) for other in range(4) if other != seat)
        if isinstance(frame.move, Discard):
            told = commentary.last_move(frame, scene.voice)
            assert all((c in Text(told).parts) == (frame.seat == seat) for c in frame.move.cards)


def test_every_kind_of_move_is_put_in_words():
    replay = replay_of(made.whole("200"))
    voice = Voice(made.NAMES)
    told = [commentary.last_move(frame, voice) for frame in replay.frames]
    assert told[0].endswith(" deals.") and "trick to " in told[-1]
    assert all(any(f" {verb}" in line for line in told) for verb in ("bids", "passes", "leads"))
    assert (
        commentary.last_move(replace(replay.frames[1], seat=2, move=Pass()), Voice(made.NAMES, 2))
        == "You pass"
    )


def test_a_copied_hand_is_the_open_hand_that_the_audit_writes():
    hand = replay_of(made.whole()).hands[1].face_up
    assert parse_open_hand(json.dumps(open_hand_json(hand))).moves == hand.moves


async def test_a_review_that_is_cancelled_ends_its_adviser_and_loses_no_move(monkeypatch):
    critic, is_asked = Critic(), asyncio.Event()

    async def never(view, move):
        is_asked.set()
        await asyncio.Future()

    monkeypatch.setattr(critic, "review", never)
    monkeypatch.setattr("client.replay.Adviser", lambda: critic)
    reviewing = Review(Replay(audit(made.whole(hands=1).transcript(), STAND_IN).hands))
    task = asyncio.create_task(reviewing.run(print))
    await is_asked.wait()
    task.cancel()
    await asyncio.wait([task])
    assert critic.is_closed and reviewing.is_pending(Place(0, 1))


def told(replay, hand):
    voice = Voice(replay.hands[hand].terms.names)
    return [
        f"{commentary.last_move(frame, voice)} {commentary.note_on(frame, voice)}".strip()
        for frame in replay.frames_of(hand)
    ]


def test_moves_that_were_taken_back_are_replayed_where_they_were_made():
    replay = replay_of(eventful())
    assert told(replay, 0)[1:8] == [
        "Ann bids 8H This move was later taken back.",
        "Bo passes This move was later taken back.",
        "Cy bids 9S This move was later taken back.",
        "Cy takes back a bid of 9S. Everyone agreed.",
        "Cy passes This move was later taken back.",
        "Ann takes back a bid of 8H. Everyone agreed. Also undone: a pass by Bo, a pass by Cy.",
        "Ann bids 6H",
    ]
    frames = replay.frames_of(0)
    assert (frames[4].face_up, frames[6].face_up) == (frames[2].face_up, frames[0].face_up)
    standing = [frame for frame in frames if frame.move and not frame.is_undone]
    assert tuple(frame.move for frame in standing) == replay.record.moves
    assert {n for n, frame in enumerate(standing) if frame.by_bot} == replay.record.by_bot != set()


@pytest.mark.parametrize("match", [eventful, decided_by_forfeit])
def test_each_hand_is_stepped_through_to_its_last_state_whether_or_not_it_was_opened(match):
    replay = replay_of(match())
    unopened = Replay([replace(record, face_up=None) for record in replay.hands])
    for hand, record in enumerate(replay.hands):
        states = [frame.state for frame in replay.frames_of(hand)]
        assert (len(states) - 1, states[-1]) == (replay.end_of(hand).step, record.state)
        assert [frame.state for frame in unopened.frames_of(hand)] == states


def test_a_claim_is_shown_to_every_seat_and_no_early_end_is_put_to_the_bot():
    replay = replay_of(eventful())
    conceded, claimed = (replay.frames_of(hand)[-1] for hand in (0, 1))
    assert (type(conceded.move), type(claimed.move)) == (Concede, ClaimRest)
    assert conceded.trick == conceded.state.hand.trick is not None
    assert told(replay, 1)[-1].endswith("showing AS QS")
    scene = scene_of(replay.hands[1], claimed, 0)
    assert (scene.shown_by(claimed.seat), scene.caption) == (claimed.move.cards, ("Claimed",))
    assert [replay.choice_at(replay.end_of(hand)) for hand in range(3)] == [None] * 3
    assert told(replay, 2)[-1] == "Cy leaves, and the hand is forfeited."


def test_a_hand_that_all_passed_is_replayed_as_one_that_was_played():
    replay, voice = replay_of(made.all_passed().play()), Voice(made.NAMES)
    last_pass = replay.frames[4]
    assert commentary.stage_of(last_pass) == "before the lead"
    assert commentary.last_move(last_pass, voice).endswith("so the hand is played at no-trump.")
    assert commentary.outline(replay.record).startswith("All passed, and ")
    assert replay.frames[-1].trick_number == 10
