"""Positions for the bots' tests: scripted ones, and random ones under random rules."""

from functools import lru_cache
from random import Random

import bots
from bots.masks import mask_of
from bots.position import position_of
from engine import GAMES, NameJoker, Phase, State, View
from tests.engine.positions import cards, contract, random_deal, random_move, table
from tests.support.rules import random_rules

THINKERS = ("steady", "strong")
LIGHT = 0.05
"""An effort at which `strong` answers in a few milliseconds."""


def calling(house, held, script="", totals=(0, 0)):
    """The seat on turn after these calls, of which seat 0 made the first."""
    state = table(house, script, totals)
    return View(state, state.turn, cards(held))


def playing(house, bid, held, script="", discarded="", **match):
    """The seat on turn after these plays, with seat 0 as the declarer."""
    state = contract(house, bid, script, **match)
    assert len(cards(held)) == state.cards_held(state.turn)
    return View(state, state.turn, cards(held), discarded=cards(discarded))


def choices(level, view, effort=LIGHT, seeds=3):
    """Every move that a level makes here over a few seeds, with `play` left off."""
    moves = (bots.advise(level, view, seed, effort=effort).move for seed in range(seeds))
    return {str(move).removeprefix("play ") for move in moves}


@lru_cache(maxsize=256)
def random_positions(seed):
    """Each turn of one hand of random moves, under random rules and at a random score."""
    return tuple(_random_positions(seed))


def _random_positions(seed):
    chance = Random(seed)
    rules = random_rules(GAMES["200" if seed % 3 == 0 else "500"], chance)
    totals = tuple(5 * chance.randrange(1 - rules.target // 5, rules.target // 5) for _ in "ab")
    position = random_deal(State.new(rules, chance.randrange(4), totals), chance)
    while position.state.turn is not None:
        yield position
        # Few random declarers would name the joker's suit.
        named = [move for move in view_of(position).legal_moves if isinstance(move, NameJoker)]
        is_named = named and chance.random() < 0.6
        position = position.after(
            chance.choice(named) if is_named else random_move(position, chance)
        )
    yield position


def in_play(position):
    return position.state.hand.phase is Phase.PLAY and position.state.hand.ranking is not None


def view_of(position):
    return position.view(position.state.turn)


def face_up(position):
    """The fast model of an engine's position, with all four hands in it."""
    model = position_of(view_of(position))
    model.hands = [model.masks.arrange(mask_of(cards)) for cards in position.held]
    model.discard = model.masks.arrange(mask_of(position.discarded))
    return model
