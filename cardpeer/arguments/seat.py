"""The options that every command which sits down at a table shares, and the sitting down."""

import functools
import select
import sys
from collections.abc import Callable
from dataclasses import replace

import click

from archive import Home
from bots import DEFAULT_LEVEL, LEVELS
from cardpeer.arguments.network import bind_option, phones_option, phones_port_option, port_option
from cardpeer.screens import sit_down
from client import Seating, glance_at, loading
from engine import quoted
from p2p import Host, Intent, Solo
from protocol import MAX_NAME, made_plain
from tui import preferred_bot_level

_LEVEL = click.Choice(LEVELS, case_sensitive=False)

bot_level_option = click.option(
    "--bot-level",
    type=_LEVEL,
    help=f"How well the bots play. Default: as in your settings; with --json, {DEFAULT_LEVEL}.",
)


def sits_down(
    *, networked: bool = True, seated: bool = True, invites_phones: bool = True
) -> Callable[[Callable[..., Intent]], Callable[..., None]]:
    """Turn a function that returns an `Intent` into a command that goes to that table."""
    options = [
        click.option("--name", metavar="NAME", callback=_name, help="What the others call you."),
        click.option("--json", "as_json", is_flag=True, help="No screen: speak JSON Lines."),
        click.option("--plain", is_flag=True, help="Play by lines of text, for screen readers."),
    ]
    if seated:
        options.append(click.option("--auto", type=_LEVEL, help="Let a bot make your moves."))
    if networked:
        options += [*[phones_option] * invites_phones, phones_port_option, bind_option, port_option]

    def decorate(intend: Callable[..., Intent]) -> Callable[..., None]:
        @functools.wraps(intend)
        def command(
            as_json: bool,
            plain: bool,
            name: str | None,
            auto: str | None = None,
            bind: str | None = None,
            port: int | None = None,
            phones: bool = False,
            phones_port: int | None = None,
            **given: object,
        ) -> None:
            if as_json and plain:
                raise click.UsageError("Choose one of --json and --plain.")
            if auto and given.get("no_seat"):
                raise click.UsageError("With --no-seat there is no seat for --auto. Use --bots.")
            if "bot_level" in given and given["bot_level"] is None:
                given["bot_level"] = (
                    DEFAULT_LEVEL if as_json else preferred_bot_level(Home.default())
                )
            intent, seating = intend(**given), Seating(name, auto, bind, port, phones, phones_port)
            if as_json:
                with loading():
                    from cardpeer.json_seat.driver import run_json_seat

                run_json_seat(intent, seating)
            elif isinstance(intent, Solo | Host) and given["rules"] is None and not given["rule"]:
                _sit_down_as_usual(intent, seating, plain)
            else:
                sit_down(intent, seating, plain)

        return functools.reduce(lambda f, option: option(f), reversed(options), command)

    return decorate


def _sit_down_as_usual(intent: Solo | Host, seating: Seating, plain: bool) -> None:
    """A person gets the rules that they play, and is asked the first time. A script does not."""
    if not (sys.stdin and sys.stdin.isatty()):
        sit_down(intent, seating, plain)
        return
    game, settings = intent.rules.game, glance_at(Home.default())
    asks_rules = not (settings.has_played(game) or seating.auto or _is_typed_ahead())
    sit_down(replace(intent, rules=settings.rules_for(game)), seating, plain, asks_rules)


def _is_typed_ahead() -> bool:
    """Such a line is meant for the table, and a question would swallow it."""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], 0)[0])


def _name(ctx: click.Context, param: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    name = made_plain(text, len(text))
    if not name or len(name) > MAX_NAME:
        raise click.UsageError(
            f"Give --name 1 to {MAX_NAME} visible characters, not {quoted(text)}."
        )
    return name
