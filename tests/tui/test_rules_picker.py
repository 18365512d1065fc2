"""The rules picker: the table's options, opening it from a lobby, and saved rules."""

from contextlib import asynccontextmanager

from archive import Home
from client import Preferences, Seating
from engine import choose_rules
from p2p import Host, Solo
from protocol import TableOptions
from tests.tui.player import running
from tui.dialogs.rules_picker import LobbyRulesPicker, RulesPicker
from tui.screens.home import HomeScreen

CLUB = choose_rules("500", "australian", [("misere", "any-time")])


@asynccontextmanager
async def picking(folder, kind, *arguments, **settings):
    """The player's `picked` lists what the picker was dismissed with."""
    async with running(folder, lambda: HomeScreen(Seating()), **settings) as player:
        player.picked = []
        player.app.screen.open(kind(player.app.settings, *arguments), player.picked.append)
        await player.settle()
        yield player


async def go_to(player, label, *keys):
    menu = player.app.screen.menu
    steps = [item.label.strip() for item in menu.items].index(label) - menu.cursor
    await player.press(*["down" if steps > 0 else "up"] * abs(steps), *keys)


def stored(folder):
    return Preferences(Home.at(folder)).now


async def test_the_options_of_the_table_reach_a_solo_game_and_a_hosted_one(tmp_path):
    for kind in (Solo, Host):
        async with picking(tmp_path, RulesPicker, kind(CLUB, "easy")) as player:
            await go_to(player, "Hints", "right", "down", "left", "down", "right", "right")
            await go_to(player, "Deal" if kind is Solo else "Open the table", "enter")
        assert player.picked == [kind(CLUB, "easy", options=TableOptions(False, False, 15))]


async def test_from_a_lobby_it_starts_from_the_table_and_gives_back_the_change(tmp_path):
    async with picking(tmp_path, LobbyRulesPicker, CLUB, TableOptions(clock=25)) as player:
        assert player.sees("500, australian rules with misère at any time")
        assert player.sees("25 seconds") and not player.sees("bots") and not player.sees("Bots")
        await go_to(player, "Game", "right", "left")
        await go_to(player, "Clock", "right")
        await go_to(player, "Hands", "right")
        await go_to(player, "Change the rules", "enter")
    changed = choose_rules("500", options=[*CLUB.differences.items(), ("hands", 1)])
    assert player.picked == [(changed, TableOptions(clock=30))] and stored(tmp_path).rules == {}


async def test_escape_changes_nothing(tmp_path):
    async with picking(tmp_path, LobbyRulesPicker, CLUB, TableOptions()) as player:
        await go_to(player, "Game", "right", "escape")
    assert player.picked == [None]


async def test_rules_are_saved_under_a_name_that_stays_text_and_then_deleted(tmp_path):
    name = "[/bad][@click]"
    async with picking(tmp_path, LobbyRulesPicker, CLUB, TableOptions()) as player:
        await go_to(player, "Save these rules", "enter", *"Kitty", "enter")
        assert player.sees("Choose another name") and stored(tmp_path).saved_rules == {}
        await player.press(*["backspace"] * 5, *name, "enter")
        assert player.sees(f"‹ {name} ›") and stored(tmp_path).saved_rules == {name: CLUB}
        await go_to(player, "Delete the name", "enter")
        assert player.sees(f"Delete {name}?")
        await player.press("enter")
        assert stored(tmp_path).saved_rules == {name: CLUB}
        await player.press("enter", "y")
        assert not player.sees(name) and stored(tmp_path).saved_rules == {}


async def test_a_name_in_use_is_replaced_after_a_warning(tmp_path):
    saved = {"Club": choose_rules("200")}
    async with picking(
        tmp_path, LobbyRulesPicker, CLUB, TableOptions(), saved_rules=saved
    ) as player:
        await go_to(player, "Save these rules", "enter", *"CLUB")
        assert player.sees("This replaces Club: 200, standard rules.")
        await player.press("enter")
    assert stored(tmp_path).saved_rules == {"CLUB": CLUB}


async def test_every_saved_name_of_the_game_is_offered_after_the_presets(tmp_path):
    standard = choose_rules("500")
    saved = {"Plain": standard, "Other": choose_rules("200"), "Club": CLUB, "Twin": CLUB}
    async with picking(
        tmp_path, LobbyRulesPicker, standard, TableOptions(), saved_rules=saved
    ) as player:
        await go_to(player, "Preset")
        seen = []
        for _ in range(6):
            await player.press("right")
            seen.append((player.app.screen.menu.current.note, player.app.screen.rules))
    presets = [(preset, choose_rules("500", preset)) for preset in standard.presets]
    assert seen == [("Club", CLUB), ("Twin", CLUB), *presets, ("Plain", standard)]
