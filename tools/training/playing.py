"""Hands played in the room, by each seat in its style."""

import numpy as np

from bots.learned.auction import PASS
from bots.learned.choice import offer, pick, score
from bots.learned.flat_rules import NONE
from bots.learned.hand import AUCTION, OVER, PLAY
from bots.learned.network import OUTLOOK
from bots.masks import BIT, lowest
from engine import SEATS
from tools.training.compiling import compilable, copy
from tools.training.room import LEARNER

REAL, TRIAL = 0, 1


@compilable
def start_match(room, rule_sets):
    """Under any of these rules, with the learner in every seat."""
    copy(room.stakes.rules, rule_sets[int(np.random.random() * len(rule_sets))])
    room.stakes.stand_at(0, 0, 0, int(np.random.random() * SEATS))
    for seat in range(SEATS):
        style = room.styles[seat]
        style.player, style.caution, style.noise = LEARNER, 0, 0


@compilable
def deal(room):
    """Start the real hand, at the room's stakes."""
    hand, masks = room.hands[REAL], room.stakes.rules.masks[0]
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
    hand.begin_hand(room.stakes.dealer)
    room.salt = int(np.random.random() * 2**40)
    for seat in range(SEATS):
        for rung in range(len(room.taken[seat])):
            room.taken[seat, rung, 0] = room.taken[seat, rung, 1] = NONE


@compilable
def ask(room, hand, inputs, player):
    return score(inputs, hand, room.stakes, room.players[LEARNER, OUTLOOK], room.players[player])


@compilable
def choose(room, hand):
    """The move of the seat on turn. It is the same each time that one deal comes to one point."""
    inputs, style = room.inputs[TRIAL], room.styles[hand.turn()]
    offer(inputs, hand, room.stakes)
    if inputs.size == 1:
        return inputs.moves[0]
    ask(room, hand, inputs, style.player)
    if hand.phase == AUCTION and inputs.moves[0] == PASS:
        inputs.scores[0] += style.caution
    if style.noise:
        moment = hand.position.tricks_left if hand.phase == PLAY else 20 + hand.auction.calls
        for index in range(inputs.size):
            mixed = (room.salt + 64 * moment + inputs.moves[index]) * 0x5851F42D4C957F2D
            mixed = (mixed ^ mixed >> 29) * 0x14057B7EF767814F
            inputs.scores[index] += style.noise * (mixed >> 40 & 1023) / 1024
    return inputs.moves[pick(inputs, hand, room.stakes)]


@compilable
def play_out(room, hand, need):
    """Play on, and say what the bidders take. With a `need`, stop when that is won or lost."""
    position = hand.position
    while hand.phase != OVER:
        hand.move(room.stakes.rules, choose(room, hand))
        if need and hand.phase == PLAY and not 0 < need - position.taken <= position.tricks_left:
            break
    return position.taken


@compilable
def result(room, hand):
    """Finish a hand from its auction, and give its result as `MatchStakes` takes it.

    Each contract is played once in a deal, whatever auction led to it. If the room is rough, so is
    each strain, which is quicker, and compares two bids in it on the same play.
    """
    rules, auction = room.stakes.rules, hand.auction
    while hand.phase == AUCTION:
        hand.move(rules, choose(room, hand))
    if hand.declarer == NONE:
        return hand.declarer, hand.declarer, np.int64(0), False
    side, rung = hand.declarer % 2, auction.standing
    opposed = auction.has_bid(1 - side)
    # Where failed bidders lose what they took, the play depends too much on the bid to be shared.
    wants_all = rules.set_costs_bid or not rules.is_200
    if room.is_rough and wants_all and rung != NONE and rules.needs[rung]:
        slot, column, need = 1 + rules.strains[rung], 0, 0
    else:
        all_count = rules.is_200 or rules.defenders_score or rules.slam or rung == NONE
        slot, column, need = 1 + rung, int(opposed), 0 if all_count else rules.needs[rung]
    if room.taken[hand.declarer, slot, column] == NONE:
        room.taken[hand.declarer, slot, column] = play_out(room, hand, need)
    return side, rung, room.taken[hand.declarer, slot, column], opposed


@compilable
def go_on(room, side, rung, taken, opposed):
    """Move the stakes on to the next hand, and give the winner of the match, if there is one."""
    stakes = room.stakes
    winner = stakes.match_winner(side, rung, taken, opposed)
    own, other = stakes.totals_after(side, rung, taken, opposed)
    stakes.stand_at(own, other, stakes.scored + (side != NONE), (stakes.dealer + 1) % SEATS)
    return winner
