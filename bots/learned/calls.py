"""What the network for calls is told."""

from bots.learned.auction import PASS
from bots.learned.flat_rules import MOST_RUNGS, NO_TRUMP, NONE, STRAINS
from bots.learned.hand import HandModel
from bots.learned.holdings import describe_holding, from_top, height, honours, who
from bots.learned.inputs import Inputs
from bots.learned.network import Weights
from bots.learned.stakes import MatchStakes
from bots.masks import ACES, FIVES, JOKER_BIT, LANE, LANES, WHOLE_LANE
from engine import SEATS

USUAL_POINTS = 16
"""In fives, a good result in 200, beside the one that just makes the bid."""


def describe_calls(inputs: Inputs, hand: HandModel, stakes: MatchStakes, outlook: Weights) -> None:
    auction, rules = hand.auction, stakes.rules
    seat, side, unit = auction.seat, auction.seat % 2, stakes.unit(outlook)
    own, other = stakes.totals[side], stakes.totals[1 - side]
    holder = 0 if auction.standing == NONE else (auction.bidder - seat) % SEATS

    inputs.begin_position()
    stakes.describe(inputs, own, other, stakes.scored, 20 if rules.is_200 else 50)
    _describe_auction(inputs, hand, stakes, holder)
    _describe_stakes(inputs, hand, stakes, outlook, unit, auction.bidder, auction.standing)
    if rules.is_200:
        _describe_suits_by_length(inputs, hand, stakes)
    else:
        _describe_suits(inputs, hand, stakes, holder)
    inputs.end_position()

    for index in range(inputs.size):
        rung = inputs.moves[index]
        if rung == PASS:
            inputs.one(holder, SEATS)
        else:
            inputs.next_row += SEATS
            inputs.two(height(rules, rung), 13, holder, SEATS)
            inputs.three(auction.jump_to(rules, rung), 5, holder, SEATS, auction.turns[seat], 2)
            _describe_stakes(inputs, hand, stakes, outlook, unit, seat, rung)
            if not rules.is_200:
                _describe_strain(inputs, hand, stakes, rung)
        inputs.end_move(index)


def _describe_auction(inputs: Inputs, hand: HandModel, stakes: MatchStakes, holder: int) -> None:
    auction, rules, seat = hand.auction, stakes.rules, hand.auction.seat
    still_in = ~(auction.passed * 17 >> seat + 1) & 7  # Times 17 repeats the four bits.
    inputs.two((seat - auction.dealer) % SEATS, SEATS, auction.turns[seat], 3)
    inputs.two(holder, SEATS, still_in, 8)
    inputs.two(holder, SEATS, height(rules, auction.standing), 13)
    for each in (seat % 2, 1 - seat % 2):
        inputs.three(int(stakes.must_bid(each)), 2, int(auction.has_bid(each)), 2, holder, SEATS)
    for offset in range(SEATS):
        each = (seat + offset) % SEATS
        passed_over = 1 + height(rules, auction.passed_over[each])
        has_passed = auction.passed >> each & 1 or auction.passed_over[each] != NONE
        inputs.two(height(rules, auction.last_bid[each]), 13, auction.jump[each], 3)
        inputs.two(height(rules, auction.first_bid[each]), 13, auction.turns[each], 3)
        inputs.two(passed_over if has_passed else 0, 9, int(auction.last_bid[each] != NONE), 2)


def _describe_stakes(
    inputs: Inputs,
    hand: HandModel,
    stakes: MatchStakes,
    outlook: Weights,
    unit: float,
    bidder: int,
    rung: int,
) -> None:
    """What a bid would do for the seat's side if it just failed, was just made, or did better."""
    rules, auction, side = stakes.rules, hand.auction, bidder % 2
    if rung == NONE:
        inputs.next_row += 3 * 2 * (1 + 3)
        return
    need, opposed = rules.needs[rung], auction.has_bid(1 - side)
    is_theirs = side ^ auction.seat % 2
    better = max(need, USUAL_POINTS) if rules.is_200 else 10 if need else 0
    now = stakes.value(outlook, NONE, NONE, 0, False)
    for taken in (need - 1 if need else 1, need, better):
        change = (stakes.value(outlook, side, rung, taken, opposed) - now) / unit
        change = min(max(change, -5.0), 5.0)
        inputs.some(-change if auction.seat % 2 else change, is_theirs, 2)
        winner = stakes.match_winner(side, rung, taken, opposed)
        inputs.two(is_theirs, 2, 0 if winner == NONE else 1 + (winner ^ side), 3)


def _describe_suits_by_length(inputs: Inputs, hand: HandModel, stakes: MatchStakes) -> None:
    """In 200 the suits have no order of their own. The two best are told apart from the rest."""
    cards, masks = hand.cards[hand.auction.seat], stakes.rules.masks[NO_TRUMP]
    inputs.one((cards & ACES).bit_count(), 5)
    first_row = inputs.next_row
    for suit in range(NO_TRUMP):
        better, held = 0, cards & LANES[suit]
        for other in range(NO_TRUMP):
            better += _merit(cards, other) > _merit(cards, suit)
        inputs.next_row = first_row
        inputs.three(better, 3, honours(masks, held, LANES[suit]), 32, held.bit_count(), 7)
        inputs.three(better, 3, int(held & FIVES != 0), 2, held.bit_count(), 9)
        inputs.two(better, 3, honours(masks, held, LANES[suit]), 32)


def _merit(cards: int, suit: int) -> int:
    held = cards >> LANE * suit & WHOLE_LANE
    return (held.bit_count() << LANE | held) * 4 + suit


def _describe_suits(inputs: Inputs, hand: HandModel, stakes: MatchStakes, holder: int) -> None:
    """In 500: the suits as they are dealt, and the hand as it would be under the standing bid."""
    auction, rules = hand.auction, stakes.rules
    cards, masks = hand.cards[auction.seat], rules.masks[NO_TRUMP]
    inputs.one(int(cards & JOKER_BIT != 0) + 2 * int(auction.joker_holder != NONE), 4)
    inputs.one(auction.standing + 1, MOST_RUNGS + 1)
    first_row = inputs.next_row
    for lane in LANES:
        inputs.next_row, length = first_row, (cards & lane).bit_count()
        inputs.two(honours(masks, cards, lane) // 2, 16, length, 7)
        inputs.three(
            who(auction.lanes, auction.seat, lane), 8, length, 4, int(cards & lane & ACES != 0), 2
        )
    strain = NO_TRUMP if auction.standing == NONE else rules.strains[auction.standing]
    # With no bid standing this says nothing, but still takes its rows.
    describe_holding(inputs, rules.masks[strain], 0 if auction.standing == NONE else cards)
    trumps = rules.masks[strain].arrange(cards) & rules.masks[strain].trumps
    inputs.three(
        holder, SEATS, trumps.bit_count(), 6, from_top(trumps, rules.masks[strain].trumps, 3), 8
    )
    raised = auction.tricks_named(auction.bidder + 2, strain) if holder else 0
    inputs.two(holder, SEATS, raised - 5, 5)


def _describe_strain(inputs: Inputs, hand: HandModel, stakes: MatchStakes, rung: int) -> None:
    auction, rules, seat = hand.auction, stakes.rules, hand.auction.seat
    strain, level = rules.strains[rung], max(0, rules.needs[rung] - 6)
    inputs.one(strain, STRAINS)
    describe_holding(inputs, rules.masks[strain], hand.cards[seat])
    kind = max(0, strain - 3)
    own, partners = auction.tricks_named(seat, strain), auction.tricks_named(seat + 2, strain)
    left, right = auction.tricks_named(seat + 1, strain), auction.tricks_named(seat + 3, strain)
    inputs.three(kind, 3, own - 5, 5, partners - 5, 5)
    inputs.two(partners - 5, 5, level, 5)
    inputs.three(kind, 3, left - 5, 3, right - 5, 3)
    twin = who(auction.lanes, seat, LANES[strain ^ 1]) if strain < NO_TRUMP else 0
    inputs.two(twin, 8, int(rules.inkle and rules.needs[rung] == 6), 2)
