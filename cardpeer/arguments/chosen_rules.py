"""The rules that a game, a preset or rule file, and single options come to."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import click

from cardpeer.inputs.rule_file import RuleFile, read_rule_file
from engine import GAMES, Rules, RulesError, choose_rules, keyword, quoted

DEFAULT_GAME = "500"


def resolve_rules(game: str | None, rules: str | None, rule: Iterable[str]) -> Rules:
    """A preset or a rule file, with each `--rule` laid over it. Raises `click.UsageError`.

    With no game named, here or in the file, it is the preset's own game, or else 500.
    """
    try:
        base = _base(game, "standard" if rules is None else rules)
        options = [*base.options, *map(_key_and_value, rule)]
        return choose_rules(_game(game, base), base.preset, options)
    except RulesError as error:
        raise click.UsageError(str(error)) from None


def _base(game: str | None, rules: str) -> RuleFile:
    path = Path(rules)
    if not rules or _games_with(rules) or not _is_meant_as_file(path):
        return RuleFile(None, rules, ())
    name = repr(click.format_filename(path))
    try:
        file = read_rule_file(path)
        _check(file, _game(game, file))
    except OSError as error:
        raise RulesError(f"Cannot read the rule file {name}: {error.strerror}.") from None
    except RulesError as error:
        raise RulesError(f"Rule file {name}: {error}") from None
    return file


def _is_meant_as_file(path: Path) -> bool:
    try:
        return bool(path.suffix) or len(path.parts) > 1 or path.exists()
    except OSError:  # A name that is too long for the system, for one.
        return False


def _check(file: RuleFile, game: str) -> None:
    """Try each line alone, so that a fault in the file is not taken for one in a `--rule`."""
    choose_rules(game, file.preset)
    for option in file.options:
        choose_rules(game, options=[option])


def _game(asked: str | None, base: RuleFile) -> str:
    if asked is not None and base.game is not None and keyword(asked) != keyword(base.game):
        raise RulesError(f"It is for the game {quoted(base.game)}, not for {quoted(asked)}.")
    # A misspelt preset implies its game too, so that the refusal can offer the right spelling.
    presets = {preset for kind in GAMES.values() for preset in kind.presets}
    nearest = get_close_matches(keyword(base.preset), presets, n=1)
    owners = _games_with(nearest[0]) if nearest else []
    implied = owners[0] if len(owners) == 1 else DEFAULT_GAME
    return next(game for game in (asked, base.game, implied) if game is not None)


def _games_with(preset: str) -> list[str]:
    return [game for game, kind in GAMES.items() if keyword(preset) in kind.presets]


def _key_and_value(rule: str) -> tuple[str, str]:
    key, equals, value = rule.partition("=")
    if not equals:
        raise RulesError(f"Write --rule as KEY=VALUE, such as target=300, not {quoted(rule)}.")
    return key, value
