import sys

from cardpeer import terminal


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
