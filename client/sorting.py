"""The order in which a player would hold their cards."""

from collections.abc import Collection
from itertools import pairwise, permutations

from engine import Card, Ranking, Suit

_ALTERNATING = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


def by_suit(cards: Collection[Card], ranking: Ranking | None) -> tuple[tuple[Card, ...], ...]:
    """Trumps first, then colours alternating as far as they can; each suit from high to low."""
    ranking = ranking or Ranking(None)
    held = [suit for suit in _ALTERNATING if ranking.of_suit(suit, cards)]

    def untidiness(order: tuple[Suit, ...]) -> tuple[bool, int]:
        clashes = sum(left.is_red == right.is_red for left, right in pairwise(order))
        return ranking.trump in order[1:], clashes

    suits = (None, *min(permutations(held), key=untidiness))
    return tuple(group for suit in suits if (group := ranking.of_suit(suit, cards)))


def as_held(cards: Collection[Card], ranking: Ranking | None) -> tuple[Card, ...]:
    return tuple(card for group in by_suit(cards, ranking) for card in group)
