"""Learning where the unseen cards lie. The network for holders watches matches, and learns to score
the true deal above the same deal with two cards swapped: its pseudo-likelihood."""

from math import exp

import numpy as np
from numba import njit

from bots.learned.flat_rules import NONE
from bots.learned.hand import OVER, PLAY
from bots.learned.holders import ENDING, REST, ROLES, describe_holder
from bots.learned.network import HOLDERS
from bots.masks import BIT, lowest
from engine import SEATS
from tools.training.compiling import OPTIONS, compilable
from tools.training.playing import REAL, choose, deal, go_on, result, start_match
from tools.training.self_play import MOST_HANDS, vary
from tools.training.workspace import LEARNER

WATCHED = 0.08
"""The share of a hand's later turns that are learnt from. They all tell much the same."""


@njit(nogil=True, **OPTIONS)
def watch_matches(spaces, rule_sets, count, seed):
    """Add to the gradient. Gives how many swaps scored below the true deal, and of how many."""
    np.random.seed(seed)
    space, right, swaps = spaces[0], 0, 0
    hand = space.hands[REAL]
    for _ in range(count):
        start_match(space, rule_sets)
        vary(space)
        for _ in range(MOST_HANDS):
            deal(space)
            while hand.phase != OVER:
                is_late = hand.phase == PLAY and 1 < hand.position.tricks_left <= ENDING
                if is_late and np.random.random() < WATCHED:
                    _score(space)
                    told, tried = _try_swaps(space)
                    right, swaps = right + told, swaps + tried
                    _learn(space)
                hand.move(space.stakes.rules, choose(space, hand))
            side, rung, taken, opposed = result(space, hand)
            if go_on(space, side, rung, taken, opposed) != NONE:
                break
    return right, swaps


@compilable
def _score(space):
    hand, inputs = space.hands[REAL], space.inputs[REAL]
    space.held[REST] = hand.position.unseen()
    for seat in range(SEATS):
        space.held[seat] = space.held[REST] & hand.position.hands[seat]
        space.held[REST] ^= space.held[seat]
    for holder in range(ROLES):
        if space.held[holder]:
            describe_holder(inputs, hand, space.stakes.rules, holder)
            space.players[LEARNER, HOLDERS].answer(inputs)
            for index in range(inputs.size):
                space.fits[holder, inputs.moves[index]] = inputs.scores[index]
                space.misfits[holder, inputs.moves[index]] = 0


@compilable
def _try_swaps(space):
    barred, right, swaps = space.hands[REAL].position.barred, 0, 0
    for one in range(SEATS):
        for other in range(one + 1, ROLES):
            gives = space.held[one] & ~(0 if other == REST else barred[other])
            while gives:
                takes = space.held[other] & ~barred[one]
                while takes:
                    right += _try_swap(space, one, lowest(gives), other, lowest(takes))
                    swaps += 1
                    takes ^= BIT[lowest(takes)]
                gives ^= BIT[lowest(gives)]
    return right, swaps


@compilable
def _try_swap(space, one, given, other, taken):
    """Add the errors of a logistic loss, and say whether the true deal scored higher."""
    fits, misfits = space.fits, space.misfits
    lead = fits[one, given] + fits[other, taken] - fits[one, taken] - fits[other, given]
    error = 1 / (1 + exp(lead)) / space.hands[REAL].position.tricks_left
    misfits[one, given] -= error
    misfits[other, taken] -= error
    misfits[one, taken] += error
    misfits[other, given] += error
    return lead > 0


@compilable
def _learn(space):
    hand, inputs = space.hands[REAL], space.inputs[REAL]
    for holder in range(ROLES):
        if space.held[holder]:
            describe_holder(inputs, hand, space.stakes.rules, holder)
            for index in range(inputs.size):
                inputs.scores[index] = space.misfits[holder, inputs.moves[index]]
                inputs.odds[index] = 0
            space.players[LEARNER, HOLDERS].learn(space.gradients[HOLDERS], inputs)
    space.lessons[HOLDERS] += 1
