from random import Random

import pytest

from engine import GAMES, Choice, choose_rules, describe, describe_presets
from tests.engine.positions import rules
from tests.support.rules import random_rules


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
            # The deck and the least bid are told by their cards and bids, and not as changes.
            if key in house.idle_options:
                assert house.meaning(key) not in told
            elif key in house.differences and key not in ("deck", "least-bid"):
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
        ("200 least-bid=65", "65 to 100", "200"),
        ("500", "A pass is final", "500 auction=re-entry"),
        ("500 australian", "you must play it", "500 american"),
        ("500 australian", "may lead only the last trick", "500 american"),
        ("500 all-pass=no-trump", "a tie plays on", "500 all-pass=no-trump win=by-bid"),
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


@pytest.mark.parametrize(
    ("house", "title"),
    [
        ("500 american", "500, american rules"),
        ("200 hands=3", "200, standard rules with 3 hands"),
        ("200 traditional kitty=on target=300", "200, kitty rules with a target of 300"),
        ("500 australian slam=off", "500, australian rules with no slam bonus"),
        (
            "500 australian misere=any-time hands=4",
            "500, australian rules with 4 hands and misère at any time",
        ),
        ("500 american joker=names-suit", "500, american rules with limits on leading the joker"),
        ("500 misere-worth=210", "500, standard rules"),
        ("500 must-beat=on six=inkle deck=45", "500, standard rules with 3 changes"),
    ],
)
def test_the_title_is_the_nearest_preset_and_what_differs(house, title):
    assert describe(rules(house)).title == title


def test_the_summary_tells_the_changes_that_the_title_counts():
    assert describe(rules("500 must-beat=on six=inkle deck=45")).summary == (
        "500, standard rules with a duty to beat the trick, six only an inkle and 45 cards"
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_nearest_preset_and_the_changes_give_the_rules_back_and_none_is_nearer(game):
    chance, presets = Random(game), [rules(f"{game} {name}") for name in GAMES[game].presets]
    for house in (random_rules(GAMES[game], chance) for _ in range(100)):
        in_force = {k: v for k, v in house.settings.items() if k not in house.idle_options}
        house = house.from_settings(in_force)
        told = describe(house)
        changes = [(change.key, change.setting) for change in told.changes]
        assert choose_rules(game, told.preset, changes) == house
        assert len(changes) == min(
            len(house.settings.items() - p.settings.items()) for p in presets
        )
        assert len(told.name) <= 52
        assert all(change.phrase in told.summary for change in told.changes)


@pytest.mark.parametrize("game", GAMES)
def test_every_preset_has_a_line_of_its_own(game):
    lines = describe_presets(game)
    assert list(lines) == list(GAMES[game].presets)
    assert len(set(lines.values())) == len(lines)
    assert all(len(line) <= 70 and "=" not in line for line in lines.values())


def test_traditional_is_offered_beside_standard_200():
    assert "traditional" in describe(rules("200")).offer
    assert describe(rules("200 traditional")).offer is describe(rules("500")).offer is None
