"""The adviser and its worker, as real processes."""

import asyncio
import os
import signal
import socket
import stat
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest
from textual.app import App

import bots
from bots.adviser import QUICK_TIME, SEARCH_TIME
from engine import IllegalMove, parse_move
from tests.bots.positions import calling, playing
from tests.support.tables import PATIENCE
from tools.simulator.clock import VirtualLoop

TAKE_THE_TEN = playing("200", "60", "AS 7S 9C 8C 7C 9D 8D 8H 7H", "trump H, 10S, 8S, 5S")
FORCED = playing("500", "7NT", "JK 7S 9C 8C 7C 9D 8D 7D 6H 5H", "AS")
HARD_CALL = calling("500", "AS 6S 7C 9D JD AH KH 9H 8H 5H")
THOUGHT = parse_move("bid 10C")


@pytest.fixture
def adviser():
    adviser = bots.Adviser()
    yield adviser
    adviser.close()


async def test_only_a_search_starts_the_worker_and_closing_ends_it(adviser):
    assert await adviser.advise("steady", HARD_CALL) == bots.advise("steady", HARD_CALL)
    assert adviser._worker is None
    assert str(await adviser.choose("strong", TAKE_THE_TEN)) == "play AS"
    worker = adviser._worker
    assert str(await adviser.choose("strong", FORCED)) == "play 7S"
    assert adviser._worker is worker and worker.poll() is None
    adviser.close()
    assert worker.poll() is not None


async def test_the_loop_does_no_searching(adviser, monkeypatch):
    monkeypatch.delattr("bots.strong.Decision")
    review = await adviser.review(TAKE_THE_TEN, parse_move("play 7S"))
    assert str(review.move) == "play AS"


async def test_a_cancelled_question_leaves_no_answer_behind_for_the_next(adviser):
    await adviser.choose("strong", FORCED)
    abandoned = [asyncio.create_task(adviser.choose("strong", HARD_CALL)) for _ in range(3)]
    await asyncio.sleep(0)  # Lets each put its question.
    for task in abandoned:
        task.cancel()
    moves = await asyncio.gather(*(adviser.choose("strong", v) for v in (FORCED, TAKE_THE_TEN)))
    assert list(map(str, moves)) == ["play 7S", "play AS"]


async def test_a_worker_that_dies_is_replaced(adviser):
    await adviser.choose("strong", FORCED)
    first = adviser._worker
    first.kill()
    assert str(await adviser.choose("strong", TAKE_THE_TEN)) == "play AS"
    assert adviser._worker is not first and adviser._worker.poll() is None


async def test_where_no_worker_can_start_steady_answers(adviser, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert await adviser.advise("strong", HARD_CALL) == bots.advise("steady", HARD_CALL)
    with pytest.raises(ChildProcessError):
        await adviser.review(TAKE_THE_TEN, parse_move("play 7S"))


async def test_closing_in_mid_search_still_answers(adviser):
    await adviser.choose("strong", FORCED)
    waiting = asyncio.create_task(adviser.choose("strong", HARD_CALL))
    await asyncio.sleep(0)
    adviser.close()
    assert await waiting in HARD_CALL.legal_moves


async def test_a_mistaken_question_raises_in_the_asker(adviser):
    with pytest.raises(IllegalMove):
        await adviser.review(FORCED, parse_move("play JK"))


async def test_it_starts_inside_a_textual_app_and_from_any_folder(adviser, tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text("raise SystemExit", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    async with App().run_test():
        assert await adviser.review(TAKE_THE_TEN, parse_move("play 7S"))


async def test_the_worker_ignores_ctrl_c(adviser):
    await adviser.choose("strong", FORCED)
    worker = adviser._worker
    await adviser._ask(partial(signal.raise_signal, signal.SIGINT))
    assert adviser._worker is worker


async def test_the_questions_are_not_on_standard_input_where_numpy_would_hang_on_windows(adviser):
    assert not stat.S_ISFIFO((await adviser._ask(partial(os.fstat, 0))).st_mode)


PARENT = """
import asyncio, functools, sys, bots

asyncio.run(bots.Adviser()._ask(functools.partial(exec, sys.argv[1], {})))
"""
BUSY = """
import socket

line = socket.create_connection({})
for _ in range(10**10): pass
"""


def test_the_worker_ends_when_its_parent_is_killed(pytestconfig):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        command = [sys.executable, "-c", PARENT, BUSY.format(server.getsockname())]
        with subprocess.Popen(command, cwd=pytestconfig.rootpath) as parent:
            try:
                line, _ = server.accept()
            finally:
                parent.kill()
    with line, suppress(ConnectionResetError):
        line.settimeout(PATIENCE)
        assert line.recv(1) == b""


def in_set_time(adviser, level, thinking, pause):
    """The move, and how long it took on a clock that only waiting moves."""

    async def think(level, view):
        await asyncio.sleep(thinking)
        return THOUGHT

    async def ask():
        clock = asyncio.get_running_loop().time
        start = clock()
        move = await adviser.choose_in_set_time(level, HARD_CALL, pause)
        return move, pytest.approx(clock() - start)

    adviser.choose = think
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(ask())


@pytest.mark.parametrize("thinking", [0, 0.001, 0.015])
@pytest.mark.parametrize(
    ("level", "pause", "taken"),
    [("strong", 0, SEARCH_TIME), ("steady", 0, QUICK_TIME), ("strong", 2, 2), ("easy", 2, 2)],
)
def test_a_set_time_is_the_pause_or_the_levels_own_however_long_the_thinking(
    adviser, thinking, level, pause, taken
):
    assert in_set_time(adviser, level, thinking, pause) == (THOUGHT, taken)


def test_a_search_that_overruns_its_set_time_gives_way_to_steady(adviser):
    steady = bots.advise("steady", HARD_CALL).move
    assert steady != THOUGHT
    assert in_set_time(adviser, "strong", 60, 0) == (steady, SEARCH_TIME)
