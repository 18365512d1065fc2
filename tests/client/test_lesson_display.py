"""A lesson on a phone, and how it gives way to the table."""

from dataclasses import replace

import pytest

from client import LESSONS
from p2p import LobbyChanged, Said
from tests.client.lessons import main_line, presses_at, presses_to
from tests.client.presenting import person_at
from tests.client.scripted import CHAIRS, CODE, FULL, in_hearts, lobby, mid_hand, table
from webui.encoding import encode

AGREED = (CHAIRS[0], replace(CHAIRS[1], agreed=True), *CHAIRS[2:])


def said(person):
    return " ".join(line.text for line in person.display.prompt.lines)


def is_learning(person):
    return person.display.top.game.startswith("Lesson")


async def seat(person, chairs):
    person.table.send(LobbyChanged(person.table.rules, chairs, 1, 0, CODE))
    await person.settle()


@pytest.mark.parametrize("game", LESSONS)
async def test_a_lesson_is_played_through_and_the_table_hears_nothing_of_it(game, tmp_path):
    async with person_at(lobby(1, CHAIRS, game=game), tmp_path) as person:
        before, files = person.display, set(tmp_path.rglob("*"))
        assert before.lobby.buttons[-1].label == f"Learn {game}"
        await person.press(f"Learn {game}")
        for lesson in main_line(game):
            display = person.display
            assert lesson.says in said(person) and encode(display)["lobby"] is None
            assert {held.card for held in display.hand} == (
                set() if display.score else lesson.view.cards
            )
            await person.press(*presses_at(lesson))
        assert person.display.score.title.startswith("You made")
        await person.press("Back to the table")
        assert person.display == before and set(tmp_path.rglob("*")) == files
        assert person.table.asked == person.table.made == []


async def test_a_mistake_an_illegal_card_a_hint_and_a_step_back(tmp_path):
    async with person_at(lobby(1, CHAIRS), tmp_path) as person:
        await person.press("Learn 500", *presses_to("500", 13), "KS", "Play KS")
        assert "it would be wasted" in said(person)
        await person.press("KH")
        assert "You must follow spades" in said(person)
        await person.press("Hint", "Play 7S")
        assert person.display.top.detail == "step 14 of 21"
        await person.press("Back", "Back a step")
        assert person.display.top.detail == "step 12 of 21"


async def test_a_second_tap_on_the_same_button_skips_no_step(tmp_path):
    async with person_at(lobby(1, CHAIRS), tmp_path) as person:
        await person.press("Learn 200")
        await person.press(*person.ids("Go on") * 2)
        assert person.display.top.detail == "step 2 of 20"


async def test_a_lesson_gives_way_to_its_person_s_match_and_is_not_offered_there(tmp_path):
    async with person_at(lobby(0, (AGREED[1], *CHAIRS[1:])), tmp_path) as person:
        await person.press("Learn 500", "Go on")
        late = person.ids("Go on")
        person.table.deal()
        await person.settle()
        await person.press(*late, "learn:500")
        assert not is_learning(person) and person.display.call and not person.ids("Learn 200")


@pytest.mark.parametrize(("before", "after"), [(AGREED, FULL), (CHAIRS, FULL)])
async def test_a_lesson_gives_way_to_a_question_and_keeps_its_place(before, after, tmp_path):
    async with person_at(lobby(1, before), tmp_path) as person:
        await person.press("Learn 500", "Go on")
        await seat(person, after)
        assert not is_learning(person) and person.ids("Agree and play")
        await seat(person, AGREED)
        await person.press("Go on learning 500")
        assert person.display.top.detail == "step 2 of 21"


async def test_a_watcher_learns_on_while_the_others_start_play_and_chat(tmp_path):
    it = table(seat=None)
    async with person_at(it.send(LobbyChanged(it.rules, FULL, None, 0, CODE)), tmp_path) as person:
        await person.press("Learn 500")
        it.deal().moves("bid 7C, pass").send(Said("Ana", 2, "Nearly done"))
        await person.settle()
        assert is_learning(person) and person.display.chat[-1].text == "Nearly done"
        await person.press("Leave the lesson")
        assert person.display.table and not person.display.hand and not person.has_left


@pytest.mark.parametrize(("make", "count"), [(lambda: in_hearts(seat=None), 1), (mid_hand, 0)])
async def test_during_a_match_lessons_are_offered_only_to_those_who_watch(make, count, tmp_path):
    async with person_at(make(), tmp_path) as person:
        assert [len(person.ids(f"Learn {game}")) for game in LESSONS] == [count] * len(LESSONS)
