"""A lesson on the screen, by typing, by the arrows and by the mouse."""

import pytest
from rich.console import Console
from rich.text import Text

from archive import Home
from client import LESSONS, Preferences, Reply
from engine import Discard, Play
from tests.client.lessons import keys_at, keys_to, main_line
from tests.tui.player import running
from tui import Seating
from tui.glyphs import drawn
from tui.lesson.screen import LessonScreen
from tui.screens.home import HomeScreen


def at_lesson(folder, game):
    return running(folder, lambda: LessonScreen(game, "Now play."), learnt=())


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("game", LESSONS)
async def test_learn_is_a_lesson_that_leaves_nothing_behind_but_the_game_as_learnt(game, tmp_path):
    async with running(tmp_path, lambda: HomeScreen(Seating()), learnt=(), name="") as player:
        await player.press("l", game[0])
        for lesson in main_line(game):
            assert player.sees(f"{drawn(lesson.says)} {lesson.task}") and player.sees("not a match")
            assert player.app.settings.learnt == (game,) * lesson.is_finished
            await player.press(*keys_at(lesson))
        await player.press("enter")
        assert player.sees("What next?") and player.sees(f"Play {game} with three bots")
    assert Preferences(Home.at(tmp_path)).now.learnt == (game,)
    assert files_in(tmp_path) == ["settings.json"]


@pytest.mark.parametrize("game", LESSONS)
async def test_a_lesson_can_be_taken_by_the_mouse_alone(game, tmp_path, monkeypatch):
    monkeypatch.setattr("client.choosing.BOUNCE", 0)
    async with at_lesson(tmp_path, game) as player:
        screen = player.app.screen
        for lesson in main_line(game)[:-1]:
            match lesson.accepted[0] if lesson.task else None:
                case None:
                    await player.click_text("go on" if lesson.number % 2 else "Press Enter")
                case Discard(cards) as move:
                    for card in cards:
                        await player.click_on(screen.hand, card)
                    await player.click_on(screen.felt, Reply("Discard these", move))
                case move:
                    where = (
                        (screen.hand, move.card) if isinstance(move, Play) else (screen.felt, move)
                    )
                    await player.click_on(*where)
                    await player.click_on(*where)
            assert screen.lesson.number == lesson.number + 1
        await player.leave_by("enter")
        assert player.app.farewell.words == "Now play."


async def test_a_mistake_an_illegal_card_a_hint_and_a_step_back(tmp_path):
    async with at_lesson(tmp_path, "500") as player:
        await player.press(*keys_to("500", 6), *"jd", "enter", *("left", "enter") * 2, "y")
        assert player.sees("looks like a diamond") and player.sees("discard three cards.")
        await player.press("h", "y", *keys_to("500", 13)[len(keys_to("500", 7)) :], *"kh")
        assert player.sees("You must follow spades.") and player.sees("step 13 of 21")
        await player.press("right", "enter")
        assert player.sees("it would be wasted")
        await player.press("right", "right", "enter")
        assert player.sees("step 14 of 21")
        await player.press("u")
        assert player.sees("West leads a spade") and player.sees("step 13 of 21")


async def test_a_lesson_that_is_left_is_not_learnt(tmp_path):
    async with at_lesson(tmp_path, "200") as player:
        await player.press("enter", "enter", "?")
        assert player.sees("There are 36 cards")
        await player.press("escape", "escape", "up")
        await player.leave_by("enter")
        assert player.app.settings.learnt == () and player.app.farewell.words == ""


@pytest.mark.parametrize("game", LESSONS)
def test_every_answer_to_a_mistake_fits_the_three_lines_that_the_teacher_has(game):
    for lesson in filter(lambda it: it.task, main_line(game)):
        answers = map(lesson.after, set(lesson.view.legal_moves) - set(lesson.accepted))
        for words in {f"{drawn(it.says)}  {it.task}." for it in answers}:
            assert len(Text(words).wrap(Console(), 78)) <= 3, words
