import click
import pytest

from cardpeer.arguments.rules import resolve_rules
from tests.engine.positions import rules

CLEAN = """# Chez Zoé
game = "500"
preset = "australian"
target = 1000
misere = "any-time"
must-beat = true
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "rules.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return resolve_rules(None, str(path), [])

    return read


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "code page": CLEAN.replace("misere", "misère").encode("cp1252"),
    "other code page": CLEAN.replace("Chez Zoé", "Пятница").encode("cp1251"),
    "capitals": CLEAN.upper(),
    "accent": CLEAN.replace("misere", "misère"),
    "underscores": CLEAN.replace("-", "_"),
    "no quotes": CLEAN.replace('"', ""),
    "curly quotes": CLEAN.replace('= "', "= “").replace('"', "”"),
    "yes": CLEAN.replace("true", "yes  # always"),
    "on": CLEAN.replace("true", "'on'"),
    "number in quotes": CLEAN.replace("1000", '"1000"'),
    "number with a point": CLEAN.replace("1000", "1000.0"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "heading": CLEAN.replace("target", "[options]\ntarget"),
    "heading in capitals": CLEAN.replace("target", "[House Rules]\ntarget"),
    "said twice": CLEAN + "must_beat = true",
    "long comment": "#" * 2000 + "\n" + CLEAN,
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, how):
    assert read(SAVED[how]) == rules("500 australian target=1000 misere=any-time must-beat=on")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# nothing\n", "sets nothing"),
        ("\nslam on", "Line 2: 'slam on' is not of the form key = value"),
        ("slam =", "Line 1"),
        ("slam = on\nSlam = off", "Line 2: 'slam' is already set"),
        ("slam = [true]", "a table or a list"),
        ("[500]\nslam = true", "Line 1: '500' is a table"),
        ("slam = on off", "slam cannot be 'on off'"),
        ("misery = off", "Did you mean misere"),
        ("gme = 200", "Did you mean game"),
        ("prest = kitty", "Did you mean preset"),
        ("misere = anytime", "Did you mean any-time"),
        ("target = 1.000", "whole number"),
        ("game = 200\nslam = on", "belongs to 500"),
        pytest.param("a = " + "[" * 490, "Line 1", id="deep"),
        pytest.param("a" + " " * 490 + "b", "Line 1", id="spaces"),
        pytest.param("a = " + "9" * 5000, "at most 500 characters", id="long line"),
        pytest.param(" " * 600 + "slam = on\ngame = 500", "at most 500", id="long indent"),
        pytest.param("#\n" * 40_000, "at most 64 KiB", id="long file"),
        pytest.param(b"\x89PNG\r\n\x1a\n\x00\x1b[2J", "Line 1", id="picture"),
    ],
)
def test_nothing_is_silently_ignored(read, content, message):
    with pytest.raises(click.UsageError, match=message) as refusal:
        read(content)
    assert refusal.value.message.isprintable()
