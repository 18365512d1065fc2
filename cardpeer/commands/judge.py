"""`cardpeer judge`: the rules as a filter, from open hands to what may happen next."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, cast

import click

import bots
from cardpeer.arguments.paths import cannot_read
from cardpeer.inputs.hand_line import MAX_LINE, OpenHandError, parse_open_hand
from cardpeer.terminal import busy, shown
from client import text_lines
from engine import FaceUp

MAX_WARNINGS = 20


@click.command(epilog="Example: cardpeer judge hands.jsonl --hint steady --seed 1")
@click.argument("file", type=click.Path(readable=False, allow_dash=True), default="-")
@click.option(
    "--hint",
    type=click.Choice(bots.LEVELS, case_sensitive=False),
    help="Add the move that this bot would make, from what the seat on turn may know.",
)
@click.option("--seed", type=int, metavar="N", help="Always give the same view the same hint.")
def judge(file: str, hint: str | None, seed: int | None) -> None:
    """Rule on open hands written as JSON Lines, from FILE or standard input.

    \b
    A hand is one line, as `cardpeer audit --json` writes it:
      {"game": "500", "dealer": 3, "dealt": [["AS", ...], ...], "moves": ["bid 7H", ...]}
    It may also give "rules", "before" (the totals), "scored" and "kitty".

    Each line is answered at once with one line: whose turn it is, the legal moves and whether that
    seat may claim or concede; or the totals if it is over; or an error. Exits 1 if any answer was
    an error.
    """
    errors, first_error = 0, 0
    warned: set[str] = set()
    with busy("Judging") if _is_unseen(file) else nullcontext():
        for number, line in enumerate(_lines(file), 1):
            try:
                answer = _ruling(parse_open_hand(line, partial(_warn, warned, number)), hint, seed)
            except OpenHandError as error:
                answer = {"error": str(error), "move": error.move}
                errors, first_error = errors + 1, first_error or number
            click.echo(json.dumps(answer))
    if errors == 1:
        raise click.ClickException(f"Line {first_error} has an error.")
    if errors:
        raise click.ClickException(f"{errors} lines have errors; the first is line {first_error}.")


def _is_unseen(file: str) -> bool:
    """Whether the answers go to a file while nobody types. Elsewhere they show the progress."""
    return (
        sys.stdout.seekable()
        and not sys.stdout.isatty()
        and (file != "-" or not sys.stdin.isatty())
    )


def _warn(warned: set[str], number: int, sentence: str) -> None:
    """Once, since a program that makes a slip makes it on every line."""
    if sentence not in warned and len(warned) < MAX_WARNINGS:
        warned.add(sentence)
        click.echo(shown(f"Line {number}: {sentence}"), err=True)


def _lines(file: str) -> Iterator[str]:
    try:
        with click.open_file(file, "rb") as stream:
            yield from text_lines(cast(io.BufferedIOBase, stream), MAX_LINE)
    except OSError as error:
        raise cannot_read(Path(file), error) from None


def _ruling(position: FaceUp, level: str | None, seed: int | None) -> dict[str, Any]:
    state = position.state
    tricks = [trick.winner for trick in state.hand.tricks]
    ruling: dict[str, Any] = {"turn": state.turn, "legal": [], "tricks": tricks}
    if state.turn is None:
        return ruling | {"totals": list(state.totals), "winner": state.winner}
    view = position.view(state.turn)
    ruling["legal"] = [str(move) for move in view.legal_moves]
    ruling["may"] = [str(move) for move in view.may]
    if level:
        ruling["hint"] = str(bots.advise(level, view, seed).move)
    return ruling
