"""What all commands share: help, wrong usage, Ctrl-C, and surroundings that are wrong."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardpeer.dispatch import cardpeer
from cardpeer.overview import COMMANDS
from tests.support.processes import COMMAND, PATIENCE, environment, run

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs `preexec_fn` or a terminal")


def run_with(*arguments, **streams):
    options = {"stderr": subprocess.PIPE, "encoding": "utf-8", "timeout": PATIENCE, **streams}
    env = environment(PYTHONUNBUFFERED=None)
    done = subprocess.run([*COMMAND, *arguments], env=env, check=False, **options)
    return done.returncode, done.stderr


def run_after(prelude, *arguments):
    """The command, in a process that has first run these lines."""
    script = f"import atexit, signal, sys\n{prelude}\nfrom cardpeer.cli import main\nmain()"
    options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
    return subprocess.run([sys.executable, "-c", script, *arguments], env=environment(), **options)


def test_help_lists_every_command_and_option_without_loading_click():
    done = run_after("sys.modules['click'] = None", "--help")
    assert (done.returncode, done.stdout) == (0, CliRunner().invoke(cardpeer, "-h play").stdout)
    flags = [flag for option in cardpeer.params for flag in option.opts]
    assert all(f"\n  {name} " in done.stdout for name in [*COMMANDS, *flags])
    modules = Path(sys.modules["cardpeer"].__file__).with_name("commands").glob("[a-z]*.py")
    assert {module.stem for module in modules} == set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(command):
    result = CliRunner().invoke(cardpeer, [command, "--help"])
    assert result.exit_code == 0
    assert f"cardpeer {command}" in result.stdout.partition("Example")[2]


def test_garbage_is_collected_as_usual_once_a_command_has_loaded():
    prelude = """
import gc
usual = gc.get_threshold()
atexit.register(lambda: print(gc.isenabled(), gc.get_threshold() == usual))
"""
    assert run_after(prelude, "rules", "200").stdout.splitlines()[-1] == "True True"


def test_the_version_is_printed():
    assert run("--version").stdout.startswith("cardpeer 0.")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("hots", "Did you mean host?"),
        ("JOIN", "Did you mean join?"),
        ("help", "cardpeer --help lists"),
        ("--json play", "options go after it"),
        ("rules --bots 1", "cardpeer rules --help lists"),
        ("rules 200 \x1b]0;title\x07", "(?]0;title?)"),
    ],
)
def test_wrong_usage_is_one_plain_line_that_points_the_way(typed, advice):
    done = run(*typed.split())
    assert done.returncode == 2 and advice in done.stderr
    assert done.stderr.removesuffix("\n").isprintable()


ON_IMPORT = """
class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            {action}
class Field:
    def __set_name__(*_):
        signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finder)
"""
INTERRUPTS = {
    "loading click": ON_IMPORT.format(module="click", action="signal.raise_signal(signal.SIGINT)"),
    "making a class": ON_IMPORT.format(module="engine", action="type('C', (), {'f': Field()})"),
    "closing down": "atexit.register(signal.raise_signal, signal.SIGINT)",
}


@pytest.mark.parametrize("moment", INTERRUPTS)
def test_ctrl_c_at_any_moment_is_130_and_no_traceback(moment):
    done = run_after(INTERRUPTS[moment], "rules")
    assert (done.returncode, done.stderr.strip()) == (130, "")


@pytest.mark.parametrize(
    "typed", ["--help", "rules", "host --json --port 0", "host --plain --port 0"]
)
def test_a_reader_that_has_gone_ends_the_command_in_silence(typed):
    unread, output = os.pipe()
    os.close(unread)
    with os.fdopen(output, "wb") as pipe:
        assert run_with(*typed.split(), stdin=subprocess.DEVNULL, stdout=pipe) == (1, "")


AS_ON_WINDOWS = """
import builtins, errno, cardpeer.cli
def write(*words, file=None, flush=False):
    if file is None:
        raise OSError(errno.EINVAL, "Invalid argument", {file!r})
    file.write(*words)
sys.platform, builtins.print = "win32", write
"""


@pytest.mark.parametrize(("file", "is_told"), [(None, False), ("a?b", True)])
def test_windows_calls_that_an_invalid_argument_as_it_does_a_fault_with_a_file(file, is_told):
    done = run_after(AS_ON_WINDOWS.format(file=file), "--help")
    assert (done.returncode, bool(done.stderr)) == (1, is_told)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [("rules",), ("play", "--json", "--auto", "easy")])
def test_output_to_a_full_disk_is_called_that(arguments):
    with Path("/dev/full").open("wb") as full:
        status, message = run_with(*arguments, stdout=full)
    assert (status, message) == (1, "Cannot write the output: No space left on device.\n")


@POSIX
def test_closed_streams_are_as_good_as_empty_ones():
    assert run_with("judge", preexec_fn=lambda: os.close(0)) == (0, "")
    arena = ("arena", "easy", "easy", "--matches", "1", "--rule", "hands=1")
    assert run_with(*arena, preexec_fn=lambda: os.closerange(1, 3)) == (0, "")


@POSIX
def test_a_screen_is_not_drawn_into_a_file():
    outside, inside = os.openpty()
    with os.fdopen(outside, "rb"), os.fdopen(inside, "r+b", buffering=0) as terminal:
        status, message = run_with("play", stdin=terminal, stdout=terminal)
    assert status == 2 and message.startswith("The screen needs a terminal.")


def test_the_home_screen_checks_the_bind_variable_as_the_commands_do():
    result = CliRunner().invoke(cardpeer, env={"CARDPEER_BIND": "nowhere"})
    assert result.exit_code == 2 and "an IP address" in result.stderr


@pytest.mark.parametrize("folder", ["seats", "transcripts"])
def test_a_host_who_cannot_save_is_told_before_anyone_is_invited(tmp_path, folder):
    (tmp_path / folder).write_text("a file, where the folder should be", encoding="utf-8")
    done = run("host", "--json", "--port", 0, CARDPEER_HOME=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"Cannot write {tmp_path / folder}")
    assert not list(tmp_path.rglob("*.trial"))
