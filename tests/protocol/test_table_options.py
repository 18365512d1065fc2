"""Options of the table, as people type them and as a charter lists them."""

from dataclasses import replace

import pytest

from engine import RulesError
from protocol import Referee, Setting, TableOptions, audit, read_options, written_options
from tests.protocol.test_charter import refusal
from tests.support.match import charter_of
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import NAMES, new_match

ALL = TableOptions(hints=False, take_backs=False, clock=30)


def pairs(text):
    return [tuple(pair.split("=")) for pair in text.split(",") if pair]


def settings(text):
    return tuple(Setting(*pair) for pair in pairs(text))


@pytest.mark.parametrize(
    ("typed", "options", "written"),
    [
        ("", TableOptions(True, True, 0), ""),
        ("hints=on,take-backs=ask,clock=0", TableOptions(), ""),
        ("Hints=OFF", TableOptions(hints=False), "hints=off"),
        ("take_backs=off", TableOptions(take_backs=False), "take-backs=off"),
        ("clock= 010", TableOptions(clock=10), "clock=10"),
        ("clock=20,clock=600", TableOptions(clock=600), "clock=600"),
        ("clock=30,take-backs=off,hints=off", ALL, "hints=off,take-backs=off,clock=30"),
    ],
)
def test_options_are_typed_loosely_and_written_in_one_way(typed, options, written):
    assert TableOptions.read(pairs(typed)) == options == read_options(settings(written))
    assert written_options(options) == settings(written)


def test_every_option_has_a_value_to_show():
    assert TableOptions().settings == {"hints": "on", "take-backs": "ask", "clock": 0}
    assert ALL.settings == {"hints": "off", "take-backs": "off", "clock": 30}


CLOCK = "Give 0 for none, or 10 to 600 seconds"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("hint=off", "no option .hint.*hints"),
        ("clok=30", "no option .clok.*clock"),
        ("hints=ask", "hints cannot be .ask"),
        ("take-backs=of", "take-backs cannot be .of.*off"),
        *((f"clock={bad}", CLOCK) for bad in ("9", "601", "-10", "1.5", "", "²", "٣٠")),
        pytest.param("clock=" + "1" * 5000, CLOCK, id="too long for int"),
    ],
)
def test_an_option_that_is_mistyped_is_refused_with_advice(typed, told):
    with pytest.raises(RulesError, match=told):
        TableOptions.read(pairs(typed))


@pytest.mark.parametrize(
    "listed",
    ["hints=on", "clock=0", "clock=030", "Hints=off", "clock=30,hints=off", "hints=off,hints=off"],
)
def test_a_charter_lists_options_in_their_one_spelling(listed):
    match = new_match()
    charter = charter_of(replace(match.position.terms, table=settings(listed)), match.seats)
    assert "one spelling" in refusal(Referee(STAND_IN), charter)


def test_a_continuation_keeps_the_options():
    match = new_match(options=ALL).go_on(NAMES, (0,))
    assert [terms.options for terms in audit(match.transcript(), STAND_IN).charters] == [ALL] * 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ALL, TableOptions()),
        (TableOptions(), ALL),
        (ALL, replace(ALL, take_backs=True)),
        (ALL, replace(ALL, hints=True)),
        (ALL, replace(ALL, clock=31)),
    ],
)
def test_a_continuation_that_changes_an_option_is_refused(old, new):
    match = new_match(options=old)
    match.options = new
    assert "does not continue" in refusal(match.referee, match.new_charter(NAMES, (0, 1, 2, 3)))
