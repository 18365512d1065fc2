"""Claiming, conceding, taking back, leaving, and making moves with fewer keys."""

from dataclasses import replace

import pytest

from client import choosing
from client.phone_list import ListedPhone
from engine import ClaimRest, Concede, Moved, parse_move
from p2p import Awaiting, Happened, Nudged
from protocol import Due, Kind, TableOptions, written_options
from tests.client.scripted import asking_to_take_back, in_hearts, mid_hand, table, with_the_rest
from tests.tui.hands import table_screen_of
from tests.tui.player import seated
from tests.tui.scenes import PHONES


async def test_one_key_claims_and_only_when_the_rest_are_ours(tmp_path):
    async with seated(tmp_path, it := mid_hand()) as player:
        await player.press("c")
        assert not it.made
    async with seated(tmp_path, it := with_the_rest()) as player:
        await player.press("c")
        await player.until(lambda: player.sees("claimed the rest"))
        assert [type(move) for move in it.made] == [ClaimRest]


async def test_conceding_is_asked_about_first(tmp_path):
    async with seated(tmp_path, it := mid_hand()) as player:
        await player.press("r", "enter")
        assert not it.made
        await player.press("r", "y")
        assert it.made == [Concede()]


async def test_a_double_click_chooses_and_does_not_confirm(tmp_path, monkeypatch):
    it, bid = table().deal(), parse_move("bid 8H")
    async with seated(tmp_path, it) as player:
        play = table_screen_of(player).play
        monkeypatch.setattr(choosing, "BOUNCE", 1000)
        for _ in range(3):
            await player.click_on(play.felt, bid)
        assert not it.made and play.chooser.cursor == bid
        monkeypatch.setattr(choosing, "BOUNCE", 0)
        await player.click_on(play.felt, bid)
        assert it.made == [bid]


async def test_take_backs_and_nudges_are_asked_for_answered_and_heard(tmp_path):
    it = mid_hand().send(Awaiting(Due(1, Kind.MOVE), parse_move("bid 6D")))
    async with seated(tmp_path, it, bell="never") as player:
        await player.press("u", "w")
        asking_to_take_back(it)
        await player.until(lambda: player.sees("Cy asks to take back the"))
        await player.press("g", "n")
        assert it.asked == [("ask_to_take_back",), ("nudge", 1), ("answer_request", b"id", False)]
        rung = []
        player.app.bell = lambda: rung.append(True)
        it.send(Nudged(1, 2), Nudged(1, 0))
        await player.until(lambda: player.sees("Bo nudges you."))
        assert rung == [True]


async def test_everyone_sees_a_bot_play_for_a_person_and_a_table_can_forbid_hints(tmp_path):
    it = table()
    it.terms = replace(it.terms, table=written_options(TableOptions(hints=False, clock=600)))
    it.deal().send(Happened(Moved(2, parse_move("pass")), it.view, by_bot=True))
    async with seated(tmp_path, it.send(Awaiting(Due(0, Kind.MOVE)))) as player:
        assert player.sees("a bot is playing") and player.sees(" s left")
        assert not player.sees("h hint")
        await player.press("h")
        assert player.sees("This table plays without hints.")


@pytest.mark.parametrize(("key", "asked"), [("y", "say_farewell"), ("a", "let_bot_play")])
async def test_leaving_in_mid_hand_says_what_it_may_cost(tmp_path, key, asked):
    async with seated(tmp_path, it := mid_hand()) as player:
        await player.press("ctrl+c")
        assert player.sees("score this hand as conceded by you")
        if key == "a":
            await player.press(key)
            assert player.sees("A bot is finishing your last hand") and len(it.asked) == 1
            it.finish()
        await player.leave_by(key if key == "y" else None)
    assert it.asked[0][0] == asked and (("abandon",) in it.asked) == (key == "a")


async def test_leaving_the_result_asks_first_if_phones_use_this_laptop(tmp_path):
    async with seated(tmp_path, in_hearts(options={"hands": 1}).finish()) as player:
        session = table_screen_of(player).session
        phones = replace(PHONES, phones=(ListedPhone("Ana", is_here=True, has_saved_seat=False),))
        session.state = replace(session.state, phones=phones)
        await player.press("enter")
        await player.press("q")
        assert player.sees("The phones that use this laptop lose the table.")
        await player.leave_by("y")
