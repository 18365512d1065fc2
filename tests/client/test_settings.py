"""The settings file. Each `settings-*.json` here is as a release wrote it: never make one anew."""

import contextlib
import json
from dataclasses import fields, replace
from pathlib import Path

import pytest

import bots
import protocol
from archive import Home
from client import Preferences, Settings, glance_at, remembered_name
from client.settings import values
from engine import choose_rules

ADDED = {"play_forced": True, "sort": "low to high", "saved_rules": {"Club": choose_rules("200")}}
"""The settings that the release did not have."""
GOLDEN = (Path(__file__).parent / "settings-1.json").read_text(encoding="utf-8")
CHOSEN = Settings(
    name="Zoë",
    theme="light",
    four_colours=True,
    ascii=True,
    bell="always",
    speed="fast",
    animation=False,
    bot_level="steady",
    game="200",
    rules={
        "200": choose_rules("200", options=[("no-trump", "on")]),
        "500": choose_rules("500", options=[("target", 300)]),
    },
    learnt=("200", "500"),
)
LATER = replace(
    CHOSEN,
    sort="fixed suits",
    play_forced=True,
    rules={
        "200": choose_rules("200", options=[("least-bid", 60), ("auction", "one-round")]),
        "500": choose_rules("500", options=[("auction", "re-entry"), ("set", "to-defenders")]),
    },
    saved_rules={
        "Zoë’s club": choose_rules("200", "kitty"),
        "Fridays": choose_rules(
            "500",
            "american",
            {"misere-worth": 210, "all-pass": "no-trump", "defence-cap": "on"}.items(),
        ),
    },
)


def opened(folder, data):
    (folder / "settings.json").write_bytes(data)
    return Preferences(Home.at(folder))


def test_every_setting_is_written_and_read_as_it_was_at_release(tmp_path):
    settings = replace(CHOSEN, **ADDED)
    chosen = {each.name: getattr(settings, each.name) for each in fields(Settings)}
    assert all(value != getattr(Settings(), key) for key, value in chosen.items())
    Preferences(Home.at(tmp_path)).change(**chosen)
    saved = ',\n  "saved_rules": {\n    "Club": {\n      "game": "200"\n    }\n  }'
    text = (tmp_path / "settings.json").read_bytes().decode()
    lines = text.replace(saved, "").splitlines(keepends=True)
    assert "".join(line for line in lines if line.split(":")[0].strip(' "') not in ADDED) == GOLDEN
    assert Preferences(Home.at(tmp_path)).now == settings


def test_the_settings_of_version_0_2_open_whole(tmp_path):
    data = (Path(__file__).parent / "settings-0.2.json").read_bytes()
    preferences = opened(tmp_path, data)
    assert (preferences.now, preferences.trouble) == (LATER, None)
    assert list(preferences.now.saved_rules) == list(LATER.saved_rules)


def test_the_limits_that_the_settings_repeat_are_the_real_ones():
    assert (values.LEVELS, values.DEFAULT_LEVEL) == (bots.LEVELS, bots.DEFAULT_LEVEL)
    assert values.MAX_NAME == protocol.MAX_NAME


@pytest.mark.parametrize(
    "data",
    [
        GOLDEN.replace("\n", "\r\n").encode("utf-8-sig"),
        GOLDEN.encode("utf-16"),
        GOLDEN.replace('"version": 1,', "").encode(),
        GOLDEN.replace('"version": 1', '"version": "1"').replace("300", '"300"').encode(),
        GOLDEN.replace("light", "Light ").replace('"game": "200"', '"game": 200').encode(),
        GOLDEN.replace("300", "300.0").replace("ë", "e\u0308").encode(),
    ],
    ids=["notepad", "powershell", "no-version", "quoted-numbers", "spelling", "decimal-and-accent"],
)
def test_a_file_saved_by_hand_means_the_same(data, tmp_path):
    preferences = opened(tmp_path, data)
    assert (preferences.now, preferences.trouble) == (CHOSEN, None)


@pytest.mark.parametrize(
    ("key", "value", "told"),
    [
        ("theme", "mauve", "dark or light"),
        ("ascii", "yes", "true or false"),
        ("name", "x" * 17, "up to 16"),
        ("name", None, "up to 16"),
        ("learnt", "500", "list of games"),
        ("rules", [], "must be like"),
        ("rules", {"500": 5}, "must be like"),
        ("colour", 1, "no setting"),
    ],
)
def test_one_bad_value_is_named_and_costs_no_other_setting(key, value, told, tmp_path):
    data = json.dumps(json.loads(GOLDEN) | {key: value}).encode()
    rest = replace(CHOSEN, **{key: getattr(Settings(), key)} if hasattr(CHOSEN, key) else {})
    preferences = opened(tmp_path, data)
    assert preferences.now == rest and told in preferences.trouble
    assert (tmp_path / "settings.damaged-1.json").read_bytes() == data
    again = Preferences(Home.at(tmp_path))
    assert (again.now, again.trouble) == (rest, None)


@pytest.mark.parametrize(
    ("more", "told"),
    [({"slam": "maybe"}, "maybe"), ({"trget": 1}, "trget"), ({"hands": 1.5}, "whole number")],
)
def test_one_bad_rule_costs_no_other_rule_of_either_game(more, told, tmp_path):
    values = json.loads(GOLDEN)
    values["rules"]["500"] = more | values["rules"]["500"]
    preferences = opened(tmp_path, json.dumps(values).encode())
    assert preferences.now == CHOSEN and told in preferences.trouble


def test_a_game_that_there_is_not_costs_the_others_nothing(tmp_path):
    values = json.loads(GOLDEN)
    values["rules"]["whist"] = {}
    values["learnt"].append("whist")
    preferences = opened(tmp_path, json.dumps(values).encode())
    assert preferences.now == CHOSEN and "no game 'whist'" in preferences.trouble


def test_a_name_is_as_long_as_its_letters_however_its_accents_are_stored(tmp_path):
    preferences = opened(tmp_path, json.dumps({"name": "e\u0301" * 16}).encode())
    assert (preferences.now.name, preferences.trouble) == ("é" * 16, None)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "line 1"),
        (b'{\n"ascii": true\n"theme": "dark"}', "line 3"),
        (GOLDEN.encode("cp1252"), "UTF-8"),
        (b"[" * 30_000 + b"]" * 30_000, "one JSON object"),
        (b" " * 70_000, "64 KiB"),
        (b'{"version": "one"}', "version"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_is_set_aside_and_the_reason_given(data, told, tmp_path):
    (tmp_path / "settings.json").write_bytes(data)
    assert glance_at(Home.at(tmp_path)) == Settings()
    preferences = Preferences(Home.at(tmp_path))
    assert preferences.now == Settings()
    assert "settings.damaged-1.json" in preferences.trouble and told in preferences.trouble
    preferences.change(name="Dee")
    assert (tmp_path / "settings.damaged-1.json").read_bytes() == data


def test_a_name_that_is_not_plain_never_reaches_a_table_and_stops_no_saving(tmp_path):
    opened(tmp_path, rb'{"name": " Dee\u001b\ud800"}').change(theme="light")
    now = Preferences(Home.at(tmp_path)).now
    assert (remembered_name(now), now.theme) == ("Dee", "light")


def test_a_linked_file_stays_linked(tmp_path):
    (kept := tmp_path / "dotfile").write_bytes(GOLDEN.encode())
    with contextlib.suppress(OSError):
        (tmp_path / "settings.json").symlink_to(kept)
    if not (tmp_path / "settings.json").is_symlink():
        pytest.skip("this user may not make links")
    Preferences(Home.at(tmp_path)).change(name="Dee")
    assert json.loads(kept.read_bytes())["name"] == "Dee"


def test_settings_come_back_as_they_were_saved_and_two_windows_lose_nothing(tmp_path):
    first, second = Preferences(Home.at(tmp_path)), Preferences(Home.at(tmp_path))
    first.change(name="Zoë", learnt=("200",))
    second.remember(choose_rules("500", "american", [("target", 300)]))
    now = Preferences(Home.at(tmp_path)).now
    assert (now.name, now.learnt, now.rules) == ("Zoë", ("200",), second.now.rules)


def test_settings_from_a_newer_version_are_left_alone(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"version": 2}', encoding="utf-8")
    preferences = Preferences(Home.at(tmp_path))
    preferences.change(name="Dee")
    assert preferences.now.name == "Dee" and "newer" in preferences.trouble
    assert json.loads(path.read_bytes()) == {"version": 2}


def test_settings_that_cannot_be_saved_last_for_this_run(tmp_path):
    (tmp_path / "file").touch()
    preferences = Preferences(Home.at(tmp_path / "file" / "home"))
    preferences.change(theme="light")
    assert preferences.now.theme == "light" and "could not be saved" in preferences.trouble
