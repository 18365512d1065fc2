from random import Random

import pytest

from engine import GAMES, Choice, describe
from tests.engine.positions import random_rules, rules


def text(house):
    return " ".join(line for section in describe(house).sections for line in section.sentences)


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_in_force_is_told_and_none_that_is_not(game):
    chance = Random(game)
    for _ in range(50):
        house = random_rules(GAMES[game], chance)
        told = text(house)
        for key, option in house.options().items():
            if isinstance(option, Choice):
                others = set(option.meanings.values()) - {house.meaning(key)}
                assert not any(sentence in told for sentence in others)
            # The deck is told by its cards, and not as a change.
            if key in house.differences and key != "deck":
                assert house.meaning(key) in told
        assert f"There are {len(house.cards)} cards" in told
        assert {d.key: d.setting for d in describe(house).differences} == house.differences


@pytest.mark.parametrize(
    ("house", "phrase", "other"),
    [
        ("200", "A K Q J 10 9 8 7 5.", "200 kitty"),
        ("200 kitty", "kitty", "200"),
        ("200", "with one exception", "200 must-bid-at-100=off"),
        ("500", "the black ones down to the 5", "500 deck=45"),
        ("500 deck=45", "discards any 5 cards", "500"),
        ("500", "without the joker is allowed", "500 no-trump-needs-joker=on"),
        ("500 open-misere=on", "partner sits out", "500"),
        ("500 misere=any-time", "isère", "500"),
        ("200", "the bidders may not concede", "200 traditional"),
        ("200 kitty", "shows the discard too", "200 traditional"),
        ("500 australian", "At misère there is no claim", "500"),
        ("500 target=750", "-750", "500"),
    ],
)
def test_the_words_follow_the_options(house, phrase, other):
    assert phrase in text(rules(house))
    assert phrase not in text(rules(other))


def test_the_score_card():
    card = describe(rules("500")).score_card
    assert [" ".join(row) for row in (card.columns, *card.rows)] == [
        "Tricks Spades Clubs Diamonds Hearts No-trump",
        "6 40 60 80 100 120",
        "7 140 160 180 200 220",
        "8 240 260 280 300 320",
        "9 340 360 380 400 420",
        "10 440 460 480 500 520",
    ]
    assert card.notes == ()
    notes = describe(rules("500 australian")).score_card.notes
    assert notes == ("Misère is worth 250.", "Open misère is worth 500.")
    assert describe(rules("200")).score_card is None


def test_the_title_names_the_preset_if_there_is_one():
    assert describe(rules("500 american")).title == "500, american rules"
    assert describe(rules("200 hands=3")).title == "200, house rules"


def test_traditional_is_offered_beside_standard_200():
    assert "traditional" in describe(rules("200")).offer
    assert describe(rules("200 traditional")).offer is describe(rules("500")).offer is None
