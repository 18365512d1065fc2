"""A lesson on the page, by touch."""

import pytest

from client import in_words
from engine import Discard, Play
from tests.client.lessons import main_line, presses_at
from tests.client.scripted import CHAIRS, lobby
from tests.support.browser import SMALLEST, button, expect
from tests.webui.scripted_laptop import laptop_at

pytestmark = pytest.mark.long


def taps_at(lesson):
    """The buttons' names, as a screen reader has them."""
    match lesson.accepted[0] if lesson.task else None:
        case None:
            return presses_at(lesson)
        case Discard(cards):
            names = (in_words(card) + ", new" * (card in lesson.view.kitty) for card in cards)
            return [*names, "Discard these"]
        case Play(card):
            verb = "Play" if lesson.view.state.hand.trick else "Lead"
            return [in_words(card), f"{verb} {in_words(card)}"]
        case bid:
            return [f"{in_words(bid)}, worth 200", f"Bid {in_words(bid)}"]


async def test_the_lesson_in_500_is_taken_from_the_lobby_and_ends_there(phones, tmp_path):
    async with laptop_at(lobby(1, CHAIRS), tmp_path) as laptop:
        page = await phones.open(laptop.url, SMALLEST, reduced_motion="reduce")
        await button(page, "Learn 500").tap()
        for lesson in main_line("500")[:-1]:
            await expect(page.get_by_role("heading", level=1)).to_contain_text(lesson.place)
            for name in taps_at(lesson):
                await button(page, name).tap(position={"x": 12, "y": 16})
        await expect(page.get_by_role("region", name="Score")).to_contain_text("We +200")
        await button(page, "Back to the table").tap()
        await expect(button(page, "Stand up")).to_be_visible()
        assert laptop.table.asked == laptop.table.made == []
