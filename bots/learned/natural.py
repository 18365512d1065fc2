"""The calls that `strong` may make: those that mean what a partner would take them to mean."""

from math import log

from bots.learned.auction import PASS
from bots.learned.flat_rules import MISERE, NO_TRUMP, NONE
from bots.learned.hand import HandModel
from bots.learned.holdings import from_top
from bots.learned.inputs import Inputs
from bots.learned.stakes import MatchStakes
from bots.masks import ACES, JOKER_BIT, KINGS, LANES, UNDER_EIGHT

LEAST_ODDS = log(1 / 4)
"""A bid that is made less than one time in five would be a bid in order to lose."""


def offer_calls(inputs: Inputs, hand: HandModel, stakes: MatchStakes) -> None:
    auction, rules = hand.auction, stakes.rules
    cards = hand.cards[auction.seat]
    strains = _natural_strains(hand, stakes)
    if auction.allows(rules, PASS, cards):
        inputs.offer(PASS)
    for rung in range(auction.standing + 1, rules.rungs):
        if not (strains >> rules.strains[rung] & 1 and auction.allows(rules, rung, cards)):
            continue
        if not _is_too_high(inputs, hand, stakes, rung):
            inputs.offer(rung)


def _is_too_high(inputs: Inputs, hand: HandModel, stakes: MatchStakes, rung: int) -> bool:
    """Ten needs the joker, and a jump in 200 an ace or a suit of five.

    The last to call bids no more than it needs: in 200 the least, and in 500 enough for the match.
    """
    auction, rules, cards = hand.auction, stakes.rules, hand.cards[hand.auction.seat]
    is_last = auction.passed.bit_count() == 3 or (rules.one_round and auction.calls == 3)
    if rules.is_200:
        longest = 0
        for lane in LANES:
            longest = max(longest, (cards & lane).bit_count())
        return rung > auction.standing + 1 and (is_last or not (cards & ACES or longest > 4))
    for index in range(inputs.size if is_last else 0):
        lower = inputs.moves[index]
        is_alike = lower != PASS and rules.strains[lower] == rules.strains[rung]
        if is_alike and stakes.totals[auction.seat % 2] + rules.values[lower] >= rules.target:
            return True
    return rules.needs[rung] == 10 and not cards & JOKER_BIT


def best_call(inputs: Inputs, hand: HandModel, stakes: MatchStakes) -> int:
    """The index of the highest score, leaving out the bids that stand no fair chance.

    The cheapest bid in a strain is forgiven if it keeps the opponents from playing for a match of
    500, or lets its side score in defence at 200.
    """
    auction, rules, side, best = hand.auction, stakes.rules, hand.auction.seat % 2, 0
    must_speak = stakes.must_bid(side) and not auction.has_bid(side)
    is_pressed = must_speak if rules.is_200 else must_stop(hand, stakes)
    for index in range(1, inputs.size):
        is_forgiven = is_pressed and auction.jump_to(rules, inputs.moves[index]) == 0
        is_hopeful = is_forgiven or inputs.odds[index] >= LEAST_ODDS
        if is_hopeful and inputs.scores[index] > inputs.scores[best]:
            best = index
    return best


def _natural_strains(hand: HandModel, stakes: MatchStakes) -> int:
    """A bit for each strain that the seat's cards would justify."""
    if stakes.rules.is_200:
        return 1 << NO_TRUMP
    strains = int(_has_misere(hand, stakes)) << MISERE | int(_has_no_trump(hand)) << NO_TRUMP
    for suit in range(NO_TRUMP):
        strains |= int(_has_suit(hand, stakes, suit)) << suit
    return strains


def _has_suit(hand: HandModel, stakes: MatchStakes, suit: int) -> bool:
    """A raise needs two trumps or one of the top three, and a new suit needs four."""
    auction, rules, trumps = hand.auction, stakes.rules, _trumps(hand, stakes, suit)
    length, tops = trumps.bit_count(), from_top(trumps, rules.masks[suit].trumps, 3).bit_count()
    if auction.tricks_named(auction.seat + 2, suit):
        return length > 1 or tops > 0
    if auction.standing == NONE:  # An opening bid is in a longest suit.
        for other in range(NO_TRUMP):
            if _trumps(hand, stakes, other).bit_count() > length:
                return False
    elif _partner_has_seven(hand, stakes):
        is_own = auction.tricks_named(auction.seat, suit) > 0
        return is_own or length + (tops > 1) > 5
    return length >= (3 if must_stop(hand, stakes) else 4)


def _has_misere(hand: HandModel, stakes: MatchStakes) -> bool:
    lowest = hand.cards[hand.auction.seat] & UNDER_EIGHT
    return not _partner_has_seven(hand, stakes) or lowest.bit_count() > 5


def _partner_has_seven(hand: HandModel, stakes: MatchStakes) -> bool:
    """Or more. That is a real contract, which only a very good hand should take partner out of."""
    auction = hand.auction
    return auction.bidder == auction.seat ^ 2 and stakes.rules.needs[auction.standing] > 6


def _trumps(hand: HandModel, stakes: MatchStakes, suit: int) -> int:
    masks = stakes.rules.masks[suit]
    return masks.arrange(hand.cards[hand.auction.seat]) & masks.trumps


def _has_no_trump(hand: HandModel) -> bool:
    """It needs three stops, of aces, guarded kings and the joker. Only the joker excuses a bare
    suit.

    One stop will do for a raise, and the joker for a long suit headed by the ace.
    """
    auction = hand.auction
    cards = hand.cards[auction.seat]
    stops, bare, has_joker = 0, 0, cards & JOKER_BIT != 0
    for lane in LANES:
        held = cards & lane
        if has_joker and held & ACES and held.bit_count() > 4:
            return True
        is_stopped = held & ACES != 0 or (held & KINGS != 0 and held.bit_count() > 1)
        stops, bare = stops + is_stopped, bare + (not is_stopped and held.bit_count() < 2)
    if auction.tricks_named(auction.seat + 2, NO_TRUMP):
        return stops + has_joker > 0
    return stops + has_joker > 2 and bare <= has_joker


def must_stop(hand: HandModel, stakes: MatchStakes) -> bool:
    """Whether the opponents have the bid, and making it would bring them to the target."""
    auction, rules = hand.auction, stakes.rules
    if auction.standing == NONE or not (auction.bidder ^ auction.seat) & 1:
        return False
    return stakes.totals[auction.bidder % 2] + rules.values[auction.standing] >= rules.target
