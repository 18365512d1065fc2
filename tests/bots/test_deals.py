"""Imagined deals fit what is known."""

from itertools import islice
from math import log
from random import Random

import pytest

from bots.deals import NO_FITS, imagined
from bots.masks import bits
from bots.position import position_of
from engine import SEATS, FaceUp, Phase, in_order
from tests.bots.positions import in_play, playing, random_positions, view_of


def test_the_engine_accepts_every_move_so_far_in_each_imagined_deal():
    checked = 0
    for seed in range(60):
        positions = list(filter(in_play, random_positions(seed)))
        for position in positions[seed % 9 :: 12]:
            view, hand = view_of(position), position.state.hand
            deal = next(imagined(view, position_of(view), Random(seed), NO_FITS))
            held = [deal.masks.cards_in(mask) for mask in deal.hands]
            discard = view.state.rules.card_set.difference(hand.played, *held)
            assert held[view.seat] == view.cards
            assert all(card in held[seat] | discard | hand.played for seat, card in hand.shown)

            for trick in hand.all_tricks:
                for seat, card in trick.plays:
                    held[seat] |= {card}
            # The kitty is any part of the declarer's cards but a joker that it showed to bid.
            kitty = discard
            if hand.contract:
                whole = in_order(held[hand.declarer] | discard)
                kitty, held[hand.declarer] = whole[: len(discard)], whole[len(discard) :]
            again = FaceUp.deal(position.start, held, kitty)
            for move in position.moves:
                is_discard = again.state.hand.phase is Phase.DISCARD
                again = again.after(type(move)(discard) if is_discard else move)
            assert again.state == position.state, seed
            checked += 1
    assert checked > 80


def test_every_unseen_card_is_as_likely_in_one_hand_as_in_another():
    view = playing("200", "60", "AS KS 7S 9C 8C 7D 5D 5H 7H", "trump S")
    deals = list(islice(imagined(view, position_of(view), Random(1), NO_FITS), 300))
    for card in set(view.state.rules.cards) - view.cards:
        for seat in range(1, SEATS):
            assert 70 < sum(card in deal.masks.cards_in(deal.hands[seat]) for deal in deals) < 130


def test_a_card_that_fits_one_holder_four_times_as_well_lies_there_four_times_as_often():
    view = playing("200", "60", "AS KS 7S 9C 8C 7D 5D 5H 7H", "trump S")
    position = position_of(view)
    card = bits(position.unseen())[0]
    fits = [{}, {}, {card: log(4)}, {}, {}]
    deals = list(islice(imagined(view, position, Random(1), fits), 900))
    counts = [sum(deal.hands[seat] & card != 0 for deal in deals) for seat in range(SEATS)]
    assert counts == pytest.approx([0, 150, 600, 150], abs=45)
