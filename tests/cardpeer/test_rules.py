import re

import pytest
from click.testing import CliRunner

from cardpeer.arguments.rules import resolve_rules
from cardpeer.commands.rules import rules
from engine import GAMES, choose_rules, describe
from tools.make_rules_page import PAGE, current_page


def run(*arguments):
    return CliRunner().invoke(rules, arguments, env={"COLUMNS": "80"})


@pytest.mark.parametrize(
    ("game", "preset"), [(game, preset) for game, kind in GAMES.items() for preset in kind.presets]
)
def test_the_whole_description_is_printed_within_the_terminal(game, preset):
    output, description = run(game, "--rules", preset).stdout, describe(choose_rules(game, preset))
    sentences = [line for section in description.sections for line in section.sentences]
    for sentence in (description.title, *sentences, *map(str, description.differences)):
        assert sentence in " ".join(output.split())
    assert max(map(len, output.splitlines())) < 80


def test_the_default_is_500_with_its_score_card():
    assert "       8     240    260       280     300       320\n" in run().stdout


def test_standard_200_offers_traditional():
    assert "traditional" in run("200").stdout


def test_the_docs_are_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == current_page(), "Run: python -m tools.make_rules_page"


def test_the_examples_in_the_docs_work(tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))
    assert {run(*line.split()[2:]).exit_code for line in blocks["sh"].splitlines()} == {0}
    path = tmp_path / "friday.toml"
    path.write_text(blocks["toml"], encoding="utf-8")
    assert resolve_rules(None, str(path), []).target == 1000
