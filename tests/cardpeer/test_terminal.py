import sys
from threading import Event

import pytest

from cardpeer import terminal
from tests.support.processes import PATIENCE


def test_names_in_any_script_keep_to_their_columns():
    rows = [("Ann", "Bo", "1"), ("山田", "Zoe\u0301", "20"), ("שרה", "علي", "3")]
    assert list(terminal.columns(rows, "<<>")) == [
        "  Ann   Bo    1",
        "  山田  Zoe\u0301  20",
        "  שרה\u200e   علي\u200e   3",
    ]


def test_a_file_name_in_any_script_is_shown_as_it_is():
    name = "金曜\u3000夜 9.30\u202fPM می\u200cروم.cardpeer"
    assert terminal.shown(name + "\u202e\n\x9b") == name + "???"


def test_long_work_draws_a_bar_on_a_terminal_only_and_wipes_it(capsys, monkeypatch):
    def drawn(size):
        with terminal.progress_bar(size) as advance:
            advance(size // 2)
        return capsys.readouterr().err

    assert drawn(10**6) == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert drawn(100) == ""
    *_, half, wiped, end = drawn(10**6).split("\r")
    assert half.endswith("##########----------]  50%") and (wiped.strip(), end) == ("", "")


@pytest.mark.parametrize("is_terminal", [True, False])
def test_work_of_no_known_length_is_named_on_a_terminal_only(is_terminal, capsys, monkeypatch):
    is_drawn, echo = Event(), terminal.click.echo
    monkeypatch.setattr(terminal, "UNNOTICED", 0.001)
    monkeypatch.setattr(terminal.click, "echo", lambda *a, **k: echo(*a, **k) or is_drawn.set())
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with terminal.busy("Dialling"):
        assert is_drawn.wait(PATIENCE if is_terminal else 0.02) == is_terminal
    out, err = capsys.readouterr()
    assert out == "" and err.startswith("Dialling... ") == is_terminal
    assert err.endswith("  \r") if is_terminal else err == ""


def test_short_work_draws_nothing(capsys, monkeypatch):
    monkeypatch.setattr(terminal, "UNNOTICED", PATIENCE)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with terminal.busy("Dialling"):
        pass
    assert capsys.readouterr() == ("", "")
