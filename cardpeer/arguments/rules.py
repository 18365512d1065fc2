"""GAME, `--rules` and `--rule`, with their help. `chosen_rules` says what they come to."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import click

from cardpeer.arguments.chosen_rules import resolve_rules
from engine import GAMES, Choice, Rules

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
