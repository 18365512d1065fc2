"""How long a session's bots take, on a clock that only waiting moves."""

import asyncio

import pytest

from bots import Adviser
from tests.bots.positions import playing
from tests.client.scripted import catch_up, session_at, table
from tools.simulator.clock import VirtualLoop

ONE_SPADE = playing("500", "7NT", "KH 7S 9C 8C 7C 9D 8D 7D 6H 5H", "AS")
THREE_SPADES = playing("500", "7NT", "KS 7S 9S 8C 7C 9D 8D 7D 6H 5H", "AS")


@pytest.fixture
def seconds_taken(tmp_path, monkeypatch):
    """With one card of the suit led and with three, by a search that is slower with more."""

    async def search(adviser, level, view):
        await asyncio.sleep(0.08 if len(view.legal_moves) > 1 else 0.0005)
        return view.legal_moves[0]

    async def measure(it, speed):
        clock, taken = asyncio.get_running_loop().time, []
        async with session_at(it.start(), tmp_path, speed=speed) as session:
            await catch_up(session, it)
            for view in (ONE_SPADE, THREE_SPADES):
                start = clock()
                assert await session.setup.choose("strong", view) == view.legal_moves[0]
                taken.append(round(clock() - start, 6))
        return taken

    monkeypatch.setattr(Adviser, "choose", search)
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        yield lambda it, speed: runner.run(measure(it, speed))


@pytest.mark.parametrize("speed", ["instant", "normal"])
def test_with_other_people_at_the_table_a_bots_time_tells_nothing_of_its_cards(
    seconds_taken, speed
):
    with_one, with_three = seconds_taken(table(bots=(2, 3)), speed)
    assert with_one == with_three


@pytest.mark.parametrize("how", [{"code": None}, {}], ids=["solo", "hosted"])
def test_with_only_bots_for_company_nobody_is_kept_waiting(seconds_taken, how):
    assert seconds_taken(table(bots=(1, 2, 3), **how), "instant") == [0.0005, 0.08]
