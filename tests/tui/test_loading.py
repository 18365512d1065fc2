"""What is imported before a player sees anything, which is nearly all of their wait."""

import subprocess
import sys

FIRST_FRAME = """
import os, sys
from cardpeer import cli, screens
from tui.app import CardpeerApp

def display(app, screen, renderable):
    if renderable is not None and type(screen).__name__ == "HomeScreen":
        print(*sys.modules, file=sys.__stdout__, flush=True)
        os._exit(0)

run, CardpeerApp._display = CardpeerApp.run, display
CardpeerApp.run = lambda app: run(app, headless=True)
screens._need_terminal = lambda instead: None
cli.main()
"""


def loaded_by(program):
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, timeout=120, check=True
    )
    return set(done.stdout.decode().split())


def within(modules, *packages):
    return {name for name in modules if any(f"{name}.".startswith(f"{p}.") for p in packages)}


def test_the_first_screen_is_drawn_before_anything_that_a_table_needs_is_loaded():
    loaded = loaded_by(FIRST_FRAME)
    assert "tui.screens.home" in loaded
    assert within(loaded, "archive", "p2p") == {"archive", "archive.home", "archive.held_files"}
    assert not within(loaded, "protocol", "bots", "nacl", "cryptography", "zeroconf", "numpy")
    assert not within(loaded, "client.session", "tui.table", "tui.replay", "tui.widgets.felt")


def test_neither_the_commands_nor_plain_play_import_textual():
    loaded = loaded_by("import sys, cardpeer.screens, tui.plain.connect; print(*sys.modules)")
    assert "tui.plain.commands" in loaded and not within(loaded, "textual", "numpy")
