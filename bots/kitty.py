"""What a declarer does before the first lead: discard, and perhaps give the joker a suit."""

from bots import misere
from bots.contract_masks import ContractMasks
from bots.masks import ACES, BIT, JOKER_BIT, KINGS, LANES, SUITS, bits
from engine import Suit

WHY_HIDE_JOKER = "A joker with no suit would win a trick: hide it above your safest suit."


def usual_discard(masks: ContractMasks, hand: int) -> int:
    """The cards that a club player lays away."""
    if masks.misere:
        kept = hand & ~JOKER_BIT
        while kept.bit_count() > masks.tricks:
            kept ^= BIT[misere.most_dangerous(kept, masks.deck & ~hand)]
        return hand ^ kept

    def strength(lane: int) -> tuple[bool, bool, int, int]:
        held = hand & lane
        return bool(held & ACES), bool(held & KINGS), held.bit_count(), held

    # Short weak suits go first, to make voids. Guards go later, then aces and points, then trumps.
    precious, guards = ACES | masks.counters, _guards(masks, hand)
    order = [bit for lane in sorted(masks.side_suits, key=strength) for bit in bits(hand & lane)]
    order.sort(key=lambda bit: 2 if bit & precious else 1 if bit & guards else 0)
    return sum((order + bits(hand & masks.trumps))[: masks.kitty_size])


def _guards(masks: ContractMasks, hand: int) -> int:
    """With trumps, kings that are not bare. Without, kings and each suit that must stay whole."""
    if masks.ranking.trump:
        return KINGS & sum(lane for lane in masks.side_suits if (hand & lane).bit_count() > 1)
    guards = KINGS
    for lane in LANES:
        held = hand & lane
        if held & (ACES | KINGS) and (held.bit_count() > 3 or not held & ACES):
            guards |= held
    return guards


def why_discard(masks: ContractMasks, hand: int, discard: int) -> str:
    """What a discard does for a hand."""
    if masks.misere:
        return "Lay away the cards that are likeliest to win a trick."
    emptied = (discard & lane and not hand & ~discard & lane for lane in masks.side_suits)
    if masks.ranking.trump and any(emptied):
        return "Empty a short suit, so that you can ruff it."
    return "Keep your long suits and your high cards."


def why_trump(trump: Suit | None) -> str:
    return f"Your hand is strongest with {trump.plural if trump else 'no suit'} as trump."


def joker_suit(deck: int, plain: int) -> Suit:
    """At misère a joker with no suit must win a trick: hide it on top of the safest suit."""

    def risk(lane: int) -> float:
        joker = BIT[lane.bit_length()]
        others = deck & lane & ~plain
        return misere.danger(plain & lane | joker, others) - misere.danger(plain & lane, others)

    return SUITS[LANES.index(min(LANES, key=risk))]
