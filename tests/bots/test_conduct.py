"""What players complain of in other programs' bots, and the habits that a club player has."""

import pytest

import bots
from engine import JOKER, Discard, Pass, Suit, TrickBid, View, card_points, parse_move
from tests.bots.positions import LIGHT, THINKERS, calling, choices, playing
from tests.engine.positions import cards, table

both = pytest.mark.parametrize("level", THINKERS)
all_three = pytest.mark.parametrize("level", ["easy", *THINKERS])


def bids(level, view):
    return {parse_move(move) for move in choices(level, view)} - {Pass()}


# Bidding


@all_three
@pytest.mark.parametrize("script", ["", "bid 9NT", "bid 9H, pass"])
def test_without_the_joker_it_never_bids_ten(level, script):
    view = calling("500", "JH JD AH KH QH 10H 9H AS AC AD", script)
    assert all(bid.tricks < 10 for bid in bids(level, view))


@all_three
@pytest.mark.parametrize("script", ["", "bid 7H"])
def test_without_the_joker_or_stoppers_it_does_not_bid_no_trump(level, script):
    view = calling("500", "AS KS QS 10S AC KC QC 5D 4D 4H", script)
    assert all(bid.trump for bid in bids(level, view))


@both
def test_with_the_joker_and_every_suit_stopped_it_bids_no_trump(level):
    view = calling("500", "AS KS AC KC AD KD QD AH QH JK", "bid 8H")
    assert {bid.trump for bid in bids(level, view)} == {None}


@all_three
@pytest.mark.parametrize(
    ("house", "held", "script"),
    [
        ("500", "9S 8S 6S 10C 7C 5C 9D 6D 5H 4H", "bid 6H, pass"),
        ("500 australian", "KS 8S 6S QC 7C 5C 9D 6D 8H 7H", "bid 7H, pass"),
        ("200", "KS 9S 8S JC 7C QD 8D 9H 7H", "bid 55, pass"),
    ],
)
def test_with_nothing_to_add_it_does_not_raise_partner(level, house, held, script):
    assert choices(level, calling(house, held, script)) == {"pass"}


@both
def test_with_top_trumps_it_raises_partner_in_a_suit_it_would_not_have_opened(level):
    held = "AS 8S 6S AC 7C 5C 9D JD 8H JK"
    raises = bids(level, calling("500", held, "bid 7H, pass"))
    assert raises and raises <= {TrickBid(8, Suit.HEARTS), TrickBid(9, Suit.HEARTS)}


@both
def test_it_bids_misere_on_low_cards(level):
    view = calling("500 australian", "7S 5S 6C 5C 7D 5D 4D 6H 5H 4H", "bid 7S")
    assert choices(level, view) <= {"bid misere", "bid open-misere"}


@both
def test_it_finds_a_bid_when_the_100_point_rule_would_shut_it_out(level):
    held = "KS QS 9S 8S JC 7C QD 9H 7H"
    assert choices("steady", calling("200 traditional", held, "", totals=(90, 60))) == {"pass"}
    assert bids(level, calling("200 traditional", held, "", totals=(110, 60)))


@both
def test_it_stretches_to_stop_a_team_going_out(level):
    held = "AS 6S 7C 9D JD AH KH 9H 8H 5H"
    script = "pass, pass, bid 7NT"
    assert choices("steady", calling("500", held, script)) == {"pass"}
    assert bids(level, calling("500", held, script, totals=(400, 100)))


@all_three
def test_it_never_bids_in_order_to_lose(level):
    # A bid of 100 that takes nothing would cost nothing, and keep the opponents from going out.
    view = calling("200", "9S 8S 7S 8C 7C 8D 7D 8H 7H", "", totals=(100, 190))
    assert choices(level, view, effort=4 * LIGHT) <= {"pass", "bid 50"}
    view = calling("200", "9S 8S 7S 8C 7C 8D 7D 8H 7H", "bid 70", totals=(190, 100))
    assert choices(level, view, effort=4 * LIGHT) == {"pass"}


@all_three
def test_a_dealer_who_must_bid_bids_the_least(level):
    view = calling("200 dealer-must-bid=on", "9S 8S 7S 8C 7C 8D 7D 8H 7H", "pass, pass, pass")
    assert choices(level, view) == {"bid 50"}


# The kitty


@both
def test_it_discards_to_make_a_void(level):
    state = table("500", "bid 8H, pass, pass, pass")
    view = View(state, 0, cards("JK JH AH 9H 8H 7H AS 7S 6S 5S 9C 8C 10D"))
    assert choices(level, view, effort=4 * LIGHT) == {"discard 9C 8C 10D"}


@both
def test_in_200_it_buries_no_points(level):
    state = table("200 kitty", "bid 70, pass, pass, pass")
    view = View(state, 0, cards("AH KH QH 10H 7H AS 10S 6S 9C 8C 7D 6D 5H"))
    move = bots.advise(level, view, 1, effort=LIGHT).move
    assert isinstance(move, Discard) and card_points(move.cards) == 0


@both
def test_at_misere_it_discards_the_joker_or_else_names_its_suit(level):
    state = table("500 american", "bid misere, pass, pass, pass")
    view = View(state, 0, cards("JK AS 6S 5S 4S 9C 5C 4C KD 5D 4D 8H 6H 5H 4H"))
    assert JOKER in bots.advise(level, view, 1, effort=LIGHT).move.cards
    view = playing("500 australian", "misere", "JK 6S 5S 6C 5C 4D 7H 6H 5H 4H", "", "AS KS AD")
    assert choices(level, view) == {"joker H"}


# Play in 500


@both
def test_declarer_draws_trumps_from_the_top(level):
    view = playing("500", "8H", "JK JH JD AH 7H 5H AS 8S 7C 6C", "", "5C 4D 5D")
    assert choices(level, view) == {"JK"}


@both
def test_declarer_stops_drawing_when_the_defenders_have_none(level):
    script = "JK, 4H, 6H, 8H, JH, 9S, 9H, 9C"
    view = playing("500", "8H", "JD AH 7H 5H AS 8S 7C 6C", script, "5C 4D 5D")
    assert choices(level, view) <= {"AS", "8S", "7C", "6C"}


@both
@pytest.mark.parametrize("trumps", ["8H 6H", "KH QH", "JH 6H"])
def test_second_hand_does_not_waste_the_joker_on_a_low_trump(level, trumps):
    view = playing("500", "7H", f"JK {trumps} KS 8S 7S 9C 8C 7D 6D", "5H")
    assert "JK" not in choices(level, view)


@all_three
def test_it_does_not_overtake_partners_sure_winner(level):
    view = playing("500", "7H", "AS 6S 9C 8C 7C 9D 8D 7D 6H 5H", "5S, KS, 7S")
    assert choices(level, view) == {"6S"}


@all_three
@pytest.mark.parametrize("script", ["5S, AS, 7S", "AS, 5S"])
def test_it_does_not_ruff_partners_sure_winner(level, script):
    view = playing("500", "7H", "10C 9C 8C 7C 9D 8D 7D 8H 6H 5H", script)
    assert choices(level, view).isdisjoint({"8H", "6H", "5H"})


@both
def test_defending_misere_it_sheds_its_highest_once_the_declarer_is_beaten(level):
    view = playing("500 australian", "misere", "KS 9S 5S 9C 8C 7C 9D 8D 6H 5H", "7S, 10S")
    assert choices(level, view) == {"KS"}


@both
def test_defending_misere_it_stays_under_a_declarer_who_is_winning(level):
    view = playing("500 australian", "misere", "KS 9S 5S 9C 8C 7C 9D 8D 6H 5H", "7S, 6S")
    assert choices(level, view) == {"5S"}


@both
def test_defending_misere_it_does_not_lead_a_suit_that_the_declarer_lacks(level):
    script = "7S, AS, KS, QS, JS, 9D"
    view = playing("500 australian", "misere", "6S 5S KC QC AD KD AH KH", script)
    assert choices(level, view).isdisjoint({"6S", "5S"})


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("house", ["500", "500 australian"])
def test_at_no_trump_it_follows_suit_rather_than_play_the_joker(level, house):
    view = playing(house, "7NT", "JK 7S 9C 8C 7C 9D 8D 7D 6H 5H", "AS")
    assert choices(level, view) == {"7S"}


# Play in 200


@both
def test_it_feeds_points_to_partner(level):
    view = playing("200", "60", "10S 8S 7S 9C 8C 9D 8D 8H 7H", "trump H, 9S, AS, JS")
    assert choices(level, view) == {"10S"}


@both
def test_it_keeps_points_from_the_opponents(level):
    view = playing("200", "60", "10S JS 5S 9C 8C 9D 8D 8H 7H", "trump H, AS, 7S, 8S")
    assert choices(level, view) == {"JS"}


@both
def test_it_names_its_best_suit_as_trump(level):
    assert choices(level, playing("200", "60", "AS 8S 7C AD KD QD 9D 5D 7H")) == {"trump D"}
