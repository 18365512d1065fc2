"""The rules of play under one contract, as masks and tables."""

from functools import lru_cache

from bots.masks import (
    BIT,
    EVERY_CARD,
    JOKER_BIT,
    JOKER_LEADS,
    LANE,
    LANE_OF,
    LANES,
    POINT_STEP,
    SUITS,
    bits,
    mask_of,
    place_of,
)
from engine import (
    JACK,
    JOKER,
    Card,
    FiveHundred,
    Misere,
    Play,
    Ranking,
    Rules,
    Suit,
    TwoHundred,
    View,
    card_points,
)


class ContractMasks:
    """Get one from `contract_masks`, which keeps them. Its masks and places are all arranged."""

    def __init__(self, rules: Rules, ranking: Ranking, misere: bool) -> None:
        self.ranking, self.misere = ranking, misere
        self.tricks = rules.hand_size
        self.kitty_size = rules.kitty_size

        promoted = _promotions(ranking) if JOKER in rules.cards else {}
        self._places = {card: promoted.get(card, place_of(card)) for card in rules.cards}
        self._cards = {place: card for card, place in self._places.items()}
        self.moved_from = tuple(BIT[place_of(card)] for card in promoted)
        self.moved_to = tuple(BIT[place] for place in promoted.values())
        self.deck = self.arrange(mask_of(rules.cards))

        # A joker that has no suit beats everything and follows nothing: a trump suit of one card.
        self.trumps = self.deck & (
            LANES[SUITS.index(ranking.trump)] if ranking.trump else JOKER_BIT
        )
        self.side_suits = tuple(lane for lane in LANES if not lane & self.trumps)
        self.beaters = (EVERY_CARD, *map(self._beaters, range(1, len(BIT))))
        """For each place, the cards that would take a trick from it."""

        five_hundred = rules if isinstance(rules, FiveHundred) else None
        self.must_beat = bool(five_hundred and five_hundred.must_beat and not misere)
        joker = five_hundred.joker if five_hundred else "only-trump"
        self.free_joker = self.deck & JOKER_BIT if joker != "only-trump" else 0
        """The joker, if leading it names a suit."""
        self.leads_freely = joker == "leads-freely"
        """Whether it may then name any suit, in any trick."""
        self.fatal_joker = self.free_joker if misere else 0
        """The joker, if a declarer who keeps it with no suit must lose by it."""
        self.forced_joker = 0 if self.leads_freely else self.fatal_joker
        """The joker, if it must be played by a seat that cannot follow suit."""

        counted = rules.cards if isinstance(rules, TwoHundred) else ()
        worth = {place_of(card): card_points([card]) // POINT_STEP for card in counted}
        self.points = tuple(worth.get(place, 0) for place in range(len(BIT)))
        self.counters = sum(BIT[place] for place, points in worth.items() if points)
        """The cards that carry points."""
        self.per_trick = 0 if counted else 1
        self.most = sum(self.points) + self.per_trick * self.tricks
        """All that there is to take: tricks, or fives of points."""

    def arrange(self, plain: int) -> int:
        """Move the joker and the bowers to where this contract ranks them."""
        for index, old in enumerate(self.moved_from):
            if plain & old:
                plain ^= old | self.moved_to[index]
        return plain

    def plain(self, arranged: int) -> int:
        """The inverse of `arrange`."""
        arranged &= self.deck
        for index, new in enumerate(self.moved_to):
            if arranged & new:
                arranged ^= new | self.moved_from[index]
        return arranged

    def cards_in(self, arranged: int) -> frozenset[Card]:
        return frozenset(self._cards[bit.bit_length()] for bit in bits(arranged))

    def play_at(self, place: int) -> Play:
        if place in JOKER_LEADS:
            return Play(JOKER, SUITS[JOKER_LEADS.index(place)])
        return Play(self._cards[place])

    def place(self, play: Play) -> int:
        return JOKER_LEADS[SUITS.index(play.names)] if play.names else self._places[play.card]

    def _beaters(self, place: int) -> int:
        bit = BIT[place]
        higher = LANE_OF[place] & -(bit << 1)
        return higher if bit & self.trumps else higher | self.trumps


@lru_cache(maxsize=256)
def contract_masks(rules: Rules, ranking: Ranking, misere: bool) -> ContractMasks:
    return ContractMasks(rules, ranking, misere)


def masks_for_trump(rules: Rules, trump: Suit | None) -> ContractMasks:
    """For a contract to take tricks or points, with this trump."""
    bowers = JOKER in rules.card_set and trump is not None
    return contract_masks(rules, Ranking(trump, bowers), False)


def masks_in_play(view: View) -> ContractMasks:
    """For the hand in play, once its trump is known."""
    hand = view.state.hand
    assert hand.ranking is not None
    return contract_masks(view.state.rules, hand.ranking, isinstance(hand.bid, Misere))


def _promotions(ranking: Ranking) -> dict[Card, int]:
    """The cards that rank above an ace in some suit, and their places there."""
    suit = ranking.suit_of(JOKER)
    if suit is None:
        return {}
    top = LANE * (SUITS.index(suit) + 1)
    bowers = {Card(JACK, suit): top - 1, Card(JACK, suit.twin): top - 2} if ranking.bowers else {}
    return {JOKER: top} | bowers
