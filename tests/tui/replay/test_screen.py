import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager

import pytest
from click.testing import CliRunner

from archive import Home
from cardpeer.dispatch import cardpeer
from client import Reading
from tests.client.critic import Critic
from tests.support import transcripts as made
from tests.support.eventful import decided_by_forfeit, eventful
from tests.support.forged import first_hand_of, with_a_false_proof
from tests.support.processes import ROOT
from tests.support.proofs import ProofChecks
from tests.support.stand_in import STAND_IN
from tests.tui.replay.viewing import prose, settled
from tui.app import CardpeerApp
from tui.glyphs import drawn
from tui.replay.screen import ReplayScreen
from tui.replay.viewer import ReplayViewer


@asynccontextmanager
async def replaying(folder, data):
    if data is not None:
        (folder / "m.cardpeer").write_bytes(data)
    app = CardpeerApp(Home.at(folder), lambda: ReplayScreen(folder / "m.cardpeer", group=STAND_IN))
    async with app.run_test(size=(80, 24)) as pilot:
        await settled(pilot)
        yield pilot


@pytest.mark.long
async def test_a_match_is_stepped_through_face_up_and_from_a_seat(tmp_path):
    async with replaying(tmp_path, made.awkward()) as pilot:
        replay = pilot.app.screen.query_one(ReplayViewer).replay
        hand = replay.record.face_up
        shown = prose(pilot)
        assert "Hand 1 of 3 · auction" in shown and "valid" in shown
        assert all(name in shown for name in made.AWKWARD_NAMES)
        assert all(drawn(c) in shown for c in hand.start.rules.cards if c.suit)

        await pilot.press("v")
        shown = prose(pilot)
        assert "As <script>alert(1) saw it." in shown
        assert not any(drawn(c) in shown for c in hand.kitty.union(*hand.dealt[1:]))

        await pilot.press("down", "down", "right")
        assert "trick 2" in prose(pilot) and drawn(replay.frame.move.card) in prose(pilot)
        dot, _ = pilot.app.screen.query_one("#timeline").canvas.targets[3]
        await pilot.click("#timeline", offset=dot.offset)
        assert replay.at == (0, 3)

        await pilot.press("g", "down", "down", "enter", "left")
        assert "this hand is void" in prose(pilot)
        await pilot.press("left", "c")
        assert "never opened" in prose(pilot) and pilot.app.clipboard == ""
        await pilot.press("end")
        assert "Every signature, proof and rule holds." in prose(pilot)


async def test_take_backs_bots_moves_and_early_ends_are_told(tmp_path):
    async with replaying(tmp_path, eventful().transcript()) as pilot:
        viewer = pilot.app.screen.query_one(ReplayViewer)
        dots = [dot for dot, _ in viewer.timeline.canvas.targets]
        assert len({dot.x for dot in dots}) == len(viewer.replay.frames)
        await pilot.click("#timeline", offset=dots[6].offset)
        assert "Ann takes back a bid of 8" in prose(pilot) and "xxx●x◆" in prose(pilot)
        await pilot.press("pagedown", "left")
        assert "The defenders conceded." in prose(pilot)
        await pilot.press("left")
        assert "A bot made this move for Ann." in prose(pilot)


@pytest.mark.long
async def test_a_match_that_a_forfeit_decided_ends_on_the_forfeit(tmp_path):
    async with replaying(tmp_path, decided_by_forfeit().transcript()) as pilot:
        await pilot.press("end")
        assert "Bo leaves" in prose(pilot) and "which decided the match" in prose(pilot)
        await pilot.press("question_mark")
        assert "This transcript: valid" in prose(pilot)


async def test_a_torn_transcript_replays_up_to_the_tear_and_says_so(tmp_path):
    async with replaying(tmp_path, made.continued()[0][:-7]) as pilot:
        assert "The check is done: damaged" in prose(pilot) and "taken" not in prose(pilot)
        await pilot.press("escape", "end")
        assert "Hand 2 of 2 · trick 2" in prose(pilot) and "cut short" in prose(pilot)
        await pilot.press("question_mark")
        assert "This transcript: damaged" in prose(pilot)


async def test_a_file_is_marked_unchecked_until_the_audit_takes_its_false_hands_away(
    tmp_path, monkeypatch
):
    (path := tmp_path / "m").write_bytes(data := with_a_false_proof())
    checks = ProofChecks(monkeypatch)
    checks.held_from = len(first_hand_of(data))
    reading, is_read = Reading.open(path, Home.at(tmp_path), STAND_IN), asyncio.Event()
    take = reading.replay.take
    monkeypatch.setattr(reading.replay, "take", lambda hands: take(hands) or is_read.set())
    app = CardpeerApp(Home.at(tmp_path), lambda: ReplayScreen(reading))
    async with app.run_test(size=(80, 24)) as pilot:
        await is_read.wait()
        await pilot.press("end")
        assert "Hand 3 of 3" in prose(pilot) and re.search(r"unchecked \d+%", prose(pilot))
        assert "take nothing in it as proved" in prose(pilot) and "holds" not in prose(pilot)
        await pilot.press("g")
        assert "Go to a hand" in prose(pilot)
        checks.release()
        await settled(pilot)
        assert "The check is done: cheated" in prose(pilot) and "taken" in prose(pilot)
        await pilot.press("escape")
        shown = prose(pilot)
        assert "Hand 2 of 2 · trick 2" in shown and "cheated" in shown
        assert "unchecked" not in shown and "Go to a hand" not in shown


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "an empty file"),
        (None, "cannot be read"),
        (b"cardpeer transcript\n\0\x09", "upgrade cardpeer"),
    ],
)
async def test_a_file_with_no_hand_says_why(tmp_path, data, told):
    async with replaying(tmp_path, data) as pilot:
        assert told in prose(pilot)


async def test_a_hand_that_is_void_from_its_first_share_is_shown_undealt(tmp_path):
    async with replaying(tmp_path, made.caught_and_continued().transcript()) as pilot:
        shown = prose(pilot)
        assert "Hand 1 of 1 · deal" in shown and "being shared out" in shown
        assert "this hand is void" in shown and "deals" not in shown
        await pilot.press("v", "down")
        assert "Hand 1 of 1 · auction" in prose(pilot)
        await pilot.press("end")
        assert "Di (seat 3) signed a malformed share entry" in prose(pilot)


async def test_a_hand_is_copied_out_for_judge(tmp_path):
    async with replaying(tmp_path, made.whole(hands=1).transcript()) as pilot:
        await pilot.press("c", "w", "right", "c", "u")
        assert len(json.loads(pilot.app.clipboard)["moves"]) == 1
    result = CliRunner().invoke(cardpeer, ["judge", str(tmp_path / "copied-hands.jsonl")])
    whole, part = map(json.loads, result.stdout.splitlines())
    assert whole["totals"] == list(made.whole(hands=1).position.state.totals) and part["legal"]


async def test_review_marks_moves_from_what_their_players_saw(tmp_path, monkeypatch):
    critic = Critic()
    monkeypatch.setattr("client.replay.Adviser", lambda: critic)
    async with replaying(tmp_path, made.whole().transcript()) as pilot:
        replay = pilot.app.screen.query_one(ReplayViewer).replay
        await pilot.press("r")
        await settled(pilot)
        assert "1 mark in this hand, 2 in all; finished" in prose(pilot)
        await pilot.press("n")
        assert len(replay.frame.state.hand.played) == 1
        assert "! strong would play" in prose(pilot) and "It keeps [/bad] back." in prose(pilot)
        await pilot.press(*"v" * (1 + (replay.frame.seat == 0)))
        assert "strong would" not in prose(pilot), "it would give away another seat's card"

    choices = [
        (position.view(position.state.turn), move)
        for hand in replay.hands
        for position, move in zip(hand.face_up.history(), hand.moves, strict=False)
    ]
    assert critic.asked == [(view, move) for view, move in choices if len(view.legal_moves) > 1]
    assert critic.is_closed


def test_the_command_refuses_what_it_cannot_show(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDPEER_HOME", str(tmp_path))
    (tmp_path / "empty").touch()
    (tmp_path / "real").write_bytes((ROOT / "tests/vectors/format-1/200.cardpeer").read_bytes())
    for name, status, told in (
        ("empty", 1, "an empty file"),
        ("missing", 2, "Cannot read"),
        ("real", 2, "needs a terminal"),
    ):
        result = CliRunner().invoke(cardpeer, ["replay", str(tmp_path / name)])
        assert result.exit_code == status and told in result.stderr


async def test_a_review_that_cannot_run_does_not_pass_for_a_clean_one(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    async with replaying(tmp_path, made.whole().transcript()) as pilot:
        await pilot.press("r")
        await settled(pilot)
        assert "finished" not in prose(pilot)
        assert "could not be run" in [*pilot.app._notifications][-1].message
