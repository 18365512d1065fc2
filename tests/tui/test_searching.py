"""The screen while the table is lost before its match began."""

from p2p import LobbyChanged, Searching
from tests.client.scripted import CHAIRS, CODE, FULL, lobby
from tests.tui.player import seated


async def test_the_lobby_gives_way_to_an_explanation_and_comes_back(tmp_path):
    it = lobby(1, FULL)
    async with seated(tmp_path, it) as player:
        it.send(Searching(has_signed=False))
        await player.until(lambda: player.sees("The host may be asleep"))
        assert not player.sees(CODE) and not player.sees("chat")
        await player.press("a")
        assert it.asked == []

        it.send(LobbyChanged(it.rules, FULL, 1, 0, CODE))
        await player.until(lambda: player.sees("Agree and play"))
        assert player.sees(CODE) and not player.sees("Looking for")


async def test_a_match_that_was_signed_and_never_seen_can_be_abandoned(tmp_path):
    it = lobby(1, CHAIRS).send(Searching(has_signed=True))
    async with seated(tmp_path, it) as player:
        await player.press("escape")
        await player.click_text("Leave")
        assert player.sees("If the match has started, your seat is saved.")
        await player.click_text("Abandon the match for good")
        await player.leave_by("y")
    assert it.asked == [("abandon",)]
