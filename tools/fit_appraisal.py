"""Print the weights of `bots.appraisal`: `python -m tools.fit_appraisal`.

Seat 0 declares its likeliest trump on random deals, all four play as `steady`, and what the bidders
take is fitted to the features of the declarer's hand, and then of its partner's.
"""

from random import Random

import numpy as np

from bots import appraisal, heuristics, kitty
from bots.contract_masks import masks_for_trump
from bots.masks import ACES, KINGS, bits, mask_of
from bots.position import SearchPosition
from engine import Suit, choose_rules

DEALS, RIDGE = 8000, 0.1
KITTIES = {"200": ("kitty", "off", "on"), "500": ("deck", "43", "45")}


def features(masks, hand):
    parts = [appraisal.side_features(hand & lane) for lane in masks.side_suits]
    parts.append(appraisal.trump_features(masks, hand & masks.trumps))
    return [sum(column) for column in zip(*parts, strict=True)]


def biddable(masks, hand):
    if masks.ranking.trump:
        return (hand & masks.trumps).bit_count() >= masks.tricks - 6
    return (hand & (ACES | KINGS | masks.trumps)).bit_count() >= 4


def played(rules, trump, chance):
    """The features of the two bidders' hands as dealt, and what they went on to take."""
    masks, size = masks_for_trump(rules, trump), rules.hand_size
    deck = bits(masks.arrange(mask_of(rules.cards)))
    while True:
        chance.shuffle(deck)
        if biddable(masks, sum(deck[:size])):
            break
    hands = [sum(deck[seat * size : (seat + 1) * size]) for seat in range(4)]
    rows = features(masks, hands[0]), features(masks, hands[2])
    hands[0] |= sum(deck[4 * size :])
    discard = kitty.usual_discard(masks, hands[0])
    hands[0] ^= discard
    return *rows, heuristics.play_out(SearchPosition(masks, 0, hands, discard))


def least_squares(rows, targets):
    """With a small ridge, for features that never vary."""
    rows = np.array(rows, float)
    return np.linalg.solve(rows.T @ rows + RIDGE * np.eye(rows.shape[1]), rows.T @ targets)


def main():
    chance = Random(1)
    for game, (option, *values) in KITTIES.items():
        variants = [choose_rules(game, options=[(option, value)]) for value in values]
        for strain, trump in (("suit", Suit.HEARTS), ("no-trump", None)):
            deals = [played(variants[deal % 2], trump, chance) for deal in range(DEALS)]
            own, partners, taken = zip(*deals, strict=True)
            declare = least_squares(own, taken)
            surprise = taken - np.dot(own, declare)
            fits = {"declare": declare, "support": least_squares(partners, surprise)}
            for role, weights in fits.items():
                if game == "500" or role == "declare":
                    key = f'("{game}", "{strain}", "{role}"):'
                    print(f"    {key}\n    ({','.join(f'{w:5.2f}' for w in weights)}),")


if __name__ == "__main__":
    main()
