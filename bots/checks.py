"""A check on the network's card early in a hand, for positions that training seldom met."""

from itertools import islice
from random import Random

from bots import heuristics
from bots.deals import NO_FITS, imagined
from bots.learned.decision import Decision
from bots.position import SearchPosition

DEALS, LEAST_FAILURES = 24, 2
"""How many deals are tried, and on how many the network's card must fail to be overruled."""


def checked(decision: Decision, card: int, chance: Random) -> int:
    """This card, unless it fails on some deals and `steady`'s on none, likely or not.

    To fail is to leave the contract to go the other side's way.
    """
    position, rung = decision.model.position, decision.model.auction.standing
    other, is_defender = heuristics.choose(position)[0], (position.seat ^ position.declarer) & 1
    is_settled = not position.masks.misere and decision.stakes.is_made(rung, position.taken)
    if is_settled or position.are_alike(other, card):
        return card

    def succeeds(deal: SearchPosition, play: int) -> bool:
        after = deal.copy()
        after.play(play)
        return decision.stakes.is_made(rung, heuristics.play_out(after)) != is_defender

    failures = 0
    for deal in islice(imagined(decision.view, position, chance, NO_FITS), DEALS):
        if not succeeds(deal, other):
            return card
        failures += not succeeds(deal, card)
    return other if failures >= LEAST_FAILURES else card
