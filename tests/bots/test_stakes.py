"""What `strong` takes each result to be worth follows the rules and the score."""

import pytest

from bots.learned.flat_rules import NONE
from bots.learned.network import OUTLOOK, networks
from bots.learned.reading import rung_of, stakes_of
from engine import State, parse_move
from tests.engine.positions import rules


def chance(house, bid, taken, totals=(0, 0)):
    """Side 0's, if it has the contract, or leads in an all-pass hand, and takes so much."""
    state = State.new(rules(house), 0, totals)
    rung = rung_of(state.rules, parse_move(f"bid {bid}")) if bid else NONE
    return stakes_of(state).chance(networks(state.rules.game)[OUTLOOK], 0, rung, taken, True)


def test_winning_the_match_outweighs_any_points():
    # Taking 55 leaves the bidders behind, 205 to 235, and wins all the same.
    assert [chance("200", "55", fives, (150, 190)) for fives in (10, 11)] == [0, 1]


def test_it_follows_the_worth_of_misere():
    dear, cheap = (f"500 australian misere-worth={worth}" for worth in (250, 210))
    made, lost = ([chance(house, "misere", taken) for house in (dear, cheap)] for taken in (0, 1))
    assert made[0] > made[1] > lost[1] > lost[0]


def test_it_knows_who_pays_for_a_set():
    for loses, goes_on, totals in (
        ("500 set=to-defenders", "500", (400, 300)),
        ("500", "500 set=to-defenders", (-300, -300)),
    ):
        assert chance(loses, "7H", 6, totals) == 0 < chance(goes_on, "7H", 6, totals)


def test_it_knows_when_an_all_pass_hand_ends_the_match():
    five, six, seven = (chance("500 all-pass=no-trump", None, n, (450, 470)) for n in (5, 6, 7))
    assert five == 0 < six < seven == 1


def test_under_the_cap_it_does_not_fear_the_defenders_tricks():
    uncapped, capped = (f"500 {rule}=on" for rule in ("defenders-score", "defence-cap"))
    assert chance(uncapped, "7H", 7, (200, 480)) == 0
    assert chance(capped, "7H", 7, (200, 480)) > 0.2


@pytest.mark.parametrize(("house", "bid", "taken"), [("200", "60", 14), ("500", "7H", 7)])
def test_a_greater_lead_is_a_better_chance(house, bid, taken):
    reach = rules(house).target // 10
    chances = [chance(house, bid, taken, (own * reach, 0)) for own in range(-8, 6, 2)]
    assert chances == sorted(set(chances))
