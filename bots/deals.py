"""Imagining the cards that a seat cannot see.

Every imagined deal obeys what is certain: hand sizes, suits that a player has failed to follow,
cards that were shown. Among those, a deal comes up as often as the calls and the play make likely.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from math import exp, inf
from operator import or_
from random import Random

from bots.learned.holders import REST, ROLES
from bots.masks import bits, mask_of
from bots.position import SearchPosition
from engine import SEATS, View

Fits = Sequence[Mapping[int, float]]
"""For each holder, a score for each card's bit, or else 0. As in `bots.learned.holders`."""
NO_FITS: Fits = ({},) * ROLES
SWAPS = 6
"""Tried for each unseen card, between one deal and the next."""
WALK = 8
"""Deals before starting afresh, since swaps alone may not reach every deal."""


def imagined(
    view: View, position: SearchPosition, chance: Random, fits: Fits
) -> Iterator[SearchPosition]:
    """Endless copies of the view's position, each with cards in all four hands."""
    unseen, hand = position.unseen(), view.state.hand
    sizes = {seat: view.state.cards_held(seat) for seat in range(SEATS) if seat != view.seat}
    sizes[REST] = unseen.bit_count() - sum(sizes.values())
    # A joker that the declarer showed in the auction may since have been discarded.
    is_named = hand.ranking is not None and hand.ranking.joker_suit is not None
    declarer = hand.contract.declarer if hand.contract and not is_named else None
    held = mask_of({card for seat, card in hand.shown if seat != declarer})
    allowed = [~barred for barred in (*position.barred, position.masks.arrange(held))]
    cards = bits(unseen)
    scores = [
        [fit.get(card, 0.0) if card & may else -inf for fit, may in zip(fits, allowed, strict=True)]
        for card in cards
    ]
    while True:
        dealt = _deal(unseen, dict(sizes), allowed, chance)
        holders = [next(holder for holder in dealt if dealt[holder] & card) for card in cards]
        for _ in range(WALK):
            _swap_about(holders, scores, chance)
            dealt, copy = dict.fromkeys(sizes, 0), position.copy()
            for card, holder in zip(cards, holders, strict=True):
                dealt[holder] |= card
            copy.hands = [dealt.get(seat, position.hands[seat]) for seat in range(SEATS)]
            copy.discard |= dealt[REST] if hand.contract else 0
            yield copy


def _swap_about(holders: list[int], scores: list[list[float]], chance: Random) -> None:
    """Metropolis's walk: a swap that makes the deal less likely is made only that often."""
    count, random = len(holders), chance.random
    for _ in range(SWAPS * count):
        one, other = int(random() * count), int(random() * count)
        a, b, first, second = holders[one], holders[other], scores[one], scores[other]
        gain = first[b] + second[a] - first[a] - second[b]
        if gain >= 0 or random() < exp(gain):
            holders[one], holders[other] = b, a


def _deal(left: int, room: dict[int, int], allowed: list[int], chance: Random) -> dict[int, int]:
    dealt, cards = dict.fromkeys(room, 0), bits(left)
    chance.shuffle(cards)
    groups = [group for size in (1, 2, 3) for group in combinations(room, size)]
    reach = [reduce(or_, (allowed[holder] for holder in group)) for group in groups]
    for card in cards:
        left ^= card
        takers = [h for h, free in room.items() if card & allowed[h] for _ in range(free)]
        chance.shuffle(takers)
        for holder in dict.fromkeys(takers):
            room[holder] -= 1
            # Hall's condition: every group of holders must still have enough cards to go round.
            if all(
                (left & cards_for).bit_count() >= sum(map(room.__getitem__, group))
                for group, cards_for in zip(groups, reach, strict=True)
            ):
                dealt[holder] |= card
                break
            room[holder] += 1
        else:
            raise ValueError("No deal fits this view.")
    return dealt
