import json
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from archive import History
from cardpeer.commands import history as command
from cardpeer.dispatch import cardpeer
from protocol import write_transcript
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDPEER_HOME", str(tmp_path))
    monkeypatch.setattr(command, "History", partial(History, group=STAND_IN))
    (tmp_path / "transcripts").mkdir()

    def run(*arguments, **files):
        for name, data in files.items():
            (tmp_path / "transcripts" / f"{name}.cardpeer").write_bytes(data)
        result = CliRunner().invoke(cardpeer, ["history", *arguments], catch_exceptions=False)
        assert result.exit_code == 0
        return result.stdout

    return run


def test_with_no_matches_it_says_how_to_start_one(run):
    assert "cardpeer play" in run()
    assert json.loads(run("--json")) == {
        "matches": [],
        "players": [],
        "partnerships": [],
        "damaged": [],
    }


def test_it_lists_matches_records_and_damaged_files(run, monkeypatch):
    state = made.whole(hands=1).position.state
    winners, losers = ("Ann & Cy", "Bo & Di")[:: 1 - 2 * state.winner]
    text = run(done=made.whole(hands=1).transcript(), open=made.forked()[0], empty=b"")
    assert f"{winners} beat {losers}, {max(state.totals)} to {min(state.totals)}" in text
    assert "Ann & Cy against Bo & Di, 0 to 0" in text and "unfinished" in text
    assert f"{winners} 500 1 of 1" in " ".join(text.split())
    assert "empty.cardpeer" in text and "an empty file" in text

    listed = json.loads(run("--json"))
    assert {match["verdict"] for match in listed["matches"]} == {"valid", "unfinished"}
    assert listed["partnerships"][0]["names"] == winners.split(" & ")
    assert [player["won"] for player in listed["players"]] == [1, 1, 0, 0]

    monkeypatch.setattr(command, "RECENT", 1)
    assert "and 1 earlier" in run() and "earlier" not in run("--all")


def test_what_a_later_release_wrote_is_listed_apart_from_damage(run):
    text = " ".join(run(**made.from_later_releases()).split())
    assert text.count("upgrade cardpeer") == len(made.UNKNOWN) and "damage" not in text.lower()
    listed = json.loads(run("--json", empty=b""))
    assert [Path(each["file"]).stem for each in listed["damaged"]] == ["empty"]
    assert [Path(each["file"]).stem for each in listed["newer"]] == sorted(made.UNKNOWN)
    assert all("upgrade cardpeer" in each["reason"] for each in listed["newer"])


def test_a_cheat_is_named_from_the_continuation_alone_and_once_beside_the_earlier_file(run):
    match = made.caught_and_continued()
    [(continuation, fault)] = match.referee.earlier_faults.items()
    before = match.referee.records[: match.referee.count_at(continuation) - 1]
    earlier = write_transcript([*before, fault.evidence])
    for files in ({"later": match.transcript()}, {"earlier": earlier}):
        assert " ".join(run(**files).split()).count("Di (seat 3) signed a malformed share") == 1
        [listed] = json.loads(run("--json"))["matches"]
        assert (listed["verdict"], len(listed["cheating"])) == ("valid", 1)
