"""Facts about a seat's cards and about the auction, which several networks are told."""

from bots.contract_masks import ContractMasks
from bots.learned.auction import AuctionModel
from bots.learned.flat_rules import NONE, FlatRules
from bots.learned.inputs import Inputs
from bots.masks import BIT, FIVES, JOKER_BIT, LANES, SUITED
from engine import SEATS


def from_top(held: int, among: int, count: int) -> int:
    """A bit for each of the highest cards of `among`, set if it is held."""
    pattern = 0
    for _ in range(count):
        top = BIT[among.bit_length()]
        among ^= top
        pattern = 2 * pattern + (held & top != 0)
    return pattern


def from_bottom(held: int, among: int, count: int) -> int:
    pattern = 0
    for _ in range(count):
        bottom = among & -among
        among ^= bottom
        pattern = 2 * pattern + (held & bottom != 0)
    return pattern


def who(masks: list[int], seat: int, cards: int) -> int:
    """Three bits, for the left, partner and the right, set if that seat's mask meets the cards."""
    left, partner, right = masks[(seat + 1) % SEATS], masks[seat ^ 2], masks[(seat + 3) % SEATS]
    return 4 * (left & cards != 0) + 2 * (partner & cards != 0) + (right & cards != 0)


def mode_of(masks: ContractMasks) -> int:
    """0 with a trump suit, 1 without, and 2 at misère."""
    return 2 if masks.misere else int(not masks.trumps & SUITED)


def honours(masks: ContractMasks, held: int, lane: int) -> int:
    """One of 32 cases: a suit's five cards that matter most, which at misère are its lowest."""
    if masks.misere:
        return from_bottom(held, masks.deck & lane, 5)
    if lane & masks.trumps or masks.counters:
        return from_top(held, masks.deck & lane, 5)
    return 2 * from_top(held, masks.deck & lane, 4)


def describe_holding(inputs: Inputs, masks: ContractMasks, plain: int) -> None:
    """A hand as it would be under these masks, before any card is played."""
    held, mode = masks.arrange(plain), mode_of(masks)
    trumps = held & masks.trumps
    if mode:  # The joker is all that stands for trumps: held or not, and in a suit or not.
        joker = int(plain & JOKER_BIT != 0) + int(masks.trumps == 0)
        inputs.one(32 + 3 * (mode - 1) + joker, 38)
    else:
        inputs.one(honours(masks, held, masks.trumps), 38)
    length = 0 if mode else trumps.bit_count()
    inputs.three(length, 10, from_top(held, masks.trumps, 3), 8, int(trumps & FIVES != 0), 2)
    first_row = inputs.next_row
    for lane in LANES:
        if not lane & masks.trumps:
            inputs.next_row, suit = first_row, held & lane
            inputs.three(mode, 3, honours(masks, suit, lane), 32, suit.bit_count(), 6)
            if masks.counters:
                inputs.two(int(suit & FIVES != 0), 2, suit.bit_count(), 8)
            else:
                top = (masks.deck & lane & -BIT[suit.bit_length()]).bit_count()
                inputs.three(mode, 3, (top + 1) // 2, 5, suit.bit_count(), 8)


def height(rules: FlatRules, rung: int) -> int:
    """One of 13 cases: no bid, or how high a bid is, whatever the ladder."""
    if rung == NONE:
        return 0
    if rules.is_200:
        return rules.needs[rung] - 9
    if not rules.needs[rung]:
        return 11 + (rung == rules.open_misere)
    return 2 * rules.needs[rung] - 11 + (rules.strains[rung] > 3)


def describe_callers(inputs: Inputs, rules: FlatRules, auction: AuctionModel, seat: int) -> None:
    """How high each other seat has bid, or what it would not bid over."""
    for offset in range(1, SEATS):
        other = (seat + offset) % SEATS
        bid = height(rules, auction.last_bid[other])
        passed_over = auction.passed_over[other]
        silence = min(height(rules, passed_over), 5) if auction.turns[other] else 6
        inputs.one(bid + 6 if bid else silence, 19)
