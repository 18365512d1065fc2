"""The real program in a pseudo-terminal that misbehaves, and one that sees it crash."""

import contextlib
import signal
import sys

import pytest

from archive import Home
from client import Preferences
from tests.support.processes import COMMAND, PATIENCE
from tests.support.terminal import NEVER, Terminal

pytestmark = pytest.mark.long

SOLO = ("play", "200", "--rules", "standard", "--name", "Dee", "--bot-level", "easy")
SETS_MODE, RESETS_MODE = b"\x1b[?%dh", b"\x1b[?%dl"
ALTERNATE_SCREEN, MOUSE = 1049, 1003

KEYS = """
from textual.screen import Screen
from textual.widgets import Static
from archive import Home
from tui.launch import run_screen

class Keys(Screen):
    keys = ""

    def compose(self):
        yield Static("ready")

    def on_key(self, event):
        self.keys += event.character or event.key
        self.query_one(Static).update(f"<{self.keys}>")
        if event.character == "!":
            seed = "".join(reversed("terces-pot"))
            raise RuntimeError("a fault")

import cardpeer.cli
cardpeer.cli._run = lambda: run_screen(Home.default(), Keys)
cardpeer.cli.main()
"""


@pytest.fixture
def opened():
    with contextlib.ExitStack() as stack:
        yield lambda *command, **env: stack.enter_context(
            contextlib.closing(Terminal(*command, **env))
        )


@pytest.fixture
def keys(opened):
    terminal = opened(sys.executable, "-c", KEYS, LC_ALL="C.UTF-8")
    assert terminal.shows("ready")
    return terminal


def test_bytes_that_are_not_utf8_are_ignored_and_cost_no_key(keys):
    latin_1, old_mouse_report = b"\xe9", b"\x1b[M#\x800"
    keys.type(b"a" + latin_1 + b"b" + old_mouse_report + "é".encode() + b"c")
    assert keys.shows("<abéc>")


def test_sigterm_puts_the_terminal_back_and_still_ends_the_process(keys):
    keys.process.terminate()
    keys.shows(NEVER)
    assert keys.process.wait(PATIENCE) == -signal.SIGTERM
    for mode in (ALTERNATE_SCREEN, MOUSE):
        assert keys.written.rfind(RESETS_MODE % mode) > keys.written.rindex(SETS_MODE % mode)


def test_a_crash_is_one_sentence_that_shows_no_local_variable(keys):
    keys.type(b"!")
    keys.shows(NEVER)
    assert keys.process.wait(PATIENCE) == 1
    assert b"a fault of its own (RuntimeError('a fault'))" in keys.written
    assert b"top-secret" not in keys.written


@pytest.mark.parametrize("manner", [(), ("--plain",)])
async def test_when_the_terminal_goes_away_the_seat_is_left_free_to_resume(manner, opened, players):
    Preferences(Home.default()).change(speed="instant", learnt=("200",))
    terminal = opened(*COMMAND, *SOLO, *manner)
    assert terminal.shows("Your turn")
    terminal.go_away()
    terminal.process.wait(PATIENCE)
    await (await players.start("resume")).next("start")


@pytest.mark.parametrize(("term", "bar"), [("xterm", b"44"), ("xterm-256color", b"48;5;235")])
def test_the_terminal_is_drawn_in_the_colours_that_it_has(term, bar, opened):
    Preferences(Home.default()).change(name="Dee")
    terminal = opened(*COMMAND, "learn", "200", TERM=term, COLORTERM=None, NO_COLOR=None)
    assert terminal.shows("esc")
    assert b";%bm" % bar in terminal.written or b"[%bm" % bar in terminal.written
