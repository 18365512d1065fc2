"""The tables of worked examples in docs/rules.md."""

import re

import pytest

from tests.engine.positions import contract, table, taking_points, taking_tricks
from tools.make_rules_page import PAGE

WINNERS = {"": None, "bidders win": 0, "defenders win": 1, "the others win": 1}
CHANGE_A_SCORE = """set-costs must-bid-at-100 defenders-score slam misere open-misere all-pass
    misere-worth set defence-cap"""


def examples():
    section = re.search(r"## Worked examples\n(.*?)<!--", PAGE.read_text(encoding="utf-8"), re.S)
    for row in re.findall(r"^\| (.*) \|$", section[1], re.M):
        house, *cells, _ = row.split(" | ")
        if house.endswith(" with"):
            game = house.removesuffix(" with")
        else:
            yield (f"{game} {house.strip('`')}", *cells)


def totals(text):
    return tuple(map(int, text.split(", ")))


@pytest.mark.parametrize(("house", "before", "bid", "taken", "after"), list(examples()))
def test_the_engine_scores_it_so(house, before, bid, taken, after):
    if bid == "none":
        state = table(house, "pass, pass, pass, pass", totals(before))
    else:
        state = contract(house, bid, totals=totals(before))
    if house.startswith("200"):
        end = taking_points(state, int(taken))
    else:
        end = taking_tricks(state, ("0" * int(taken)).rjust(10, "1"))
    after, _, winner = after.partition(": ")
    assert (end.turn, end.totals, end.winner) == (None, totals(after), WINNERS[winner])


def test_each_rule_that_changes_a_score_has_one():
    shown = {word.partition("=")[0] for house, *_ in examples() for word in house.split()}
    assert shown >= set(CHANGE_A_SCORE.split())
