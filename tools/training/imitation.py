"""Networks that copy `steady`. They are the learner's start, and a player that it meets."""

from math import exp
from random import Random

import numpy as np
from numba import njit

from bots import appraisal, heuristics, kitty
from bots.bidding import AuctionNode, Worth
from bots.learned.choice import offer
from bots.learned.flat_rules import MISERE, FlatRules, with_joker_in
from bots.learned.hand import AUCTION, DISCARD, PLAY, HandModel
from bots.learned.reading import rung_of, strain_of
from bots.masks import lowest, mask_of
from engine import SEATS, Rules, State
from tools.training.compiling import OPTIONS, compilable, copy
from tools.training.playing import REAL, ask
from tools.training.workspace import LEARNER

LONGEST_HAND = 96
EXAMPLE = np.dtype(
    [
        *((name, "i8") for name in ("rules", "own", "other", "dealer", "kitty", "length")),
        ("cards", "i8", (SEATS,)),
        ("moves", "i8", (LONGEST_HAND,)),
    ]
)
PLAYED_OUT = 0.3
"""The share of the examples that go beyond the discard: a hand has many cards, and few calls."""
SHARPNESS = 5.0
"""From scores to log odds, so that the copy's scores differ about as much as the learner's."""


def examples(rule_sets: list[Rules], count: int, chance: Random) -> np.ndarray:
    """Hands as `steady` plays them, at random scores."""
    found, flat = np.zeros(count, EXAMPLE), {rules: FlatRules(rules) for rules in rule_sets}
    for number in range(count):
        rules = rule_sets[index := chance.randrange(len(rule_sets))]
        own, other = (round(rules.target * chance.triangular(-0.9, 0.98, 0.2), -1) for _ in "us")
        state = State.new(rules, chance.randrange(SEATS), (int(own), int(other)))
        deck = chance.sample(rules.cards, len(rules.cards))
        hand, size = HandModel(flat[rules], state.hand.dealer), rules.hand_size
        hand.cards = [mask_of(deck[seat * size :][:size]) for seat in range(SEATS)]
        hand.kitty, dealt, moves = mask_of(deck[SEATS * size :]), hand.cards[:], []
        node, last = AuctionNode(state, state.hand.auction), PLAY + (chance.random() < PLAYED_OUT)
        while hand.phase < last and len(moves) < LONGEST_HAND:
            if hand.phase == AUCTION:
                node = node.after(call := node.choose(Worth(hand.cards[hand.turn()])))
                moves.append(rung_of(rules, call))
            else:
                moves.append(_steady(hand, rules, flat[rules]))
            hand.move(flat[rules], moves[-1])
        padded = moves + [0] * (LONGEST_HAND - len(moves))
        found[number] = index, own, other, state.hand.dealer, hand.kitty, len(moves), dealt, padded
    return found


def _steady(hand: HandModel, rules: Rules, flat: FlatRules) -> int:
    masks, cards = flat.masks[hand.strain], hand.cards[hand.declarer]
    if hand.phase == PLAY:
        return heuristics.choose(hand.position)[0]
    if hand.phase == DISCARD:
        usual = kitty.usual_discard(masks, masks.arrange(cards | hand.discard))
        return lowest(masks.plain(usual) & cards)
    if flat.is_200:
        return strain_of(appraisal.best_trump(rules, cards))
    if hand.strain == MISERE:
        return with_joker_in(MISERE, strain_of(kitty.joker_suit(masks.deck, cards)))
    return hand.strain


@njit(nogil=True, **OPTIONS)
def imitate(spaces, rule_sets, examples):
    """Add to the learner's gradients. Gives how many decisions there were, and how many it had."""
    space, decisions, agreed = spaces[0], 0, 0
    hand, inputs, stakes = space.hands[REAL], space.inputs[REAL], space.stakes
    for example in examples:
        copy(stakes.rules, rule_sets[example.rules])
        stakes.stand_at(example.own, example.other, 0, example.dealer)
        for seat in range(SEATS):
            hand.cards[seat] = example.cards[seat]
        hand.kitty = example.kitty
        hand.begin_hand(example.dealer)
        for move in example.moves[: example.length]:
            offer(inputs, hand, stakes)
            right = _index_of(hand, inputs, move)
            if inputs.size > 1 and right < inputs.size:
                which = ask(space, hand, inputs, LEARNER)
                decisions, agreed = decisions + 1, agreed + (inputs.highest() == right)
                _errors(inputs, right)
                space.players[LEARNER, which].learn(space.gradients[which], inputs)
                space.lessons[which] += 1
            hand.move(stakes.rules, move)
    return decisions, agreed


@compilable
def _index_of(hand, inputs, move):
    for index in range(inputs.size):
        offered = inputs.moves[index]
        if offered == move or (hand.phase == PLAY and hand.position.are_alike(offered, move)):
            return index
    return inputs.size


@compilable
def _errors(inputs, right):
    """Of the cross-entropy."""
    top, total = inputs.scores[inputs.highest()], 0.0
    for index in range(inputs.size):
        inputs.scores[index] = exp(SHARPNESS * (inputs.scores[index] - top))
        total += inputs.scores[index]
    for index in range(inputs.size):
        inputs.scores[index] = inputs.scores[index] / total - (index == right)
        inputs.odds[index] = 0
