"""One seeded evening: more people than chairs, several matches, and faults in and between them.

Once the network has healed, everyone who has not gone home must meet in one lobby, play one more
match from it, and hold the same transcripts for the standings.
"""

import asyncio
from dataclasses import replace

import p2p
from client import actions
from engine import choose_rules
from p2p.common.limits import now
from p2p.lobby.host import HostLobby
from protocol import audit
from tests.support.stand_in import STAND_IN
from tools.simulator.clock import VirtualLoop
from tools.simulator.person import Person
from tools.simulator.simulation import HEALING_TIME, Failure, Simulation

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")
FAULTS = (
    *("kill", "cut_power", "quit", "crash_at_a_write", "fill_disk", "sleep", "sleep_while_signing"),
    *("partition", "heal", "heal", "reset_links", "half_open_links", "change_address", "slow_down"),
)
STORM_TIME = 300
PATIENCE = 40
"""Seconds before someone takes the way out that their screen offers."""


def simulate_evening(seed):
    """Gives a count of what happened. Raises `Failure`."""
    evening = Evening(seed)
    try:
        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            runner.run(evening.run())
    except Exception as error:
        again = f"python -m tools.simulator --evenings --seed {seed}"
        raise Failure(f"seed {seed}: {error!r}. Repeat it with: {again}") from error
    return evening.counts


def _one_hand(rng):
    game, preset = rng.choice([("200", "standard"), ("200", "kitty"), ("500", "australian")])
    return choose_rules(game, preset, [("hands", 1)])


class Guest(Person):
    """They act only on what their screen offers."""

    tonight, _stirred_at = p2p.Tonight((), 0), 0.0

    def _react(self, update):
        simulation, table = self.simulation, self.table
        match update:
            case p2p.Listening() if not self._timers:
                self.tonight, self._stirred_at = p2p.Tonight((), 0), now()
                self.soon(0, self._look_again)
            case p2p.Tonight():
                self.tonight = update
            case p2p.LobbyChanged():
                self.last_match = None
            case p2p.Started():
                simulation.has_started = True
            case p2p.Ended():
                simulation.ended.add(self.state.terms.match)
                self.soon(3, table.rematch)
            case p2p.Stopped(reason) if "Cannot" not in reason and self.adapter.is_alive:
                if self.table._node.peer.attendee.has_arrived:  # Else it is a join that failed.
                    simulation.fail(f"{self.name} was dropped to the shell: {reason}")
            case p2p.YourTurn() | p2p.Proposed():
                super()._react(update)
        if not isinstance(update, p2p.Tonight | p2p.Listening | p2p.Waiting | p2p.Notice):
            self._stirred_at = now()

    def _look_again(self):
        self._timers = [timer for timer in self._timers if timer.when() > now()]
        self.soon(3, self._look_again)
        state, offers = self.state, actions.open_now(self.state)
        if self.is_retired:
            self.quit()
        elif state.lobby:
            self._in_lobby(state.lobby, offers)
        elif now() > self._stirred_at + PATIENCE or state.went_on:
            if actions.AskForRematch() in offers:
                self.table.rematch()
            elif not self.take_way_out(actions.WatchOthers) and state.missing:
                self.take_way_out(actions.ProposeSeats)

    def _in_lobby(self, lobby, offers):
        simulation, table, rng = self.simulation, self.table, self.rng
        if simulation.is_last_lobby(lobby):
            return
        rotations = [each for each in offers if isinstance(each, actions.SeatNext)]
        if lobby.is_host and rotations and simulation.is_first_time("rotations", lobby):
            table.rotate(rng.choice(rotations).rotation)
        elif lobby.is_host and rng.random() < 0.3 and simulation.is_first_time("new rules", lobby):
            table.change_rules(_one_hand(rng), lobby.options)
        elif simulation.is_stormy and lobby.seat is not None and rng.random() < 0.03:
            table.stand(waits=True)
        elif lobby.seat is None and None in lobby.chairs:
            table.sit(lobby.chairs.index(None))
        elif actions.AgreeToStart(True) in offers:
            table.agree()


class Evening(Simulation):
    def __init__(self, seed):
        super().__init__(seed, STAND_IN, None, syncs=True, has_manners=False)
        self.bots, self.rules = 0, _one_hand(self.rng)
        names = NAMES[: self.rng.randint(5, 7)]
        self.everyone = [Guest(self, name, is_host=True) for name in names]
        self.ended, self._done, self._last_count = set(), set(), None

    def needs_a_host(self, asker):
        """At the start, and if every laptop has lost the evening."""
        others = [person for person in self.people if person is not asker]
        has_seat = any(p.state.has_saved_seat or p.last_match for p in others)
        return not has_seat and not any(p.adapter and p.adapter.is_alive for p in others)

    def is_first_time(self, what, lobby):
        if is_first := (what, lobby.matches_played) not in self._done:
            self._done.add((what, lobby.matches_played))
            self.count(what)
        return is_first

    def is_last_lobby(self, lobby):
        return self._last_count is not None and lobby.matches_played >= self._last_count

    async def _storm_and_heal(self):
        rng, matches = self.rng, self.rng.randint(2, 4)
        for _ in range(STORM_TIME):
            await asyncio.sleep(1)
            is_between = any(p.state.lobby or p.state.ended for p in self.people if p.stage)
            if rng.random() < (0.12 if is_between else 0.05):
                self.count("faults between matches" if is_between else "faults in matches")
                self._strike()
            if len(self.ended) >= matches:
                break
        self.heal()
        lobby = await self._until(self._one_table, "met at one table")
        self._last_count = lobby + 1
        await self._until(self._all_in_the_last_lobby, "played on to one lobby")
        await self._until(self._have_one_set_of_transcripts, "held the same transcripts")
        host = next(person for person in self.people if person.state.lobby.is_host)
        for path in host.tonight.transcripts:
            verdict = audit(bytes(host.drive.files[path]), self.group).verdict
            assert verdict in ("valid", "unfinished"), verdict
            self.count(f"{verdict} matches in the standings")

    def _strike(self):
        rng, people = self.rng, self.people
        hosts = [person for person in people if isinstance(person.stage, HostLobby)]
        victim = rng.choice(hosts if hosts and rng.random() < 0.4 else people)
        match rng.random():
            case chance if chance < 0.08 and len(people) > 4:
                self.count("hosts who went home" if victim in hosts else "others who went home")
                victim.is_retired = True
                rng.choice([victim.quit, lambda: victim.crash(power_cut=True)])()
            case chance if chance < 0.14 and len(self.everyone) < len(NAMES):
                self.count("latecomers")
                self.add(Guest(self, NAMES[len(self.everyone)], is_host=True))
            case chance if chance < 0.2:
                self.count("long sleeps")
                victim.sleep(rng.uniform(40, 120))
            case _:
                getattr(self._faults, rng.choice(FAULTS))(victim)

    async def _until(self, find, what):
        for _ in range(HEALING_TIME):
            await asyncio.sleep(1)
            if (found := find()) is not None:
                return found
        raise AssertionError(f"they never {what}: {[self._describe(p) for p in self.people]}")

    def _one_table(self):
        """How many matches it has played, once all are in one lobby or one match."""
        if not all(person.stage for person in self.people):
            return None
        places = {p.log.terms.match if p.log else p.state.lobby and "lobby" for p in self.people}
        hosts = sum(isinstance(person.stage, HostLobby) for person in self.people)
        if len(places) > 1 or None in places or hosts > 1:
            return None
        return max(len(p.table._node.peer.attendee.evening.matches) for p in self.people)

    def _all_in_the_last_lobby(self):
        lobbies = [person.stage and person.state.lobby for person in self.people]
        if not all(lobby and self.is_last_lobby(lobby) for lobby in lobbies):
            return None
        ours = {"seat": None, "onlooker": None, "is_seatless_host": False}
        if len({replace(lobby, **ours) for lobby in lobbies}) > 1:
            return None
        present = len([c for c in lobbies[0].chairs if c and not c.bot]) + len(lobbies[0].onlookers)
        return present if present == len(lobbies) else None

    def _have_one_set_of_transcripts(self):
        held = {
            tuple(bytes(person.drive.files[path]) for path in person.tonight.transcripts)
            for person in self.people
        }
        return held if len(held) == 1 else None
