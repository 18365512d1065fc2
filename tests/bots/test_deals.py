"""Imagined deals fit what is known, and lean towards what is likely."""

from collections import Counter
from itertools import islice
from random import Random

from bots.contract_masks import masks_in_play
from bots.deals import REST, Sampler
from bots.masks import mask_of
from engine import SEATS, FaceUp, Phase, Suit, in_order
from tests.bots.positions import calling, playing, random_positions, view_of
from tests.engine.positions import cards


def imagined(view, count):
    return list(islice(Sampler(view, Random(1)).deals(), count))


def named(view, mask):
    return frozenset(card for card in view.state.rules.cards if mask_of([card]) & mask)


def test_the_engine_accepts_every_move_so_far_in_each_imagined_deal():
    checked = 0
    for seed in range(60):
        positions = [p for p in random_positions(seed) if p.state.hand.phase is Phase.PLAY]
        for position in positions[seed % 9 :: 12]:
            view, hand = view_of(position), position.state.hand
            deal = imagined(view, 3)[-1]
            held, discard = [named(view, mask) for mask in deal[:SEATS]], named(view, deal[REST])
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


def test_a_bidder_is_imagined_with_the_suit_that_it_bid():
    view = calling("500", "AS KS 7S 6S 9C 8C 7D 6D 5H 4H", "bid 8H")
    deals = imagined(view, 200)

    def hearts(seat):
        return sum(card.suit is Suit.HEARTS for deal in deals for card in named(view, deal[seat]))

    assert hearts(0) > 1.5 * max(hearts(2), hearts(3))


def test_a_player_who_let_a_trick_go_is_seldom_imagined_with_the_card_that_wins_it():
    view = playing("200", "60", "KS QS JS 9S 8C 7C 8D 7D", "trump S, KH, 10H, 7H, 8H")
    ace = masks_in_play(view).arrange(mask_of(cards("AH")))
    holders = Counter(
        seat for deal in imagined(view, 300) for seat in range(SEATS) if deal[seat] & ace
    )
    assert holders[3] < 0.2 * holders.total()


def test_with_no_clue_every_unseen_card_is_as_likely_in_one_hand_as_in_another():
    view = calling("200", "AS KS 7S 9C 8C 7D 5D 5H 7H")
    deals = imagined(view, 1500)
    for card in set(view.state.rules.cards) - view.cards:
        for seat in (1, 2, 3):
            assert 420 < sum(bool(deal[seat] & mask_of([card])) for deal in deals) < 580
