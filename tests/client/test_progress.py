"""Whoever waits for a match's past, or for the standings, is told how far that has got."""

import asyncio
import sys

import pytest

from archive import Home
from client import catching_up, evening
from client.standings import Scorekeeper
from engine import choose_rules
from p2p import Presence, Resume, Tonight
from tests.client.presenting import person_at
from tests.client.scripted import ScriptedTable, mid_hand, session_at
from tests.p2p.peeking import catch_up, log_of, play_until
from tests.support import transcripts as made
from tests.support.forged import first_hand_of
from tests.support.proofs import ProofChecks
from tests.support.stand_in import STAND_IN
from tests.support.tables import PATIENCE
from tests.tui.hands import table_screen_of
from tests.tui.player import seated
from tests.tui.typist import Typist
from tui.plain.commands import PlainTable


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(catching_up, "UNNOTICED", 0)
    monkeypatch.setattr(catching_up, "STALLED", PATIENCE)


@pytest.mark.long
async def test_a_latecomer_and_a_resumed_seat_count_up_to_the_whole(room):
    host = await room.host(choose_rules("500", options=[("target", 5000)]), bots=3)
    await play_until(host, lambda state: state.number == 3)
    late, back = [], []
    watcher = await room.join(host, "Wes", watch=True, catching_up=lambda *n: late.append(n))
    await catch_up([watcher], host)
    count = log_of(host).count
    await watcher.close()
    assert late == [(done, count) for done in range(2, count + 1)]

    await host.close()
    await room.open("North", Resume(), catching_up=lambda *n: back.append(n))
    [total] = {total for _, total in back}
    assert [done for done, _ in back] == list(range(1, count + 1)) and count // 2 < total <= count


async def test_a_short_wait_is_not_mentioned_and_one_that_stalls_is_dropped(monkeypatch):
    shown = asyncio.Queue()
    wait = catching_up.CatchingUp(lambda: shown.put_nowait(wait.percent))
    wait.start()
    monkeypatch.setattr(catching_up, "UNNOTICED", PATIENCE)
    for done in range(1, 70):
        wait.tell(done, 64)
    await asyncio.to_thread(lambda: None)
    assert shown.empty()
    monkeypatch.setattr(catching_up, "UNNOTICED", 0)
    monkeypatch.setattr(catching_up, "STALLED", 0)
    await asyncio.to_thread(wait.tell, 16, 64)
    assert [await shown.get(), await shown.get()] == [25, None]


async def test_the_table_s_screen_shows_the_catching_up_until_it_is_done(tmp_path, at_once):
    async with seated(tmp_path, mid_hand()) as player:
        tell = table_screen_of(player).session.setup.catching_up
        tell(160, 400)
        await player.until(lambda: player.sees("Catching up with the match: 40%"))
        tell(400, 400)
        await player.until(lambda: not player.sees("Catching up"))


async def test_a_phone_shows_the_catching_up_before_any_other_news(tmp_path, at_once):
    async def headline_at(done):
        person.session.setup.catching_up(done, 400)
        await person.settle()
        return person.display.seats.headline.text

    async with person_at(mid_hand(), tmp_path) as person:
        assert await headline_at(176) == "Catching up with the match: 40%"
        person.table.send(Presence(frozenset({1}), frozenset()))
        assert await headline_at(320) == "Catching up with the match: 80%. Bo is away."
        assert await headline_at(400) == "Bo is away."


async def test_a_phone_shows_the_catching_up_while_it_has_no_table_to_draw(tmp_path, at_once):
    async with person_at(ScriptedTable(choose_rules("500")), tmp_path) as person:
        person.session.setup.catching_up(176, 400)
        await person.settle()
        assert person.display.waiting == ("Catching up with the match: 40%",)


@pytest.mark.parametrize(("is_terminal", "said"), [(True, [4, 32, 60, 88]), (False, [])])
async def test_plain_play_says_it_seldom_and_only_on_a_terminal(
    is_terminal, said, tmp_path, at_once, capsys, monkeypatch
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    async with session_at(mid_hand(), tmp_path) as session:
        PlainTable(typist := Typist(), session)
        for done in range(1, 401):
            session.setup.catching_up(done, 400)
        await asyncio.to_thread(lambda: None)
    assert capsys.readouterr().err.splitlines() == [
        f"Catching up with the match: {percent}%." for percent in said
    ]
    assert "Catching" not in typist.heard


async def test_the_standings_say_how_much_of_another_s_transcript_is_checked(tmp_path, monkeypatch):
    (path := tmp_path / "m").write_bytes(data := made.whole().transcript())
    checks, keeper, shown = ProofChecks(monkeypatch), Scorekeeper(), asyncio.Queue()
    checks.held_from = len(first_hand_of(data))
    keeper.listeners.append(lambda standings: shown.put_nowait(evening.caveat(standings)))
    keeper.follow(Tonight((path,), 0), Home.at(tmp_path), STAND_IN)
    async with asyncio.timeout(PATIENCE):
        assert await shown.get() == "Checking 1 more transcript…"
        assert (await shown.get()).removeprefix("Checking 1 more transcript… ")[:-1].isdigit()
        checks.release()
        while await shown.get():
            pass
    assert (keeper.standings.matches, keeper.standings.percent) == (1, 0)
