"""Learning from whole matches. At its turn the learner tries several moves on the true deal, all
play each one out, and its scores are moved towards the differences between the results."""

from math import exp

import numpy as np
from numba import njit

from bots.learned.auction import PASS
from bots.learned.choice import offer, pick
from bots.learned.flat_rules import NONE
from bots.learned.hand import AUCTION, OVER
from bots.learned.network import CARD_SCALE, OUTLOOK
from bots.masks import SMALL
from engine import SEATS
from tools.training.compiling import OPTIONS, compilable, copy
from tools.training.playing import (
    REAL,
    TRIAL,
    ask,
    choose,
    deal,
    go_on,
    play_out,
    result,
    start_match,
)
from tools.training.workspace import EARLIER, LEARNER, PLAYERS, STEADY

MOST_HANDS = 60
MIXED_TABLES, STRANGE_PARTNERS = 0.6, 0.35
"""How often the learner meets other players, and how often its partner is then one of them."""
MID_MATCH = 0.2
"""How often a match starts at a random score, so that rare scores are met too."""
MISERE_DRILLS = 0.04
"""A learner that plays misère badly never bids it, and would never get better."""
UNNATURAL = 0.1
"""How often a bid is tried that `strong` would never make, so that a review can judge one."""
PLAY_STUDIED = 0.6
"""The share of the hands whose play is learnt from, as well as their calls."""
REACH = (0.0, 0.3, 0.35, 0.3)
LEAST_TRIED = (0.0, 0.03, 0.05, 0.08)
"""By network. A move is tried less often the further its score is under the best, by a factor of e
for each `REACH`, but never less often than this."""
STRAYING = (0.0, 0.3, 0.15, 0.1)
"""How often the hand goes on with a move that is as good as the best, and not with the best."""
ODDS_WEIGHT = 0.5


@njit(nogil=True, **OPTIONS)
def play_matches(spaces, rule_sets, count, seed, rivals):
    """Add to the gradients. Or, given a player as `rivals`, only count the learner's wins."""
    np.random.seed(seed)
    space, wins = spaces[0], 0
    for match in range(count):
        if rivals != NONE:
            np.random.seed(seed + match // 2)
        start_match(space, rule_sets)
        if rivals == NONE:
            vary(space)
        else:
            space.styles[1 - match % 2].player = space.styles[3 - match % 2].player = rivals
        for _ in range(MOST_HANDS):
            if rivals == NONE:
                side, rung, taken, opposed = _learn_from_hand(space)
            else:
                deal(space)
                side, rung, taken, opposed = result(space, space.hands[REAL])
            winner = go_on(space, side, rung, taken, opposed)
            if winner != NONE:
                wins += winner == match % 2
                break
    return wins


@compilable
def vary(space):
    """Seat 0 is always the learner."""
    random, stakes = np.random.random, space.stakes
    if random() < MIXED_TABLES:
        for seat in range(1, SEATS):
            if seat != 2 or random() < STRANGE_PARTNERS:
                _draw_style(space.styles[seat])
    if random() < MID_MATCH:
        step, reach = 5 if stakes.rules.is_200 else 20, stakes.rules.target - 1
        own = int(reach * (1 - 2 * random() ** 1.5) / step) * step
        other = int(reach * (1 - 2 * random() ** 1.5) / step) * step
        stakes.stand_at(own, other, 0, stakes.dealer)


@compilable
def _draw_style(style):
    random = np.random.random
    style.player = STEADY if random() < 0.4 else EARLIER + int(random() * (PLAYERS - EARLIER))
    temper = random()
    if temper < 0.2:
        style.caution = 0.8 * random()  # Timid.
    elif temper < 0.35:
        style.caution = -0.5 * random()  # Rash.
    elif temper < 0.45:
        style.noise = 0.8  # Erratic.


@compilable
def _learn_from_hand(space):
    hand, rules = space.hands[REAL], space.stakes.rules
    if rules.misere != NONE and np.random.random() < MISERE_DRILLS:
        _deal_misere(space)
        _learn_from_play(space)
    deal(space)
    _learn_outlook(space)
    while hand.phase == AUCTION:
        _take_turn(space)
    if hand.phase != OVER and np.random.random() < PLAY_STUDIED:
        _learn_from_play(space)
        opposed = hand.auction.has_bid(1 - hand.declarer % 2)
        return hand.declarer % 2, hand.auction.standing, hand.position.taken, opposed
    return result(space, hand)


@compilable
def _deal_misere(space):
    """The first to call has low cards, and is left to play misère."""
    hand, rules = space.hands[REAL], space.stakes.rules
    deal(space)
    while (hand.cards[hand.turn()] & SMALL).bit_count() < 9:
        deal(space)
    is_open = rules.open_misere != NONE and np.random.random() < 0.25
    hand.move(rules, rules.open_misere if is_open else rules.misere)
    while hand.phase == AUCTION:
        hand.move(rules, PASS)


@compilable
def _learn_outlook(space):
    """The chance before a hand should be the mean of the chances after it."""
    stakes, outlook = space.stakes, space.players[LEARNER, OUTLOOK]
    copy(space.hands[TRIAL], space.hands[REAL])
    side, rung, taken, opposed = result(space, space.hands[TRIAL])
    after, dealers = stakes.chance(outlook, side, rung, taken, opposed), stakes.dealer % 2
    before = stakes.ask(outlook, stakes.totals[dealers], stakes.totals[1 - dealers], stakes.scored)
    stakes.inputs.scores[0], stakes.inputs.odds[0] = before - (1 - after if dealers else after), 0
    outlook.learn(space.gradients[OUTLOOK], stakes.inputs)
    space.lessons[OUTLOOK] += 1


@compilable
def _learn_from_play(space):
    hand = space.hands[REAL]
    space.stakes.weigh(space.players[LEARNER, OUTLOOK], hand)
    space.is_line_known = False
    while hand.phase != OVER:
        _take_turn(space)


@compilable
def _take_turn(space):
    hand = space.hands[REAL]
    is_learner = space.styles[hand.turn()].player == LEARNER
    hand.move(space.stakes.rules, _study(space) if is_learner else choose(space, hand))


@compilable
def _study(space):
    """Learn from this turn, and give the move to go on with: now and then not the best."""
    hand, inputs, random = space.hands[REAL], space.inputs[REAL], np.random.random
    offer(inputs, hand, space.stakes)
    natural, is_call = inputs.size, hand.phase == AUCTION
    if is_call and random() < UNNATURAL:
        _offer_any_bid(space)
    if inputs.size == 1:
        return inputs.moves[0]
    which = ask(space, hand, inputs, LEARNER)
    offered, inputs.size = inputs.size, natural
    best = chosen = pick(inputs, hand, space.stakes)
    inputs.size = offered

    # Effort goes where the choice is close, with a little left over for surprises.
    tried = 0
    for index in range(offered):
        nearness = exp(min(0.0, inputs.scores[index] - inputs.scores[best]) / REACH[which])
        space.is_tried[index] = index >= natural or random() < LEAST_TRIED[which] + nearness
        tried += space.is_tried[index]
        may_stray = space.is_tried[index] and index < natural
        if may_stray and random() < STRAYING[which] * (nearness**3 + 0.03):
            chosen = index
    if tried == 1 and not is_call:
        return inputs.moves[best]

    mean_error = 0.0
    for index in range(offered):
        if not space.is_tried[index]:
            inputs.odds[index] = 0
            continue
        if is_call:
            space.results[index] = _try_call(space, index)
        else:
            space.results[index] = _try_move(space, index, index == best)
        mean_error += (inputs.scores[index] - space.results[index]) / tried
    if not is_call:
        sign = -1 if (hand.turn() ^ hand.declarer) & 1 else 1
        space.line, space.is_line_known = sign * space.results[chosen] / CARD_SCALE, True
    for index in range(offered):
        error = inputs.scores[index] - space.results[index] - mean_error
        inputs.scores[index] = error if space.is_tried[index] else 0
    space.players[LEARNER, which].learn(space.gradients[which], inputs)
    space.lessons[which] += 1
    return inputs.moves[chosen]


@compilable
def _offer_any_bid(space):
    hand, inputs, rules = space.hands[REAL], space.inputs[REAL], space.stakes.rules
    rung = hand.auction.standing + 1 + int(np.random.random() ** 2 * 15)
    for index in range(inputs.size):
        if inputs.moves[index] == rung:
            return
    if rung < rules.rungs and hand.auction.allows(rules, rung, hand.cards[hand.turn()]):
        inputs.offer(rung)


@compilable
def _try_call(space, index):
    """What a call comes to. The odds that it is made give way to their error, or to 0."""
    hand, inputs, stakes = space.hands[TRIAL], space.inputs[REAL], space.stakes
    outlook, call = space.players[LEARNER, OUTLOOK], inputs.moves[index]
    copy(hand, space.hands[REAL])
    seat = hand.turn()
    hand.move(stakes.rules, call)
    side, rung, taken, opposed = result(space, hand)
    error = 1 / (1 + exp(-inputs.odds[index])) - stakes.is_made(rung, taken)
    inputs.odds[index] = ODDS_WEIGHT * error if call == rung != PASS else 0
    value = stakes.value(outlook, side, rung, taken, opposed) / stakes.unit(outlook)
    return -value if seat % 2 else value


@compilable
def _try_move(space, index, is_best):
    hand, inputs = space.hands[TRIAL], space.inputs[REAL]
    inputs.odds[index], payoff = 0, space.line
    if not (is_best and space.is_line_known):
        copy(hand, space.hands[REAL])
        hand.move(space.stakes.rules, inputs.moves[index])
        payoff = hand.payoffs[play_out(space, hand, np.int64(0))]
    is_defender = (space.hands[REAL].turn() ^ space.hands[REAL].declarer) & 1
    return CARD_SCALE * (-payoff if is_defender else payoff)
