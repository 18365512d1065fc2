"""A player and one laptop of theirs, which may let them down at any moment."""

import asyncio
import errno
from pathlib import Path

import p2p
from archive import Home
from client import TableState, actions
from p2p.common.limits import SILENCE, now
from p2p.match.roll_call import PLAYED_ELSEWHERE
from protocol import TableOptions
from tests.support.match import modest
from tests.support.tables import CODE
from tools.simulator.clock import PROCESS
from tools.simulator.disk import Disk, Drive
from tools.simulator.network import Adapter


class Person:
    is_honest = True

    def __init__(self, simulation, name, is_host=False):
        self.simulation, self.rng, self.checks = simulation, simulation.rng, simulation.checks
        self.name = name
        self.is_host = is_host
        self.host = simulation.lan.lease()
        self.machine = f"{name}@{self.host}"
        self.is_firewalled = self.is_retired = False
        self.drive = Drive(simulation.rng, simulation.syncs)
        self.adapter = self.table = self.held = None
        self.state = TableState()
        self.crash_in = None
        """How many more disk steps this process has to live."""
        self.crashes_at_a_charter = False
        self.after_stop = []
        """What happens to the files once the process is gone."""
        self.last_match = None
        """The last that they had a seat in, as far as they have been told."""
        self._timers = []

    @property
    def stage(self):
        """For the simulator's checks alone: the person acts only on updates."""
        return self.table._node.stage if self.table and self.adapter.is_alive else None

    @property
    def log(self):
        log = getattr(self.stage, "_log", None)
        return log if log and log.count else None

    @property
    def seat(self):
        return self.stage._recorder.local.own if self.log else None

    async def live(self):
        PROCESS.set(self)
        while not self.is_retired:
            await self._run_cardpeer()
            is_stormy = self.simulation.is_stormy
            await asyncio.sleep(self.rng.choice([0.1, 2, 8, 25]) if is_stormy else 1)
            while self.after_stop:
                self.after_stop.pop()()
            if self.rng.random() < 0.5 or not self.simulation.is_stormy:
                self.drive.is_full = False

    def crash(self, *, power_cut):
        if self.adapter and self.adapter.is_alive:
            self.simulation.count("power cuts" if power_cut else "kills")
            self.adapter.die(silently=power_cut)
            self.quit()
            if power_cut:
                self.drive.lose_power()

    def quit(self):
        self.wake()
        if self.table:
            self.simulation.spawn(self.table.close())

    def sleep(self, seconds):
        if self.held is None:
            self.held, self._asleep_since = [], now()
            self.simulation.lan.asleep.add(self.machine)
            self.simulation.later(seconds, self.wake)

    def wake(self):
        self.simulation.lan.asleep.discard(self.machine)
        if self.held is not None:
            slept = now() - self._asleep_since
            if slept > SILENCE and self.adapter:
                self.adapter.lose_some_goodbyes()
            asyncio.get_running_loop().wake(self, self.rng.choice([0, slept, slept]))

    def change_address(self):
        self.host = self.simulation.lan.lease()
        if self.adapter:
            self.adapter.move_to(self.host)

    def set_firewall(self, is_on):
        self.is_firewalled = is_on
        if self.adapter:
            self.adapter.is_firewalled = is_on

    def take_way_out(self, kind):
        """Do what the screen offers of this kind. Gives whether it offers any."""
        action = next((a for a in actions.open_now(self.state) if isinstance(a, kind)), None)
        match action:
            case actions.AbandonMatch():
                self.last_match = None
                if manners := self.simulation.manners:
                    manners.note_farewell(self)
                self.table.abandon()
                self.quit()
            case actions.WatchOthers():
                self.last_match = None
                self.table.follow()
            case actions.ProposeSeats(bots):
                self.propose(dict.fromkeys(bots, "modest"))
        return action is not None

    def propose(self, wishes, leaver=None):
        self.checks.note_yes(self, is_between_hands=False)
        self.table.propose(wishes, leaver)

    async def _run_cardpeer(self):
        lan = self.simulation.lan
        adapter = self.adapter = Adapter(lan, self.machine, self.host, self.is_firewalled)
        setup = self._setup(adapter)
        try:
            self.table = await p2p.open_table(setup, self._intent(setup))
            self.state = TableState(code=self.table.code)
            if not adapter.is_alive:
                self.quit()
            async for update in self.table:
                if adapter.is_alive:
                    self.state = self.state.after(update)
                    self.checks.on_update(self, update)
                    self._react(update)
                    if manners := self.simulation.manners:
                        manners.react(self, update)
        except p2p.TableError as error:
            if "no saved seat" in str(error):
                self.last_match = None
        finally:
            table, self.table = self.table, None
            for timer in self._timers:
                timer.cancel()
            self._timers.clear()
            if table:
                await table.close()
            if adapter.is_alive:
                adapter.die(silently=False)

    def _intent(self, setup):
        if p2p.saved_seats(setup.home, setup.world):
            return p2p.Resume()
        if self.last_match:
            return p2p.Resume(self.last_match)
        if self.is_host and self.simulation.needs_a_host(self):
            simulation = self.simulation
            options = simulation.manners.options if simulation.manners else TableOptions()
            return p2p.Host(simulation.rules, "modest", simulation.bots, CODE, options=options)
        return p2p.Join(CODE)

    def _setup(self, adapter):
        loop = asyncio.get_running_loop()

        def step():
            if self.crashes_at_a_charter and self.log and self._has_just_stored_a_charter():
                self.crashes_at_a_charter = False
                self.simulation.count("crashes with a charter just stored")
                self.crash(power_cut=True)
            if adapter.is_alive and self.crash_in is not None:
                self.crash_in -= 1
                if self.crash_in < 0:
                    self.crash_in = None
                    self.simulation.count("crashes at a write")
                    self.crash(power_cut=self.rng.random() < 0.7)
            if not adapter.is_alive:
                raise OSError(errno.EIO, "This process is dead")

        async def offload(work):
            await asyncio.sleep(self.rng.random() * 0.02)
            return work()

        async def choose(level, view):
            await asyncio.sleep(self.rng.random() * 0.3)
            return self._choose(view)

        world = p2p.World(
            network=lambda bind: adapter,
            disk=Disk(self.drive, step, lambda data: self.checks.note_stored(self, data)),
            group=self.simulation.group,
            entropy=self.rng.randbytes,
            date=lambda: 1_790_000_000 + loop.time(),
            offload=offload,
        )
        return p2p.Setup(self.name, Home.at(Path(self.name)), choose, world=world)

    def _choose(self, view):
        move, manners = modest(view, self.rng), self.simulation.manners
        return manners.choose(view, move) if manners else move

    def _has_just_stored_a_charter(self):
        newest = next(reversed(self.drive.files))
        return newest.suffix == self.log.path.suffix and newest != self.log.path

    def _react(self, update):
        table, rng, simulation = self.table, self.rng, self.simulation
        match update:
            case p2p.LobbyChanged(chairs=chairs, seat=None) if None in chairs:
                self.soon(1, lambda: table.sit(chairs.index(None)))
            case p2p.LobbyChanged() if update.own and not update.own.agreed:
                self.soon(1, table.agree)
            case p2p.Started(terms=terms, view=view):
                simulation.has_started = True
                self.last_match = None if view.seat is None else terms.match.hex()
                if view.seat is None:
                    table.ask_for_seat()
            case p2p.YourTurn(view):
                thinking = 12 if simulation.is_stormy and rng.random() < 0.03 else 0.6
                self.soon(thinking, lambda: table.play(view, self._choose(view)))
            case p2p.Presence(away) if away and rng.random() < simulation.impatience:
                self.soon(12, self._replace_the_absent)
            case p2p.Proposed(asks_us=True):
                self.soon(2, self._answer)
            case p2p.SeatsWanted(latecomers) if latecomers and self.last_match:
                self.soon(5, lambda: self._offer_a_seat(latecomers[0]))
            case p2p.WentOn(is_everyone=True) if rng.random() < 0.7:
                self.take_way_out(actions.WatchOthers)
            case p2p.Ended() if simulation.is_stormy:
                self.quit()
            case p2p.Caught():
                self.soon(6, lambda: self.take_way_out(actions.ProposeSeats))
            case p2p.Stopped(reason) if reason == PLAYED_ELSEWHERE:
                simulation.count("copies that stood down")
                copies = [person for person in simulation.people if person.name == self.name]
                self.is_retired = len(copies) > 1 and not (
                    simulation.is_stormy and rng.random() < 0.3
                )

    def _answer(self):
        if (proposal := self.state.proposal) and proposal.asks_us:
            if yes := self.rng.random() < 0.9 or not self.simulation.is_stormy:
                self.checks.note_yes(self, proposal.between_hands)
            self.table.answer(yes)

    def _replace_the_absent(self):
        if self.state.presence.away and self.simulation.is_stormy:
            self.propose(dict.fromkeys(self.state.presence.away, "modest"))

    def _offer_a_seat(self, latecomer):
        free = sorted({*self.state.presence.away, *self.state.bots})
        if self.simulation.is_stormy and free:
            self.propose({self.rng.choice(free): latecomer})

    def soon(self, most, act):
        self._timers.append(asyncio.get_running_loop().call_later(self.rng.random() * most, act))
