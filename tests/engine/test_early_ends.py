"""Examples of claims, concessions and forfeits: what is refused and why, and how each is told."""

from dataclasses import replace

import pytest

from engine import ClaimRest, IllegalMove, apply, forfeit, move_named, parse_move
from tests.engine.positions import after, cards, contract, objection, table, taking_tricks, view

TRUMPS = "JK JH JD AH KH QH 10H 9H 8H 7H"
SPADES = "AS KS QS JS 10S 9S 8S 7S 5S"
TWO_TRICKS = "trump S, AH, 10H, 5H, 7H, 7C, AC, 8C, 9C"
"""25 points to the bidders, then 10 to the defenders, of whom seat 1 is on lead."""
UNCERTAIN = "Those cards are not certain to win every trick."
HIDDEN = "The score would depend on the discard, which is hidden. Play the hand out."


def claiming(state, held):
    return apply(state, ClaimRest(cards(held)))[0]


@pytest.mark.parametrize(
    ("state", "held", "reason"),
    [
        (table("500"), TRUMPS, "only on lead, once trump is settled"),
        (contract("200", "50"), SPADES, "only on lead, once trump is settled"),
        (contract("500", "7H", "5S"), TRUMPS, "only on lead"),
        (contract("500 australian", "misere"), TRUMPS, "no claim at misère"),
        (taking_tricks(contract("500 play-out=on", "7NT"), "0" * 9), "JK", "only one trick left"),
        (contract("500", "7H"), "JK JH", "every card that you hold"),
        (contract("500", "7H"), "JK JH JD AH KH QH AS KS AC AD", UNCERTAIN),
        (contract("500", "7H"), "JK JH JD AH KH QH 10H AS QS AC", UNCERTAIN),
        (contract("500", "7NT"), "AS KS QS JS AC KC AD KD AH KH", UNCERTAIN),
    ],
)
def test_a_claim_is_refused_with_its_reason(state, held, reason):
    assert reason in objection(state, held, "claim")


def test_low_cards_may_be_claimed_where_those_above_them_draw_the_suit():
    assert not objection(contract("500", "7H"), "JK JH JD AH KH QH 7H 6H 5H 4H", "claim")
    assert not objection(contract("200", "50", "trump S"), "AS KS JS 10S 9S 8S 7S AH AD", "claim")


def test_a_claim_shows_a_discard_exactly_when_the_score_depends_on_it():
    state = contract("200 kitty", "50", "trump S")
    declarer = replace(view(state, SPADES), discarded=cards("AH 5H 6H 7H"))
    claim = declarer.completed(ClaimRest())
    assert apply(state, claim)[0].totals == (85, 15)
    for wrong in ("", "AH 5H 6H", "AH 5H 6H AS"):
        with pytest.raises(IllegalMove, match="exactly when"):
            apply(state, replace(claim, discarded=cards(wrong)))
    with pytest.raises(IllegalMove, match="exactly when"):
        apply(contract("500", "7H"), ClaimRest(cards(TRUMPS), cards("5S 6S 7S")))


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (table("500"), "only once trump is settled"),
        (contract("200 traditional", "50"), "only once trump is settled"),
        (contract("200", "50", "trump S"), "taking nothing would pay"),
        (contract("200 kitty", "50", "AS"), HIDDEN),
    ],
)
def test_a_concession_is_refused_with_its_reason(state, reason):
    assert reason in objection(state, "", "concede")


def test_only_a_contract_that_is_undecided_can_be_forfeited():
    assert forfeit(table("500", "bid 7H"), 0) is None
    assert forfeit(contract("500", "7H", "concede"), 1) is None


def test_leaving_costs_the_bid_even_with_its_points_in_hand():
    tricks = "trump S, AH, 10H, 5H, 7H, AC, 10C, 5C, 7C"
    assert forfeit(contract("200", "50", tricks), 2).totals == (-50, 50)
    assert forfeit(contract("200 traditional", "50", tricks), 2).totals == (50, 50)


@pytest.mark.parametrize(
    ("state", "story"),
    [
        (
            claiming(contract("500 australian", "7H"), TRUMPS),
            "needed 7 tricks. They claimed the rest. "
            "All ten tricks are a slam: the bidders add 250.",
        ),
        (
            after(taking_tricks(contract("500", "7NT"), "001"), "concede"),
            "needed 7 tricks and took 2 of the 3 played. The defenders conceded. "
            "The bidders add 220, the value of their bid.",
        ),
        (
            forfeit(taking_tricks(contract("500 australian", "7NT"), "001"), 2),
            "needed 7 tricks and took 2 of the 3 played. One of them left, which counts as "
            "conceding. The bidders subtract 220, the value of their bid. "
            "The defenders add 10 a trick: 80.",
        ),
        (
            contract("500 australian", "misere", "concede"),
            "had to lose every trick. They conceded. "
            "The bidders subtract 250, the value of their bid.",
        ),
        (
            contract("200", "60", f"{TWO_TRICKS}, concede"),
            "bid 60 and had taken 25. The defenders conceded. "
            "The bidders end with 90, which they add. The defenders add the 10 they took.",
        ),
        (
            claiming(contract("200", "60", TWO_TRICKS), "AS KS QS JS 10S 9S 8S"),
            "bid 60 and had taken 25. The defenders claimed the rest. "
            "The bidders end with 25, so they subtract 25. The defenders add the 75 they took.",
        ),
        (
            forfeit(contract("200", "60", TWO_TRICKS), 0),
            "bid 60 and had taken 25. One of them left, which counts as conceding. "
            "Leaving costs the bidders their bid, so they subtract 60. "
            "The defenders add the 75 they took.",
        ),
    ],
)
def test_the_story_says_how_the_hand_stood_how_it_ended_and_who_scores(state, story):
    assert " ".join(state.hand.outcome.story) == f"The bidders {story}"


@pytest.mark.parametrize(
    ("move", "name"),
    [
        ("pass", "a pass"),
        ("bid 8H", "a bid of 8H"),
        ("play 8H", "the 8H"),
        ("bid open-misere", "a bid of open misère"),
        ("trump NT", "the choice of no-trump"),
        ("joker H", "the choice of hearts for the joker"),
        ("discard 5S 6S 7S", "the discard"),
        ("claim", "the claim"),
    ],
)
def test_a_move_has_a_name_for_use_in_a_sentence(move, name):
    assert move_named(parse_move(move)) == name
