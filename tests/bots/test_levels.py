"""What holds of every level, under every rule."""

import math
import os
import pickle
import re
import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest

import bots
from engine import SEATS, Discard, FaceUp, IllegalMove, Phase, State, View, in_order, parse_move
from tests.bots.positions import LIGHT, calling, playing, random_positions, view_of
from tests.engine.positions import random_deal, rules


@pytest.mark.parametrize(
    "level",
    [pytest.param(each, marks=[pytest.mark.long] * (each == "strong")) for each in bots.LEVELS],
)
def test_it_answers_any_position_under_any_rules_with_a_legal_move_and_one_line(level):
    phases = set()
    for seed in range(30):
        positions = random_positions(seed)[:-1]
        for position in positions:
            view = view_of(position)
            in_play = view.state.hand.played
            if level == "strong" and in_play and len(position.moves) % 4:
                continue
            advice = bots.advise(level, view, seed, effort=0.01)
            view.check(advice.move)
            assert advice.reason.isprintable() and advice.reason.endswith(".")
            assert len(advice.reason) <= 78, advice.reason
            phases.add(view.state.hand.phase)
    assert phases == {Phase.AUCTION, Phase.DISCARD, Phase.PLAY}


def moved_about(position, chance):
    """The same moves from another deal: two cards that the seat on turn has not seen swap."""
    seat, hand = position.state.turn, position.state.hand
    seen = position.view(seat).kitty | position.dealt[seat] | hand.played | position.discarded
    unseen = in_order(set(position.state.rules.cards) - seen)
    for _ in range(50 if len(unseen) > 1 else 0):
        a, b = chance.sample(unseen, 2)
        piles = [
            {{a: b, b: a}.get(c, c) for c in pile} for pile in (*position.dealt, position.kitty)
        ]
        other = FaceUp.deal(position.start, piles[:SEATS], piles[SEATS])
        try:
            for move in position.moves:
                other = other.after(move)
        except IllegalMove:
            continue
        if other.state == position.state and other.held != position.held:
            return other
    return None


@pytest.mark.parametrize("level", bots.LEVELS)
def test_moving_the_unseen_cards_about_never_changes_a_seeded_choice(level):
    compared = 0
    for seed in range(12):
        for position in random_positions(seed)[seed % 5 : -1 : 9]:
            if other := moved_about(position, Random(seed)):
                views = view_of(position), view_of(other)
                assert len({bots.advise(level, view, 7, effort=0.02) for view in views}) == 1
                compared += 1
    assert compared > 20


def test_a_seed_gives_the_same_advice_in_any_process():
    views = [view_of(p) for seed in range(4) for p in random_positions(seed)[:-1:7]]
    program = """if True:
        import bots, pickle, sys
        for view in pickle.load(sys.stdin.buffer):
            for level in bots.LEVELS:
                advice = bots.advise(level, view, 3, effort=0.02)
                print(advice.move, advice.reason)
    """
    answers = {
        subprocess.run(
            [sys.executable, "-c", program],
            input=pickle.dumps(views),
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    }
    assert [len(answer.splitlines()) for answer in answers] == [len(views) * len(bots.LEVELS)]


def test_without_a_seed_random_varies():
    view = calling("500", "AS KS 7S 6S 9C 8C 7D 6D 5H 4H")
    assert len({bots.advise("random", view).move for _ in range(20)}) > 1


@pytest.mark.parametrize("house", ["200", "200 kitty", "500", "500 american"])
@pytest.mark.parametrize("level", ["easy", "steady"])
def test_a_table_of_instant_bots_bids_most_hands_and_makes_most_bids(level, house):
    chance, outcomes = Random(1), []
    for _ in range(30):
        position = random_deal(State.new(rules(house), 0), chance)
        while position.state.turn is not None:
            position = position.after(bots.advise(level, view_of(position)).move)
        outcomes.append(position.state.hand.outcome)
    assert sum(bool(outcome and outcome.made) for outcome in outcomes) > 15


def test_it_refuses_an_unknown_level_and_a_view_that_is_not_on_turn():
    view = calling("200", "AS KS 7S 9C 8C 7D 5D 5H 7H")
    with pytest.raises(ValueError, match="no level 'master'"):
        bots.advise("master", view)
    with pytest.raises(ValueError, match="not this seat's turn"):
        bots.advise("easy", View(view.state, 2, view.cards))


@pytest.mark.parametrize("effort", [0, -1, math.inf, math.nan])
def test_an_effort_that_could_never_be_spent_is_refused(effort):
    view = calling("200", "AS KS 7S 9C 8C 7D 5D 5H 7H")
    with pytest.raises(ValueError, match="finite number above 0"):
        bots.advise("strong", view, effort=effort)
    with pytest.raises(ValueError, match="finite number above 0"):
        bots.review(view, parse_move("bid 100"), effort=effort)


def test_importing_the_package_loads_no_level():
    program = "import bots, sys; print(*sorted(m for m in sys.modules if m.startswith('bots.')))"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert loaded.split() == ["bots.advice", "bots.adviser", "bots.levels"]


def test_the_manuals_example_plays_a_hand_to_its_score(pytestconfig, capsys):
    page = (pytestconfig.rootpath / "docs" / "bots.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(from random.*?)```", page, re.S)[1], names)
    state = names["table"].state
    assert state.hand.outcome is not None
    assert capsys.readouterr().out.endswith("Totals: {} {}\n".format(*state.totals))


# Reviews


@pytest.mark.parametrize(
    ("view", "blunder", "better"),
    [
        (
            playing("200", "60", "AS 7S 9C 8C 7C 9D 8D 8H 7H", "trump H, 10S, 8S, 5S"),
            "play 7S",
            "play AS",
        ),
        (playing("200", "60", "AS 8S 7C AD KD QD 9D 5D 7H"), "play 7H", "trump D"),
        (calling("500", "KS 8S 6S QC 7C 5C 9D 6D 8H 7H", "pass, bid 6D"), "bid 10NT", "pass"),
    ],
)
def test_a_review_points_out_a_blunder(view, blunder, better):
    advice = bots.review(view, parse_move(blunder), 1, effort=2 * LIGHT)
    assert str(advice.move) == better


def test_a_review_lets_a_move_pass_that_is_nearly_as_good():
    view = playing("500", "7H", "9S 7S 5S 9C 8C 7C 9D 8D 7D 5H", "AS")
    assert [bots.review(view, move, 1, effort=LIGHT) for move in view.legal_moves] == [None] * 3


def test_a_review_has_no_opinion_of_a_claim_or_a_concession_and_no_level_advises_one():
    view = playing("500", "7H", "JK JH JD AH KH QH 10H 9H 8H 7H", "")
    assert [bots.review(view, move, 1, effort=LIGHT) for move in view.may] == [None, None]
    for level in bots.LEVELS:
        assert bots.advise(level, view, 1, effort=0.005).move in view.legal_moves


@pytest.mark.long
def test_a_review_takes_any_legal_move_and_refuses_another():
    kinds = set()
    for seed in range(12):
        positions = random_positions(seed)
        for position, after in pairwise(positions):
            view, move = view_of(position), after.moves[-1]
            if not view.state.hand.played or len(position.moves) % 9 == 0:
                advice = bots.review(view, move, seed, effort=0.005)
                assert advice is None or (advice.move != move and advice.move in view.legal_moves)
                kinds.add(type(move))
    assert Discard in kinds
    with pytest.raises(IllegalMove):
        bots.review(calling("200", "AS KS 7S 9C 8C 7D 5D 5H 7H"), parse_move("play AS"))
