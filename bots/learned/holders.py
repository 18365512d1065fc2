"""What the network for holders is told. It scores each unseen card for one holder at a time.

The scores are logarithms: a deal is as likely as e to the sum of each card's score for its holder.
"""

from bots.learned.flat_rules import FlatRules
from bots.learned.hand import HandModel
from bots.learned.holdings import height, mode_of, who
from bots.learned.inputs import Inputs
from bots.masks import BIT, JOKER_BIT, LANE, LANE_OF, lowest
from engine import SEATS

REST = SEATS
"""Stands, beside the seats, for the cards in no hand: the discard, or an untouched kitty."""
ENDING = 7
"""The most tricks that were left when it was trained, and so may be when it is asked."""
ROLES = SEATS + 1
"""The declarer, the seats after it in turn, and the rest."""


def describe_holder(inputs: Inputs, hand: HandModel, rules: FlatRules, holder: int) -> None:
    """The moves are the cards that the seat on turn cannot see, and that the holder may have."""
    position, memory, auction = hand.position, hand.memory, hand.auction
    masks, unseen = position.masks, position.unseen()
    is_rest = holder == REST
    seat = position.declarer if is_rest else holder  # Whose play tells of these cards.
    role = REST if is_rest else (holder - position.declarer) % SEATS
    possible = unseen if is_rest else unseen & ~position.barred[holder]

    inputs.size = 0
    while possible:
        inputs.offer(lowest(possible))
        possible &= possible - 1

    trumps = (memory.played[seat] & masks.trumps).bit_count()
    inputs.begin_position()
    inputs.three(role, ROLES, mode_of(masks), 3, (position.seat - position.declarer) % SEATS, SEATS)
    inputs.two(role, ROLES, position.tricks_left, ENDING + 1)
    inputs.two(role, ROLES, height(rules, auction.standing), 13)
    inputs.two(role, ROLES, height(rules, auction.last_bid[seat]), 13)
    inputs.two(role, ROLES, height(rules, auction.passed_over[seat]), 13)
    inputs.three(role, ROLES, trumps, 6, (unseen & masks.trumps).bit_count(), 7)
    inputs.end_position()
    for index in range(inputs.size):
        _describe_unseen(inputs, hand, seat, role, inputs.moves[index])
        inputs.end_move(index)


def _describe_unseen(inputs: Inputs, hand: HandModel, seat: int, role: int, card: int) -> None:
    position, memory, bids = hand.position, hand.memory, hand.auction.lanes
    masks, bit, lane = position.masks, BIT[card], LANE_OF[card]
    out, played, above = position.unseen() & lane, memory.played[seat] & lane, -(bit << 1)
    kind = ROLES * (3 if bit & masks.trumps else mode_of(masks)) + role
    kinds, points = 4 * ROLES, masks.points[card]
    signs = 2 * (bit & memory.ducked[seat] != 0) + (bit & memory.skipped[seat] != 0)
    shown = 2 * (lane & memory.thrown[seat] != 0) + (lane & memory.led[seat] != 0)
    higher = (out & above).bit_count()

    inputs.two(kind, kinds, LANE if bit & JOKER_BIT else (card - 1) % LANE, LANE + 1)
    inputs.three(kind, kinds, signs, 4, points, 3)
    inputs.three(kind, kinds, signs, 4, (position.live & lane & above).bit_count(), 3)
    inputs.three(kind, kinds, shown, 4, played.bit_count(), 4)
    inputs.three(kind, kinds, (played & above).bit_count(), 3, (played & ~above).bit_count(), 3)
    inputs.three(kind, kinds, higher, 4, out.bit_count() - higher - 1, 4)
    inputs.three(kind, kinds, int(bids[seat] & lane != 0), 2, who(bids, seat, lane), 8)
    inputs.two(kind, kinds, who(memory.led, seat, lane), 8)
