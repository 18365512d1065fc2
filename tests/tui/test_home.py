"""From the home screen to a seat."""

import pytest

from archive import Home
from client import Preferences, Settings
from engine import GAMES, choose_rules
from p2p import Address, Code, Host, Join, NoTableFound, Sighting, Solo, TableError
from tests.client.lessons import keys_to
from tests.client.scripted import CODE, table
from tests.tui.player import running
from tui import Seating
from tui.dialogs.rules_picker import with_option_turned
from tui.screens.connect import ConnectScreen
from tui.screens.home import HomeScreen


@pytest.fixture
def opener(monkeypatch):
    """Keeps each setup and intent that knocks, and raises what it is given to raise."""

    class Opener:
        def __init__(self):
            self.setups, self.intents, self.errors = [], [], []

        async def open_table(self, setup, intent):
            self.setups.append(setup)
            self.intents.append(intent)
            if self.errors:
                raise self.errors.pop(0)
            return table().deal()

    opener = Opener()
    monkeypatch.setattr("client.session.open_table", opener.open_table)
    return opener


def home():
    return HomeScreen(Seating(bind="127.0.0.1"))


async def test_a_newcomer_reaches_a_hand_with_enter_and_is_asked_their_name_once(tmp_path, opener):
    async with running(tmp_path, home, name="", learnt=()) as player:
        await player.press("enter")
        await player.press(*"Zoë", "enter")
        assert player.sees("Which rules of 500 do you play?")
        await player.press("enter")
        await player.until(lambda: player.sees("Your turn"))
        await player.press("escape", "up", "enter", "y")
        await player.until(lambda: player.sees("Past matches"))
        await player.press("2", "enter")
        await player.until(lambda: player.sees("Your turn"))
    assert [(setup.name, setup.bind) for setup in opener.setups] == [("Zoë", "127.0.0.1")] * 2
    assert [(type(i), i.rules.game) for i in opener.intents] == [(Solo, "500"), (Solo, "200")]
    assert Preferences(Home.at(tmp_path)).now.name == "Zoë"


async def test_a_newcomer_who_is_asked_their_name_gets_past_the_join_screen(tmp_path, opener):
    async with running(tmp_path, home, name="") as player:
        await player.press("j", *"Zoë", "enter", *CODE, "enter")
        await player.until(lambda: player.sees("Your turn"))


async def test_the_farewell_is_told_at_home_when_the_way_in_was_a_dialog(tmp_path, opener):
    async with running(tmp_path, home) as player:
        await player.press("l", "2", *keys_to("200", 20), "enter", "p")
        await player.until(lambda: player.sees("Your turn"))
        await player.press("escape", "up", "enter", "y")
        await player.until(lambda: player.sees("Past matches"))
        assert player.sees("Your seat is saved.")


async def test_the_picker_offers_traditional_and_remembers_the_choice(tmp_path, opener):
    opener.errors.append(TableError("No port is free."))
    async with running(tmp_path, home) as player:
        await player.press("h", "down", "right")
        assert player.sees("Most tables play 200 by the preset 'traditional'")
        await player.press("down", "right", "down", "right", "up", "up", "up", "enter")
        await player.until(lambda: player.sees("No port is free."))
    assert opener.intents == [Host(choose_rules("200", "traditional"), Settings().bot_level, 1)]
    async with running(tmp_path, home) as player:
        await player.press("h")
        assert player.sees("200, traditional rules")


@pytest.mark.parametrize("game", GAMES)
def test_any_option_of_any_preset_can_be_turned_either_way(game):
    for rules in (choose_rules(game, preset) for preset in GAMES[game].presets):
        for key, setting in rules.settings.items():
            assert with_option_turned(rules, key, 1).settings[key] != setting
            assert with_option_turned(rules, key, -1).settings[key] != setting or setting == 0


async def test_a_mistyped_word_is_queried_before_a_guess_is_spent(tmp_path, opener, monkeypatch):
    address = Address.parse("127.0.0.1:9")

    async def browse(setup):
        yield (Sighting(7, "[/bad]", "500", 1, 4, False, (address,)),)

    monkeypatch.setattr("tui.screens.join.browse", browse)
    async with running(tmp_path, home) as player:
        await player.press("j")
        assert player.sees("Table 7 · [/bad] · 500 · 1 of 4 seats taken")
        await player.press(*"MAPLE oter lamp", "enter")
        assert opener.intents == []
        await player.press("y")
    assert opener.intents == [Join(Code.parse(CODE), (address,))]


async def test_a_table_that_is_not_heard_is_asked_for_by_address(tmp_path, opener):
    opener.errors.append(NoTableFound("Not heard."))
    intent = Join(Code.parse(CODE))
    async with running(
        tmp_path, lambda: ConnectScreen(intent, Seating(bind="127.0.0.1"))
    ) as player:
        await player.until(lambda: player.sees("Type the host's address"))
        await player.press(*"127.0.0.1:9", "enter")
        await player.until(lambda: player.sees("Your turn"))
    assert opener.intents[-1].at == (Address.parse("127.0.0.1:9"),)
