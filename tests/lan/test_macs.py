"""Machines with a Mac's many interfaces and few descriptors, on a network that is cut."""

import asyncio
from pathlib import Path

import pytest

from tests.lan.four_players import (
    AUTO,
    all_end_alike,
    answer,
    play_out,
    start_match,
    until_its_card,
)
from tests.support.processes import CODE, PATIENCE

pytestmark = pytest.mark.long

DEAD_ENDS = ("awdl0", "llw0", "anpi0", *(f"utun{n}" for n in range(4)), "en3", "en4", "en5", "ap1")
"""Each has only a link-local address. No name tells the last four from a cable."""
SAMPLING, SYN_SENT = 0.02, "02"


def four_macs(lan):
    macs = [lan.machine(name) for name in ("Ana", "Bo", "Cy", "Di")]
    for n, mac in enumerate(macs, 1):
        mac.add_dead_ends({name: f"fe80::{n}:{m}" for m, name in enumerate(DEAD_ENDS)})
        mac.plug_in("en0", "home", f"192.168.7.{n}", f"fd00::{n}", f"fe80::{n}")
        mac.limit_descriptors(256)
    return macs


class Descriptors:
    """Counts each player's, for as long as they run."""

    def __init__(self, players):
        self._folders = [Path(f"/proc/{player.process.pid}") for player in players]
        self.most = self._count()
        self._sampled = asyncio.Event()
        self.sampling = asyncio.create_task(self._sample())

    async def until_all_are_dialling(self):
        idle = self._folders
        async with asyncio.timeout(PATIENCE):
            while idle := [each for each in idle if not _is_dialling(each)]:
                self._sampled.clear()
                await self._sampled.wait()

    def _count(self):
        def count(folder):
            try:
                return len(list((folder / "fd").iterdir()))
            except (FileNotFoundError, ProcessLookupError):
                return 0

        return list(map(count, self._folders))

    async def _sample(self):
        while any(counts := self._count()):
            self.most = list(map(max, self.most, counts))
            self._sampled.set()
            await asyncio.sleep(SAMPLING)


def _is_dialling(folder):
    sockets = (folder / "net/tcp6").read_text().splitlines()
    return sum(line.split()[3] == SYN_SENT for line in sockets) >= 10


async def cut_and_mend(macs, players):
    """Gives the counting, once every machine has been dialling in vain."""
    descriptors = Descriptors(players)
    for mac in macs[1:]:
        mac.move_to(f"{mac.name}-alone", "en0")
    await descriptors.until_all_are_dialling()
    for mac in macs[1:]:
        mac.move_to("home", "en0")
    return descriptors


async def test_four_macs_outlast_a_cut_network_in_few_descriptors(lan, record_property):
    players = await start_match(macs := four_macs(lan))
    turn = await until_its_card(paced := players[-1])
    descriptors = await cut_and_mend(macs, players)
    answer(paced, turn)
    await play_out(paced)
    await all_end_alike(players)
    await descriptors.sampling
    record_property("most descriptors", descriptors.most)
    assert max(descriptors.most) < 100


async def test_so_do_they_while_one_carries_phones(lan, record_property):
    macs = ana, bo, cy, di = four_macs(lan)
    pocket = lan.machine("Phone", "192.168.7.9")
    laptop = await ana.host("--phones", *AUTO)
    url = laptop.all("listening")[0]["phones"]
    phone, guests = await pocket.phone(url), [await mac.join(*AUTO) for mac in (bo, cy)]
    await phone.next("waiting")
    await (await pocket.watching_phones(url, 2)).next("watching")
    await (watcher := await di.start("watch", CODE)).next("trick")

    descriptors = await cut_and_mend(macs, players := [laptop, *guests, watcher])
    phone.send("")
    assert await phone.exit() == (0, "")
    await all_end_alike(players[:3])
    await watcher.kill()  # The hand may have ended before it found the table again.
    await descriptors.sampling
    record_property("most descriptors", descriptors.most)
    assert max(descriptors.most) < 100
