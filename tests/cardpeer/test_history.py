import errno
import json
import os
import time
from datetime import datetime
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from archive import History, batch
from cardpeer.commands import history as command
from cardpeer.dispatch import cardpeer
from protocol import write_transcript
from tests.archive.test_credit import WORTH, replaced, won_by
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDPEER_HOME", str(tmp_path))
    monkeypatch.setattr(command, "History", partial(History, group=STAND_IN))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "transcripts").mkdir()

    def run(*arguments, status=0, **files):
        for name, data in files.items():
            (tmp_path / "transcripts" / f"{name}.cardpeer").write_bytes(data)
        result = CliRunner().invoke(cardpeer, ["history", *arguments], catch_exceptions=False)
        assert result.exit_code == status
        return result.stderr if status else result.stdout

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


def won(names, side=0):
    return won_by(made.new_match(hands=1, names=names.split()), side).transcript()


def save(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def test_pooled_folders_give_right_standings_and_say_what_was_wrong(run):
    first, second = won("Ann Bo Cy Di"), won("ANN Eve bo Cy")
    walked_out = won_by(replaced(won_by(made.new_match(), 1), 3, "Eve"), 1).transcript()
    save(
        {
            "one/seat0.cardpeer": first,
            "one/seat1.CARDPEER": made.without_last(first, 20),
            "one/torn.cardpeer": first[:-9],
            "one/notes.txt": b"bring chairs",
            "one/seat0.cardpeer.txt": b"about the first match",
            "two/seat2 (1).cardpeer": first,
            "two/from mail/second.cardpeer.bin": second,
            "two/from mail/third.cardpeer": walked_out,
            "two/__MACOSX/._third.cardpeer": b"\0\5\x16\7\0\2",
            "two/letter.cardpeer": b"Dear Ann",
        }
    )
    paths = ("one", "two", "one/seat0.cardpeer")
    listed = json.loads(run(*paths, "--json", own=won("W X Y Z")))
    fields = ("matches", "won", "points", "left")
    assert [(*p["names"], *map(p.get, fields)) for p in listed["players"]] == [
        ("Bo", 3, 2, 2 * WORTH, 0),
        ("Ann", 3, 2, 0, 0),
        ("Eve", 2, 1, 0, 0),
        ("Cy", 3, 1, -2 * WORTH, 0),
        ("Di", 2, 0, -WORTH, 1),
    ]
    [pair] = (pair for pair in listed["partnerships"] if pair["names"] == ["Bo", "Di"])
    assert [*map(pair.get, fields)] == [2, 0, -WORTH, 1]
    assert sorted(len(match["files"]) for match in listed["matches"]) == [1, 1, 4]
    assert ["ANN", "Eve", "bo", "Cy"] in [match["names"] for match in listed["matches"]]
    assert [Path(each["file"]).stem for each in listed["damaged"]] == ["torn", "letter"]

    text = " ".join(run(*paths).split())
    assert text.startswith("Standings Player Won Points Left 1 Bo 2 of 3 +80 - 2 Ann 2 of 3 0 -")
    for words in (
        "5 Di 0 of 2 -40 1 Bo won the night.",
        "Ann & Bo beat Eve & Cy",
        "Hand 2: Di left. Hand 2: Eve took over from Di.",
        "Another copy counts instead.",
        "This is not a cardpeer transcript. Nothing in it counts.",
    ):
        assert words in text


def test_someone_who_only_plays_bots_gets_standings_only_for_a_night_or_for_paths(run):
    assert run(m=won("Ann Bo Cy Di")).startswith("Standings")
    assert run(m=against_bots().transcript()).startswith("Matches in")
    text = run("transcripts")
    assert text.startswith("Standings") and "Only bots won a match." in text


def against_bots():
    class Solo(made.Match):
        def new_charter(self, names):
            return super().new_charter(names, runners=(None, 0, 0, 0))

    return won_by(Solo(made.new_match(hands=1).rules, group=STAND_IN, names=made.NAMES), 1)


def test_a_path_that_is_no_use_is_named(run):
    save({"empty/notes.txt": b"bring chairs"})
    assert "Cannot read missing: " in run("empty/notes.txt", "missing", status=2)
    assert "The folder empty holds no transcript" in run("empty", status=2)
    text = run("empty/notes.txt")
    assert "Those files hold no matches." in text and "not a cardpeer transcript" in text


def test_since_keeps_the_last_twelve_hours_or_all_from_a_local_midnight(run, monkeypatch):
    started = made.whole().position.terms.started
    run(whole=made.whole().transcript(), torn=made.whole().transcript()[:-9], junk=b"?")

    def found(when):
        listed = json.loads(run("--json", "--since", when))
        return len(listed["matches"]), len(listed["players"]), len(listed["damaged"])

    for age, expected in ((12 * 3600, (1, 4, 2)), (12 * 3600 + 1, (0, 0, 1))):
        monkeypatch.setattr(time, "time", lambda age=age: started + age)
        assert found("tonight") == found(" Tonight") == expected
    day, next_day = (f"{datetime.fromtimestamp(started + n * 86400):%Y-%m-%d}" for n in (0, 1))
    assert found(day) == found("0001-01-01") == (1, 4, 2)
    assert found(next_day) == found("9999-12-31") == (0, 0, 1)
    assert run("--since", next_day).startswith(f"No matches since {next_day}.")


@pytest.mark.parametrize("when", ["", "yesterday", "01/02/2026", "2026-02-30", "\x1b[2J"])
def test_a_date_that_cannot_be_read_says_which_forms_can(run, when):
    error = run("--since", when, status=2)
    assert "tonight" in error and "2026-12-24" in error and "\x1b" not in error


def test_the_page_is_written_without_verifying_again(run, monkeypatch):
    save({"pool/m.cardpeer": won("Ann Bo Cy Di")})
    listed = run("pool", "--json")
    monkeypatch.setattr(batch, "audit_file", None)
    assert run("pool", "--html", "night.html").endswith("The page is night.html.\n")
    assert "Ann and Cy shared the night" in Path("night.html").read_text(encoding="utf-8")
    assert run("pool", "--json", "--html", "night.html") == listed


def test_the_page_never_costs_a_transcript_or_an_earlier_page(run, monkeypatch):
    files = {"a.cardpeer": won("A B C D"), "b": won("E F G H"), "torn": b"card", "old.html": b"old"}
    save(files)
    for page in ("a.cardpeer", "b", "torn", "new.cardpeer"):
        assert "no place for it" in run("--html", page, "a.cardpeer", "torn", status=2)
    assert "Cannot write" in run("--html", "no/such.html", "b", status=2)
    assert "No page was written" in run("--html", "old.html", status=2)

    def fill_the_disk(path, text, encoding):
        path.write_bytes(text[:9].encode())
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    assert os.strerror(errno.ENOSPC) in run("--html", "old.html", "b", status=2)
    assert {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()} == files


def test_copies_that_disagree_are_reported(run):
    one, other = (won_by(made.new_match(), side) for side in (0, 1))
    for files in (made.forked()[:2], (one.transcript(), other.play().transcript())):
        [match] = json.loads(run("--json", a=files[0], b=files[1]))["matches"]
        assert ["disagree" in told for told in match["cheating"]] == [True]
    [match] = json.loads(run("--json", a=made.without_last(other.transcript(), 50)))["matches"]
    assert match["cheating"] == []
