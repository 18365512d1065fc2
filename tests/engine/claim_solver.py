"""Whether a hand on lead wins every trick, found by trying every lie of the cards and every play.

The others' cards are dealt only as they are played: each may play any unseen card that some deal
still allows them, and thereby shows that they lack those which would have forbidden it. So every
deal is covered, and the claimer, who chooses first, never sees which it is. What may be played and
what wins are the second referee's word.
"""

from collections import defaultdict
from copy import copy
from functools import cache

from tests.engine.oracle import SUITS

OTHERS = range(3)


def wins_every_trick(oracle, cards, unseen):
    """For the seat that is on lead in `oracle`. `unseen` includes any discard.

    A set of unseen cards is a number, with a bit for each. `possible` has one for each other seat.
    """
    names = {1 << place: card for place, card in enumerate(sorted(unseen))}

    def table(hand, leads, trick=()):
        imagined = copy(oracle)
        imagined.turn, imagined.hands, imagined.leads, imagined.trick = 0, [hand], leads, trick
        return imagined

    @cache
    def leads_open(hand, led):
        ways = sorted(move.split()[1:] for move in table(hand, list(led)).leads_open())
        return [(card, named[0] if named else oracle.suit(card)) for card, *named in ways]

    @cache
    def beating(lead):
        strength = table((), [lead[1]]).strength
        return sum(bit for bit, card in names.items() if strength(card) > strength(lead[0]))

    @cache
    def forbidding(played, lead):
        def allows(other):
            moves = table({names[played], other}, [lead[1]], [(3, lead[0])]).legal()
            return {"play", names[played]} in moves

        return sum(bit for bit, card in names.items() if not allows(card))

    def every_lead(hand):
        named = [("JK", suit) for suit in SUITS if oracle.wild_joker and "JK" in hand]
        return [(card, oracle.suit(card)) for card in hand] + named

    # Cards of one suit that beat the same leads are as good as each other, so one of each is tried.
    kinds = defaultdict(int)
    for bit, card in names.items():
        kinds[oracle.suit(card), *(bool(bit & beating(lead)) for lead in every_lead(cards))] |= bit

    def plays(possible, counts, player, lead):
        """Each card that a player could play, and what all may hold afterwards."""
        counts = [count - (each == player) for each, count in enumerate(counts)]
        for alike in filter(None, (kind & possible[player] for kind in kinds.values())):
            card = alike & -alike
            after = [each & ~card for each in possible]
            after[player] &= ~forbidding(card, lead)
            if _can_be_dealt(*after, *counts):
                yield card, tuple(after)

    def lead_wins(hand, possible, led, lead):
        for player in OTHERS:
            played = plays(possible, [len(hand)] * 3, player, lead)
            if any(card & beating(lead) for card, _ in played):
                return False
        if len(hand) == 1:
            return True
        outcomes = {possible}
        for player in OTHERS:
            counts = [len(hand) - (each < player) for each in OTHERS]
            outcomes = {
                after for each in outcomes for _, after in plays(each, counts, player, lead)
            }
            assert outcomes, "Some deal is possible, and in it some card can be played."
        return all(wins(hand - {lead[0]}, after, led | {lead[1]}) for after in outcomes)

    @cache
    def wins(hand, possible, led):
        anywhere = possible[0] | possible[1] | possible[2]
        if not any(anywhere & beating(lead) for lead in every_lead(hand)):
            return True
        return any(lead_wins(hand, possible, led, lead) for lead in leads_open(hand, led))

    return wins(frozenset(cards), (sum(names),) * 3, frozenset(oracle.leads))


def _can_be_dealt(a, b, c, for_a, for_b, for_c):
    """Hall's condition: no group of players needs more cards than it could be given."""
    return (
        a.bit_count() >= for_a
        and b.bit_count() >= for_b
        and c.bit_count() >= for_c
        and (a | b).bit_count() >= for_a + for_b
        and (a | c).bit_count() >= for_a + for_c
        and (b | c).bit_count() >= for_b + for_c
        and (a | b | c).bit_count() >= for_a + for_b + for_c
    )
