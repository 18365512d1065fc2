"""A lesson by lines of text, and the command that starts one."""

import re
import subprocess

import pytest

from archive import Home
from client import LESSONS, Lesson, Preferences, notation
from tests.client.lessons import main_line
from tests.support.processes import COMMAND, PATIENCE, environment, run
from tests.tui.typist import Typist
from tui.plain.console import spoken
from tui.plain.lesson import PlainLesson


def lines_to(game, number=None):
    """Each move in words."""
    steps = main_line(game)[: number - 1 if number else -1]
    return [spoken(notation(it.accepted[0])) if it.task else "" for it in steps]


async def heard(game, *lines):
    typist = Typist(lines)
    await PlainLesson(typist, Lesson.of(game)).run()
    return typist.heard


def learn(folder, game, lines):
    typed = "".join(f"{line}\n" for line in lines)
    options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
    env = environment(CARDPEER_HOME=folder)
    return subprocess.run([*COMMAND, "learn", game, "--plain"], input=typed, env=env, **options)


@pytest.mark.parametrize("game", LESSONS)
async def test_every_step_and_every_card_played_is_told_in_words(game):
    text = await heard(game, *lines_to(game))
    for lesson in main_line(game):
        assert all(spoken(words) in text for words in (*lesson.happened, lesson.says))
    told = [line for line in text.splitlines() if "such as" not in line]
    assert text.isascii() and not re.search(r"\b(\d+|[AKQJ])[SHDC]\b", " ".join(told))


async def test_mistakes_questions_and_a_step_back_are_each_answered():
    lines = ("ks", "kh", "\x1b[2Jrubbish", "hint", "table", "7s", "7s", "back", "quit", "help")
    text = (await heard("500", *lines_to("500", 13), *lines)).partition("West leads a spade")[2]
    answers = (
        "Try again: follow suit",
        "You must follow spades",
        "is not a move",
        "Hint: play 7S",
        "On the table: West the queen of spades",
        "East takes the trick",
        "No move is asked for yet",
        "West leads a spade",
    )
    places = [text.index(answer) for answer in answers]
    assert places == sorted(places) and "\x1b" not in text and "To move, type" not in text


@pytest.mark.parametrize("game", LESSONS)
async def test_whatever_can_be_asked_is_answered_at_every_step(game):
    questions = ("hand", "table", "last", "hint", "rules", "again", "help")
    text = await heard(game, *(typed for line in lines_to(game) for typed in (*questions, line)))
    assert text.count("To move, type") == text.count("The aim.") == len(lines_to(game))
    assert "not a move" not in text and "No move is" not in text and "You are ready" in text


def test_the_command_marks_a_finished_game_as_learnt_and_writes_nothing_else(tmp_path):
    done = learn(tmp_path, "200", lines_to("200"))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("To play with three bots: cardpeer play 200 --plain\n")
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["settings.json"]
    assert Preferences(Home.at(tmp_path)).now.learnt == ("200",)


def test_input_that_ends_early_leaves_no_file(tmp_path):
    done = learn(tmp_path, "500", lines_to("500", 4))
    assert (done.returncode, done.stderr) == (0, "") and "the kitty" in done.stdout
    assert not list(tmp_path.rglob("*"))


@pytest.mark.parametrize(("typed", "advice"), [("learn 300", "200"), ("learn", "Add --plain")])
def test_wrong_usage_says_what_to_do(typed, advice):
    done = run(*typed.split())
    assert done.returncode == 2 and advice in done.stderr
