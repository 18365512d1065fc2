import click
import pytest
from click.testing import CliRunner

from cardpeer.arguments.rules import rules_options
from engine import GAMES
from tests.engine.positions import rules


@click.command()
@rules_options
def command(rules):
    return rules


def chosen(arguments):
    return command.main(arguments.split(), standalone_mode=False)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "home.toml": 'game = "200"\ntarget = 300',
        "bare": 'preset = "kitty"',
        "slam.toml": 'play-out = "off"',
        "typo.toml": "trget = 300",
        "australian": "not a rule file",
    }.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "house"),
    [
        ("", "500"),
        ("200", "200"),
        ("--rules standard", "500"),
        ("--rules Traditional", "200 traditional"),
        ("--rules australian", "500 australian"),
        ("--rules american --rule deck=43 --rule hands=2", "500 american deck=43 hands=2"),
        ("--rule hands=1 --rule hands=2", "500 hands=2"),
        ("--rules home.toml", "200 target=300"),
        ("200 --rules home.toml --rule target=400", "200 target=400"),
        ("--rules bare", "200 kitty"),
    ],
)
def test_the_game_the_base_and_single_rules_combine(arguments, house):
    assert chosen(arguments) == rules(house)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("300", "no game '300'"),
        ("500 --rules kitty", "belongs to 200"),
        ("--rules australia", "Did you mean australian"),
        ("--rules tradtional", "Did you mean traditional"),
        ("200 --rules australia", "standard, traditional, kitty"),
        ("--rules kitty --rules traditional", "once"),
        ("--rule slam", "KEY=VALUE"),
        ("--rules australian --rule play-out=off", "defenders-score=on needs play-out=on"),
        ("--rules slam.toml --rule slam=on", "slam=on needs play-out=on"),
        ("500 --rules home.toml", "for the game '200', not for '500'"),
        ("--rules typo.toml", "'typo.toml': 500 has no option 'trget'. Did you mean target"),
        ("--rules gone.toml", "Cannot read the rule file 'gone.toml'"),
        ("--rules ../", "Cannot read the rule file"),
        pytest.param("--rules " + "x" * 5000, "no preset", id="long"),
    ],
)
def test_bad_rules_are_wrong_usage(arguments, message):
    result = CliRunner().invoke(command, arguments.split())
    assert result.exit_code == 2
    assert message in result.stderr


def test_an_empty_name_is_no_preset_and_not_the_current_folder():
    assert "no preset ''" in CliRunner().invoke(command, ["--rules", ""]).stderr


def test_help_lists_every_option_and_preset_and_offers_traditional():
    text = " ".join(CliRunner().invoke(command, ["--help"]).stdout.split())
    for kind in GAMES.values():
        assert all(f"{key}={option.default}" in text for key, option in kind.options().items())
        assert all(preset in text for preset in kind.presets)
    assert "Most tables play 200 the traditional way." in text
