"""The question before someone's first game, on the screen and by lines."""

import pytest

from archive import Home
from client import Preferences, Seating
from engine import choose_rules
from p2p import Code, Host, Solo
from protocol import TableOptions
from tests.client.scripted import CODE, table
from tests.tui.player import running
from tests.tui.typist import Typist
from tui.plain.first_game import ask_rules
from tui.screens.connect import ConnectScreen
from tui.screens.home import HomeScreen

STANDARD, AUSTRALIAN = choose_rules("500"), choose_rules("500", "australian")
CLUB = choose_rules("500", "american", [("hands", 8)])


@pytest.fixture
def opened(monkeypatch):
    intents = []

    async def open_table(setup, intent):
        intents.append(intent)
        return table().deal()

    monkeypatch.setattr("client.session.open_table", open_table)
    return intents


def newcomer(folder, **settings):
    seating = Seating(bind="127.0.0.1")
    return running(folder, lambda: HomeScreen(seating), **{"learnt": ()} | settings)


def remembered(folder):
    return Preferences(Home.at(folder)).now.rules


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        (["enter"], STANDARD),
        (["down", "enter"], AUSTRALIAN),
        (["4"], CLUB),
        (["o", "escape", "2"], AUSTRALIAN),
        (
            ["o", "down", "down", "right", "right", "up", "up", "enter"],
            choose_rules("500", "american"),
        ),
    ],
)
async def test_a_newcomer_is_asked_once_and_plays_by_the_answer(keys, meant, tmp_path, opened):
    async with newcomer(tmp_path, saved_rules={"Club": CLUB}) as player:
        await player.press("5")
        assert player.sees("Which rules of 500 do you play?") and opened == []
        await player.press(*keys)
        await player.until(lambda: player.sees("Your turn"))
    async with newcomer(tmp_path) as player:
        await player.press("5")
        await player.until(lambda: player.sees("Your turn"))
    assert [intent.rules for intent in opened] == [meant, meant]


async def test_backing_out_is_no_answer_and_each_game_has_its_own(tmp_path, opened):
    async with newcomer(tmp_path, rules={"500": AUSTRALIAN}) as player:
        for _ in range(2):
            await player.press("2")
            assert player.sees("Most tables play the traditional way.")
            await player.press("escape")
            assert player.sees("Past matches")
    assert (opened, remembered(tmp_path)) == ([], {"500": AUSTRALIAN})


async def test_a_host_who_passes_over_the_rules_is_asked_about_the_game_chosen(tmp_path, opened):
    async with newcomer(tmp_path) as player:
        await player.press("h", "down", "right", "down", "down", "right", *["up"] * 3, "enter")
        assert player.sees("Which rules of 200 do you play?")
        await player.press("escape", "enter", "2")
        await player.until(lambda: opened)
    assert opened == [Host(choose_rules("200", "traditional"), "strong", 1)]


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        (["h", "down", "down", "right", "up", "up", "enter"], AUSTRALIAN),
        (["h", "enter", "o", "enter"], STANDARD),
        (["o", "enter"], STANDARD),
    ],
)
async def test_someone_who_has_chosen_in_the_picker_is_not_asked(keys, meant, tmp_path, opened):
    async with newcomer(tmp_path) as player:
        await player.press(*keys)
        await player.until(lambda: opened)
    assert (opened[0].rules, remembered(tmp_path)) == (meant, {"500": meant})


async def test_the_flags_of_a_command_outlast_the_picker(tmp_path, opened):
    intent = Host(STANDARD, "easy", 2, Code.parse(CODE), False, TableOptions(clock=25))
    seating = Seating(bind="127.0.0.1")
    async with running(tmp_path, lambda: ConnectScreen(intent, seating, True)) as player:
        await player.press("o", "enter")
        await player.until(lambda: opened)
    assert opened == [intent]


@pytest.mark.parametrize(
    ("lines", "meant", "told"),
    [
        ([""], STANDARD, "2, australian: Misère after a seven bid"),
        (["2"], AUSTRALIAN, "4, Club: Saved by you: american rules with 8 hands."),
        (["4."], CLUB, ""),
        (["9", "Australian"], AUSTRALIAN, "type other.\nPress Enter"),
        (["xyzzy", "club"], CLUB, "Type a game"),
        (["other", "american hands 8"], CLUB, "misere: off, after-seven, any-time. Now off:"),
    ],
)
async def test_by_lines_the_answer_is_a_number_a_name_or_options(lines, meant, told, tmp_path):
    console, preferences = Typist(lines), Preferences(Home.at(tmp_path))
    preferences.save_rules("Club", CLUB)
    assert await ask_rules(console, preferences, Solo(STANDARD, "easy")) == Solo(meant, "easy")
    assert told in console.heard and remembered(tmp_path) == {"500": meant}


async def test_the_end_of_input_is_no_answer(tmp_path):
    intent = Solo(STANDARD, "easy")
    assert await ask_rules(Typist(), Preferences(Home.at(tmp_path)), intent) == intent
    assert remembered(tmp_path) == {}
