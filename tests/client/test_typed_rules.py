"""What a host types to change the rules."""

import pytest

from client import read_rules
from engine import GAMES, RulesError, choose_rules
from protocol import TableOptions


def rules(game, preset="standard", **options):
    return choose_rules(game, preset, options.items())


NOW, TIMED = rules("500", "australian", target=300), TableOptions(clock=20)
CLUB = rules("200", "kitty", hands=6)
SAVED = {"Friday club": CLUB, "Friday": rules("200"), "500, St. Ann's": rules("500", slam="on")}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("200", rules("200")),
        ("500", rules("500")),
        ("standard", rules("500")),
        ("200 traditional hands=2", rules("200", "traditional", hands=2)),
        ("Traditional, 200", rules("200", "traditional")),
        ("american", rules("500", "american")),
        ("kitty", rules("200", "kitty")),
        ("kitty hands 2", rules("200", "kitty", hands=2)),
        ("200 kitty on", rules("200", kitty="on")),
        ("200 traditional kitty=on", rules("200", "traditional", kitty="on")),
        ("hands 4", rules("500", "australian", target=300, hands=4)),
        ("hands = 4, target 500", rules("500", "australian", hands=4)),
        ("Misère any time", rules("500", "australian", target=300, misere="any-time")),
        ("500 open misere on hands 1", rules("500", open_misere="on", hands=1)),
        ("friday  CLUB", CLUB),
        ('"Friday club", hands=off', rules("200", "kitty")),
        ("friday hands 2", rules("200", hands=2)),
        ("500, st. ann’s", rules("500", slam="on")),
    ],
)
def test_what_is_not_mentioned_stays_unless_a_name_starts_afresh(typed, meant):
    assert read_rules(typed, NOW, TIMED, SAVED) == (meant, TIMED)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("clock=30 hints=off", TableOptions(False, True, 30)),
        ("take backs off", TableOptions(True, False, 20)),
        ("clock off", TableOptions()),
    ],
)
def test_the_options_of_the_table_leave_the_rules_alone(typed, meant):
    assert read_rules(typed, NOW, TIMED) == (NOW, meant)


def test_what_needed_an_option_goes_when_it_does():
    now = rules("500", slam="on", target=300)
    assert read_rules("play-out=off", now, TIMED)[0] == rules("500", target=300)


@pytest.mark.parametrize("game", GAMES)
def test_any_rules_can_be_typed_over_any_others(game):
    presets = [rules(game, preset) for preset in GAMES[game].presets]
    for meant in presets:
        typed = " ".join(
            f"{key} {value}".replace("-", " ") for key, value in meant.settings.items()
        )
        assert {read_rules(typed, now, TIMED)[0] for now in presets} == {meant}


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("", "a preset (standard, australian or american), saved rules (Friday club, "),
        (",", "Type a game"),
        ("hand=4", "Did you mean hands"),
        ("austrailan", "Did you mean australian?"),
        ("fridayclb", "Did you mean Friday club?"),
        ("xyzzy", "The options are target, hands, "),
        ("\x1b[2J", "'\\x1b[2j'"),
        ("hands", "as in hands=0. It can be 0 to 100."),
        ("clock=", "as in clock=0"),
        ("=4", "'=' is no option"),
        ("clock 5", "10 to 600"),
        ("misere=always", "any-time"),
        ("kitty=on", "belongs to 200"),
        ("set-costs", "belongs to 200"),
        ("200 australian", "belongs to 500"),
        ("hands=2 200", "before any option"),
        ("slam=on play-out=off", "Change one of the two"),
    ],
)
def test_bad_words_are_answered_with_what_can_be_typed(typed, told):
    with pytest.raises(RulesError) as raised:
        read_rules(typed, NOW, TIMED, SAVED)
    assert told in str(raised.value)
