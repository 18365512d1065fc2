"""In the last tricks, `strong` tries its cards on the deals that are likely."""

from itertools import islice
from random import Random

import pytest

import bots
from bots.deals import NO_FITS, imagined
from bots.endings import EndingSearch, Estimate, is_ending
from bots.learned.decision import Decision
from bots.learned.network import CARD_SCALE
from bots.learned.reading import model_of
from bots.masks import mask_of
from engine import SEATS, State, View, parse_move, side_of
from tests.bots.positions import choices, face_up, in_play, random_positions, view_of
from tests.engine.positions import cards, random_deal, rules, table

# The declarer needs one more trick, and the ace of trumps is out. A ruff could be overruffed.
LAST_TRUMP = View(
    table(
        "500",
        "pass, bid 8H, pass, pass, discard, JK, 4H, 5H, 7H, JH, 6H, 10H, QH, JD, 9H, 5S, 4D, "
        "AC, QC, 5C, 8C, AD, 8D, 6S, 5D, 9D, 10D, 8S, 6D, KC, 6C, 10C, 8H, KS, 10S, AS, JS, 7C, 7D",
    ),
    1,
    cards("QD KH"),
    discarded=cards("9S 7S JC"),
)


def test_it_finds_the_card_that_the_detail_of_an_ending_calls_for():
    assert choices("strong", LAST_TRUMP, effort=1) == {"QD"}


def test_a_review_marks_a_blunder_in_an_ending_and_not_the_right_card():
    assert str(bots.review(LAST_TRUMP, parse_move("play KH"), 1).move) == "play QD"
    assert bots.review(LAST_TRUMP, parse_move("play QD"), 1) is None


def test_deals_move_an_estimate_further_when_they_are_many_and_agree():
    few, split, many = (Estimate.of(-0.5, d) for d in ([1] * 8, [5, -3] * 32, [1] * 64))
    assert -0.5 < split.mean < few.mean < many.mean < 1
    assert many.deviation < few.deviation < split.deviation


def test_a_deal_is_played_out_as_four_seats_would_from_their_own_views():
    compared = 0
    for seed in range(16):
        endings = [p for p in random_positions(seed)[:-1] if is_ending(model_of(view_of(p)))]
        for position in filter(in_play, endings[4:5]):
            decision, deal = Decision(view_of(position)), face_up(position)
            ending, move = EndingSearch(decision, Random(1), 1), decision.best()
            # What the seats would do on other deals must not be taken for this one.
            others = imagined(decision.view, decision.model.position, Random(1), decision.fits())
            for other in islice(others, 3):
                ending.payoff(other, deal.masks.place(move))
            payoff = ending.payoff(deal, deal.masks.place(move))

            sign = 1 if side_of(deal.seat) == side_of(deal.declarer) else -1
            while deal.tricks_left:
                move = Decision(view_of(position)).best()
                deal.play(deal.masks.place(move))
                position = position.after(move)
            assert payoff == sign * CARD_SCALE * decision.model.payoffs[deal.taken], seed
            compared += 1
    assert compared > 8


@pytest.mark.parametrize("house", ["200", "500"])
def test_the_network_for_holders_puts_more_cards_where_they_are_than_chance_does(house):
    right = {"network": 0, "chance": 0}
    for seed in range(30):
        position = random_deal(State.new(rules(house), 0), Random(seed))
        while position.state.turn is not None and len(position.held[position.state.turn]) > 5:
            position = position.after(bots.advise("steady", view_of(position)).move)
        if position.state.turn is None:
            continue
        decision = Decision(view_of(position))
        seen = decision.model.position
        true = [seen.masks.arrange(mask_of(held)) for held in position.held]
        for name, fits in (("network", decision.fits()), ("chance", NO_FITS)):
            for deal in islice(imagined(decision.view, seen, Random(seed), fits), 8):
                right[name] += sum(
                    (true[seat] & deal.hands[seat]).bit_count()
                    for seat in range(SEATS)
                    if seat != seen.seat
                )
    assert right["network"] > 1.15 * right["chance"]
