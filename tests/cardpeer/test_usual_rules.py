"""Saved names on the command line, and the rules of a command that names none."""

import contextlib
import os
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from archive import Home
from cardpeer.arguments.rules import resolve_rules
from cardpeer.commands.host import host
from cardpeer.commands.play import play
from cardpeer.commands.rules import rules
from client import Preferences
from engine import choose_rules
from tests.support.processes import COMMAND

CLUB = choose_rules("200", "traditional", [("hands", 6)])
STANDARD, AUSTRALIAN = choose_rules("500"), choose_rules("500", "australian")
posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def preferences(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    preferences = Preferences(Home.default())
    for name in ("St. Ann 1/2", "Friday club"):
        preferences.save_rules(name, CLUB)
    return preferences


@pytest.mark.parametrize("name", ["Friday club", " FRIDAY-club", "fridayclub", "st. ann 1/2"])
def test_a_saved_name_implies_its_game_and_takes_options_over_it(name, preferences):
    assert resolve_rules(None, name, []) == CLUB
    assert resolve_rules("200", name, ["hands=0"]) == choose_rules("200", "traditional")


def test_a_file_comes_before_a_saved_name_but_a_folder_does_not(preferences):
    Path("Friday club").write_text('preset = "australian"', encoding="utf-8")
    Path("fridayclub").mkdir()
    assert resolve_rules(None, "Friday club", []) == AUSTRALIAN
    assert resolve_rules(None, "fridayclub", []) == CLUB


@pytest.mark.parametrize(
    ("game", "name", "told"),
    [
        ("500", "friday club", "'Friday club' is for 200, not for '500'"),
        (None, "Friday", "Did you mean 'Friday club'?"),
        (None, "austrailan", "Did you mean australian"),
        (None, "friday-club.toml", "Cannot read the rule file"),
    ],
)
def test_a_wrong_name_is_answered_with_the_nearest(game, name, told, preferences):
    with pytest.raises(click.UsageError) as raised:
        resolve_rules(game, name, [])
    assert told in raised.value.message


def test_the_rules_command_lists_the_saved_names(preferences):
    assert "Friday club: 200, traditional rules with 6 hands." in CliRunner().invoke(rules).stdout
    preferences.change(saved_rules={})
    assert "saved" not in CliRunner().invoke(rules).stdout


@pytest.fixture
def sat(monkeypatch):
    """Runs a command with a terminal as its input, and gives its rules and whether it asks."""
    import pty

    def sat(command, *arguments, typed=b"", is_terminal=True):
        seen = []

        def note(intent, seating, plain=False, asks_rules=False):
            seen.append((intent.rules, asks_rules))

        monkeypatch.setattr("cardpeer.arguments.seat.sit_down", note)
        monkeypatch.setattr("cardpeer.json_seat.driver.run_json_seat", note)
        outside, inside = pty.openpty() if is_terminal else reversed(os.pipe())
        with os.fdopen(inside, encoding="utf-8") as stdin, os.fdopen(outside, "wb", 0) as keys:
            keys.write(typed)
            monkeypatch.setattr("sys.stdin", stdin)
            command.main(arguments, standalone_mode=False)
        return seen.pop()

    return sat


@posix
@pytest.mark.parametrize("command", [play, host])
def test_only_a_person_who_names_no_rules_is_asked(command, sat):
    assert sat(command) == sat(command, "--plain", "--table", "clock=30") == (STANDARD, True)
    for flags in ("--json", "--rules standard", "--rule hands=0", "--auto easy"):
        assert sat(command, *flags.split()) == (STANDARD, False)
    assert sat(command, "--plain", typed=b"pass\n") == (STANDARD, False)
    assert sat(command, "--plain", is_terminal=False) == (STANDARD, False)


@posix
@pytest.mark.parametrize("command", [play, host])
def test_a_person_gets_the_rules_that_they_chose_and_a_script_the_standard_ones(command, sat):
    Preferences(Home.default()).remember(AUSTRALIAN)
    assert sat(command) == (AUSTRALIAN, False)
    assert sat(command, "200") == (choose_rules("200"), True)
    for flags in ("--json", "--rules standard", "--rule hands=0"):
        assert sat(command, *flags.split()) == (STANDARD, False)
    assert sat(command, "--plain", is_terminal=False) == (STANDARD, False)


@posix
def test_settings_of_the_release_that_show_a_game_as_played_are_not_asked_about(sat):
    (path := Preferences(Home.default()).path).parent.mkdir(parents=True, exist_ok=True)
    path.write_text('{"version": 1, "rules": {}, "learnt": ["500"]}', encoding="utf-8")
    assert sat(play) == (STANDARD, False)


@posix
@pytest.mark.long
@pytest.mark.parametrize("flags", [(), ("--plain",)])
def test_the_real_command_asks_and_remembers(flags):
    from tests.support.terminal import Terminal

    with contextlib.closing(Terminal(*COMMAND, "play", "--name", "Dee", *flags)) as terminal:
        assert terminal.shows("Set each house rule" if not flags else "type other.")
        os.write(terminal._outside, b"2\n" if flags else b"2")
        assert terminal.shows("Your turn")
    assert Preferences(Home.default()).now.rules == {"500": AUSTRALIAN}
