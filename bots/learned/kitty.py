"""What a declarer may do before the first lead, and what the network for that is told.

Cards are discarded one at a time. A choice of strain is described by the hand that it would give.
"""

from bots.learned.flat_rules import NO_TRUMP, FlatRules, with_joker_in
from bots.learned.hand import DISCARD, HandModel
from bots.learned.holdings import describe_callers, describe_holding, height, honours, mode_of, who
from bots.learned.inputs import Inputs
from bots.masks import BIT, JOKER_BIT, LANE, LANE_OF, lowest

STRAIN_ROWS = 1024
"""Discards and strains are told by rows of their own: this many are kept for strains."""


def offer_discards(inputs: Inputs, hand: HandModel, rules: FlatRules) -> None:
    """At misère the joker goes first."""
    cards = hand.cards[hand.declarer]
    if cards & rules.masks[hand.strain].fatal_joker:
        cards = JOKER_BIT
    while cards:
        inputs.offer(lowest(cards))
        cards &= cards - 1


def offer_strains(inputs: Inputs, hand: HandModel, rules: FlatRules) -> None:
    if not rules.is_200:
        inputs.offer(hand.strain)
    for suit in range(NO_TRUMP):
        inputs.offer(suit if rules.is_200 else with_joker_in(hand.strain, suit))
    if rules.names_no_trump:
        inputs.offer(NO_TRUMP)


def describe_kitty(inputs: Inputs, hand: HandModel, rules: FlatRules) -> None:
    seat, auction, is_discard = hand.declarer, hand.auction, hand.phase == DISCARD
    cards, masks = hand.cards[seat], rules.masks[hand.strain]
    inputs.begin_position()
    inputs.two(int(is_discard), 2, hand.to_discard, 6)
    inputs.one(height(rules, auction.standing), 13)
    inputs.two(masks.kitty_size, 6, int(masks.free_joker != 0) + int(masks.leads_freely), 3)
    inputs.one(int(rules.defenders_score or rules.set_costs_bid), 2)
    describe_callers(inputs, rules, auction, seat)
    describe_holding(
        inputs, masks if is_discard else rules.masks[NO_TRUMP], cards if is_discard else 0
    )
    inputs.end_position()

    for index in range(inputs.size):
        if is_discard:
            inputs.next_row += STRAIN_ROWS
            _describe_discard(inputs, hand, rules, inputs.moves[index])
        else:
            describe_holding(inputs, rules.masks[inputs.moves[index]], cards)
        inputs.end_move(index)


def _describe_discard(inputs: Inputs, hand: HandModel, rules: FlatRules, place: int) -> None:
    masks, seat = rules.masks[hand.strain], hand.declarer
    card, mode = masks.arrange(BIT[place]).bit_length(), mode_of(masks)
    lane = LANE_OF[card]
    left = masks.arrange(hand.cards[seat]) & lane ^ BIT[card]
    kind, length = 3 if BIT[card] & masks.trumps else mode, left.bit_count()
    inputs.two(kind, 4, (card - 1) % LANE, LANE)
    inputs.three(kind, 4, length, 7, hand.to_discard - 1, 4)
    inputs.three(kind, 4, honours(masks, left, lane), 32, length, 5)
    inputs.three(kind, 4, (left & BIT[card] - 1).bit_count(), 4, (left & -BIT[card]).bit_count(), 4)
    others = masks.deck & lane & ~left & ~masks.arrange(hand.discard) ^ BIT[card]
    inputs.three(
        kind, 4, (others & -BIT[card]).bit_count(), 7, (others & BIT[card] - 1).bit_count(), 7
    )
    inputs.three(mode, 3, who(hand.auction.lanes, seat, lane), 8, length, 3)
