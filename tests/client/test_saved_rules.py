"""Rules that are kept under a name."""

import json

import click
import pytest

from archive import Home
from cardpeer.arguments.rules import resolve_rules
from client import Preferences
from client.settings.file_format import MAX_SIZE
from client.settings.saved_rules import MAX_RULES_NAME, MAX_SAVED
from engine import RulesError, choose_rules
from protocol import TableOptions

CLUB = choose_rules("500", "australian", [("target", 300)])
KITTY = choose_rules("200", "kitty")


def opened(folder, saved=None):
    if saved is not None:
        text = json.dumps({"name": "Dee", "saved_rules": saved})
        (folder / "settings.json").write_text(text, encoding="utf-8")
    return Preferences(Home.at(folder))


def test_a_name_is_found_replaced_and_deleted_however_it_is_spelt(tmp_path):
    assert opened(tmp_path).save_rules("  Zoë’s \t club\x1b\u202e ", CLUB) == "Zoë’s club"
    now = opened(tmp_path).now
    assert (now.name_of(CLUB), now.name_of(KITTY)) == ("Zoë’s club", None)
    assert {now.saved_as(text) for text in ("zoe's-CLUB", "Zoë’sclub")} == {"Zoë’s club"}
    opened(tmp_path).save_rules("Zoe's Club", KITTY)
    assert opened(tmp_path).now.saved_rules == {"Zoe's Club": KITTY}
    opened(tmp_path).delete_rules("zoe's club")
    assert opened(tmp_path).now.saved_rules == {}


@pytest.mark.parametrize(
    "name",
    [
        *("", " - ", "\u200b", "x" * (MAX_RULES_NAME + 1)),
        *("Australian", "stan dard", "200", "200 kitty", "Misère", "a=b"),
        *TableOptions().settings,
    ],
)
def test_a_name_that_is_empty_long_or_means_something_else_is_refused(name, tmp_path):
    with pytest.raises(RulesError, match="name"):
        opened(tmp_path).save_rules(name, CLUB)
    assert opened(tmp_path).now.saved_rules == {}


def test_at_the_limit_a_name_can_be_replaced_but_not_added_and_the_file_still_opens(tmp_path):
    preferences, most = opened(tmp_path), choose_rules("500", "american", [("hands", 100)])
    names = [f"{n:02}".ljust(MAX_RULES_NAME, "🂡") for n in range(MAX_SAVED)]
    for name in names:
        preferences.save_rules(name, most)
    with pytest.raises(RulesError, match="Delete one first"):
        preferences.save_rules("One more", CLUB)
    preferences.save_rules(names[0], CLUB)
    assert len(opened(tmp_path).now.saved_rules) == MAX_SAVED
    assert preferences.path.stat().st_size < MAX_SIZE // 2


def test_two_windows_keep_each_others_names(tmp_path):
    first, second = opened(tmp_path), opened(tmp_path)
    first.save_rules("Friday", CLUB)
    second.save_rules("Sunday", KITTY)
    assert opened(tmp_path).now.saved_rules == {"Friday": CLUB, "Sunday": KITTY}


def test_names_that_cannot_be_stored_last_for_this_run(tmp_path, monkeypatch):
    def full(path, settings):
        raise OSError(28, "No space left on device")

    preferences = opened(tmp_path, {})
    monkeypatch.setattr("client.settings.preferences._write", full)
    preferences.save_rules("Friday", CLUB)
    preferences.save_rules("Sunday", KITTY)
    assert list(preferences.now.saved_rules) == ["Friday", "Sunday"]
    assert "No space" in preferences.trouble


def test_rules_written_by_hand_may_start_from_a_preset(tmp_path):
    preferences = opened(
        tmp_path, {" Club": {"Game": 500, "preset": "Australian", "target": "300"}}
    )
    assert (preferences.now.saved_rules, preferences.trouble) == ({"Club": CLUB}, None)


@pytest.mark.parametrize(
    ("name", "written", "told"),
    [
        ("Bad", {"game": "whist"}, "'Bad': There is no game 'whist'"),
        ("Bad", {"target": 300}, "must be like"),
        ("Bad", "australian", "must be like"),
        ("standard", {"game": "500"}, "another name"),
        ("SUNDAY", {"game": "500"}, "the same as 'Sunday'"),
    ],
)
def test_one_bad_entry_is_named_and_costs_nothing_else(name, written, told, tmp_path):
    preferences = opened(tmp_path, {"Sunday": {"game": "200", "preset": "kitty"}, name: written})
    assert (preferences.now.name, preferences.now.saved_rules) == ("Dee", {"Sunday": KITTY})
    assert told in preferences.trouble


def test_saved_rules_of_the_wrong_shape_cost_no_other_setting(tmp_path):
    preferences = opened(tmp_path, ["Friday"])
    assert preferences.now.name == "Dee" and "must be like" in preferences.trouble


@pytest.mark.parametrize(
    ("bad", "told", "kept"),
    [
        ({"slam": "maybe"}, "'Club': slam cannot be 'maybe'", CLUB),
        ({"trget": 1}, "'trget'", CLUB),
        ({"preset": "austrian"}, "'austrian'", choose_rules("500", options=[("target", 300)])),
    ],
)
def test_one_bad_option_is_named_and_the_rest_of_its_set_is_kept(bad, told, kept, tmp_path):
    written = {"game": "500", "preset": "australian"} | bad | {"target": 300}
    preferences = opened(tmp_path, {"Club": written})
    assert preferences.now.saved_rules == {"Club": kept} and told in preferences.trouble
    assert opened(tmp_path).now.saved_rules == {"Club": kept}
    aside = json.loads((tmp_path / "settings.damaged-1.json").read_bytes())
    assert aside["saved_rules"] == {"Club": written}


def test_a_command_refuses_a_set_with_a_bad_option_and_says_what_to_mend(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDPEER_HOME", str(tmp_path))
    saved = {"Club": {"game": "500", "slam": "maybe"}, "Sunday": {"game": "200", "preset": "kitty"}}
    (path := tmp_path / "settings.json").write_text(text := json.dumps({"saved_rules": saved}))
    with pytest.raises(click.UsageError, match=r"slam cannot be 'maybe'.* Mend that in .*json"):
        resolve_rules(None, "club", ())
    assert resolve_rules(None, "sunday", ()) == KITTY and path.read_text() == text


def test_faults_too_many_to_tell_are_counted(tmp_path):
    saved = {name: {"game": "500", "slam": "maybe"} for name in "ABCDE"}
    preferences = opened(tmp_path, saved)
    assert list(preferences.now.saved_rules) == list(saved)
    assert "3 of 5 faults" in preferences.trouble
