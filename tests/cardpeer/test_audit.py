import errno
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from archive import audit_files
from archive.home import SEAT_MAGIC
from cardpeer.commands import audit as command
from cardpeer.dispatch import cardpeer
from protocol import ED25519, Kind
from tests.cardpeer.auditing import lines, page_text, prose, run_audit as run_audit
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN


@pytest.mark.long
def test_the_real_command_audits_the_latest_transcript_and_history_lists_it(tmp_path):
    def cardpeer(*arguments):
        env = os.environ | {"CARDPEER_HOME": str(tmp_path), "PYTHONIOENCODING": "ascii"}
        command = [sys.executable, "-m", "cardpeer", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)

    (tmp_path / "transcripts").mkdir()
    (tmp_path / "transcripts" / "m.cardpeer").write_bytes(made.real())
    audited, listed = cardpeer("audit"), cardpeer("history", "--json")
    assert (audited.returncode, audited.stderr) == (0, "")
    assert audited.stdout.startswith("VALID") and "<script>alert(1)" in audited.stdout
    assert [match["verdict"] for match in json.loads(listed.stdout)["matches"]] == ["valid"]


def test_json_has_the_promised_fields(run):
    match = made.whole()
    result = run("--json", m=match.transcript())
    [line], position = lines(result), match.position
    assert result.exit_code == 0 and "copies" not in line
    assert (
        line.items()
        >= {
            "file": "m",
            "verdict": "valid",
            "match": position.terms.match.hex(),
            "game": "500",
            "rules": match.rules.settings,
            "names": list(made.NAMES),
            "head": position.head.hex(),
            "totals": list(position.state.totals),
            "winner": position.state.winner,
            "fault": None,
            "continues": None,
        }.items()
    )


@pytest.mark.parametrize("game", ["200", "500"])
def test_judge_reaches_the_same_totals_from_the_audited_hands(run, game):
    [line] = lines(run("--json", m=made.whole(game).transcript()))
    hands = "\n".join(map(json.dumps, line["hands"]))
    rulings = lines(CliRunner().invoke(cardpeer, ["judge"], input=hands))
    assert [ruling["totals"] for ruling in rulings] == [hand["totals"] for hand in line["hands"]]
    assert rulings[-1]["winner"] == line["winner"] is not None


def test_json_cites_the_match_continued_and_has_no_cards_for_its_void_hand(run):
    earlier, match = made.continued()
    before, after = lines(run("--json", a=earlier, b=match.transcript()))
    assert after["continues"] == {
        "match": before["match"],
        "head": before["head"],
        "endorsed": [0, 1, 2],
    }
    void = after["hands"][1]
    assert (void["dealt"], void["void"], void["totals"]) == (None, True, void["before"])
    assert "discard" in void["moves"]


def test_the_exit_status_is_the_worst_and_a_failure_is_one_line(run):
    valid, short = made.whole(hands=1).transcript(), made.forked()[0]
    assert run(a=valid, b=short).exit_code == 3
    result = run("--json", a=short, b=made.cheated().transcript(), c=valid[:-1])
    _, cheated, torn = lines(result)
    fault = made.cheated().referee.fault
    assert cheated["fault"] == {"entry": fault.entry, "seat": fault.seat, "reason": fault.reason}
    assert (torn["verdict"], torn["fault"]["seat"], len(torn["hands"])) == ("damaged", None, 1)
    assert result.exit_code == 1 and len(result.stderr.splitlines()) == 1
    assert f"b proves that {made.NAMES[fault.seat]} cheated" in result.stderr


def test_copies_are_compared(run):
    data = made.whole(hands=1).transcript()
    one, other, seat, entry = made.forked()
    for files, status, likeness, told in (
        ((data, data), 0, "same", "They are the same."),
        ((made.without_last(data, 2), data), 3, "prefix", "a is a prefix of b"),
        ((one, other), 1, "fork", f"entry {entry}: {made.NAMES[seat]} (seat {seat}) signed both"),
    ):
        result = run("--json", a=files[0], b=files[1])
        assert (result.exit_code, [line["copies"] for line in lines(result)]) == (
            status,
            [likeness] * 2,
        )
        assert told in prose(run("a", "b"))


def test_the_text_gives_the_verdict_first_and_then_the_whole_story(run):
    earlier, match = made.continued()
    text = prose(run(m=match.transcript()))
    parts = [
        "VALID m",
        "September 2026",
        "Ann and Cy against Bo and Robin Bots Robin, run by Ann",
        "500, standard rules with 2 hands",
        " ".join(match.position.fingerprint),
        "Score sheet",
        " ".join(map(str, match.position.state.totals)),
        "Hand 2 is void, and its keys were never opened.",
        "of 2 tricks.",
        "Robin (a bot run by Ann) in place of Di. It was endorsed by Ann, Bo and Cy, and not by Di",
        "signatures",
        "Names are not identities",
    ]
    for part in parts:
        assert part in text
        text = text.partition(part)[2]
    assert "m continues the match in old." in prose(run("m", old=earlier))


def test_a_cheat_that_a_continuation_carries_is_named_everywhere(run, tmp_path):
    match = made.caught_and_continued()
    result = run("--html", "out.html", m=match.transcript())
    assert result.exit_code == 0 and result.stdout.startswith("VALID")
    for text in (prose(result), page_text(tmp_path)):
        assert "In the deal of hand 1, Di (seat 3) signed a malformed share entry." in text
        assert "It carries the proof that Di signed a malformed share entry." in text
        assert "proves no fault" not in text
    [line] = lines(run("--json", "m"))
    deed = {"name": "Di", "seat": 3, "entry": 16, "reason": "signed a malformed share entry"}
    assert (line["fault"], line["caught"]) == (None, [deed | {"match": line["continues"]["match"]}])


def test_a_hand_is_listed_from_its_first_share(run, tmp_path):
    result = run("--html", "out.html", m=made.caught_and_continued().transcript())
    for text in (prose(result), page_text(tmp_path)):
        assert "Hand 1 is void, and its keys were never opened. Its cards were being shared" in text
    void, again = lines(run("--json", "m"))[0]["hands"]
    assert void == again | {
        "dealt": None,
        "kitty": None,
        "moves": [],
        "void": True,
        "totals": [0, 0],
    }

    before = made.new_match().play(lambda position: position.due.kind is Kind.SHARE)
    assert lines(run("--json", m=before.transcript()))[0]["hands"] == []
    before.step()
    assert "Hand 1 was not finished" in prose(run(m=before.transcript()))


def test_judge_answers_a_hand_cut_in_its_deal_as_it_does_any_that_was_never_opened(run):
    files = {"a": made.caught_and_continued(), "b": made.continued()[1]}
    a, b = lines(run("--json", **{name: match.transcript() for name, match in files.items()}))
    hands = "\n".join(map(json.dumps, [*a["hands"], b["hands"][1]]))
    in_deal, again, in_play = lines(CliRunner().invoke(cardpeer, ["judge"], input=hands))
    assert in_deal == in_play and "error" in in_deal
    assert (again["totals"], again["winner"]) == (a["totals"], a["winner"])


@pytest.mark.parametrize("what", made.UNKNOWN)
def test_what_a_later_release_wrote_says_to_upgrade_and_is_not_called_damaged(run, tmp_path, what):
    result = run("--html", "out.html", m=made.from_later_releases()[what])
    as_json = run("--json", "m")
    [line] = lines(as_json)
    assert (result.exit_code, as_json.exit_code, line["verdict"]) == (1, 1, "newer")
    assert result.stdout.startswith("NEWER") and "No match" not in page_text(tmp_path)

    (tmp_path / "real").write_bytes(made.from_later_releases(ED25519)[what])
    replayed = CliRunner().invoke(cardpeer, ["replay", "real"], catch_exceptions=False)
    assert replayed.exit_code == 1
    for text in (
        prose(result),
        result.stderr,
        as_json.stdout,
        page_text(tmp_path),
        replayed.stderr,
    ):
        assert "upgrade cardpeer" in text and "damage" not in text.lower()


def test_keys_never_opened_are_listed(run):
    text = prose(run(m=made.without_last(made.whole(hands=1).transcript(), 2)))
    assert "Hand 1 counts, but was never opened: Cy's key was next, and then Di's." in text


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "an empty file"),
        (SEAT_MAGIC + b"seed", "a saved seat's secret file"),
        (b"cardpeer transcript\n\x00\x09", "from a newer cardpeer"),
        (b"\x89PNG", "not a cardpeer transcript"),
    ],
)
def test_a_file_that_is_no_transcript_gets_its_own_message(run, data, told):
    result = run(m=data)
    assert result.exit_code == 1 and told in result.stderr and told in prose(result)


def test_nothing_to_read_is_wrong_usage(run, tmp_path):
    (tmp_path / "photos").mkdir()
    for arguments, told in (
        ((), "No transcript"),
        (("photos",), "holds no"),
        (("x",), "Cannot read x"),
    ):
        result = run(*arguments)
        assert (result.exit_code, result.stdout) == (2, "") and told in result.stderr


def test_a_file_that_cannot_be_read_is_never_passed_over(run, tmp_path, monkeypatch):
    def audited(paths, progress):
        yield paths[0], PermissionError(errno.EACCES, "Permission denied")
        yield from audit_files(paths[1:], STAND_IN)

    monkeypatch.setattr(command, "audit_files", audited)
    result = run("--json", locked=b"", empty=b"")
    assert [line["file"] for line in lines(result)] == ["empty"]
    assert result.exit_code == 2 and "Cannot read locked: Permission denied." in result.stderr


def test_a_folder_stands_for_the_transcripts_in_and_below_it(run, tmp_path):
    (tmp_path / "all" / "old").mkdir(parents=True)
    for name in ("b.cardpeer", "old/a.CARDPEER", "notes.txt"):
        (tmp_path / "all" / name).write_bytes(made.forked()[0])
    assert [line["file"][-10:] for line in lines(run("--json", "all"))] == [
        "b.cardpeer",
        "a.CARDPEER",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_file_name_cannot_steer_the_terminal(run):
    result = run(**{"a\x1b]0;owned\x07": b""})
    assert "a?]0;owned?" in result.stdout and "\x1b" not in result.output


def test_the_page_is_written_beside_the_json_and_never_over_a_transcript(run, tmp_path):
    data = made.forked()[0]
    result = run("--json", "--html", "out.html", a=data, b=data)
    assert (result.exit_code, len(lines(result))) == (3, 2)
    assert (tmp_path / "out.html").read_text(encoding="utf-8").startswith("<!doctype html>")
    assert run("--html", "a", "b").exit_code == 2 and (tmp_path / "a").read_bytes() == data
    assert "Cannot write" in run("--html", "no/such/out.html", "a").stderr
    two_matches = run("--html", "two.html", "a", c=made.whole(hands=1).transcript())
    assert two_matches.exit_code == 2 and not (tmp_path / "two.html").exists()


def test_a_reader_that_leaves_early_does_not_cost_the_page(run, tmp_path, monkeypatch):
    def echo(line):
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr("click.echo", echo)
    assert run("--html", "out.html", m=made.forked()[0]).exit_code == 1
    assert (tmp_path / "out.html").exists()
