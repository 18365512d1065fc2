"""Each level makes use of a house rule, and does not merely keep to it."""

from random import Random

import pytest

import bots
from engine import State, View, side_of, spell
from tests.bots.positions import THINKERS, calling, choices, playing, view_of
from tests.engine.positions import cards, random_deal, rules, table

FREE_JOKER = "500 australian joker=leads-freely"
both = pytest.mark.parametrize("level", THINKERS)
all_three = pytest.mark.parametrize("level", ["easy", *THINKERS])


@all_three
def test_having_left_the_bid_to_partner_it_comes_back_in_when_partner_is_outbid(level):
    held = "JK JS JC AS KS QS 10S AD 5D 5H"
    view = calling("500 auction=re-entry", held, "bid 6H, pass, pass, bid 6NT, pass, pass")
    assert all(move.endswith("S") for move in choices(level, view))


@all_three
def test_a_second_chance_does_not_tempt_a_poor_hand(level):
    view = calling(
        "500 auction=re-entry", "9S 8S 6S 10C 7C 5C 9D 6D 5H 4H", "pass, bid 7H, pass, pass"
    )
    assert choices(level, view) == {"pass"}


@pytest.mark.parametrize("level", ["easy", "steady"])
def test_with_one_call_at_200_it_jumps_unless_it_is_the_last_to_call(level):
    held = "AS KS QS JS 10S 5S AC AD AH"
    assert choices(level, calling("200", held)) == {"bid 50"}
    (bid,) = choices(level, calling("200 auction=one-round", held))
    assert int(bid.split()[1]) >= 70
    assert choices(level, calling("200 auction=one-round", held, "pass, pass, bid 50")) == {
        "bid 55"
    }


@all_three
def test_a_fair_hand_passes_when_the_least_bid_is_beyond_it(level):
    held = "AS KS 9S 7S KC 8C 9D 8H 7H"
    assert choices(level, calling("200 traditional least-bid=75", held)) == {"pass"}


def test_steady_stretches_to_open_at_a_raised_least_bid():
    hands = [random_deal(State.new(rules("200"), 3), Random(n)).dealt[0] for n in range(100)]

    def bids(house, calls):
        return sum(
            choices("steady", calling(house, spell(h), calls), seeds=1) == {"bid 70"} for h in hands
        )

    assert bids("200 least-bid=70", "pass") > 1.5 * bids("200", "bid 65") > 0


@both
def test_it_leads_a_free_joker_to_clear_its_long_suit(level):
    held, discarded = "JK KS QS JS 10S 9S 8S 7S 6D", "6S 5S 4S 4D 5D"
    view = playing("500 american", "9NT", held, "AC, 6C, 7C, 8C", discarded)
    assert choices(level, view) == {"JK S"}


@both
def test_defending_misere_it_keeps_a_free_joker_off_a_trick_that_the_declarer_is_winning(level):
    view = playing(FREE_JOKER, "misere", "JK 9C 8C 7C 9D 8D 7D 8H 6H 5H", "7S, 6S")
    assert "JK" not in choices(level, view)


def test_defending_misere_steady_sheds_a_free_joker_on_a_trick_that_is_lost():
    view = playing(FREE_JOKER, "misere", "JK 9C 8C 7C 9D 8D 7D 8H 6H 5H", "7S, KS")
    assert choices("steady", view) == {"JK"}


@both
def test_at_misere_it_does_not_keep_a_free_joker_with_no_suit(level):
    view = playing(FREE_JOKER, "misere", "JK 5S 6S 7S 8S 5C 6C 4D 5D 4H")
    assert all(move.startswith("joker ") for move in choices(level, view))


@pytest.mark.parametrize(("better", "worse"), [("easy", "random"), ("steady", "random")])
def test_it_plays_an_all_pass_hand_for_tricks(better, worse):
    lead = 0
    for number in range(40):
        start = State.new(rules("500 all-pass=no-trump"), 0)
        position, side = random_deal(start, Random(number // 2)), number % 2
        while (seat := position.state.turn) is not None:
            view, level = view_of(position), better if side_of(seat) == side else worse
            is_play = position.state.hand.is_played
            position = position.after(
                bots.advise(level, view, 1).move if is_play else view.legal_moves[0]
            )
        lead += position.state.totals[side] - position.state.totals[1 - side]
    assert lead > 40 * 10


@all_three
def test_in_an_all_pass_hand_the_last_to_play_takes_the_trick_cheaply(level):
    state = table("500 all-pass=no-trump", "pass, pass, pass, pass, 9S, 5S, 6S")
    view = View(state, 3, cards("AS 10S 7S 9C 8C 7C 9D 8D 6H 5H"))
    assert choices(level, view) == {"10S"}
