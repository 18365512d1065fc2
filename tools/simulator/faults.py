"""What goes wrong during the storm."""

from archive import TRANSCRIPT_SUFFIX
from tools.simulator.person import Person

WEIGHTS = {
    "crash_at_a_write": 3,
    "crash_as_it_sends": 2,
    "heal": 3,
    "kill": 1,
    "cut_power": 1,
    "quit": 1,
    "fill_disk": 1,
    "reset_links": 1,
    "half_open_links": 1,
    "partition": 1.5,
    "change_address": 1,
    "slow_down": 1,
    "add_latecomer": 1,
    "sleep": 1,
    "sleep_while_signing": 1,
    "crash_while_signing": 1.5,
    "replace_a_sleeper": 2,
    "kill_once_signed": 1,
    "cut_file": 1.5,
    "back_up": 1.5,
    "restore": 1,
    "copy_sleeping_seat": 1,
    "copy_cut_off_seat": 1,
    "copy_running_seat": 1,
    # Only as a stress: each sets up one rare meeting of the faults above.
    "copy_goes_on_alone": 0,
    "copy_meets_a_laggard": 0,
    "propose_as_they_move": 0,
    "copy_seat_twice": 0,
}
SIGNING = (b"\xa3key", b"\xa6signed", b"\xa5draft", b"\xa6answer", b"\xa5offer")


class Faults:
    def __init__(self, simulation):
        self._simulation, self._rng, self._lan = simulation, simulation.rng, simulation.lan
        self._traps = {}
        """By machine: what to wait for in its frames, and what then to do."""
        self._backups = {}

    def strike(self):
        (fault,) = self._rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if (stress := self._simulation.stress) and self._rng.random() < 0.8:
            fault = stress if stress in WEIGHTS else self._rng.choice(["heal", "kill_once_signed"])
        getattr(self, fault)(self._rng.choice(self._simulation.people))
        if (manners := self._simulation.manners) and self._rng.random() < 0.15:
            manners.walk_out(self._rng.choice(self._simulation.people))

    def strike_in_the_lobby(self):
        victim = self._rng.choice(self._simulation.people)
        self.sleep_while_signing(victim)
        self._simulation.later(
            self._rng.random() * 2, lambda: self.sleep(self._simulation.people[0])
        )

    def on_frame(self, sender, frame):
        is_wanted, spring = self._traps.get(sender.machine, (None, None))
        if is_wanted and is_wanted(frame):
            del self._traps[sender.machine]
            self._simulation.later(self._rng.random() * self._lan.delay / 2, spring)

    def _count(self, what):
        self._simulation.count(what)

    # Processes

    def kill(self, victim):
        victim.crash(power_cut=False)

    def cut_power(self, victim):
        victim.crash(power_cut=True)

    def quit(self, victim):
        self._count("quits")
        victim.quit()

    def crash_at_a_write(self, victim):
        victim.crash_in = self._rng.randrange(12)

    def crash_as_it_sends(self, victim):
        self._traps[victim.machine] = (_is_push, lambda: self.cut_power(victim))

    def crash_while_signing(self, victim):
        """Just after a signature leaves, or a few writes after: a proposer then has the charter."""

        def spring():
            self._count("crashes while signing")
            victim.crash_in = self._rng.randrange(6)

        self._traps[victim.machine] = (
            lambda frame: _is_signing(frame) and len(frame) > 700,
            spring,
        )

    def kill_once_signed(self, victim):
        def is_signed_answer(frame):
            return (
                b"\xa6answer" in frame[:100] and victim.log and victim.stage.match.voter.has_signed
            )

        if victim.is_honest:
            self._traps[victim.machine] = (is_signed_answer, lambda: self.kill(victim))

    def sleep(self, victim):
        if self._simulation.is_stormy:
            self._count("sleeps" if self._simulation.has_started else "sleeps in the lobby")
            victim.sleep(self._rng.choice([1, 5, 10, 30]))

    def sleep_while_signing(self, victim):
        def spring():
            self._count("sleeps while signing")
            self.sleep(victim)

        self._traps[victim.machine] = (
            lambda f: _is_signing(f) and self._rng.random() < 0.5,
            spring,
        )

    def replace_a_sleeper(self, victim):
        """Someone proposes a bot just before the victim is back, and one of the rest crashes."""
        simulation, rng = self._simulation, self._rng
        others = [p for p in simulation.people if p.name != victim.name and p.seat is not None]
        if victim.seat is None or not others:
            return
        proposer, seat = rng.choice(others), victim.seat
        victim.sleep(rng.uniform(9, 16))

        def propose():
            if simulation.is_stormy and proposer.seat is not None:
                proposer.crashes_at_a_charter = rng.random() < 0.6
                if rng.random() < 0.5:
                    self.kill_once_signed(rng.choice(others))
                proposer.propose({seat: "modest"})

        simulation.later(8, propose)

    def propose_as_they_move(self, victim):
        """While the victim's entry is on its way, or waits to be judged."""
        others = [p for p in self._simulation.people if p.name != victim.name]

        def propose():
            proposer = self._rng.choice(others)
            if self._simulation.is_stormy and None not in (proposer.seat, victim.seat):
                proposer.propose({victim.seat: "modest"})

        if others:
            self._traps[victim.machine] = (_is_push, lambda: self._simulation.later(0.01, propose))

    def add_latecomer(self, victim):
        simulation = self._simulation
        if simulation.has_started and len(simulation.everyone) < 6:
            simulation.add(Person(simulation, f"Latecomer {len(simulation.everyone)}"))

    # Files

    def fill_disk(self, victim):
        self._count("full disks")
        victim.drive.is_full = True

    def cut_file(self, victim):
        def cut():
            paths = [path for path in victim.drive.files if path.suffix == TRANSCRIPT_SUFFIX]
            if paths:
                self._count("cut files")
                size = len(victim.drive.files[paths[-1]])
                lost = self._rng.choice([size, size, 3000, 300])
                victim.drive.cut(paths[-1], max(0, size - self._rng.randint(0, lost)))

        self._tamper(victim, cut)

    def back_up(self, victim):
        for person in self._simulation.people:
            self._backups[person.name] = person.drive.copy()

    def restore(self, victim):
        def restore():
            self._count("restored backups")
            victim.drive.restore(self._backups[victim.name])

        if victim.name in self._backups:
            self._tamper(victim, restore)

    def _tamper(self, victim, change):
        """As it sends an entry, so that some have that entry and some do not."""

        def spring():
            self._simulation.checks.forgetful.add(victim.name)
            victim.after_stop.append(change)
            self.kill(victim)

        self._traps[victim.machine] = (_is_push, spring)
        if self._rng.random() < 0.5:
            self._simulation.later(self._rng.random() * 3, lambda: self.partition(victim))

    # A player resumes on another laptop, just when their seat is due

    def copy_sleeping_seat(self, victim):
        def sleep(copy):
            victim.sleep(seconds := self._rng.choice([7, 14, 25]))
            return self._rng.random() * (seconds - 4)

        self._copy_seat(victim, sleep)

    def copy_cut_off_seat(self, victim):
        def cut_off(copy):
            others = (*self._simulation.everyone, copy)
            self._lan.cuts |= (cuts := {frozenset((victim.machine, p.machine)) for p in others})
            seconds = self._rng.choice([5, 10, 16])
            self._simulation.later(seconds, lambda: self._lan.cuts.difference_update(cuts))
            return self._rng.random() * 4

        self._copy_seat(victim, cut_off)

    def copy_goes_on_alone(self, victim, meanwhile=lambda copy: None):
        """The first copy gives up on the others, and they later dial it for want of the second."""
        simulation = self._simulation

        def go_on():
            if simulation.is_stormy and victim.seat is not None and victim.state.presence.away:
                victim.propose({})

        def cut_off(copy):
            cuts = {frozenset((victim.machine, p.machine)) for p in (*simulation.everyone, copy)}
            self._lan.cuts |= cuts
            simulation.later(9, go_on)
            simulation.later(11, lambda: (self._lan.cuts.difference_update(cuts), self.kill(copy)))
            meanwhile(copy)
            return 0

        self._copy_seat(victim, cut_off)

    def copy_meets_a_laggard(self, victim):
        """The same, but one player misses the second copy's entry, and can reach only the first."""
        simulation = self._simulation
        laggard = self._rng.choice([p for p in simulation.people if p is not victim])

        def cut_off(frame):
            if is_push := _is_push(frame):
                others = (p for p in simulation.everyone if p is not victim)
                self._lan.cuts |= (
                    cuts := {frozenset((laggard.machine, p.machine)) for p in others}
                )
                simulation.later(20, lambda: self._lan.cuts.difference_update(cuts))
            return is_push

        def lay_trap(copy):
            self._traps[copy.machine] = (cut_off, lambda: None)

        self.copy_goes_on_alone(victim, lay_trap)

    def copy_seat_twice(self, victim):
        """Links to two new copies push out the first's, which is cut off too briefly to notice."""
        simulation = self._simulation

        def cut_off(copy):
            third = self._copy_of(victim)
            others = (*simulation.everyone, copy, third)
            self._lan.cuts |= (cuts := {frozenset((victim.machine, p.machine)) for p in others})
            seconds = self._rng.uniform(2, 6)
            simulation.later(seconds, lambda: self._lan.cuts.difference_update(cuts))
            simulation.later(self._rng.random() / 2, lambda: simulation.add(third))
            return 0

        self._copy_seat(victim, cut_off)

    def copy_running_seat(self, victim):
        def slow_down(copy):
            self._lan.delay = self._rng.choice([0.1, 0.6])
            return 0

        self._copy_seat(victim, slow_down)

    def _copy_seat(self, victim, treat_the_first, patience=100):
        """`treat_the_first` gives the time until the copy starts."""
        simulation = self._simulation
        if not (simulation.is_stormy and victim.is_honest) or len(simulation.everyone) > 6:
            return
        due = victim.log and victim.log.position.due
        if not due or victim.log.terms.person_for(due.seat) != victim.seat:
            if patience:
                simulation.later(
                    0.05, lambda: self._copy_seat(victim, treat_the_first, patience - 1)
                )
            return
        copy = self._copy_of(victim)
        simulation.later(treat_the_first(copy), lambda: simulation.add(copy))

    def _copy_of(self, victim):
        self._count("second copies")
        self._simulation.checks.forgetful.add(victim.name)
        copy = Person(self._simulation, victim.name)
        copy.last_match = victim.last_match
        copy.drive.restore(victim.drive.copy())
        return copy

    # The network

    def heal(self, victim):
        self._lan.cuts.clear()

    def reset_links(self, victim):
        self._count("resets")
        for stream in self._some_streams():
            stream.reset()

    def half_open_links(self, victim):
        self._count("half-open links")
        for stream in self._some_streams():
            stream.go_half_open()

    def _some_streams(self):
        return [stream for stream in self._lan.live_streams() if self._rng.random() < 0.2]

    def partition(self, victim):
        if self._simulation.is_stormy:
            self._count("partitions")
            rng, machines = self._rng, [person.machine for person in self._simulation.people]
            side = [machine for machine in machines if rng.random() < 0.4]
            pairs = ((a, b) for a in side for b in machines if b not in side)
            self._lan.cuts |= {frozenset(pair) for pair in pairs if rng.random() < 0.9}

    def change_address(self, victim):
        self._count("new addresses")
        victim.change_address()

    def slow_down(self, victim):
        self._count("slow spells")
        self._lan.delay = self._rng.choice([0.01, 0.1, 0.6])


def _is_push(frame):
    return frame[2:9] == b"records" and frame.endswith(b"\xc2")


def _is_signing(frame):
    return any(tag in frame[:100] for tag in SIGNING)
