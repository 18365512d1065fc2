"""Someone at a game night, with a laptop that may let them down at any moment."""

import asyncio
import errno
from pathlib import Path

from archive import Home
from p2p import (
    Caught,
    Ended,
    Host,
    Join,
    LobbyChanged,
    Presence,
    Proposed,
    Resume,
    SeatsWanted,
    Setup,
    Started,
    TableError,
    WentOn,
    World,
    YourTurn,
    open_table,
    saved_seats,
)
from tests.support.match import modest
from tests.support.tables import CODE
from tools.simulator.disk import Disk, Platter
from tools.simulator.network import Card


class Person:
    def __init__(self, night, name, is_host=False):
        self.night = night
        self.rng = night.rng
        self.name = name
        self.is_host = is_host
        self.host = night.lan.lease()
        self.is_firewalled = False
        self.platter = Platter(night.rng, night.syncs)
        self.card = self.table = None
        self.crash_in = None
        """How many more disk steps this process has to live."""
        self.last_match = None
        """The last that they had a seat in, as far as they have been told."""
        self._away = frozenset()
        self._errands = []

    @property
    def recorder(self):
        """For the simulator's checks alone: the person acts only on updates."""
        recorder = self.table and getattr(self.table._node.stage, "_recorder", None)
        return recorder if recorder and self.card.is_alive else None

    async def live(self):
        while True:
            await self._run_cardpeer()
            await asyncio.sleep(self.rng.choice([0.1, 2, 8, 25]) if self.night.is_stormy else 1)
            if self.rng.random() < 0.5 or not self.night.is_stormy:
                self.platter.is_full = False

    def crash(self, *, power_cut):
        if self.card and self.card.is_alive:
            self.night.count("power cuts" if power_cut else "kills")
            self.card.die(silently=power_cut)
            self.quit()
            if power_cut:
                self.platter.lose_power()

    def quit(self):
        if self.table:
            self.night.spawn(self.table.close())

    def change_address(self):
        self.host = self.night.lan.lease()
        if self.card:
            self.card.move_to(self.host)

    def set_firewall(self, is_on):
        self.is_firewalled = is_on
        if self.card:
            self.card.is_firewalled = is_on

    def start_over(self):
        """Give up on a match that never started."""
        self.table.abandon()
        self.quit()

    async def _run_cardpeer(self):
        card = self.card = Card(self.night.lan, self.name, self.host, self.is_firewalled)
        setup = self._setup(card)
        try:
            self.table, self._away = await open_table(setup, self._intent(setup)), frozenset()
            if not card.is_alive:
                self.quit()
            async for update in self.table:
                if card.is_alive:
                    self._react(update)
        except TableError:
            pass
        finally:
            table, self.table = self.table, None
            for errand in self._errands:
                errand.cancel()
            self._errands.clear()
            if table:
                await table.close()
            if card.is_alive:
                card.die(silently=False)

    def _intent(self, setup):
        if saved_seats(setup.home, setup.world):
            return Resume()
        if self.last_match:
            return Resume(self.last_match)
        if self.is_host and not self.night.has_started:
            return Host(self.night.rules, "modest", self.night.bots, CODE)
        return Join(CODE)

    def _setup(self, card):
        loop = asyncio.get_running_loop()

        def step():
            if card.is_alive and self.crash_in is not None:
                self.crash_in -= 1
                if self.crash_in < 0:
                    self.crash_in = None
                    self.night.count("crashes at a write")
                    self.crash(power_cut=self.rng.random() < 0.7)
            if not card.is_alive:
                raise OSError(errno.EIO, "This process is dead")

        async def offload(work):
            await asyncio.sleep(self.rng.random() * 0.02)
            return work()

        async def choose(level, view):
            await asyncio.sleep(self.rng.random() * 0.3)
            return modest(view, self.rng)

        world = World(
            network=lambda bind: card,
            disk=Disk(self.platter, step),
            group=self.night.group,
            entropy=self.rng.randbytes,
            date=lambda: 1_790_000_000 + loop.time(),
            offload=offload,
        )
        return Setup(self.name, Home.at(Path(self.name)), choose, world=world)

    def _react(self, update):
        table, rng, night = self.table, self.rng, self.night
        match update:
            case LobbyChanged(chairs=chairs, seat=seat) if not chairs[seat].agreed:
                self._soon(1, table.agree)
            case Started(terms=terms, view=view):
                night.has_started = True
                self.last_match = None if view.seat is None else terms.match.hex()
                if view.seat is None:
                    table.ask_for_seat()
            case YourTurn(view):
                self._soon(0.6, lambda: table.play(view, modest(view, rng)))
            case Presence(away):
                self._away = away
                if away and rng.random() < night.impatience:
                    self._soon(12, self._replace_the_absent)
            case Proposed(asks_us=True):
                self._soon(2, lambda: table.answer(rng.random() < 0.9 or not night.is_stormy))
            case SeatsWanted(latecomers) if latecomers and self.last_match:
                self._soon(5, lambda: self._offer_a_seat(latecomers[0]))
            case WentOn(is_everyone=True) if rng.random() < 0.7:
                self.last_match = None
                table.follow()
            case Ended() if night.is_stormy:
                self.quit()
            case Caught():
                night.fail(f"{self.name} saw {update.name} blamed: {update.fault.reason}")

    def _replace_the_absent(self):
        if self._away and self.night.is_stormy:
            self.table.propose(dict.fromkeys(self._away, "modest"))

    def _offer_a_seat(self, latecomer):
        if self.night.is_stormy and self.recorder and self.recorder.log.count:
            terms = self.recorder.log.position.terms
            free = [s for s in range(4) if s in self._away or s not in terms.people]
            if free:
                self.table.propose({self.rng.choice(free): latecomer})

    def _soon(self, most, act):
        self._errands.append(asyncio.get_running_loop().call_later(self.rng.random() * most, act))
