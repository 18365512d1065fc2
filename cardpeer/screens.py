"""The way from a command to a screen. Textual is imported only once one is opened."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

import click

from archive import Home
from cardpeer.bind import BIND_VARIABLE, parse_bind
from tui import (
    Farewell,
    Seating,
    run_home,
    run_lesson,
    run_plain,
    run_plain_lesson,
    run_plain_reading,
    run_reading,
    run_table,
)

if TYPE_CHECKING:  # The home screen is drawn before these are loaded.
    from client import Reading
    from p2p import Intent


def open_home() -> None:
    """Run the app from its home screen."""
    bind = parse_bind(text) if (text := os.environ.get(BIND_VARIABLE)) else None
    _need_terminal("Try cardpeer --help, or cardpeer play --plain.")
    _part(run_home(Home.default(), Seating(bind=bind)))


def sit_down(intent: Intent, seating: Seating, plain: bool, asks_rules: bool = False) -> None:
    """Go straight to a table. Raises `click.ClickException` on failure, `click.Abort` on Ctrl-C."""
    if not plain:
        _need_terminal("Add --plain to play by lines of text, or --json for a program.")
    _part((run_plain if plain else run_table)(Home.default(), intent, seating, asks_rules))


def take_lesson(game: str, plain: bool) -> None:
    if not plain:
        _need_terminal("Add --plain to learn by lines of text.")
    parting = f"To play with three bots: cardpeer play {game}{' --plain' * plain}"
    _part((run_plain_lesson if plain else run_lesson)(Home.default(), game, parting))


def replay_match(reading: Reading, plain: bool) -> None:
    if not plain:
        _need_terminal("Add --plain for lines of text, or make a page: cardpeer audit --html OUT")
    _part(run_plain_reading(reading) if plain else run_reading(Home.default(), reading))


def _need_terminal(instead: str) -> None:
    drawn_on = sys.stdout if sys.platform == "win32" else sys.stderr  # As Textual chooses.
    if not (sys.stdin.isatty() and drawn_on.isatty()):
        raise click.UsageError(f"The screen needs a terminal. {instead}")


def _part(farewell: Farewell) -> None:
    if farewell.has_failed:
        raise click.ClickException(farewell.words)
    if farewell.words:
        click.echo(farewell.words)
    if farewell.is_interrupted:
        raise click.Abort
