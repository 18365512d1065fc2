"""Tricks and scores that other people's engines produced. They are not kept in this repository."""

import json
from pathlib import Path

import pytest

from engine import card_points
from tests.engine.positions import after, contract, legal, taking_points, taking_tricks

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases"


def rows(name):
    path = CASES / f"{name}.jsonl"
    if not path.is_file():
        pytest.skip(f"The cases from other engines are not beside this checkout, at {path}.")
    found = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert found
    return found


def play_trick(state, row):
    for play in row["plays"]:
        assert set(legal(state, " ".join(play["hand"])).split(", ")) == set(play["legal"]), row
        state = after(state, play["card"])
    (trick,) = state.hand.tricks
    assert trick.winner == row["winner"], row
    return trick


@pytest.mark.parametrize("house", ["200", "200 kitty"])
def test_tricks_of_200(house):
    starts = {suit: contract(house, "60", f"trump {suit}") for suit in "SCDH"}
    for row in rows("200-tricks"):
        assert card_points(play_trick(starts[row["trump"]], row).cards) == row["points"], row


@pytest.mark.parametrize("house", ["500", "500 american"])
def test_tricks_of_500(house):
    starts = {suit: contract(house, f"7{suit}") for suit in "SCDH"}
    for row in rows("500-tricks"):
        play_trick(starts[row["trump"]], row)


@pytest.mark.long
def test_scores_of_traditional_200():
    for row in rows("200-scores"):
        state = contract(
            "200 traditional",
            row["bid"],
            contested=row["defenders_bid"],
            totals=tuple(row["before"]),
        )
        assert list(taking_points(state, row["taken"]).totals) == row["after"], row


def test_scores_of_australian_500():
    for row in rows("500-scores"):
        state = contract("500 australian", row["bid"].lower())
        end = taking_tricks(state, ("0" * row["tricks"]).rjust(10, "1"))
        assert end.totals == (row["bidders"], row["defenders"]), row
