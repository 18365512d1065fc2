"""Cards as bits, for speed.

A set of cards is an int, a *mask*. Each suit has a lane of 14 bits in which a higher bit is a
higher card. One card is its *place*, counted from 1, so `mask.bit_length()` is a suit's best card.

    place in a lane    1 .. 11      12            13             14
    card               4 .. ace     left bower    right bower    joker

Masks are *plain*, with the jacks among their own suits and the joker in a fifth lane of its own,
until `ContractMasks.arrange` moves those cards to where a contract ranks them.
"""

from collections.abc import Iterable

from engine import ACE, KING, QUEEN, Card, Suit

LANE = 14
LOWEST_RANK = 4
SUITS = tuple(Suit)
WHOLE_LANE = (1 << LANE) - 1
LANES = tuple(WHOLE_LANE << LANE * index for index in range(len(SUITS)))
SUITED = sum(LANES)


def _ranks(low: int, high: int) -> int:
    """The cards from one rank up to another, in every lane."""
    one_suit = (2 << high - LOWEST_RANK) - (1 << low - LOWEST_RANK)
    return sum(one_suit << LANE * index for index in range(len(SUITS)))


ACES, KINGS, QUEENS = _ranks(ACE, ACE), _ranks(KING, KING), _ranks(QUEEN, QUEEN)
TENS, FIVES, UNDER_EIGHT = _ranks(10, 10), _ranks(5, 5), _ranks(LOWEST_RANK, 7)
SMALL, ACES_AND_UP = _ranks(LOWEST_RANK, 10), _ranks(ACE, LOWEST_RANK + LANE - 1)

JOKER_PLACE = LANE * len(SUITS) + 1
JOKER_BIT = 1 << JOKER_PLACE - 1
JOKER_LEADS = tuple(JOKER_PLACE + 1 + index for index in range(len(SUITS)))
"""A joker led naming a suit is four different plays, so each has a place of its own."""
EVERY_CARD = (1 << JOKER_PLACE) - 1

BIT = (0, *(1 << bit for bit in range(JOKER_PLACE)), *(JOKER_BIT for _ in JOKER_LEADS))
"""The mask of the card at each place."""
LANE_OF = (0, *(lane for lane in LANES for _ in range(LANE)), JOKER_BIT, *LANES)
"""The cards that follow suit when each place is led."""

POINT_STEP = 5
"""200's card points are counted in fives, so that they can index a short table."""


def place_of(card: Card) -> int:
    """Where a card lies in a plain mask."""
    if card.suit is None:
        return JOKER_PLACE
    return LANE * SUITS.index(card.suit) + card.rank - LOWEST_RANK + 1


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[place_of(card)] for card in cards)


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length()


def bits(mask: int) -> list[int]:
    """Each card of a mask as a mask of its own, lowest first."""
    found = []
    while mask:
        found.append(bit := mask & -mask)
        mask ^= bit
    return found
