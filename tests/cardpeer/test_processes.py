"""Whole matches between real `cardpeer` processes, on the real group, over loopback."""

import asyncio
import json
import random
from pathlib import Path

import pytest

from tests.support.processes import CODE, run

EASY = ("--auto", "easy")


async def four_players(players, *rules, seat=EASY):
    host, at = await players.host(*rules, *seat, "--name", "North")
    guests = [await players.join(at, *seat, "--name", name) for name in ("East", "South", "West")]
    return [host, *guests]


async def assert_one_valid_end(table):
    assert await asyncio.gather(*(player.exit() for player in table)) == [(0, "")] * len(table)
    ends = [player.events[-1] for player in table]
    paths = [end.pop("transcript") for end in ends]
    assert ends[0]["event"] == "end" and all(end == ends[0] for end in ends)
    assert len(set(paths)) == len(table)
    assert len({Path(path).read_bytes() for path in paths}) == 1
    audited = await asyncio.to_thread(run, "audit", "--json", paths[0])
    report = json.loads(audited.stdout)
    assert (audited.returncode, report["verdict"]) == (0, "valid")
    assert all(report[key] == ends[0][key] for key in ("totals", "winner", "head"))
    return report


def assert_each_was_told_its_cards_and_the_scores(table, report):
    for player in table:
        (start,) = player.all("start")
        assert player.events[0]["event"] == "listening"
        dealt = [hand["dealt"][start["seat"]] for hand in report["hands"]]
        assert [deal["cards"] for deal in player.all("deal")] == dealt
        assert [score["totals"] for score in player.all("score")] == [
            h["totals"] for h in report["hands"]
        ]


async def test_four_processes_play_a_match_of_one_hand(players):
    table = await four_players(players, "500", "--rule", "hands=1", seat=("--auto", "steady"))
    report = await assert_one_valid_end(table)
    assert any(report["totals"])
    assert_each_was_told_its_cards_and_the_scores(table, report)


@pytest.mark.parametrize(("game", "target"), [("200", 200), ("500", 250)])
@pytest.mark.long
async def test_four_processes_play_a_whole_match(players, game, target):
    table = await four_players(players, game, "--rule", f"target={target}")
    report = await assert_one_valid_end(table)
    assert max(map(abs, report["totals"])) >= target
    assert_each_was_told_its_cards_and_the_scores(table, report)


class Driver:
    """Answers a seat's turns with a low legal move, through any number of restarts."""

    def __init__(self, player, moves):
        self.seat, self.deals, self.moves = None, {}, moves
        self.take_up(player)

    def take_up(self, player):
        self.player, self.heard = player, asyncio.Event()
        self.task = asyncio.create_task(self._drive())

    async def _drive(self):
        while event := await self.player.read():
            match event:
                case {"event": "start"}:
                    self.seat = event["seat"]
                    self.heard.set()
                case {"event": "deal", "hand": hand, "cards": cards}:
                    assert self.deals.setdefault(hand, cards) == cards
                case {"event": "turn", "legal": legal}:
                    await self.moves.acquire()
                    self.player.send("bid 50" if "bid 50" in legal else legal[0])

    async def kill(self):
        self.task.cancel()
        await asyncio.gather(self.task, return_exceptions=True)
        assert self.task.cancelled()
        await self.player.kill()


@pytest.mark.long
async def test_each_seat_is_killed_five_times_in_one_match_and_nothing_is_lost(players):
    rng, moves = random.Random(0), asyncio.Semaphore(0)
    table = await four_players(
        players, "200", "--rule", "hands=2", "--rule", "target=5000", seat=()
    )
    drivers = [Driver(player, moves) for player in table]
    for driver in drivers:
        await asyncio.wait_for(driver.heard.wait(), 120)
    drivers.sort(key=lambda driver: driver.seat)

    # Two hands are 80 moves. Doling out 60 keeps the match going, and takes in the second deal.
    for kill in range(20):
        for _ in range(3):
            moves.release()
        await asyncio.sleep(rng.random() / 4)  # Not a wait: it varies the moment of the kill.
        victim = drivers[kill % 4]
        await victim.kill()
        victim.take_up(await players.start("resume", "--seat", victim.seat))
        await asyncio.wait_for(victim.heard.wait(), 120)
    for _ in range(1000):
        moves.release()
    await asyncio.gather(*(driver.task for driver in drivers))
    report = await assert_one_valid_end([driver.player for driver in drivers])
    for driver in drivers:
        assert list(driver.deals.values()) == [
            hand["dealt"][driver.seat] for hand in report["hands"]
        ]


@pytest.mark.long
async def test_strangers_are_turned_away_and_a_leaver_is_named(players):
    host, at = await players.host(
        "200", "--bots", 2, "--bot-level", "easy", "--rule", "hands=1", *EASY
    )
    wrong = await players.start("join", "7-maple-otter-lemon", "--at", at, "--port", 0)
    status, error = await wrong.exit()
    assert (status, "not this table's code" in error) == (1, True)

    guest = await players.start("join", *CODE.upper().split("-"), "--at", at, "--port", 0)
    await guest.next("turn")
    status, error = await (await players.join(at)).exit()
    assert (status, "table is full" in error) == (1, True)

    guest.process.stdin.close()
    status, error = await guest.exit()
    assert (status, "cardpeer resume" in error) == (1, True)
    await host.next("away", seat=1)
    back = await players.start("resume", *EASY)
    await host.next("back", seat=1)
    await assert_one_valid_end([host, back])
    assert back.all("deal")[0] == guest.all("deal")[0]
