"""Dealing and playing: one peer's work, and four real peers on loopback."""

import contextlib
import json
import multiprocessing
import socket
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from itertools import chain, pairwise
from operator import sub, truediv
from pathlib import Path
from statistics import mean, median

from archive.threaded import Threaded
from engine import Phase
from protocol import ED25519
from tests.support.match import Match
from tests.support.terminal import NEVER, Terminal
from tools.benchmarks.figures import ROUNDS, Calls, Figure, multiplication_time, ratio, timed

LONGEST_MATCH, READING_A_SCORE = 1800, 3
"""Seconds."""
THROWN_IN = 5
CARDS = [("a card", False, 30), ("a card with a lacks proof", True, 60)]


def one_peers_deal(counting=contextlib.nullcontext, keeps_sums=False):
    """Seat 0's share of a deal: making its entries, checking everyone's, and reading its cards.

    With `keeps_sums` it checks its own proofs as a real peer does, with the sums that it has.
    """
    match, cpu = Match(group=Threaded(1) if keeps_sums else ED25519), 0

    def own(work):
        nonlocal cpu
        result = []
        with counting():
            cpu += timed(lambda: result.append(work()))[0]
        return result[0]

    while match.position.state.hand.phase is Phase.DEAL:
        is_own = match.position.due.seat == 0
        entry = own(match.next_entry) if is_own else match.next_entry()
        if keeps_sums and not is_own:
            match.referee.group._long_sum.cache_clear()  # Another machine would have had them.
        own(lambda entry=entry: match.referee.accept(entry))
    assert len(own(lambda: match.seats[0].view(match.position)).cards) == 10
    return cpu


def four_peers(folder, hands, pause, readings=("-",) * 4, thrown_in=0):
    """Each one's notes on a match. `peer.py` says what the arguments mean."""
    folder = Path(tempfile.mkdtemp(dir=folder))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with ThreadPoolExecutor(4) as readers, contextlib.ExitStack() as cleanup:
        running = []
        for number, reading in enumerate(readings):
            arguments = map(str, (folder, number, port, hands, thrown_in, pause, reading))
            peer = Terminal(sys.executable, "-m", "tools.benchmarks.peer", *arguments)
            cleanup.callback(peer.close)
            assert number or peer.shows("otter")
            running.append(readers.submit(peer.shows, NEVER, LONGEST_MATCH))
        wait(running)
    return [json.loads((folder / str(n) / "notes.json").read_bytes()) for n in range(4)]


def card_delays(peers, with_lacks):
    """The median, in ms, from choosing a card until the last peer has seen it."""
    seen = [dict(peer["seen"]) for peer in peers]
    chosen = [play for peer in peers for play in peer["chosen"] if play[2] == with_lacks]
    return 1000 * median(max(s[play] for s in seen) - at for play, at, _ in chosen)


def usual_deal(_=None):
    one_peers_deal()  # Hashes the cards and the generators, as a peer does once.
    return [one_peers_deal() for _ in range(2)]


def measure_one_peer(folder):
    usual_deal()
    calls = Calls()
    one_peers_deal(calls.recording)
    multiplications = calls.count("crypto_scalarmult_ed25519_noclamp")
    yield Figure("deal, variable-base multiplications", multiplications, 2200)
    yield ratio("deal, one peer's CPU / floor", one_peers_deal, lambda: timed(calls.floor)[0], 1.25)


def measure_table(folder):
    """A machine's speed drifts, so the baselines take turns with short matches."""
    alone, paired, deals, matches = [], [], [], []
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as two_cores:
        for _ in range(ROUNDS):
            alone += usual_deal()
            paired += chain(*two_cores.map(usual_deal, range(2)))
            matches.append(peers := four_peers(folder, hands=3, pause=0.05))
            dealt = map(max, zip(*(peer["dealt"] for peer in peers), strict=True))
            deals += map(sub, dealt, peers[0]["deal begun"])
    deal, crowded = median(deals), median(c for m in matches for p in m for c in p["deal cpu"])
    print(f"A deal among four processes: {deal * 1000:.0f} ms; {crowded * 1000:.0f} ms of CPU each")
    print(f"One peer's: {median(alone) * 1000:.0f} ms; {median(paired) * 1000:.0f} beside another")
    yield Figure("deal among four processes / one peer's CPU", deal / median(alone), 3)
    yield Figure("the same / one peer's CPU with both cores busy", deal / median(paired), 3)
    for name, with_lacks, most in CARDS:
        delay = median(card_delays(peers, with_lacks) for peers in matches)
        yield Figure(f"{name}, until all four have it, median ms", delay, most)
    links = sum((Counter(peer["sent"]) for peer in peers), Counter())
    busiest = max(links.values()) / peers[0]["log"]
    yield Figure("bytes on the busiest link, both ways / entries", busiest, 1.5)
    yield from measure_thrown_in(folder)


def thrown_in_hand(folder):
    """A peer's CPU from one opening to the next. The first hand has work that is done only once."""
    peers = four_peers(folder, hands=1, pause=0, thrown_in=THROWN_IN)
    openings = (peer["cpu between hands"][1 : 1 + THROWN_IN] for peer in peers)
    return median(end - start for each in openings for start, end in pairwise(each))


def measure_thrown_in(folder):
    """Each match is held against multiplications that are timed just before it and just after."""
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as two_cores:

        def units():
            return multiplication_time(), mean(two_cores.map(multiplication_time, range(2)))

        units()  # Starts the processes.
        around, costs = [units()], []
        for _ in range(ROUNDS):
            costs.append(thrown_in_hand(folder))
            around.append(units())
    print(f"A thrown-in hand among four processes: {median(costs) * 1000:.0f} ms of CPU each")
    names = (
        "a peer's CPU for a thrown-in hand, in multiplications",
        "the same, with both cores busy",
    )
    for name, times in zip(names, zip(*around, strict=True), strict=True):
        yield Figure(name, median(map(truediv, costs, map(mean, pairwise(times)))), 3500)


def measure_screens(folder):
    """No target is set for drawing: four screens on one machine wait for each other's cores."""
    peers = four_peers(folder, hands=4, pause=0.4, readings=(READING_A_SCORE,) * 4)
    for name, with_lacks, _ in CARDS:
        yield Figure(f"{name}, until all four have drawn it, ms", card_delays(peers, with_lacks))
    waits = [each for peer in peers for each in map(sub, peer["dealt"][1:], peer["score read"])]
    yield Figure("from leaving the score until the next hand is drawn, ms", 1000 * median(waits))
    left = [at for peer in peers for at in map(sub, peer["arrived"][1:], peer["score read"])]
    yield Figure("hands that had not been dealt by then", sum(at > 0 for at in left), 0)


def measure_long_match(folder):
    host, *guests = four_peers(folder, hands=100, pause=0.01, readings=(0, "-", "-", "-"))
    assert len(host["dealt"]) >= 100
    yield Figure("a peer on screen after 100 hands, peak MB", host["peak"], 120)
    yield Figure("one with no screen, peak MB", max(guest["peak"] for guest in guests), 120)
