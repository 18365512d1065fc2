"""The ways in. Each runs until the player leaves, and imports only what it shows."""

from __future__ import annotations

import signal
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from client import Farewell, Seating, loading

if TYPE_CHECKING:
    from pathlib import Path

    from textual.screen import Screen

    from archive import Home
    from client import Reading
    from p2p import Intent
    from protocol import Report


def run_screen(home: Home, first: Callable[[], Screen[Any]]) -> Farewell:
    """Run the app until its first screen is dismissed."""
    from tui.app import CardpeerApp

    app = CardpeerApp(home, first)
    app.limit_colours({"standard": 16, "256": 256}.get(app.console.color_system or ""))
    app.run()
    if app.was_terminated:
        signal.raise_signal(signal.SIGTERM)  # Whoever sent it expects to see us end by it.
    if app.crash:
        raise app.crash
    return replace(app.farewell, is_interrupted=app.is_interrupted)


def run_home(home: Home, seating: Seating) -> Farewell:
    with loading():
        from tui.screens.home import HomeScreen

    return run_screen(home, lambda: HomeScreen(seating))


def run_table(home: Home, intent: Intent, seating: Seating, asks_rules: bool = False) -> Farewell:
    """With `asks_rules`, the player is first asked which rules of the intent's game they play."""
    with loading():
        from tui.screens.connect import ConnectScreen

    return run_screen(home, lambda: ConnectScreen(intent, seating, asks_rules))


def run_replay(home: Home, path: Path, report: Report) -> Farewell:
    """Of a file that has been audited. Raises `NoHand`."""
    from client import Reading

    return run_reading(home, Reading.of(report))


def run_reading(home: Home, reading: Reading) -> Farewell:
    with loading():
        from tui.replay.screen import ReplayScreen

    return run_screen(home, lambda: ReplayScreen(reading))


def run_plain_reading(reading: Reading) -> Farewell:
    from tui.plain.replay import replay

    return replay(reading)


def run_lesson(home: Home, game: str, parting: str) -> Farewell:
    """`parting` is the farewell of someone who finishes it."""
    with loading():
        from tui.lesson.screen import LessonScreen

    return run_screen(home, lambda: LessonScreen(game, parting))


def preferred_bot_level(home: Home) -> str:
    from client import glance_at

    return glance_at(home).bot_level


def run_plain(home: Home, intent: Intent, seating: Seating, asks_rules: bool = False) -> Farewell:
    with loading():
        from tui.plain.connect import play

    return play(home, intent, seating, asks_rules)


def run_plain_lesson(home: Home, game: str, parting: str) -> Farewell:
    from tui.plain.lesson import learn

    return learn(home, game, parting)
