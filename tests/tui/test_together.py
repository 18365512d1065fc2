"""Real apps at real tables: the real protocol, over loopback sockets."""

import asyncio
import os
import threading
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest

from archive import Home
from client import Showing, last_code
from engine import choose_rules
from p2p import Address, Code, Host, Join, LobbyChanged, Setup, Solo, World
from protocol import ED25519, Seat, audit
from tests.client.scripted import CODE, NAMES
from tests.p2p.peeking import make_cheat
from tests.support.cheats import CHEATS
from tests.support.match import modest
from tests.support.tables import fast_world
from tests.tui.hands import by_keys, table_screen_of, turn_of
from tests.tui.player import running
from tui import Seating
from tui.screens.connect import ConnectScreen
from tui.screens.home import HomeScreen

SEATING = Seating(bind="127.0.0.1", port=0)


@pytest.mark.long
async def test_four_apps_play_a_hand_by_key_presses_alone(tmp_path):
    rules, chance = choose_rules("500", options=[("hands", 1)]), Random(1)

    async def sit(name, intent, hosted):
        """In a task of its own, for Textual keeps the current app in a context variable."""
        first = partial(ConnectScreen, intent, SEATING)
        async with running(tmp_path / name, first, name=name) as player:
            if isinstance(intent, Host):
                await player.until(lambda: player.sees("--at"))
                hosted.set_result(player.screen.split("--at ")[1].split()[0])
            else:
                await player.until(lambda: player.sees("The host's address"))
                await player.press(*CODE, "tab", *await hosted, "enter")
                await player.until(lambda: player.sees("Agree and play"))
                await player.press("a")
            playback = table_screen_of(player).playback
            while playback.showing is not Showing.RESULT:
                await player.until(lambda: turn_of(player) or playback.showing is Showing.SCORE)
                if view := turn_of(player):
                    await by_keys(player, modest(view, chance))
                else:
                    await player.press("enter")
            await player.until(lambda: player.sees("✓ valid"))
            await everyone.wait()
            return table_screen_of(player).session.state.ended

    hosted, everyone = asyncio.get_running_loop().create_future(), asyncio.Barrier(4)
    intents = [Host(rules, "easy", code=Code.parse(CODE)), *[Join(None)] * 3]
    async with asyncio.TaskGroup() as group:
        seats = [group.create_task(sit(*each, hosted)) for each in zip(NAMES, intents, strict=True)]
    endings = [seat.result() for seat in seats]
    assert len({(end.totals, end.transcript.read_bytes()) for end in endings}) == 1
    assert len({end.transcript for end in endings}) == 4 and any(endings[0].totals)


async def test_someone_who_closed_their_terminal_joins_again_without_the_code(room, tmp_path):
    host = await room.host()
    for code in (Code.parse(CODE), None):
        first = partial(ConnectScreen, Join(code, (host.address,)), SEATING)
        async with running(tmp_path / "Dee", first) as player:
            if code is None:
                await player.until(lambda: player.sees("Enter alone gives tonight's"))
                await player.press("enter")
            await player.until(lambda: player.sees("Waiting for 2 more players"))
    path = tmp_path / "Dee" / "last-code"
    os.utime(path, (0, path.stat().st_mtime - last_code.KEPT))
    assert last_code.tonights_code(Home.at(path.parent)) is None


async def test_the_screen_answers_keys_while_a_shuffle_is_held_up(tmp_path, monkeypatch):
    monkeypatch.setattr("client.session.Setup", partial(Setup, world=fast_world()))
    is_held, go_on, entry = threading.Event(), threading.Event(), Seat.entry

    def slow_entry(seat, position, *arguments, **options):
        if position.due.kind == "shuffle":
            is_held.set()
            assert go_on.wait(60), "the proof ran on the screen's own thread"
        return entry(seat, position, *arguments, **options)

    monkeypatch.setattr(Seat, "entry", slow_entry)
    first = partial(ConnectScreen, Solo(choose_rules("500"), "easy"), SEATING)
    async with running(tmp_path, first) as player, AsyncExitStack() as finally_:
        finally_.callback(go_on.set)
        await player.until(lambda: is_held.is_set() and player.sees("shuffling"))
        await player.press("f")
        assert player.sees("Every proof so far holds")
        await player.press("escape")
        assert player.sees("shuffling")
        go_on.set()
        await player.until(lambda: turn_of(player))


async def test_a_match_left_at_the_table_is_resumed_from_home_with_the_same_cards(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("client.session.Setup", partial(Setup, world=fast_world()))
    async with running(tmp_path, partial(HomeScreen, SEATING), bot_level="easy") as player:
        await player.press("2")
        await player.until(lambda: turn_of(player))
        view = turn_of(player)
        await player.press("escape", "up", "enter", "y")
        await player.until(lambda: player.sees("Resume 200 with bots"))
        await player.press("r", "enter")
        await player.until(lambda: turn_of(player))
        assert turn_of(player) == view
        await player.press("escape", "up", "enter", "up", "enter", "y")
        await player.until(lambda: player.sees("Past matches") and not player.sees("Resume"))


@pytest.mark.long
async def test_a_real_cheat_is_named_on_the_screen_and_the_match_goes_on(
    tmp_path, room, monkeypatch
):
    make_cheat(monkeypatch, "North", "shuffle-swaps-in-a-card")
    first = partial(ConnectScreen, Host(choose_rules("500"), "easy", 2, Code.parse(CODE)), SEATING)
    async with running(tmp_path / "Dee", first) as player:
        await player.until(lambda: player.sees("--at"))
        address = Address.parse(player.screen.split("--at ")[1].split()[0])
        rogue = await room.open("North", Join(Code.parse(CODE), (address,)), world=World())
        await rogue.next(LobbyChanged)
        rogue.table.agree()
        await player.until(lambda: player.sees("North was caught cheating"))
        assert player.sees(CHEATS["shuffle-swaps-in-a-card"].reason) and player.sees("✗ cheating")
        proof = table_screen_of(player).session.state.caught.transcript
        assert str(proof) in "".join(player.screen.replace("│", " ").split())
        assert audit(proof.read_bytes(), ED25519).verdict == "cheated"
        await player.press("b")
        await player.until(lambda: turn_of(player))
        assert player.sees("✓ fair") and not player.sees("North")
    assert not player.app.farewell.has_failed


async def test_a_wrong_code_on_the_command_line_ends_in_failure(tmp_path, room):
    host = await room.host()
    intent = Join(Code.parse("7-maple-otter-otter"), (host.address,))
    async with running(tmp_path, partial(ConnectScreen, intent, SEATING), settle=False) as player:
        await player.leave_by()
    assert player.app.farewell.has_failed and "code" in player.app.farewell.words
