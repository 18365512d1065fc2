"""Moves that players have caught a bot making. Each is tried in other suits and seats too."""

import re
from dataclasses import replace

import pytest

import bots
from engine import SEATS, Bid, Given, Phase, State, View, apply, parse_move
from tests.engine.positions import cards, rules

AS_DEALT, BLACKS_SWAPPED, REDS_SWAPPED, BOTH_SWAPPED = "SCDH", "CSDH", "SCHD", "CSHD"
everywhere = pytest.mark.parametrize(
    ("suits", "first"),
    [(AS_DEALT, 0), (BLACKS_SWAPPED, 1), (REDS_SWAPPED, 2), (BOTH_SWAPPED, 3)],
)


def recoloured(text, suits):
    """Twin suits may change places, and leave the deck and the bowers as they were."""
    return re.sub(r"(?<=[0-9JQKA ])[SCDH]\b", lambda suit: suits["SCDH".index(suit[0])], text)


def situation(house, held, script, suits, first, totals=(0, 0), discarded=""):
    """The view of the seat on turn, whose side has the first total, after `first` began."""

    def played(totals):
        state, _ = apply(State.new(rules(house), (first - 1) % SEATS, totals), Given())
        for move in filter(None, recoloured(script, suits).split(", ")):
            state, _ = apply(state, parse_move(move))
            if state.hand.phase is Phase.KITTY:
                state, _ = apply(state, Given())
        return state

    state = played(totals)
    state = replace(state, totals=totals[::-1]) if state.turn % 2 else state
    held, discarded = (cards(recoloured(text, suits)) for text in (held, discarded))
    return View(state, state.turn, held, discarded=discarded)


def move_of(level, view, suits):
    """Written as if the suits were as dealt."""
    return recoloured(str(bots.advise(level, view, 1).move), suits)


@everywhere
def test_when_any_six_wins_the_match_it_bids_six(suits, first):
    held = "AS KS 10S 9S JC AH KH QH 7H 4H"
    view = situation("500 australian", held, "pass, pass, pass", suits, first, (480, -190))
    assert move_of("strong", view, suits).startswith("bid 6")


@everywhere
def test_it_does_not_risk_the_match_to_outbid_a_contract_that_would_not_end_it(suits, first):
    held = "10S 9S 6S 5S AH 9H 8H AD 9D QC"
    view = situation("500", held, "bid 6C, bid 7D", suits, first, (-290, 260))
    assert move_of("strong", view, suits) == "pass"


@everywhere
def test_it_opens_on_the_joker_and_three_top_cards_of_a_suit(suits, first):
    view = situation("500", "JK AC KC QC 7C KH 6H 5H 10S 8D", "", suits, first)
    assert re.fullmatch("bid [67]C", move_of("strong", view, suits))


@everywhere
def test_it_does_not_take_partner_out_into_a_thin_suit(suits, first):
    view = situation("500", "8S QC 5C QD 5D KH 10H 6H 5H JK", "bid 7S, pass", suits, first)
    assert move_of("strong", view, suits) in ("pass", "bid 8S")


@everywhere
@pytest.mark.parametrize("house", ["500", "500 australian"])
def test_last_to_play_it_ruffs_with_its_small_trump(house, suits, first):
    script = "bid 7C, pass, pass, pass, discard 5S 6S 7S, play AH, play 5H, play 9H"
    view = situation(house, "JS 5C KS 9S 8S QD 9D 8D 6D 5D", script, suits, first)
    assert move_of("strong", view, suits) == "play 5C"


@everywhere
@pytest.mark.parametrize("house", ["200", "200 traditional"])
@pytest.mark.parametrize("others", ["KS 9S 8C 7H", "AS 7S JC 8C", "QC 9C 7C JH"])
def test_with_five_good_trumps_it_draws_them_at_once(house, others, suits, first):
    script = "bid 70, pass, pass, pass, trump D"
    view = situation(house, f"AD KD QD 10D 8D {others}", script, suits, first)
    assert move_of("strong", view, suits) in ("play AD", "play KD")


@everywhere
@pytest.mark.parametrize(
    ("house", "held", "script", "totals"),
    [
        ("500", "AS 9S 8S 6S AC 7C 5C KD 6D 5H", "bid 8H", (100, -240)),
        ("500", "JS JC KS 6S 5S AD 9D 6C 8H 5H", "bid 7NT", (0, -300)),
        ("200", "AS 9S 8S 7S AC 7C 8D 9H 7H", "bid 75", (180, 40)),
    ],
)
def test_a_review_leaves_alone_a_pass_that_may_win_the_match_in_defence(
    house, held, script, totals, suits, first
):
    view = situation(house, held, script, suits, first, totals)
    assert bots.review(view, parse_move("pass"), 1) is None


@everywhere
def test_steady_bids_ten_no_trump_on_ten_sure_tricks(suits, first):
    view = situation("500 australian", "JK AS KS QS JS 10S 9S 8S 7S 6S", "", suits, first)
    assert move_of("steady", view, suits) == "bid 10NT"


@everywhere
def test_steady_stops_the_opponents_in_its_best_suit(suits, first):
    held = "JS AS KS 9S 7S AC 6C 7D 5D 6H"
    view = situation("500", held, "bid 6H", suits, first, (0, 420))
    move = bots.advise("steady", view).move
    assert isinstance(move, Bid) and recoloured(str(move), suits) == "bid 7S"


@everywhere
def test_with_ten_top_trumps_it_bids_ten(suits, first):
    view = situation("500 australian", "JK JH JD AH KH QH 10H 9H 8H 7H", "", suits, first)
    assert move_of("strong", view, suits) in ("bid 10H", "bid 10NT")
