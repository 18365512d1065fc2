"""`format-2/` has what version 0.2 printed of the stored transcripts: never make it anew."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardpeer.dispatch import cardpeer

HERE = Path(__file__).parent
SENTENCES = {"reason", "explanation", "cheating"}
"""These may be put in other words."""


def objects_in(text):
    return [json.loads(line) for line in text.splitlines()]


def stored(name):
    return objects_in((HERE / "format-2" / name).read_text(encoding="utf-8"))


def printed(*arguments, stdin=None):
    result = CliRunner().invoke(cardpeer, arguments, input=stdin, catch_exceptions=False)
    return objects_in(result.stdout)


def assert_kept(old, new, path=()):
    """An object may gain fields."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key], (*path, key))
    elif isinstance(old, list):
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, (*path, index))
    elif SENTENCES.isdisjoint(path):
        assert new == old, path


@pytest.mark.long
def test_audit_and_history_still_give_every_field_with_its_value(monkeypatch):
    monkeypatch.chdir(HERE.parent / "vectors" / "format-2")
    files = [line["file"] for line in stored("audit.jsonl")]
    assert_kept(stored("audit.jsonl"), printed("audit", "--json", *files))
    assert_kept(stored("history.json"), printed("history", "--json", *files))


def test_judge_still_reads_each_open_hand_as_it_was_printed_or_copied():
    hands = [hand for line in stored("audit.jsonl") for hand in line["hands"] if hand["dealt"]]
    rulings = printed("judge", stdin="\n".join(map(json.dumps, hands)))
    assert hands and [ruling["totals"] for ruling in rulings] == [hand["totals"] for hand in hands]
