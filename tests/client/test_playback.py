"""On a clock that jumps, so that each pause is exact and none is waited for."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

import pytest

from client import Playback, Showing, actions
from client.playback import BETWEEN_MOVES, READING_THE_SCORE
from client.session import READING_A_TRICK
from engine import View
from tests.client.scripted import in_hearts, second_hand, session_at, table
from tools.simulator.clock import VirtualLoop

AN_HOUR = 3600


def on_a_virtual_clock(test):
    @wraps(test)
    def run(*arguments, **options):
        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            runner.run(test(*arguments, **options))

    return run


@asynccontextmanager
async def played_back(it, folder, **how):
    """Gives the session, its playback, and when each line was first shown."""
    clock, moments = asyncio.get_running_loop().time, {}

    async def listen():
        async for update in session.updates():
            playback.take(update)

    async with session_at(it, folder, **{"speed": "normal"} | how) as session:
        playback = Playback(session, lambda: moments.setdefault(playback.line, clock()))
        tasks = [asyncio.create_task(job) for job in (listen(), playback.run())]
        await asyncio.sleep(AN_HOUR)
        moments.clear()
        yield session, playback, moments
        assert not any(task.done() for task in tasks)
        for task in tasks:
            task.cancel()


@on_a_virtual_clock
async def test_moves_that_come_together_are_shown_apart_and_a_trick_stays(tmp_path):
    it = in_hearts().until(lambda state: state.turn == 1)
    async with played_back(it, tmp_path) as (session, playback, moments):
        it.moves("*, *, *")
        await asyncio.sleep(BETWEEN_MOVES / 2)
        assert session.state.view == it.view != playback.view
        assert playback.trick == it.hand.state.hand.tricks[0]
        await asyncio.sleep(AN_HOUR)
        assert playback.view == it.view
    last_card, trick_won, lead, second = moments.values()
    assert trick_won == last_card
    assert (lead - trick_won, second - lead) == pytest.approx((READING_A_TRICK, BETWEEN_MOVES))


@on_a_virtual_clock
async def test_a_turn_is_ours_only_once_it_is_shown_and_until_it_is_answered(tmp_path):
    it = in_hearts()
    async with played_back(it, tmp_path) as (session, playback, _):
        it.until_our_turn()
        await asyncio.sleep(BETWEEN_MOVES / 2)
        assert session.state.turn and not playback.is_our_turn
        await asyncio.sleep(AN_HOUR)
        assert playback.is_our_turn
        session.act(actions.MakeMove(playback.view, it.plainest()))
        assert not playback.is_our_turn


@on_a_virtual_clock
async def test_the_score_waits_for_a_player_while_the_next_hand_goes_on(tmp_path):
    it = in_hearts().finish()
    scored = it.hand
    async with played_back(it.deal(), tmp_path) as (session, playback, _):
        assert (playback.showing, playback.opened) == (Showing.SCORE, scored)
        assert (playback.view.state.number, session.state.view.state.number) == (1, 2)
        playback.go_on()
        assert playback.view == View(scored.state.next_deal(), 0) and playback.trick is None
        await asyncio.sleep(AN_HOUR)
        assert (playback.showing, playback.view) == (Showing.TABLE, it.view)


@on_a_virtual_clock
async def test_the_cards_of_an_earlier_hand_do_not_pass_for_those_of_an_unopened_one(tmp_path):
    it = second_hand().finish()
    it.send(*it.unread()[:-1])
    async with played_back(it, tmp_path) as (_, playback, _):
        assert playback.showing is Showing.SCORE and playback.state.opened.state.number == 1
        assert playback.opened is None


@pytest.mark.parametrize(("seat", "auto"), [(None, None), (0, "easy")])
@on_a_virtual_clock
async def test_the_score_goes_by_itself_for_someone_who_is_not_playing(seat, auto, tmp_path):
    it = in_hearts(seat=seat).until(lambda state: len(state.hand.played) == 3)
    async with played_back(it, tmp_path, auto=auto) as (_, playback, _):
        it.finish()
        while playback.showing is not Showing.SCORE:
            await asyncio.sleep(0.5)
        await asyncio.sleep(READING_THE_SCORE - 1)
        assert playback.showing is Showing.SCORE
        await asyncio.sleep(1.5)
        assert playback.showing is Showing.TABLE


@on_a_virtual_clock
async def test_what_happened_before_we_came_takes_no_time(tmp_path):
    it = table().start()
    async with played_back(it, tmp_path) as (_, playback, moments):
        it.send(*in_hearts().finish().unread(is_replayed=True))
        await asyncio.sleep(AN_HOUR)
        assert (playback.showing, len(playback.state.sheet)) == (Showing.TABLE, 1)
        assert len(moments) > 1 and len(set(moments.values())) == 1
