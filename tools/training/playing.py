"""Hands played in the workspace, by each seat in its style."""

import numpy as np

from bots.learned.auction import PASS
from bots.learned.choice import offer, pick, score
from bots.learned.flat_rules import NONE
from bots.learned.hand import AUCTION, OVER, PLAY
from bots.learned.network import OUTLOOK
from bots.masks import BIT, lowest
from engine import SEATS
from tools.training.compiling import compilable, copy
from tools.training.workspace import LEARNER

REAL, TRIAL = 0, 1


@compilable
def start_match(space, rule_sets):
    """Under any of these rules, with the learner in every seat."""
    copy(space.stakes.rules, rule_sets[int(np.random.random() * len(rule_sets))])
    space.stakes.stand_at(0, 0, 0, int(np.random.random() * SEATS))
    for seat in range(SEATS):
        style = space.styles[seat]
        style.player, style.caution, style.noise = LEARNER, 0, 0


@compilable
def deal(space):
    """Start the real hand, at the workspace's stakes."""
    hand, masks = space.hands[REAL], space.stakes.rules.masks[0]
    deck, left = masks.plain(masks.deck), masks.deck.bit_count()
    for seat in range(SEATS):
        hand.cards[seat] = 0
        for _ in range(masks.tricks):
            rest = deck
            for _ in range(int(np.random.random() * left)):
                rest &= rest - 1
            hand.cards[seat] |= BIT[lowest(rest)]
            deck, left = deck ^ BIT[lowest(rest)], left - 1
    hand.kitty = deck
    hand.begin_hand(space.stakes.dealer)
    space.salt = int(np.random.random() * 2**40)
    for seat in range(SEATS):
        for rung in range(len(space.taken[seat])):
            space.taken[seat, rung, 0] = space.taken[seat, rung, 1] = NONE


@compilable
def ask(space, hand, inputs, player):
    return score(inputs, hand, space.stakes, space.players[LEARNER, OUTLOOK], space.players[player])


@compilable
def choose(space, hand):
    """The move of the seat on turn. It is the same each time that one deal comes to one point."""
    inputs, style = space.inputs[TRIAL], space.styles[hand.turn()]
    offer(inputs, hand, space.stakes)
    if inputs.size == 1:
        return inputs.moves[0]
    ask(space, hand, inputs, style.player)
    if hand.phase == AUCTION and inputs.moves[0] == PASS:
        inputs.scores[0] += style.caution
    if style.noise:
        moment = hand.position.tricks_left if hand.phase == PLAY else 20 + hand.auction.calls
        for index in range(inputs.size):
            mixed = (space.salt + 64 * moment + inputs.moves[index]) * 0x5851F42D4C957F2D
            mixed = (mixed ^ mixed >> 29) * 0x14057B7EF767814F
            inputs.scores[index] += style.noise * (mixed >> 40 & 1023) / 1024
    return inputs.moves[pick(inputs, hand, space.stakes)]


@compilable
def play_out(space, hand, need):
    """Play on, and say what the bidders take. With a `need`, stop when that is won or lost."""
    position = hand.position
    while hand.phase != OVER:
        hand.move(space.stakes.rules, choose(space, hand))
        if need and hand.phase == PLAY and not 0 < need - position.taken <= position.tricks_left:
            break
    return position.taken


@compilable
def result(space, hand):
    """Finish a hand from its auction, and give its result as `MatchStakes` takes it.

    Each contract is played once in a deal, whatever auction led to it. With `is_rough`, so is
    each strain, which is quicker, and compares two bids in it on the same play.
    """
    rules, auction = space.stakes.rules, hand.auction
    while hand.phase == AUCTION:
        hand.move(rules, choose(space, hand))
    if hand.declarer == NONE:
        return hand.declarer, hand.declarer, np.int64(0), False
    side, rung = hand.declarer % 2, auction.standing
    opposed = auction.has_bid(1 - side)
    # Where failed bidders lose what they took, the play depends too much on the bid to be shared.
    wants_all = rules.set_costs_bid or not rules.is_200
    if space.is_rough and wants_all and rung != NONE and rules.needs[rung]:
        slot, column, need = 1 + rules.strains[rung], 0, 0
    else:
        all_count = rules.is_200 or rules.defenders_score or rules.slam or rung == NONE
        slot, column, need = 1 + rung, int(opposed), 0 if all_count else rules.needs[rung]
    if space.taken[hand.declarer, slot, column] == NONE:
        space.taken[hand.declarer, slot, column] = play_out(space, hand, need)
    return side, rung, space.taken[hand.declarer, slot, column], opposed


@compilable
def go_on(space, side, rung, taken, opposed):
    """Move the stakes on to the next hand, and give the winner of the match, if there is one."""
    stakes = space.stakes
    winner = stakes.match_winner(side, rung, taken, opposed)
    own, other = stakes.totals_after(side, rung, taken, opposed)
    stakes.stand_at(own, other, stakes.scored + (side != NONE), (stakes.dealer + 1) % SEATS)
    return winner
