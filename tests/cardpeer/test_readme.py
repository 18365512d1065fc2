"""The README's `cardpeer` commands, run as written. CI runs those that install and test."""

import contextlib
import os
import re
import shlex
import shutil

import pytest
from filelock import FileLock

from archive import Home
from client import Preferences
from tests.support.processes import COMMAND, ROOT, run
from tools.shipping import readme

RUN_BY_CI = {readme.PLAY_WITH_PIP, readme.INSTALL, readme.UPDATE_SHELL, readme.BUILD}
FIRST_SCREEN = {
    "cardpeer": "Host",
    "cardpeer play": "hand 1",
    "cardpeer host": "cardpeer join",
    "cardpeer host 200 --rules traditional": "traditional",
    "cardpeer host --rules australian --bots 1": "Bot Alfa",
    "cardpeer host --phones --no-seat": "PIN",
    "cardpeer host --table hints=off --table clock=30": "no hints",
    "cardpeer join": "code",
    "cardpeer resume": "hand 1",
    "cardpeer watch": "code",
    "cardpeer replay": "deals",
}
LIKE_ANOTHER = {
    "cardpeer host 200 --rules traditional",
    "cardpeer host --rules australian --bots 1",
    "cardpeer host --table hints=off --table clock=30",
    "cardpeer watch",
}
"""These open a screen that another command opens too, so they are left to the long run."""
PRINTED = {
    "cardpeer audit --html night.html": "valid",
    "cardpeer history --since tonight --html night.html": "night.html",
    "cardpeer rules 500": "bower",
    "cardpeer doctor": "127.0.0.1",
}


def fill(folder):
    """With a name, both games played before, a match to resume, and then a finished one."""
    solo = ("play", "200", "--rule", "hands=1", "--bot-level", "easy", "--name", "North", "--json")
    assert run(*solo, CARDPEER_HOME=folder).returncode == 1
    assert run(*solo, "--auto", "easy", CARDPEER_HOME=folder).returncode == 0
    Preferences(Home.at(folder)).change(name="North", learnt=("200", "500"))


@pytest.fixture(scope="module")
def home(tmp_path_factory, worker_id):
    """Filled by the first of the workers to need it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "readme-home"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            fill(draft := tmp_path_factory.mktemp("home"))
            draft.rename(folder)
    return folder


@pytest.fixture
def in_a_copy_of(home, tmp_path, monkeypatch):
    shutil.copytree(home, tmp_path / "home")
    monkeypatch.chdir(tmp_path)


def test_no_command_in_the_readme_goes_untried():
    typed = readme.typed_commands()
    [tests] = [command for command in typed if re.match("python3 .*/pytest", command)]
    installers_of_uv = {command for command in typed if "https://astral.sh/uv/" in command}
    assert typed - installers_of_uv == {*FIRST_SCREEN, *PRINTED, *RUN_BY_CI, tests}


@pytest.mark.usefixtures("in_a_copy_of")
@pytest.mark.parametrize("command", PRINTED)
def test_a_command_that_prints(command):
    result = run(*shlex.split(command)[1:])
    assert result.returncode == 0
    assert PRINTED[command] in result.stdout.lower()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.usefixtures("in_a_copy_of")
@pytest.mark.parametrize(
    "command",
    [
        pytest.param(each, marks=pytest.mark.long if each in LIKE_ANOTHER else ())
        for each in FIRST_SCREEN
    ],
)
def test_a_command_that_opens_a_screen(command):
    from tests.support.terminal import Terminal

    with contextlib.closing(Terminal(*COMMAND, *shlex.split(command)[1:])) as terminal:
        assert terminal.shows(FIRST_SCREEN[command])


def test_the_docs_link_only_to_what_exists():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_shell_completes_commands_and_their_values():
    def complete(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": len(line.split()) - 1}
        return run(_CARDPEER_COMPLETE="bash_complete", **words).stdout.split()

    assert complete("cardpeer ho") == ["plain,host"]
    assert complete("cardpeer play --bot-level st") == ["plain,steady", "plain,strong"]
