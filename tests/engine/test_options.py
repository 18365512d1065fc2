import pytest

from engine import GAMES, FiveHundred, RulesError, choose_rules
from tests.engine.positions import rules

TRADITIONAL = "set-costs=bid must-bid-at-100=defenders lose=if-other-not-negative"
AUSTRALIAN = "defenders-score=on slam=on win=by-bid misere=after-seven open-misere=on"
AMERICAN = "misere=any-time joker=leads-freely auction=one-round six=inkle deck=45"


@pytest.mark.parametrize(
    ("game", "preset", "options"),
    [
        ("200", "standard", "target=200 hands=0"),
        ("200", "traditional", TRADITIONAL),
        ("200", "kitty", f"{TRADITIONAL} kitty=on"),
        ("500", "standard", "target=500 hands=0"),
        ("500", "australian", AUSTRALIAN),
        ("500", "american", f"{AUSTRALIAN} {AMERICAN}"),
    ],
)
def test_a_preset_only_names_a_rule_set(game, preset, options):
    house = rules(f"{game} {options}")
    assert house == choose_rules(game, preset)
    assert house.preset == preset
    assert GAMES[game].from_settings(house.settings) == house
    assert rules(f"{game} {preset} hands=4").preset is None


def test_settings_are_words_but_for_the_two_numbers():
    settings = rules("500 american").settings
    assert [key for key, value in settings.items() if type(value) is not str] == ["target", "hands"]
    assert (settings["deck"], settings["slam"], settings["must-beat"]) == ("45", "on", "off")


@pytest.mark.parametrize(
    ("option", "needed", "contrary"),
    [
        ("defenders-score=on", "play-out=on", "play-out=off"),
        ("defence-cap=on", "defenders-score=on", "defenders-score=off"),
        ("slam=on", "play-out=on", "play-out=off"),
        ("misere=after-seven", "joker=names-suit", "joker=only-trump"),
        ("misere=any-time", "joker=names-suit", "joker=only-trump"),
        ("open-misere=on", "joker=names-suit", "joker=only-trump"),
    ],
)
def test_an_option_switches_on_what_it_needs_unless_that_was_set_otherwise(
    option, needed, contrary
):
    assert rules(f"500 {option}") == rules(f"500 {option} {needed}")
    for order in (f"{option} {contrary}", f"{contrary} {option}"):
        with pytest.raises(RulesError, match=f"{option} needs {needed}"):
            rules(f"500 {order}")


@pytest.mark.parametrize("option", ["misere=any-time", "open-misere=on"])
def test_a_joker_that_leads_freely_serves_misere_too(option):
    assert rules(f"500 {option} joker=leads-freely").joker == "leads-freely"


def test_needs_are_switched_on_however_deep_they_run():
    assert rules("500 defence-cap=on").play_out
    with pytest.raises(RulesError, match="needs play-out=on, but play-out is set to off"):
        rules("500 defence-cap=on play-out=off")


@pytest.mark.parametrize("written", ["250-above-8S", "250_above_8s", "250 ABOVE 8S"])
def test_a_value_with_a_capital_in_it_is_read_in_any_case(written):
    assert choose_rules("500", options=[("misere-worth", written)]).misere_worth == "250-above-8S"


def test_spelling_is_forgiven():
    options = [("Open_Misère", True), ("MUST BEAT", "Yes"), ("target", " 1000"), ("deck", 45)]
    expected = rules("500 australian must-beat=on target=1000 deck=45")
    assert choose_rules(" 500", "Australian", options) == expected


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ("50", "Did you mean 500"),
        ("500 australia", "Did you mean australian"),
        ("500 kitty", "belongs to 200"),
        ("500 misery=off", "Did you mean misere"),
        ("500 misere=anytime", "Did you mean any-time"),
        ("500 misere=on", "off, after-seven, any-time"),
        ("200 slam=on", "belongs to 500"),
        ("200 target=49", "50 to 5000"),
        ("200 target=5001", "50 to 5000"),
        ("200 hands=101", "0 to 100"),
        ("200 hands=-1", "0 to 100"),
        ("200 hands=1.5", "whole number"),
    ],
)
def test_a_mistake_names_what_would_be_right(house, message):
    with pytest.raises(RulesError, match=message):
        rules(house)


@pytest.mark.parametrize(
    "settings",
    [
        *({"play-out": value} for value in ("yes", "banana", True, 1, None, ["on"])),
        *({"target": value} for value in ("500", 500.0, 10)),
        *({"hands": True}, {"deck": 45}, {"play_out": "on"}, {"game": "200"}, {"slam": "on"}),
    ],
    ids=str,
)
def test_from_settings_forgives_nothing(settings):
    with pytest.raises(RulesError):
        FiveHundred.from_settings(settings)


@pytest.mark.parametrize("fields", [{"play_out": "off"}, {"misere": False}, {"win": "never"}])
def test_rules_cannot_be_built_with_a_wrong_value(fields):
    with pytest.raises(RulesError):
        FiveHundred(**fields)
