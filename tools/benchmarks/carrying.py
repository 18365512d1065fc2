"""What a deal costs the laptop that carries all four seats."""

import asyncio
import contextlib
import time
from functools import partial
from statistics import median

from engine import Dealt, choose_rules
from p2p import HandOpened, Happened, World
from tests.support.phones import evening_in, main_button
from tests.support.tables import NAMES
from tools.benchmarks.figures import ROUNDS, Calls, Figure, ratio
from tools.benchmarks.play import four_peers, one_peers_deal, usual_deal


class Deals:
    """This process's CPU, from the first seat to see a hand opened until the last has the next."""

    def __init__(self, carried):
        self.costs, self._count = asyncio.Queue(), len(carried)
        self._begun, self._dealt = None, 0
        for phone in carried:
            self._listen_to(phone.presenter._playback)

    def _listen_to(self, playback):
        take = playback.take
        playback.take = lambda update: (take(update), self._see(update))

    def _see(self, update):
        match update:
            case HandOpened() if self._begun is None:
                self._begun = time.process_time()
            case Happened(Dealt()) if self._begun is not None:
                self._dealt += 1
                if self._dealt == self._count:
                    self.costs.put_nowait(time.process_time() - self._begun)
                    self._begun, self._dealt = None, 0


async def pass_once(phone):
    await phone.until(lambda display: display["call"] and display["picker"])
    cells = (cell for row in phone.display["picker"]["rows"] for cell in row)
    await phone.send("press", id=next(cell["id"] for cell in cells if cell["label"] == "Pass"))
    await phone.send("press", id=await phone.until(main_button))
    await phone.until(lambda display: display["score"])


async def throw_in_and_deal(phones, deals):
    await asyncio.gather(*map(pass_once, phones))
    cost = await deals.costs.get()
    for phone in phones:
        await phone.press("On to")
        await phone.until(lambda display: display["hand"])
    return cost


def a_running_peers_deal(folder):
    """As `Deals` takes it, in a process with one seat: links, disk and threads included."""
    return median(peer["deal cpu"][-1] for peer in four_peers(folder, hands=2, pause=0))


def multiplications(work):
    calls = Calls()
    work(calls.recording)
    return calls.count("crypto_scalarmult_ed25519_noclamp")


def measure_deal(folder):
    usual_deal()
    with asyncio.Runner() as runner:
        opening = evening_in(folder)
        evening = runner.run(opening.__aenter__())
        try:
            laptop = runner.run(evening.host(choose_rules("500"), world=World()))
            phones = runner.run(evening.sit(laptop, *NAMES))
            deals = Deals(laptop.session._carrier.phones)

            def carried_deal(counting=contextlib.nullcontext):
                with counting():
                    return runner.run(throw_in_and_deal(phones, deals))

            def running_peer():
                """The laptop's loop goes on meanwhile, or its seats would lose each other."""
                return runner.run(asyncio.to_thread(a_running_peers_deal, folder))

            name = "deal for four carried seats"
            yield ratio(f"{name} / one peer's CPU", carried_deal, one_peers_deal, 2, 2 * ROUNDS)
            thrifty = partial(one_peers_deal, keeps_sums=True)
            yield ratio("the same / one that keeps its sums", carried_deal, thrifty, 2, 2 * ROUNDS)
            yield ratio("the same / a running peer's CPU", carried_deal, running_peer, 2, 3)
            counted = multiplications(carried_deal) / multiplications(one_peers_deal)
            yield Figure("the same, in variable-base multiplications", counted, 2)
        finally:
            runner.run(opening.__aexit__(None, None, None))
