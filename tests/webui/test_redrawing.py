"""When a page is sent a display, and which it is spared."""

import asyncio

import pytest

from p2p import Table
from tests.support.phones import main_button
from tests.support.tables import NAMES, PATIENCE
from webui import limits

pytestmark = pytest.mark.long
NEVER = 3600


async def about_to_lead(evening):
    """The phone that has chosen the first card of the hand, and has only to confirm it."""
    phones = await evening.sit(await evening.host(), *NAMES)

    def may_lead(display):
        table = display.get("table")
        return table and table["contract"] and display["call"] and main_button(display)

    playing = {asyncio.create_task(each.play_on(may_lead)): each for each in phones}
    (done,), others = await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED)
    for task in others:
        task.cancel()
    await done
    await playing[done].catch_up()
    return playing[done]


async def test_a_card_goes_from_the_hand_to_the_trick_in_one_display(evening, monkeypatch):
    monkeypatch.setattr(limits, "MOVE_AWAITED", NEVER)
    phone = await about_to_lead(evening)
    await phone.send("press", id=main_button(phone.display))
    changes = (await phone.next("display"))["changes"]
    assert changes["call"] == "" and len(changes["table"]["trick"]) == 1


async def test_a_move_that_the_table_does_not_take_still_ends_the_turn(evening, monkeypatch):
    phone = await about_to_lead(evening)
    monkeypatch.setattr(Table, "play", lambda *arguments: None)
    await phone.send("press", id=main_button(phone.display))
    await phone.until(lambda display: not display["call"])
    assert not phone.display["table"]["trick"]


async def test_behind_a_score_news_is_gathered_but_a_press_is_answered(evening, monkeypatch):
    phones = await evening.sit(laptop := await evening.host(), *NAMES)
    await asyncio.gather(*(each.play_on(lambda d: d.get("score")) for each in phones))
    north, east = phones[:2]
    await north.send("say", text="Well played")
    await east.until(lambda display: display["chat"])
    await east.press("On to")
    await east.until(lambda display: not display["score"])

    await north.until(lambda display: display["chat"])
    monkeypatch.setattr(limits, "SCORE_REDRAWN_WITHIN", NEVER)
    await north.press("Leave")
    await north.until(lambda display: display["confirmation"])
    await east.send("say", text="Thanks")
    async with asyncio.timeout(PATIENCE):
        while len(laptop.session._carrier.phones[0].session.state.chat) < 2:
            await north.catch_up()
    await north.catch_up()
    assert len(north.display["chat"]) == 1
    await north.press("Stay")
    await north.until(lambda display: len(display["chat"]) == 2)
