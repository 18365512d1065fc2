"""`cardpeer arena`: two players' strength, measured on duplicate deals."""

import json
import secrets
import sys
from contextlib import closing

import click

from cardpeer.arena.figures import Figures
from cardpeer.arena.match import ArenaRun, play_all
from cardpeer.arena.players import ArenaError, parse_entrant
from cardpeer.arguments.rules import bare_rules_options, resolve_rules
from engine import GAMES, keyword

MAX_MATCHES = 1_000_000


@click.command(epilog="Example: cardpeer arena 200 steady easy --matches 400 --seed 1")
@click.argument("words", nargs=-1, metavar=f"[{'|'.join(GAMES)}] A B")
@click.option(
    "--matches",
    type=click.IntRange(1, MAX_MATCHES),
    default=100,
    show_default=True,
    metavar="N",
    help="How many in all. Each two share their deals, with the sides swapped.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat a run. Default: a new one, shown.")
@click.option("--json", "as_json", is_flag=True, help="Write the figures as one JSON object.")
@click.option("--timings", is_flag=True, help="Also report how long decisions take.")
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use. Default: one a core."
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long a program may take over a move.",
)
@bare_rules_options
def arena(
    words: tuple[str, ...],
    matches: int,
    seed: int | None,
    as_json: bool,
    timings: bool,
    jobs: int | None,
    timeout: int,
    rules: str | None,
    rule: tuple[str, ...],
) -> None:
    """Bots against bots on duplicate deals. The figures are A's.

    \b
    A and B each hold two seats, and each is one of:
      random, easy, steady, strong
      strong@0.2       strong, checking its cards on a fifth as many deals
      "cmd:PROGRAM"    any program that speaks the JSON of a seat with --json,
                       run once for each of its seats in each match
    """
    has_game = len(words) == 3 or (words and keyword(words[0]) in GAMES)
    game, names = (words[0], words[1:]) if has_game else (None, words)
    if len(names) != 2:
        raise click.UsageError(
            "Name two players, as in: cardpeer arena 500 strong steady. "
            'Put a command with spaces in quotes: "cmd:python my_bot.py".'
        )
    try:
        players = parse_entrant(names[0]), parse_entrant(names[1])
    except ArenaError as error:
        raise click.UsageError(str(error)) from None
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    run = ArenaRun(resolve_rules(game, rules, rule), players, matches, seed, timeout, timings)

    figures = Figures(run)
    bar = click.progressbar(
        length=matches,
        label="Matches",
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    )
    try:
        with bar, closing(play_all(run, jobs)) as results:
            for result in results:
                figures.add(result)
                bar.update(1)
    except ArenaError as error:
        raise click.ClickException(str(error)) from None
    click.echo(json.dumps(figures.as_json()) if as_json else "\n".join(figures.as_lines()))
