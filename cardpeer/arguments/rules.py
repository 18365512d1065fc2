"""GAME, `--rules` and `--rule`, with their help, and the rules that they come to."""

import functools
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from cardpeer.inputs.rule_file import RuleFile, read_rule_file
from engine import GAMES, Choice, Rules, RulesError, choose_rules, keyword, quoted

DEFAULT_GAME = "500"

Command = Callable[..., Any]


def rules_options(command: Command) -> Command:
    """Add GAME, `--rules` and `--rule`, and give the command one argument for them: `rules`."""

    @functools.wraps(command)
    def with_rules(
        *args: Any, game: str | None, rules: str | None, rule: tuple[str, ...], **kwargs: Any
    ) -> Any:
        return command(*args, rules=resolve_rules(game, rules, rule), **kwargs)

    game = click.argument("game", required=False, metavar=f"[{'|'.join(GAMES)}]")
    return game(bare_rules_options(with_rules))


def bare_rules_options(command: Command) -> Command:
    """Add just `--rules` and `--rule`, as the arguments `rules` and `rule` of `resolve_rules`."""
    rules = click.option(
        "--rules", metavar="PRESET|FILE.toml", multiple=True, callback=_once, help=_presets_help()
    )
    rule = click.option("--rule", metavar="KEY=VALUE", multiple=True, help=_options_help())
    return rules(rule(command))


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


def _once(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> str | None:
    if len(given) > 1:
        raise click.UsageError("Give --rules once, and change single options with --rule.")
    return given[0] if given else None


def _presets_help() -> str:
    presets = [f"For {game}: {', '.join(kind.presets)}." for game, kind in GAMES.items()]
    usual = [
        f"Most tables play {game} the {kind.usual_preset} way."
        for game, kind in GAMES.items()
        if kind.usual_preset
    ]
    return " ".join(["A preset (default: standard) or a rule file.", *presets, *usual])


def _options_help() -> str:
    intro = "Set one house rule; repeatable. The first value is the standard one."
    return "\n\n".join([intro, *("\n".join(_option_lines(kind)) for kind in GAMES.values())])


def _option_lines(kind: type[Rules]) -> Iterator[str]:
    yield f"\b\nFor {kind.game}:"  # Click does not rewrap a paragraph that begins with \b.
    for key, option in kind.options().items():
        if isinstance(option, Choice):
            yield f"  {key}={'|'.join(option.meanings)}"
        else:
            yield f"  {key}={option.default} ({option.values})"
