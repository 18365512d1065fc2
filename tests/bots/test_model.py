"""The model that `strong` is trained on is the engine's, and tells only what a seat sees."""

from itertools import pairwise

import pytest

from bots.endings import is_ending
from bots.learned.auction import PASS
from bots.learned.choice import offer, score
from bots.learned.flat_rules import NONE, flat_rules, with_joker_in
from bots.learned.hand import AUCTION, DISCARD, OVER, PLAY, TRUMP, HandModel
from bots.learned.holders import ROLES, describe_holder
from bots.learned.inputs import Inputs
from bots.learned.network import OUTLOOK, networks
from bots.learned.reading import call_at, model_of, rung_of, stakes_of, strain_of
from bots.masks import mask_of, place_of
from engine import Call, Discard, Misere, NameJoker, NameTrump, Play
from tests.bots.positions import random_positions, view_of


def dealt(position):
    """A model with all four hands in it, as training has."""
    model = HandModel(flat_rules(position.state.rules), position.state.hand.dealer)
    model.cards, model.kitty = [mask_of(cards) for cards in position.dealt], mask_of(position.kitty)
    return model


def follow(model, rules, move):
    flat = flat_rules(rules)
    match move:
        case Discard(cards):
            if model.phase == TRUMP:
                model.move(flat, 0)
            for card in cards:
                assert model.phase == DISCARD
                model.move(flat, place_of(card))
        case NameTrump(trump):
            model.move(flat, strain_of(trump))
        case NameJoker(suit):
            model.move(flat, with_joker_in(model.strain, strain_of(suit)))
        case Play(card):
            if model.phase == TRUMP:
                model.move(flat, strain_of(card.suit) if flat.is_200 else model.strain)
            model.move(flat, model.position.masks.place(move))
        case _:
            model.move(flat, rung_of(rules, move))


def in_step(seed):
    """Each position of a random hand, with the model that has made the same moves."""
    positions = random_positions(seed)
    model = dealt(positions[0])
    yield positions[0], model
    for before, after in pairwise(positions):
        follow(model, before.state.rules, after.moves[-1])
        yield after, model


def check_moves(view, model, stakes):
    if model.phase == AUCTION:
        auction, flat = model.auction, stakes.rules
        rungs = (PASS, *range(auction.standing + 1, flat.rungs))
        allowed = (rung for rung in rungs if auction.allows(flat, rung, model.cards[auction.seat]))
        calls = [call_at(view.state.rules, rung) for rung in allowed]
        assert calls == [move for move in view.legal_moves if isinstance(move, Call)]
    elif model.phase == PLAY:
        offer(inputs := Inputs(), model, stakes)
        position, offered = model.position, inputs.moves[: inputs.size]
        assert set(map(position.masks.play_at, offered)) <= set(view.legal_moves)
        for legal in map(position.masks.place, view.legal_moves):
            assert any(position.are_alike(legal, card) for card in offered)
    else:
        assert not view.state.hand.played


@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 600), marks=pytest.mark.long)], ids=len
)
def test_it_agrees_with_the_engine_on_turns_moves_totals_and_the_winner(seeds):
    met = set()
    for seed in seeds:
        for position, model in in_step(seed):
            state, stakes = position.state, stakes_of(position.start)
            if state.turn is not None:
                assert model.phase != OVER and model.turn() == state.turn, seed
                check_moves(view_of(position), model, stakes)
        side = NONE if model.declarer == NONE else model.declarer % 2
        opposed = side != NONE and model.auction.has_bid(1 - side)
        result = side, model.auction.standing, model.position.taken, opposed
        winner = stakes.match_winner(*result)
        assert stakes.totals_after(*result) == state.totals, seed
        assert (None if winner == NONE else winner) == state.winner, seed
        hand = state.hand
        met |= {"won" if winner != NONE else "goes on", "played" if hand.is_played else "thrown in"}
        met |= {"all-pass"} if hand.is_all_pass else set()
        met |= {hand.bid.name} if isinstance(hand.bid, Misere) else set()
    assert met == {"won", "goes on", "played", "thrown in", "all-pass", "misere", "open-misere"}


def told(model, stakes, game):
    inputs, player = Inputs(), networks(game)
    offer(inputs, model, stakes)
    score(inputs, model, stakes, player[OUTLOOK], player)
    facts = [stated(inputs)]
    for holder in range(ROLES * is_ending(model)):
        describe_holder(inputs, model, stakes.rules, holder)
        facts.append(stated(inputs))
    return facts


def stated(inputs):
    return inputs.moves[: inputs.size], inputs.rows[: inputs.count], inputs.amounts[: inputs.count]


@pytest.mark.long
def test_in_training_a_network_is_told_just_what_the_seats_view_would_tell_it():
    phases = set()
    for seed in range(80):
        for position, model in in_step(seed):
            if position.state.turn is not None:
                stakes, game = stakes_of(position.start), position.state.rules.game
                seen = model_of(view_of(position))
                assert told(seen, stakes, game) == told(model, stakes, game), seed
                phases.add(model.phase)
    assert phases == {AUCTION, TRUMP, DISCARD, PLAY}
