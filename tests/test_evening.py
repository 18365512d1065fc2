"""A whole evening: seven people on screens, in plain play and on phones, with real proofs."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from archive import Home
from client import Laptop, Preferences, Seating, Showing, evening, notation, status
from engine import Discard, choose_rules
from p2p import Address, Host, Join
from tests.support.match import modest
from tests.support.phones import agree, button_in, evening_in
from tests.support.processes import PATIENCE, run
from tests.support.tables import CODE
from tests.tui.hands import by_keys, table_screen_of, turn_of
from tests.tui.player import running
from tui.plain.commands import PlainTable
from tui.plain.console import Console, as_typed
from tui.screens.connect import ConnectScreen
from webui import serve

pytestmark = pytest.mark.long


async def until(is_so):
    """Seven people share one loop, and have no one event to wait on."""
    async with asyncio.timeout(PATIENCE):
        while not (found := is_so()):
            await asyncio.sleep(0.02)
    return found


class AtScreen:
    """Textual keeps the current app in a context variable, so all is done in one task."""

    def __init__(self, name, folder, intent, **seating):
        self.name, self._errands, self.player = name, asyncio.Queue(), None
        first = partial(ConnectScreen, intent, Seating(bind="127.0.0.1", port=0, **seating))
        self.task = asyncio.create_task(self._live(folder / name, first))

    async def _live(self, folder, first):
        async with running(folder, first, name=self.name) as player:
            await player.until(lambda: player.sees("cardpeer join") or player.sees("hand 1"))
            self.player, self._screen = player, table_screen_of(player)
            while errand := await self._errands.get():
                work, done = errand
                done.set_result(await work())

    async def _do(self, work):
        self._errands.put_nowait((work, done := asyncio.get_running_loop().create_future()))
        await asyncio.wait([done, self.task], return_when=asyncio.FIRST_COMPLETED)
        return done.result() if done.done() else self.task.result()

    @property
    def state(self):
        return self._screen.session.state

    @property
    def standings(self):
        return [(r.name, r.matches, r.won, r.points) for r in evening.rows(self.state)]

    def sees(self, text):
        """It draws whatever has changed, which needs the app's context."""
        if self.player is None:
            return False
        with self.player.app._context():
            return self.player.sees(text)

    async def press(self, *keys):
        await self._do(lambda: self.player.press(*keys))

    async def click(self, text):
        await self._do(lambda: self.player.click_text(text))

    async def agree(self):
        await until(lambda: any(map(self.sees, ("Agree and play", "Ready to start"))))
        await self.press("a")

    async def play(self):
        async def to_the_result():
            player, playback, chance = self.player, self._screen.playback, Random(0)
            while playback.showing is not Showing.RESULT:
                await player.until(lambda: turn_of(player) or playback.showing is Showing.SCORE)
                view = turn_of(player)
                await (by_keys(player, modest(view, chance)) if view else player.press("enter"))

        await self._do(to_the_result)

    async def go_on(self):
        await until(lambda: self.sees("Next match"))
        await self.press("r")

    async def leave(self):
        self._errands.put_nowait(None)
        await self.task


class InPlainPlay(Console):
    def __init__(self, name, folder):
        super().__init__()
        self.name, self.is_terminal, self.heard = name, True, ""
        self.lines, preferences = asyncio.Queue(), Preferences(Home.at(folder / name))
        preferences.change(speed="instant")
        self.session = Laptop(name, Seating(bind="127.0.0.1", port=0), preferences, serve, False)

    async def join(self, address):
        await self.session.open(Join(CODE, (address,)))
        self.task = asyncio.create_task(PlainTable(self, self.session).run())

    def write(self, text):
        self.heard += f"{text}\n"

    async def read(self):
        return await self.lines.get()

    @property
    def state(self):
        return self.session.state

    standings = AtScreen.standings

    async def agree(self):
        await until(lambda: status.waits_for_us(self.state.lobby))
        self.lines.put_nowait("1")

    async def play(self):
        chance = Random(0)
        while await until(lambda: self.state.turn or self.state.is_decided) is not True:
            await self._move(self.state.turn, chance)

    async def _move(self, view, chance):
        self.lines.put_nowait(as_typed(notation(move := modest(view, chance))))
        if isinstance(move, Discard) or view.state.rules.warning(view.cards, move):
            self.lines.put_nowait("yes")
        await until(lambda: self.state.turn is not view)

    async def go_on(self):
        await until(lambda: self.state.ended)
        self.lines.put_nowait("next")

    async def leave(self):
        self.lines.put_nowait(None)
        await self.task
        await self.session.close()


class OnPhone:
    def __init__(self, name, socket):
        self.name, self.socket = name, socket

    @property
    def standings(self):
        shown = self.socket.display["standings"] or {"rows": []}
        return [(r["name"], r["matches"], r["won"], r["points"]) for r in shown["rows"]]

    async def agree(self):
        await agree(self.socket)

    async def play(self):
        await self.socket.play_on(lambda display: display["result"])

    async def go_on(self):
        await self.socket.press("Next match")


class Served:
    """What the sockets need to know of a laptop that is on screen."""

    def __init__(self, person):
        self.state, self.origin = person.state, f"http://{person.state.phones.addresses[0]}"


def seated(state):
    return [chair.name for chair in state.lobby.chairs if chair] if state.lobby else []


def is_as(lobby, hosts):
    return lobby and (lobby.rules, lobby.chairs) == (hosts.rules, hosts.chairs)


async def test_seven_people_play_four_matches_and_agree_on_who_won_tonight(tmp_path):
    rules, here, games, counts = choose_rules("200", options=[("hands", 1)]), {}, [], Counter()

    async def gathered(host, matches):
        def is_so():
            lobby = host.state.lobby
            return lobby and (lobby.matches_played, len([*seated(host.state), *lobby.onlookers]))

        await until(lambda: is_so() == (matches, len(here)))

    async def rotate(host):
        before = set(seated(host.state))
        await until(lambda: host.sees("Everyone in turn"))
        await host.press("e")
        await until(lambda: set(seated(host.state)) != before)

    async def match(host, meanwhile=lambda: asyncio.sleep(0)):
        lobby, players = host.state.lobby, [here[name] for name in seated(host.state)]
        laptops = [each for each in here.values() if not isinstance(each, OnPhone)]
        await until(lambda: all(is_as(each.state.lobby, lobby) for each in laptops))
        for each in players:
            if not (each is host and lobby.own.agreed):
                await each.agree()
        await until(lambda: all(each.state.view and not each.state.is_decided for each in laptops))
        games.append(host.state.terms.rules.game)
        counts.update(each.name for each in players)
        await meanwhile()
        await asyncio.gather(*(each.play() for each in players))
        for each in players:
            await each.go_on()

    async with evening_in(tmp_path) as sockets:
        try:
            ann = here["Ann"] = AtScreen("Ann", tmp_path, Host(rules, "easy", code=CODE))
            await until(lambda: ann.player)
            address = Address.parse(ann.state.addresses[0])
            joining = Join(CODE, (address,))
            bob = here["Bob"] = AtScreen("Bob", tmp_path, joining, phones=True, phones_port=0)
            await until(lambda: bob.player and bob.state.phones)
            cat = here["Cat"] = InPlainPlay("Cat", tmp_path)
            await cat.join(address)
            for name in ("Dan", "Eve", "Fay"):
                here[name] = OnPhone(name, await sockets.enter(Served(bob), name))
            await gathered(ann, 0)
            await until(lambda: ann.sees("Waiting to play: Eve and Fay."))
            await match(ann)

            async def come_late():
                gus = here["Gus"] = AtScreen("Gus", tmp_path, joining)
                await until(lambda: gus.sees("waiting for the next match"))
                await until(lambda: len(gus.standings) == 4)

            await gathered(ann, 1)
            await rotate(ann)
            await match(ann, come_late)

            await gathered(ann, 2)
            await until(lambda: ann.sees("Everyone in turn"))
            await ann.press("c", "down", "right")
            await ann.click("Hands")
            await ann.click("Change the rules")
            await until(lambda: ann.state.lobby.rules.game == "500")
            await rotate(ann)
            await match(ann)

            await gathered(ann, 3)
            await here.pop("Ann").leave()
            await until(lambda: bob.state.lobby and bob.state.lobby.is_host)
            await gathered(bob, 3)
            await rotate(bob)
            await match(bob)

            await gathered(bob, 4)
            laptops = [here[name] for name in ("Bob", "Cat", "Gus")]
            await until(lambda: all(each.state.standings.matches == 4 for each in laptops))
            await until(lambda: all(each.standings == bob.standings for each in here.values()))
            shown = bob.standings
            await here["Fay"].socket.until(lambda display: button_in(display, "New partners"))
        finally:
            for each in here.values():
                with suppress(AttributeError):
                    await each.leave()

    assert games == ["200", "200", "500", "500"] and "Tonight so far" in cat.heard
    throughout = [counts[name] for name in ("Bob", "Cat", "Dan", "Eve", "Fay")]
    assert max(throughout) - min(throughout) <= 1 and counts["Gus"]
    assert {name: int(matches) for name, matches, *_ in shown} == counts

    folders = [tmp_path / name / "transcripts" for name in ("Ann", "Bob", "Cat", "Gus")]
    history = await asyncio.to_thread(run, "history", *folders, "--since", "tonight", "--json")
    pooled = {name: Counter() for name in counts}
    for player in json.loads(history.stdout)["players"]:
        pooled[player["names"][0]].update(
            {key: player[key] for key in ("matches", "won", "points")}
        )
    assert {name: tuple(map(int, figures)) for name, *figures in shown} == {
        name: (sums["matches"], sums["won"], sums["points"]) for name, sums in pooled.items()
    }
