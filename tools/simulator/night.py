"""One seeded game night: a storm of faults, then healing, then a check that nothing was lost."""

import asyncio
import random
from collections import Counter

from engine import choose_rules
from p2p.common.messages import MESSAGE
from protocol import Entry, audit, read_transcript
from tests.support.stand_in import STAND_IN
from tests.support.tables import NAMES
from tools.simulator.clock import VirtualLoop
from tools.simulator.network import Lan
from tools.simulator.person import Person

HEALING_TIME = 900
STUCK = 30
"""How long healed peers get to sort themselves out before a person steps in."""
FAULTS = {
    "write": 3,
    "send": 2,
    "heal": 2,
    "kill": 1,
    "power": 1,
    "quits": 1,
    "full disks": 1,
    "resets": 1,
    "half-open links": 1,
    "partitions": 1,
    "new addresses": 1,
    "slow spells": 1,
    "latecomer": 1,
}


class Failure(AssertionError):
    pass


def simulate(seed, *, group=STAND_IN, syncs=True):
    """Gives a count of what happened, and the final transcripts. Raises `Failure`."""
    night = Night(seed, group, syncs)
    try:
        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            return night.counts, runner.run(night.run())
    except Exception as error:
        flags = ("" if group is STAND_IN else " --real-group") + ("" if syncs else " --no-sync")
        again = f"python -m tools.simulator --seed {seed}{flags}"
        raise Failure(f"seed {seed}: {error!r}. Repeat it with: {again}") from error


class Night:
    def __init__(self, seed, group, syncs):
        rng = self.rng = random.Random(seed)
        self.group = group
        self.syncs = syncs
        game, preset = rng.choice([("200", "standard"), ("200", "kitty"), ("500", "australian")])
        self.rules = choose_rules(game, preset, [("hands", rng.choice([1, 1, 2]))])
        self.bots = rng.choice([0, 0, 0, 1, 2])
        self.impatience = rng.choice([0, 0.3, 0.9])
        self.lan = Lan(rng, self._overhear)
        self.people = [Person(self, name, name == NAMES[0]) for name in NAMES[: 4 - self.bots]]
        self.counts = Counter()
        self.is_stormy = True
        self.has_started = False
        self._sent = {}
        self._doomed = set()
        self._tasks = []

    def count(self, what):
        self.counts[what] += 1

    def fail(self, why):
        if not self._failure.done():
            self._failure.set_exception(why if isinstance(why, Exception) else AssertionError(why))

    def spawn(self, work):
        self._tasks.append(task := asyncio.create_task(work))
        task.add_done_callback(
            lambda _: task.cancelled() or not task.exception() or self.fail(task.exception())
        )
        return task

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
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        return self._failure.result() if self._failure.done() else story.result()

    async def _storm_and_heal(self):
        rng = self.rng
        for person in self.people[1:]:
            person.set_firewall(rng.random() < 0.25)
        if rng.random() < 0.8:  # Most nights, spend the faults on the match and not the lobby.
            for _ in range(HEALING_TIME):
                if not self.has_started:
                    await asyncio.sleep(1)
        for _ in range(rng.randint(4, 20)):
            await asyncio.sleep(rng.random() * rng.choice([1, 4, 12]))
            self._strike()
        await asyncio.sleep(rng.random() * 15)

        self.is_stormy, self.lan.delay = False, 0.01
        self.lan.cuts.clear()
        for person in self.people:
            person.set_firewall(False)
            person.crash_in, person.platter.is_full = None, False
        for second in range(1, HEALING_TIME):
            await asyncio.sleep(1)
            if transcripts := self._final_transcripts():
                self._check(transcripts)
                return transcripts
            if second % STUCK == 0:
                self._step_in()
        raise AssertionError(f"they never finished: {[self._describe(p) for p in self.people]}")

    def _strike(self):
        rng, lan, victim = self.rng, self.lan, self.rng.choice(self.people)
        (fault,) = rng.choices(list(FAULTS), list(FAULTS.values()))
        match fault:
            case "kill" | "power":
                return victim.crash(power_cut=fault == "power")
            case "write":
                victim.crash_in = rng.randrange(12)
                return None
            case "send":
                return self._doomed.add(victim.name)
            case "heal":
                return lan.cuts.clear()
            case "latecomer":
                if self.has_started and len(self.people) < 6:
                    self.people.append(Person(self, f"Latecomer {len(self.people)}"))
                    self.spawn(self.people[-1].live())
                return None
            case "full disks":
                victim.platter.is_full = True
            case "resets" | "half-open links":
                for stream in lan.live_streams():
                    if rng.random() < 0.2:
                        stream.reset() if fault == "resets" else stream.go_half_open()
            case "partitions":
                side = [person for person in self.people if rng.random() < 0.4]
                rest = [person for person in self.people if person not in side]
                lan.cuts |= {
                    frozenset((a.name, b.name)) for a in side for b in rest if rng.random() < 0.9
                }
            case "new addresses":
                victim.change_address()
            case "slow spells":
                lan.delay = rng.choice([0.01, 0.1, 0.6])
            case "quits":
                victim.quit()
        return self.count(fault)

    def _overhear(self, sender, frame):
        """Every entry that leaves any machine, whether or not it arrives."""
        if frame[2:9] == b"records":
            batch = MESSAGE.decode(frame)
            if self.is_stormy and sender in self._doomed and not batch.was_wanted:
                self._doomed.remove(sender)
                self.count("crashes with an entry in flight")
                person = next(person for person in self.people if person.name == sender)
                pause = self.rng.random() * self.lan.delay / 2
                asyncio.get_running_loop().call_later(pause, lambda: person.crash(power_cut=True))
            for record in batch.records:
                if isinstance(record, Entry):
                    body = record.content
                    if (
                        self._sent.setdefault((body.previous, body.seat), record).body
                        != record.body
                    ):
                        self.fail(f"seat {body.seat} signed twice for entry {body.index}")

    def _tables(self):
        """Each match that someone is seated in, with who sits where."""
        tables = {}
        for person in self.people:
            recorder = person.recorder
            if recorder and recorder.log.count and recorder.local.own is not None:
                tables.setdefault(recorder.log.position.terms, {})[recorder.local.own] = person
        return tables

    def _step_in(self):
        """Only where the software cannot help: a seat's person is in some other match, or none."""
        for person in self.people:
            if person.recorder and not person.recorder.log.count:
                self.count("starts called off")
                person.start_over()
        for terms, seated in self._tables().items():
            missing = set(terms.people) - set(seated)
            if missing and all(self._has_left(terms.names[seat], terms) for seat in missing):
                seated[min(seated)].table.propose(dict.fromkeys(missing, "modest"))

    def _has_left(self, name, terms):
        person = next(person for person in self.people if name.startswith(person.name))
        recorder = person.recorder
        if recorder is None or not recorder.log.count:
            return person.last_match is None
        is_behind = (
            recorder.local.own is not None
            and terms.continues
            and recorder.log.position.terms.match == terms.continues.match
        )
        return not is_behind

    def _final_transcripts(self):
        """Once every table has finished, or was decided just as its other players went on."""
        if any(p.last_match and not (p.recorder and p.recorder.log.count) for p in self.people):
            return None
        final = []
        for terms, seated in self._tables().items():
            positions = [person.recorder.log.position for person in seated.values()]
            if set(seated) != set(terms.people):
                if any(position.state.winner is None for position in positions):
                    return None
            elif any(position.due for position in positions):
                return None
            else:
                final.append([bytes(p.platter.files[p.recorder.log.path]) for p in seated.values()])
        return final

    def _check(self, transcripts):
        self.counts["rival endings"] += len(transcripts) - 1
        for copies in transcripts:
            assert len(set(copies)) == 1, "the transcripts differ"
            assert audit(copies[0], self.group).verdict == "valid"
            records = list(read_transcript(copies[0]))
            hashes = {record.hash for record in records}
            cited = {r.previous for r in records if not isinstance(r, Entry)}
            self.counts["continuations"] += len(cited) - 1
            for entry in self._sent.values():
                if entry.previous in hashes - cited:
                    assert entry.hash in hashes, f"entry {entry.content.index} was lost"

    def _describe(self, person):
        recorder = person.recorder
        if not (recorder and recorder.log.count):
            return f"{person.name}: in no match"
        position = recorder.log.position
        match, due = position.terms.match.hex()[:6], position.due
        return f"{person.name}: seat {recorder.local.own} of {match}, at {position.index}, {due}"
