"""Imagining the cards that a seat cannot see.

Every imagined deal obeys what is certain: hand sizes, suits that a player has failed to follow,
cards that were shown. Among such deals a Metropolis walk visits each in proportion to how well it
explains the other players' calls, discard and plays.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, permutations
from operator import or_
from random import Random

from bots.inference import DiscardInference, SeatInference
from bots.masks import EVERY_CARD, JOKER_BIT, JOKER_PLACE, LANES, bits, mask_of
from bots.position import position_of
from engine import SEATS, Phase, View

WARM_UP, STRIDE = 60, 12
"""Steps of the walk before its first deal, and between one deal and the next."""

REST = SEATS
"""Where a deal keeps the cards in no hand: the kitty, or the discard."""
Deal = tuple[int, ...]
"""A plain mask for each seat's cards now, and one for the `REST`."""


class Sampler:
    """Imagines deals for one view, and counts the `work` that it took."""

    def __init__(self, view: View, chance: Random) -> None:
        assert view.seat is not None
        state, hand = view.state, view.state.hand
        self._chance = chance
        self._certain = [0] * (SEATS + 1)
        self._certain[view.seat], self._certain[REST] = mask_of(view.cards), mask_of(view.discarded)
        self._unseen = mask_of(state.rules.cards) - mask_of(hand.played) - sum(self._certain)

        others = [seat for seat in range(SEATS) if seat != view.seat]
        self._sizes = {seat: state.cards_held(seat) for seat in others}
        if rest := self._unseen.bit_count() - sum(self._sizes.values()):
            self._sizes[REST] = rest
        self._allowed = _allowed(view)
        self._inferences = {seat: SeatInference(view, seat) for seat in others}
        self._declarer = hand.contract.declarer if hand.contract else None
        self._discard = DiscardInference(view) if rest and hand.contract else None
        self._steps = 0

        holders = [holder for holder, size in self._sizes.items() if size]
        self._pairs = [
            (a, b, shared)
            for a, b in combinations(holders, 2)
            if (shared := self._allowed[a] & self._allowed[b] & self._unseen)
        ]
        """Two holders, and the cards that either may hold."""
        self._rings = list(permutations(holders, 3))

    @property
    def work(self) -> int:
        return 2 * self._steps + sum(inference.work for inference in self._inferences.values())

    def deals(self) -> Iterator[Deal]:
        """Endless deals from a fresh start. Neighbours are alike, as each is made from the last."""
        deal = self._any_deal()
        fit, random = self._likelihood(deal), self._chance.random
        steps = WARM_UP
        while True:
            for _ in range(steps if self._pairs else 0):
                proposal = self._rotated(deal) if random() < 0.05 else self._swapped(deal)
                if proposal and (new_fit := self._likelihood(proposal)) > fit * random():
                    deal, fit = proposal, new_fit
            self._steps += steps
            steps = STRIDE
            yield tuple(deal)

    def _likelihood(self, deal: list[int]) -> float:
        fit = 1.0
        for seat, inference in self._inferences.items():
            fit *= inference.likelihood(deal[seat])
        if self._discard and self._declarer is not None:
            fit *= self._discard.likelihood(deal[self._declarer], deal[REST])
        return fit

    def _swapped(self, deal: list[int]) -> list[int] | None:
        """Two holders pool some of the cards that either may hold, and deal them out again."""
        chance = self._chance
        random = chance.random
        a, b, shared = self._pairs[int(random() * len(self._pairs))]
        pool = (deal[a] | deal[b]) & shared
        # Small changes are accepted more often, and large ones travel further.
        if (size := random()) < 0.5:
            pool &= LANES[int(random() * 4)] | LANES[int(random() * 4)] | JOKER_BIT
        elif size < 0.65:
            pool &= chance.getrandbits(JOKER_PLACE)
        cards = bits(pool)
        cards.sort(key=lambda _: random())
        changed = sum(cards[: (pool & deal[a]).bit_count()]) ^ (pool & deal[a])
        if not changed:
            return None
        proposal = deal[:]
        proposal[a] ^= changed
        proposal[b] ^= changed
        return proposal

    def _rotated(self, deal: list[int]) -> list[int] | None:
        """Three holders each pass on a card. Where each lacks a suit, no swap could do that."""
        if not self._rings:
            return None
        a, b, c = self._chance.choice(self._rings)
        proposal = deal[:]
        for giver, taker in ((a, b), (b, c), (c, a)):
            card = self._chance.choice(bits(deal[giver]))
            if not card & self._allowed[taker]:
                return None
            proposal[giver] ^= card
            proposal[taker] ^= card
        return proposal

    def _any_deal(self) -> list[int]:
        """A deal that obeys what is certain, however unlikely it is."""
        deal, room, left = self._certain[:], dict(self._sizes), self._unseen
        cards = bits(left)
        self._chance.shuffle(cards)
        groups = [group for size in (1, 2, 3) for group in combinations(room, size)]
        reach = [reduce(or_, (self._allowed[holder] for holder in group)) for group in groups]
        for card in cards:
            left ^= card
            takers = [h for h, free in room.items() if card & self._allowed[h] for _ in range(free)]
            self._chance.shuffle(takers)
            for holder in dict.fromkeys(takers):
                room[holder] -= 1
                # Hall's condition: every group of holders must still have enough cards to go round.
                if all(
                    (left & cards_for).bit_count() >= sum(map(room.__getitem__, group))
                    for group, cards_for in zip(groups, reach, strict=True)
                ):
                    deal[holder] |= card
                    break
                room[holder] += 1
            else:
                raise ValueError("No deal fits this view.")
        self._steps += 2 * len(cards)
        return deal


def _allowed(view: View) -> list[int]:
    """The cards that each holder could have."""
    hand = view.state.hand
    allowed = [EVERY_CARD] * (SEATS + 1)
    if hand.phase is Phase.PLAY and hand.ranking:
        position = position_of(view)
        allowed[:SEATS] = (~position.masks.plain(barred) for barred in position.barred)
    for seat, card in hand.shown:
        # A joker that the declarer showed in the auction may since have been discarded.
        declaring = hand.contract and hand.contract.declarer == seat
        may_be_discarded = declaring and not (hand.ranking and hand.ranking.joker_suit)
        for holder in range(SEATS + 1):
            if holder != seat and not (holder == REST and may_be_discarded):
                allowed[holder] &= ~mask_of([card])
    return allowed
