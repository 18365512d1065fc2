"""How soon a past match, or the first cards of a new one, are shown. Needs Linux."""

import asyncio
import random
import shutil
import subprocess
import time
from functools import partial
from statistics import median
from tempfile import mkdtemp
from unittest.mock import patch

from archive import History, audit_file
from client import Reading
from engine import choose_rules
from p2p import Ended, Solo, World
from protocol import Verdict, referee
from tests.support.processes import COMMAND, environment
from tests.support.tables import room_in
from tools.benchmarks.audit import match_of
from tools.benchmarks.figures import ROUNDS, Figure, lowest_bid, ratio, timed
from tools.benchmarks.waiting import time_until

OWN_HANDS = 10
PLAY = (*COMMAND, "play", "500", "--rules", "standard", "--name", "Ann")


async def play_alone(folder):
    rng = random.Random(0)
    rules = choose_rules("500", options=[("hands", OWN_HANDS), ("target", 5000)])

    async def choose(level, view):
        return lowest_bid(view, rng)

    async with room_in(folder, world=World(), choose=choose) as room:
        player = await room.open("playing", Solo(rules, "easy"), auto="easy")
        return player.setup.home, (await player.next(Ended)).transcript


def measure_own_match(folder):
    home, path = asyncio.run(play_alone(folder))

    def history():
        shutil.rmtree(home.data / "summaries", ignore_errors=True)
        past = History(home)
        past.verify(processes=False)
        assert past.matches[0].summary.verdict is Verdict.VALID

    def replay():
        reading = Reading.open(path, home)
        asyncio.run(reading.finish(lambda: None))
        assert reading.report.verdict is Verdict.VALID

    def cpu(work):
        return lambda: timed(work)[0]

    with patch.object(referee, "check_payload", wraps=referee.check_payload) as check:
        history()
        replay()
    yield Figure("own match, proofs checked again", check.call_count, 0)
    audit = cpu(partial(audit_file, path))
    yield ratio("own match, first history / audit", cpu(history), audit, None, 3)
    yield ratio("own match, replay read to its end / audit", cpu(replay), audit, None, 3)


def measure_replay(folder):
    one, hundred = (match_of(n, folder / f"{n}.cardpeer") for n in (1, 100))

    def first_hand(path, mark, *flags):
        """In a new home, to which the file is someone else's."""
        command = (*COMMAND, "replay", path, *flags)
        return lambda: time_until(mark, *command, CARDPEER_HOME=mkdtemp(dir=folder))

    for how, flags in (("screen", ()), ("plain", ("--plain",))):
        long, short = first_hand(hundred, "unchecked", *flags), first_hand(one, "valid", *flags)
        yield ratio(f"first hand of 100 / a file of one, {how}", long, short, 2, ROUNDS)


def measure_first_cards(folder):
    def new_home():
        return {"CARDPEER_HOME": mkdtemp(dir=folder)}

    def deal_with_no_screen():
        start, pipes = time.perf_counter(), dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen([*PLAY, "--json"], env=environment(**new_home()), **pipes) as process:
            assert any(b'"event": "deal"' in line for line in process.stdout)
            process.kill()
            return time.perf_counter() - start

    def one_round():
        """No suit is drawn before the cards are. A hand with no spade would only seem slow."""
        cards = time_until("♠", *PLAY, **new_home())
        return cards, time_until("name", *COMMAND, **new_home()), deal_with_no_screen()

    rounds = [one_round() for _ in range(3 * ROUNDS)]
    cards, screen, deal = (1000 * median(times) for times in zip(*rounds, strict=True))
    print(f"Cards in hand: {cards:.0f} ms; first screen: {screen:.0f} ms; a deal: {deal:.0f} ms")
    slower = median(cards / max(others) for cards, *others in rounds)
    yield Figure("play until cards / slower of first screen and deal", slower, 1.2)
