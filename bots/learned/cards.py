"""The cards that `strong` considers, and what the network for cards is told.

A card is described by its rank among those still out, a suit by its part in the trick, and a seat
by where it sits from the player. Nothing here reads another seat's cards.
"""

from bots.learned.flat_rules import NONE, FlatRules
from bots.learned.hand import HandModel
from bots.learned.holdings import describe_callers, from_bottom, from_top, height, mode_of, who
from bots.learned.inputs import Inputs
from bots.masks import ACES, BIT, FIVES, JOKER_LEADS, LANE, LANE_OF, LANES, TENS, lowest
from bots.position import SearchPosition
from engine import SEATS

LEAD, FOLLOW, OFF_SUIT, AT_MISERE = 0, 2, 4, 6
KINDS = 8
"""Of play: each of the first three with a side suit or a trump, and misère for either side."""


def offer_cards(inputs: Inputs, position: SearchPosition) -> None:
    cards = position.distinct()
    if cards & position.masks.free_joker and not position.led:
        cards ^= position.masks.free_joker
        for suit in range(len(LANES)):
            if LANES[suit] & position.joker_lanes():
                inputs.offer(JOKER_LEADS[suit])
    while cards:
        inputs.offer(lowest(cards))
        cards &= cards - 1


def describe_cards(inputs: Inputs, hand: HandModel, rules: FlatRules) -> None:
    """The hand must have been weighed."""
    unseen = hand.position.unseen()
    inputs.begin_position()
    _describe_contract(inputs, hand, rules)
    _describe_trick(inputs, hand.position, unseen)
    _describe_trumps(inputs, hand, unseen)
    _describe_side_suits(inputs, hand, unseen)
    inputs.end_position()
    for index in range(inputs.size):
        _describe_card(inputs, hand, unseen, inputs.moves[index])
        inputs.end_move(index)


def _describe_contract(inputs: Inputs, hand: HandModel, rules: FlatRules) -> None:
    position, payoffs, rung = hand.position, hand.payoffs, hand.auction.standing
    masks, role = position.masks, (position.seat - position.declarer) % SEATS
    side, need = role & 1, 0 if rung == NONE else rules.needs[rung]
    pot = position.pot if position.led else masks.per_trick
    to_come = position.tricks_left
    if masks.counters:
        to_come = pot + _fives(position.unseen() | position.hands[position.seat])
    short = need - position.taken
    spare = to_come - short

    inputs.three(mode_of(masks) if rung != NONE else 3, 4, role, SEATS, position.waiting - 1, SEATS)
    inputs.two(side, 2, position.tricks_left, 11)
    inputs.two(side, 2, height(rules, rung), 13)
    inputs.three(side, 2, short, 13, spare + 1, 9)
    if masks.counters:
        inputs.two(side, 2, short - pot, 17)
        inputs.two(side, 2, spare - pot + 1, 12)
        inputs.two(side, 2, _fives(position.hands[position.seat]), 10)
    else:
        inputs.two(int(masks.must_beat), 2, int(masks.free_joker != 0) + int(masks.leads_freely), 3)

    # What more and less than the bid are worth, and the next step that the score puts in the way.
    over, under, step = min(need + 3, masks.most), max(need - 4, 0), hand.second_step
    inputs.some(5 * (payoffs[over] - payoffs[need]), side, 2)
    inputs.some(5 * (payoffs[max(need - 1, 0)] - payoffs[under]), side, 2)
    distance = step - position.taken if 0 < step - position.taken <= to_come else 0
    inputs.some(3 * (payoffs[step] - payoffs[step - 1]), 21 * side + distance, 42)
    describe_callers(inputs, rules, hand.auction, position.seat)


def _describe_trick(inputs: Inputs, position: SearchPosition, unseen: int) -> None:
    masks, seat, led = position.masks, position.seat, position.led
    winner = (position.winner - seat) % SEATS
    beaters = masks.beaters[position.best] if led else 0
    is_trump = BIT[position.best] & masks.trumps != 0
    kind = 0 if not led else 1 + is_trump + (led & masks.trumps != 0)
    higher = unseen & beaters & LANE_OF[position.best]
    inputs.three(kind, 4, winner, SEATS, higher.bit_count(), 6)
    inputs.three(position.waiting - 1, SEATS, winner, SEATS, position.pot if led else 0, 6)
    inputs.three(kind, 4, (unseen & led).bit_count(), 8, _holders(position, unseen & led), 8)


def _describe_trumps(inputs: Inputs, hand: HandModel, unseen: int) -> None:
    position, memory = hand.position, hand.memory
    masks, seat, role = position.masks, position.seat, (position.seat - position.declarer) % SEATS
    held, out = position.hands[seat] & masks.trumps, unseen & masks.trumps
    inputs.two(role, SEATS, from_top(held, held | out, 5), 32)
    inputs.three(int(role == 0), 2, held.bit_count(), 8, out.bit_count(), 10)
    inputs.three(role, SEATS, _holders(position, out), 8, out.bit_count(), 4)
    inputs.two(role, SEATS, who(memory.ducked, seat, BIT[out.bit_length()]), 8)
    inputs.two(role & 1, 2, _likely_lengths(hand, out), 27)
    inputs.two(role, SEATS, (memory.played[position.declarer] & masks.trumps).bit_count(), 6)
    if masks.counters:
        inputs.two(role & 1, 2, _counters(held, out), 27)
    else:
        inputs.two(
            from_top(out, masks.trumps, 3), 8, who(hand.auction.lanes, seat, masks.trumps), 8
        )


def _describe_side_suits(inputs: Inputs, hand: HandModel, unseen: int) -> None:
    position, first_row = hand.position, inputs.next_row
    masks, cards = position.masks, position.hands[position.seat]
    for lane in LANES:
        if lane & masks.trumps:
            continue
        inputs.next_row, held, out = first_row, cards & lane, unseen & lane
        best = (
            8 + from_bottom(held, held | out, 3) if masks.misere else from_top(held, held | out, 3)
        )
        inputs.three(best, 16, held.bit_count(), 5, (out.bit_count() + 1) // 2, 5)
        standing = int(held > 0) + int(held > out)
        if masks.counters:
            inputs.two(_counters(held, out), 27, standing, 3)
        inputs.three(
            _holders(position, out),
            8,
            standing,
            3,
            (position.seat - position.declarer) % SEATS,
            SEATS,
        )


def _describe_card(inputs: Inputs, hand: HandModel, unseen: int, card: int) -> None:
    position, memory = hand.position, hand.memory
    masks, seat, bit, lane = position.masks, position.seat, BIT[card], LANE_OF[card]
    held, out = position.hands[seat] & lane, unseen & lane
    above, role = -(bit << 1), (seat - position.declarer) % SEATS
    how = LEAD if not position.led else FOLLOW if bit & position.led else OFF_SUIT
    kind = AT_MISERE + (role & 1) if masks.misere else how + (bit & masks.trumps != 0)
    wins = not position.led or bit & masks.beaters[position.best] != 0

    # The card
    higher, lower = (out & above).bit_count(), (out & bit - 1).bit_count()
    inputs.three(kind, KINDS, higher, 7, int(wins), 2)
    inputs.three(kind, KINDS, lower, 6, masks.points[card], 3)
    inputs.three(kind, KINDS, (held & above).bit_count(), 4, (held & bit - 1).bit_count(), 4)
    run = held & (BIT[lowest(out & above)] - 1) & -BIT[(out & bit - 1).bit_length() + 1]
    inputs.three(kind, KINDS, run.bit_count() - 1, 3, higher, 3)
    inputs.two(
        int(bit & masks.trumps != 0),
        2,
        LANE if card in JOKER_LEADS else (card - 1) % LANE,
        LANE + 1,
    )

    # The trick, as this card would leave it
    best, winner = (card, seat) if wins else (position.best, position.winner)
    led = position.led or lane
    threats = unseen & masks.beaters[best] & led
    outcome = 0 if winner == seat else 2 - (winner == seat ^ 2)
    inputs.three(
        outcome + 3 * masks.misere,
        6,
        position.waiting - 1,
        SEATS,
        masks.points[card] + 3 * (how // 2),
        9,
    )
    if masks.misere:
        theirs = unseen & led & ~position.barred[position.declarer]
        threats, behind = theirs & threats, (theirs & ~threats).bit_count()
    else:
        behind = _ruffers(position, unseen, led, best)
    inputs.three(
        SEATS * outcome + position.waiting - 1 + 12 * masks.misere,
        24,
        threats.bit_count(),
        4,
        behind,
        4,
    )

    # Its suit
    pattern = from_bottom(held, held | out, 5) if masks.misere else from_top(held, held | out, 5)
    inputs.two(kind, KINDS, pattern, 32)
    inputs.three(kind, KINDS, held.bit_count() - 1, 5, out.bit_count(), 9)
    inputs.three(kind, KINDS, _likely_lengths(hand, out), 27, int(_holders(position, out) == 7), 2)
    inputs.three(how // 2, 3, _holders(position, out), 8, role, SEATS)
    inputs.three(
        how // 2,
        3,
        who(memory.ducked, seat, BIT[out.bit_length()]),
        8,
        who(memory.thrown, seat, lane),
        8,
    )
    inputs.three(how // 2, 3, who(memory.led, seat, lane), 8, role, SEATS)
    if masks.counters:
        inputs.two(kind, AT_MISERE, _counters(held, out), 27)
    else:
        inputs.two(kind, KINDS, who(hand.auction.lanes, seat, lane), 8)


def _holders(position: SearchPosition, cards: int) -> int:
    """Three bits, as for `who`, set for the seats that may hold one of these cards."""
    holders = 0
    for offset in range(1, SEATS):
        holders = 2 * holders + (cards & ~position.barred[(position.seat + offset) % SEATS] != 0)
    return holders


def _likely_lengths(hand: HandModel, out: int) -> int:
    """For each other seat, whether its play so far fits none of these cards, few, or more."""
    position, memory, lengths = hand.position, hand.memory, 0
    for offset in range(1, SEATS):
        seat = (position.seat + offset) % SEATS
        fitting = (out & ~(position.barred[seat] | memory.skipped[seat])).bit_count()
        lengths = 3 * lengths + (fitting > 0) + (fitting > 2)
    return lengths


def _ruffers(position: SearchPosition, unseen: int, led: int, best: int) -> int:
    """Two bits, set if an opponent, or partner, is still to play, is void and may ruff."""
    ruffers, trumps = 0, unseen & position.masks.trumps & position.masks.beaters[best]
    for offset in range(1, position.waiting):
        possible = ~position.barred[(position.seat + offset) % SEATS]
        if trumps & possible and not unseen & led & possible:
            ruffers |= 1 if offset == 2 else 2
    return ruffers


def _counters(held: int, out: int) -> int:
    """For one suit's ace, ten and five: whether each is gone, held or still out."""
    places = 0
    for rank in (ACES, TENS, FIVES):
        places = 3 * places + (held & rank != 0) + 2 * (out & rank != 0)
    return places


def _fives(cards: int) -> int:
    """The points in some cards of 200."""
    return 2 * (cards & (ACES | TENS)).bit_count() + (cards & FIVES).bit_count()
