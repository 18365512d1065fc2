"""What a person waits for, and what a table costs while nothing happens. Needs Linux."""

import asyncio
import contextlib
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

from engine import choose_rules
from p2p import Address, Solo, World, YourTurn
from tests.p2p.nuisances import LOOPBACK, admitted, ask_without_reading, crowd
from tests.support.processes import CODE, COMMAND, Players, environment
from tests.support.tables import room_in
from tests.support.terminal import NEVER, Terminal
from tools.benchmarks.figures import Figure, lowest_bid, peak_megabytes, ratio

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("first screen")
Bare().run()
"""
IDLE_TIME = 20


def time_until(text, *command, **env):
    start = time.perf_counter()
    with contextlib.closing(Terminal(*command, **env)) as terminal:
        assert terminal.shows(text)
        return time.perf_counter() - start


def time_to_run(*command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment(), check=True)
    return time.perf_counter() - start


def measure_starting(folder):
    yield ratio(
        "--help / bare Python",
        lambda: time_to_run(*COMMAND, "--help"),
        lambda: time_to_run(sys.executable, "-c", "pass"),
        5,
    )
    yield ratio(
        "first screen / bare Textual app",
        lambda: time_until("name", *COMMAND, CARDPEER_HOME=folder / "new"),
        lambda: time_until("first screen", sys.executable, "-c", BARE_APP),
        2,
    )


async def save_seats(folder, hands):
    """Copies of a solo player's home, at their first turn in each of these hands."""
    rng, rules = random.Random(0), choose_rules("500", options=[("target", 5000)])

    async def choose(level, view):
        return lowest_bid(view, rng)

    async with room_in(folder, world=World(), choose=choose) as room:
        player = await room.open("playing", Solo(rules, "easy"))
        for hand in hands:
            while (view := (await player.next(YourTurn)).view).state.number < hand:
                player.table.play(view, lowest_bid(view, rng))
            shutil.copytree(folder / "playing", folder / str(hand))
            player.table.play(view, lowest_bid(view, rng))


def measure_resuming(folder):
    asyncio.run(save_seats(folder, (1, 20)))

    def resume(hand):
        start = time.perf_counter()
        env = environment(CARDPEER_HOME=folder / str(hand))
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen([*COMMAND, "resume", "--json"], env=env, **pipes) as process:
            assert any(b'"event": "turn"' in line for line in process.stdout)
            process.kill()
            return time.perf_counter() - start

    yield ratio("resume in hand 20 / in hand 1", lambda: resume(20), lambda: resume(1), 2)


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def idle_table(folder):
    """A host's screen, with three guests linked to it and nobody moving."""
    players, at = Players(), "127.0.0.1:25599"
    hosting = ("host", "--rules", "standard", "--name", "North", "--code", CODE, "--port", "25599")
    with contextlib.closing(Terminal(*COMMAND, *hosting, CARDPEER_HOME=folder)) as screen:
        try:
            assert await asyncio.to_thread(screen.shows, "otter")
            for guest in [await players.join(at, CARDPEER_HOME=folder) for _ in range(3)]:
                await guest.next("deal")
            await asyncio.to_thread(screen.shows, NEVER, 5)
            before = cpu_seconds(screen.process.pid)
            await asyncio.to_thread(screen.shows, NEVER, IDLE_TIME)
            busy = (cpu_seconds(screen.process.pid) - before) / IDLE_TIME
            return [
                Figure("an idle table on screen, % of a core", 100 * busy, 1),
                Figure(
                    "a table on screen in its first hand, peak MB",
                    peak_megabytes(screen.process.pid),
                    120,
                ),
            ]
        finally:
            await players.close()


async def table_among_strangers(folder):
    """200 connections that idle or send junk, a 4 GiB length, and one that never reads."""
    players, seat = Players(), ("--auto", "easy")
    with contextlib.ExitStack() as cleanup:
        try:
            host, at = await players.host("--rule", "hands=2", *seat, CARDPEER_HOME=folder)
            address = Address.parse(at)
            await crowd(address, 200, cleanup)
            cleanup.enter_context(contextlib.closing(await LOOPBACK.dial(address))).write(
                b"\xff" * 4
            )
            for _ in range(3):
                await players.join(at, *seat, CARDPEER_HOME=folder)
            await host.next("deal")
            ask_without_reading(cleanup.enter_context(contextlib.closing(await admitted(address))))
            await crowd(address, 200, cleanup)
            peak = peak_megabytes(host.process.pid)
            while (await host.read())["event"] != "end":
                peak = (
                    peak_megabytes(host.process.pid) if host.events[-1]["event"] == "move" else peak
                )
            return [Figure("a host among 200 strangers, peak MB", peak, 150)]
        finally:
            await players.close()


def measure_idling(folder):
    return asyncio.run(idle_table(folder))


def measure_strangers(folder):
    return asyncio.run(table_among_strangers(folder))
