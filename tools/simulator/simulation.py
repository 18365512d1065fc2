"""One seeded match: a storm of faults, then healing, then a check that every table has ended."""

import asyncio
import random
from collections import Counter
from contextvars import Context
from dataclasses import replace

from client import actions
from engine import choose_rules
from p2p.common.messages import MESSAGE
from protocol import Entry
from tests.support.stand_in import STAND_IN
from tests.support.tables import NAMES
from tools.simulator import defences
from tools.simulator.cheat import Cheat
from tools.simulator.checks import BeyondAsking, Checks
from tools.simulator.clock import VirtualLoop
from tools.simulator.faults import WEIGHTS, Faults
from tools.simulator.manners import Manners
from tools.simulator.network import Lan
from tools.simulator.person import Person

STRESSES = (*WEIGHTS, "lobby", "schemes", "forks")
"""What a storm can be made mostly of."""
HEALING_TIME = 900
STUCK = 30
"""How long healed peers get to sort themselves out before a person steps in."""


class Failure(AssertionError):
    pass


def simulate(seed, *, group=STAND_IN, stress=None, without=None, manners=False):
    """Gives a count of what happened, and the final transcripts. Raises `Failure`.

    `stress` is one of `STRESSES`, and `without` a defence to take out. With `manners`, people
    claim, concede, take back and walk out.
    """
    simulation = Simulation(seed, group, stress, syncs=without != "sync", has_manners=manners)
    try:
        with defences.taken_out(without), asyncio.Runner(loop_factory=VirtualLoop) as runner:
            return simulation.counts, runner.run(simulation.run())
    except BeyondAsking:
        return Counter({"stopped where only watchers or the forgetful had an entry": 1}), []
    except Exception as error:
        flags = {"--seed": seed, "--stress": stress, "--without": without}
        given = [f"{flag} {value}" for flag, value in flags.items() if value is not None]
        given += ["--manners"] * manners + ["--real-group"] * (group is not STAND_IN)
        again = " ".join(["python -m tools.simulator", *given])
        raise Failure(f"seed {seed}: {error!r}. Repeat it with: {again}") from error


class Simulation:
    def __init__(self, seed, group, stress, syncs, has_manners):
        rng = self.rng = random.Random(seed)
        self.group, self.stress = group, stress
        self.syncs = syncs
        game, preset = rng.choice([("200", "standard"), ("200", "kitty"), ("500", "australian")])
        has_cheat = stress in ("schemes", "forks") if stress else rng.random() < 0.4
        cheat = rng.randrange(3) if has_cheat else None
        self.bots = rng.choice([0, 0, 0, 1, 2] if cheat is None else [0, 1, 1])
        hands = rng.choice([1, 1, 2]) if cheat is None else 2
        self.rules = choose_rules(game, preset, [("hands", hands)])
        self.impatience = 0 if stress else rng.choice([0, 0.3, 0.9])
        self.lan, self.checks, self.counts = Lan(rng, self._overhear), Checks(self), Counter()
        self.manners = Manners(self) if has_manners else None
        if has_manners:  # Hands end sooner, so the storm needs more of them.
            self.rules = replace(self.rules, hands=hands + 1)
        self.everyone = [
            (Cheat if seat == cheat else Person)(self, name, seat == 0)
            for seat, name in enumerate(NAMES[: 4 - self.bots])
        ]
        self.is_stormy = True
        self.has_started = False
        self._faults = Faults(self)
        self._tasks, self._steps = [], Counter()

    @property
    def people(self):
        """One for each laptop still in use, so a player with a second copy is there twice."""
        return [person for person in self.everyone if not person.is_retired]

    def needs_a_host(self, asker):
        """Someone who has had a roster takes over by themselves, so the first host then joins."""
        heirs = (p for p in self.people if p is not asker and p.stage)
        return not self.has_started and not any(p.state.called for p in heirs)

    def is_cheat(self, name):
        return any(name.startswith(p.name) and not p.is_honest for p in self.everyone)

    def count(self, what):
        self.counts[what] += 1

    def fail(self, why):
        if not self._failure.done():
            self._failure.set_exception(why if isinstance(why, Exception) else AssertionError(why))

    def spawn(self, work):
        self._tasks.append(task := asyncio.create_task(work, context=Context()))
        task.add_done_callback(
            lambda _: task.cancelled() or not task.exception() or self.fail(task.exception()),
            context=Context(),
        )
        return task

    def later(self, seconds, act):
        """Outside any process, so that it happens whoever sleeps."""
        asyncio.get_running_loop().call_later(seconds, act, context=Context())

    def add(self, person):
        self.everyone.append(person)
        self.spawn(person.live())

    async def run(self):
        loop = asyncio.get_running_loop()
        self._failure = loop.create_future()
        loop.set_exception_handler(
            lambda _, context: self.fail(context.get("exception") or context["message"])
        )
        for person in self.people:
            self.spawn(person.live())
        story = self.spawn(self._storm_and_heal())
        await asyncio.wait([story, self._failure], return_when=asyncio.FIRST_COMPLETED)
        self.is_stormy = False
        for person in self.everyone:
            person.wake()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        return self._failure.result() if self._failure.done() else story.result()

    async def _storm_and_heal(self):
        rng = self.rng
        for person in self.people[1:]:
            person.set_firewall(rng.random() < 0.25)
        if self.stress != "lobby" and rng.random() < 0.8:  # Most storms wait for the match.
            for _ in range(HEALING_TIME):
                if not self.has_started:
                    await asyncio.sleep(1)
        else:
            self._faults.strike_in_the_lobby()
        for _ in range(rng.randint(4, 16)):
            await asyncio.sleep(rng.random() * rng.choice([1, 3, 8]))
            self._faults.strike()
            if self._endings() is not None and rng.random() < 0.5:
                break
        await asyncio.sleep(rng.random() * 15)

        self.heal()
        for second in range(1, HEALING_TIME):
            await asyncio.sleep(1)
            has_copies = len({person.name for person in self.people}) < len(self.people)
            if (endings := self._endings()) is not None and (second > STUCK or not has_copies):
                return [self._check(people) for people in endings]
            if second % STUCK == 0:
                await self._step_in()
        raise AssertionError(f"they never finished: {[self._describe(p) for p in self.people]}")

    def heal(self):
        self.is_stormy, self.lan.delay = False, 0.01
        self.lan.cuts.clear()
        for person in self.everyone:
            person.set_firewall(False)
            person.wake()
            person.crash_in, person.drive.is_full, person.crashes_at_a_charter = None, False, False

    def _overhear(self, machine, frame):
        sender = next(person for person in self.everyone if person.machine == machine)
        if frame[2:9] == b"records":
            for record in MESSAGE.decode(frame).records:
                if isinstance(record, Entry):
                    self.checks.note_sent(sender, record)
        if self.is_stormy:
            self._faults.on_frame(sender, frame)

    def _tables(self):
        """Each match that an honest person is seated in, with who sits where."""
        tables = {}
        for person in self.people:
            if person.seat is not None:
                tables.setdefault(person.log.terms, {})[person.seat] = person
        return {
            t: seated for t, seated in tables.items() if any(p.is_honest for p in seated.values())
        }

    async def _step_in(self):
        """Only where the software cannot help, and only by what the screen offers."""
        honest = [person for person in self.people if person.is_honest]
        waiting = [p for p in honest if p.state.searching or (p.log and p.log.is_provisional)]
        if waiting:
            await asyncio.sleep(STUCK)  # Time for a second look, in case it has only just begun.
            self.checks.check_calm([p for p in honest if p in waiting or p.log])
        for person in self.people:
            if (
                person.stage
                and person.state.searching
                and person.take_way_out(actions.AbandonMatch)
            ):
                self.count("starts called off")
        for terms, seated in self._tables().items():
            person = self.rng.choice([p for p in seated.values() if p.is_honest])
            missing = set(terms.people) - set(seated)
            has_left = all(self._has_left(terms.names[seat], terms) for seat in missing)
            is_stuck = person.log.fault or (missing and has_left)
            if not is_stuck:
                continue
            is_blocked = self._is_blocked_by_own_copy(person, terms)
            if is_blocked or not person.take_way_out(actions.ProposeSeats):
                person.take_way_out(actions.WatchOthers)

    def _is_blocked_by_own_copy(self, person, terms):
        """A copy that has gone on elsewhere declines whatever this one endorses."""
        self._steps[terms.match] += 1
        has_copy = sum(other.name == person.name for other in self.people) > 1
        return has_copy and person.state.went_on and self._steps[terms.match] > 3

    def _has_left(self, name, terms):
        for person in (person for person in self.people if name.startswith(person.name)):
            if person.log is None and person.last_match:
                return False
            is_behind = (
                terms.continues and person.log and person.log.terms.match == terms.continues.match
            )
            # Someone whose files lost the hash that it continues can never be shown the charter.
            is_lost = is_behind and not person.log.has(terms.continues.head)
            if (
                is_behind
                and not (is_lost and person.name in self.checks.forgetful)
                and person.seat is not None
                and not person.state.went_on
                and person.is_honest
            ):
                return False
        return True

    def _endings(self):
        """Once every table has finished, or was decided just as it lost a player or caught one."""
        if not self.has_started and self.checks._open_lobby():
            return None
        if any(p.last_match and not p.log for p in self.people):
            return None
        endings = []
        for terms, seated in self._tables().items():
            honest = [person for person in seated.values() if person.is_honest]
            positions = [person.log.position for person in honest]
            if set(seated) != set(terms.people) or any(person.log.fault for person in honest):
                if any(position.state.winner is None for position in positions):
                    return None
            elif any(position.due for position in positions):
                return None
            else:
                endings.append(honest)
        return endings if self.has_started else None

    def _check(self, people):
        copies = [bytes(person.drive.files[person.log.path]) for person in people]
        report = self.checks.check_ending(people, copies)
        self.count("tables played out")
        self.counts["continuations"] += len(report.continuations)
        self.counts["cheats on record"] += sum(bool(step.fault) for step in report.continuations)
        return copies

    def _describe(self, person):
        if (log := person.log) is None:
            return f"{person.machine}: in no match, at {type(person.stage).__name__}"
        where = f"seat {person.seat} of {log.terms.match.hex()[:6]}, at {log.position.index}"
        return f"{person.machine}: {where}, {log.position.due}, {'stopped' * bool(log.fault)}"
