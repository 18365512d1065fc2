"""One real peer that notes when things happen, and at the end writes its notes as JSON.

    python -m tools.benchmarks.peer FOLDER NUMBER PORT HANDS THROWN_IN PAUSE READING

Peer 0 hosts on the port, and the rest join it. All pass in the first THROWN_IN deals. Each move
comes after PAUSE seconds. With a number for READING the peer runs the real screen, and reads each
score for so long; with `-` it has none.
"""

import asyncio
import json
import random
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from archive import Home
from engine import Dealt, Moved, Pass, Play, choose_rules
from p2p import (
    Address,
    Awaiting,
    Chartered,
    Ended,
    HandOpened,
    Happened,
    Host,
    Join,
    Listening,
    World,
    open_table,
)
from p2p.net.link import Link
from protocol import Kind
from tests.support.tables import CODE, setup_for
from tools.benchmarks.figures import lowest_bid, peak_megabytes

FRAMING = 4 + 22
"""A frame's length, and a TLS 1.3 record's header, type and tag."""


class Notes:
    def __init__(self, thrown_in, pause):
        self.times, self.sent, self.log = defaultdict(list), Counter(), 0
        self._thrown_in, self._pause, self._rng, self._cpu = thrown_in, pause, random.Random(), 0
        write = Link._write

        def counted(link, data):
            self.sent[link.binding.hex()] += len(data) + FRAMING
            write(link, data)

        Link._write = counted

    async def choose(self, level, view):
        await asyncio.sleep(self._pause)
        if view.state.number <= self._thrown_in:
            return Pass()
        move, state = lowest_bid(view, self._rng), view.state
        if isinstance(move, Play):
            has_lacks = bool(state.claim(move).denies) and len(view.cards) > 1
            self.times["chosen"].append([f"{state.number} {move}", time.monotonic(), has_lacks])
        return move

    def see(self, update):
        match update:
            case Awaiting((0, Kind.COMMIT)):
                self.times["deal begun"].append(time.monotonic())
            case Chartered() | HandOpened():
                self._cpu = time.process_time()
                self.times["cpu between hands"].append(self._cpu)
            case Happened(Dealt()):
                self.times["dealt"].append(time.monotonic())
                self.times["deal cpu"].append(time.process_time() - self._cpu)
            case Happened(Moved(move=Play() as move), view):
                self.times["seen"].append([f"{view.state.number} {move}", time.monotonic()])
            case Ended(transcript=transcript):
                self.log = transcript.stat().st_size

    def write(self, path):
        facts = {"sent": self.sent, "log": self.log, "peak": peak_megabytes("self")}
        path.write_text(json.dumps(self.times | facts), encoding="utf-8")


async def with_no_screen(notes, folder, intent, port):
    changes = {"choose": notes.choose, "auto": "bot", "unattended": True, "world": World()}
    table = await open_table(setup_for("Peer", folder, port=port, **changes), intent)
    async for update in table:
        notes.see(update)
        if isinstance(update, Listening):
            print(update.code, flush=True)
        elif isinstance(update, Ended):
            break
    await table.close()


def on_screen(notes, folder, intent, port, reading):
    """An update is seen at the first frame after it. The pauses for following the play are cut."""
    import client.playback as playback
    import client.session as session
    import tui
    from tui.app import CardpeerApp
    from tui.table.screen import TableScreen

    take, show, go_on = playback.Playback.take, playback.Playback._show, playback.Playback.go_on
    shown, synced, sync, display = [], [], TableScreen._sync, CardpeerApp._display

    def note_and_take(told, update):
        if isinstance(update, Happened) and isinstance(update.event, Dealt):
            notes.times["arrived"].append(time.monotonic())
        take(told, update)

    def sync_and_note(screen):
        sync(screen)
        synced.extend(shown)
        shown.clear()
        for update in synced:
            if isinstance(update, Ended):  # It need not change the screen.
                notes.see(update)
                screen.app.exit()

    def display_and_note(app, screen, frame):
        display(app, screen, frame)
        while frame is not None and synced:
            notes.see(synced.pop(0))

    def note_and_go_on(told):
        notes.times["score read"].append(time.monotonic())
        go_on(told)

    playback.BETWEEN_MOVES, playback.READING_A_TRICK, playback.READING_THE_SCORE = 0, 0, reading
    playback.Playback._show = lambda told, update: (show(told, update), shown.append(update))
    playback.Playback.take, playback.Playback.go_on = note_and_take, note_and_go_on
    TableScreen._sync, CardpeerApp._display = sync_and_note, display_and_note
    session.Session._choose = lambda _, level, view: notes.choose(level, view)
    session.open_table = lambda setup, intent: open_table(replace(setup, unattended=True), intent)
    tui.run_table(Home.at(folder), intent, tui.Seating("Peer", "easy", "127.0.0.1", port))


def main(folder, number, port, hands, thrown_in, pause, reading):
    rules = choose_rules("500", options=[("hands", hands), ("target", 5000)])
    if number == "0":
        intent, port = Host(rules, "easy", 0, CODE), int(port)
    else:
        intent, port = Join(CODE, (Address("127.0.0.1", int(port)),)), 0
    notes, home = Notes(int(thrown_in), float(pause)), Path(folder, number)
    if reading == "-":
        asyncio.run(with_no_screen(notes, home, intent, port))
    else:
        on_screen(notes, home, intent, port, float(reading))
    notes.write(home / "notes.json")


if __name__ == "__main__":
    main(*sys.argv[1:])
