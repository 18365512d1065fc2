"""GAME, `--rules` and `--rule`, with their help, and the rules that they come to."""

import functools
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from archive import Home
from cardpeer.inputs.rule_file import RuleFile, read_rule_file
from client import check_saved_rules, glance_at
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
        "--rules",
        metavar="PRESET|NAME|FILE.toml",
        multiple=True,
        callback=_once,
        help=_presets_help(),
    )
    rule = click.option("--rule", metavar="KEY=VALUE", multiple=True, help=_options_help())
    return rules(rule(command))


def resolve_rules(game: str | None, rules: str | None, rule: Iterable[str]) -> Rules:
    """A preset, a rule file or saved rules, with each `--rule` laid over it.

    With no game named, here or in the file, it is the preset's own game, or else 500.
    Raises `click.UsageError`.
    """
    try:
        base = _base(game, "standard" if rules is None else rules)
        options = [*base.options, *map(_key_and_value, rule)]
        return choose_rules(_game(game, base), base.preset, options)
    except RulesError as error:
        raise click.UsageError(str(error)) from None


def _base(game: str | None, rules: str) -> RuleFile:
    path = Path(rules)
    if not rules or _games_with(rules):
        return RuleFile(None, rules, ())
    if not _is_file(path) and (saved := _saved(game, rules)):
        return saved
    if not _is_meant_as_file(path):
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


def _saved(game: str | None, text: str) -> RuleFile | None:
    settings = glance_at(Home.default())
    if name := settings.saved_as(text):
        check_saved_rules(Home.default(), name)
        rules = settings.saved_rules[name]
        if game is not None and keyword(game) != rules.game:
            raise RulesError(f"{quoted(name)} is for {rules.game}, not for {quoted(game)}.")
        options = tuple((key, str(setting)) for key, setting in rules.differences.items())
        return RuleFile(rules.game, "standard", options)
    names = {keyword(name): name for name in settings.saved_rules}
    nearest = get_close_matches(keyword(text), [*names, *_presets()], n=1)
    if nearest and nearest[0] in names and not _is_meant_as_file(Path(text)):
        meant = quoted(names[nearest[0]])
        raise RulesError(f"No rules are saved as {quoted(text)}. Did you mean {meant}?")
    return None


def _presets() -> set[str]:
    return {preset for kind in GAMES.values() for preset in kind.presets}


def _is_file(path: Path) -> bool:
    """A pipe counts."""
    try:
        return path.exists() and not path.is_dir()
    except OSError:
        return False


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
    nearest = get_close_matches(keyword(base.preset), _presets(), n=1)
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
    intro = (
        "A preset, the name of rules that you saved, or a rule file. Default: standard, "
        "but play and host in a terminal use the rules that you last picked or hosted."
    )
    return " ".join([intro, *presets, *usual])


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
