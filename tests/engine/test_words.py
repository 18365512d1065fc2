"""Sentences keep their cards, bids and sides as values, so no screen has to search for them."""

import json
import pickle
import re
from random import Random

import msgpack
import pytest

import bots
from engine import (
    GAMES,
    JOKER,
    Bid,
    Bidders,
    Card,
    DealError,
    Discard,
    FaceUp,
    Move,
    State,
    Suit,
    Team,
    Text,
    TrickBid,
    describe,
)
from tests.engine.positions import cards, random_hand, rules
from tests.engine.test_properties import PUBLIC_MOVES
from tests.support.rules import random_rules

WRITTEN = re.compile(r"\b(10|[2-9JQKA])([SCDH]|NT)\b|\bJK\b|The bidders")
EACH_GAME = [pytest.param(game, marks=() if game == "500" else pytest.mark.long) for game in GAMES]
SENTENCE = Text.of("Bid {} with {}.", TrickBid(7, Suit.HEARTS), Text.of_cards(cards("JK JD")))


def values_in(sentences):
    """The parts that are not strings, once no string is found to hide one."""
    parts = [part for sentence in sentences if sentence for part in Text(sentence).parts]
    strings = {part for part in parts if isinstance(part, str)}
    assert sorted(filter(WRITTEN.search, strings)) == []
    return [part for part in parts if not isinstance(part, str)]


def hands(game, count):
    for seed in range(count):
        chance = Random(f"{game} {seed}")
        yield random_hand(State.new(random_rules(GAMES[game], chance), seed % 4), chance)


def views(hand):
    return [each.view(each.state.turn) for each in hand.history() if each.state.turn is not None]


def test_a_text_is_its_notation_to_whatever_takes_a_string():
    plain = "Bid 7H with JD JK."
    assert plain == SENTENCE
    assert json.dumps(SENTENCE) == json.dumps(plain)
    assert msgpack.packb(SENTENCE) == msgpack.packb(plain)


def test_advice_keeps_its_values_on_the_way_from_another_process():
    advice = pickle.loads(pickle.dumps(bots.Advice(TrickBid(7, None), SENTENCE)))
    assert advice.reason == SENTENCE
    assert values_in([advice.reason]) == [TrickBid(7, Suit.HEARTS), *cards("JD"), JOKER]


@pytest.mark.parametrize("game", EACH_GAME)
def test_the_engine_writes_no_card_or_bid_inside_a_string(game):
    said = []
    for hand in hands(game, 25):
        house, outcome = hand.state.rules, hand.state.hand.outcome
        description = describe(house)
        said += [each for section in description.sections for each in section.sentences]
        said += [difference.meaning for difference in description.differences]
        said += description.score_card.notes if description.score_card else ()
        said += map(house.meaning, house.options())
        for view in views(hand):
            for move in (*PUBLIC_MOVES, Discard(frozenset(house.cards[: house.kitty_size]))):
                said += [view.objection(move), house.warning(view.cards, move)]
        if hand.state.hand.is_all_pass:
            assert set(values_in(outcome.story)) == {Team(0), Team(1)}
        elif outcome:
            assert values_in(outcome.story)[0] == Bidders(hand.state.hand.contract.side)
    values = values_in(said)
    assert all(any(isinstance(each, kind) for each in values) for kind in (Card, Bid, Move))


def test_a_wrong_deal_names_its_cards_as_values():
    house = rules("200")
    with pytest.raises(DealError) as refusal:
        FaceUp.deal(State.new(house, 0), [house.cards[:9]] * 4)
    assert values_in([refusal.value.text]) == list(house.cards[:9])


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_the_bots_write_no_card_or_bid_inside_a_string(game):
    reasons = [
        bots.advise(level, view, 0, effort=0.02).reason
        for hand in hands(game, 5)
        for view in views(hand)
        for level in bots.LEVELS
    ]
    assert any(isinstance(value, Bid) for value in values_in(reasons))
