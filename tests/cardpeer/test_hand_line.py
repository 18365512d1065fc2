import json
from random import Random

import pytest

from cardpeer.inputs.hand_line import parse_open_hand
from engine import GAMES, Discard, FaceUp, Pass, State, open_hand_json, unopened_hand_json
from tests.engine.positions import random_hand, rules
from tests.support.rules import random_rules


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_reads_back_as_it_was_written(game):
    chance = Random(game)
    for dealer in [0, 1, 2, 3] * 5:
        start = State.new(random_rules(GAMES[game], chance), dealer, (40, -20), scored=2)
        end = random_hand(start, chance)
        assert parse_open_hand(json.dumps(open_hand_json(end))) == end


def test_the_shape():
    house = rules("500")
    position = FaceUp.from_deck(State.new(house, 3, (40, -20)), house.cards[::-1]).after(Pass())
    written = open_hand_json(position)
    assert " ".join(written.pop("dealt")[0]) == "5S AC KC 10D 9D 8D 7D 5H 4H JK"
    assert written == {
        "game": "500",
        "rules": house.settings,
        "before": [40, -20],
        "scored": 0,
        "dealer": 3,
        "kitty": ["6D", "5D", "4D"],
        "moves": ["pass"],
    }


def test_an_unopened_hand_has_no_cards():
    written = unopened_hand_json(State.new(rules("500"), 0), [Discard()])
    assert (written["dealt"], written["kitty"], written["moves"]) == (None, None, ["discard"])
