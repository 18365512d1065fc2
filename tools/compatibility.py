"""Checks this checkout against real processes of the release.

    python -m tools.compatibility [--release PATH-TO-ITS-cardpeer]

Their links differ in version, so whichever hosts, both must say who is to upgrade. A match of each
game that the release left in mid-hand must be taken up by this checkout, both to be finished as it
is and to go on with a bot. Without `--release`, the release is installed from this repository's
history, which downloads its dependencies.
"""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import bots
from p2p import Ended, Presence, Resume, World
from tests.support.processes import COMMAND, PATIENCE, ROOT, Players, environment
from tests.support.tables import NAMES, room_in

RELEASE = "00361b20c28b500690e7cf27c08fc095eb4c43e5"
CHECKOUT = {"command": COMMAND}
TARGETS = {"200": 200, "500": 250}
LEVEL = "steady"
AUTO = ("--auto", LEVEL)


def install_release(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    source = f"git+{ROOT.resolve().as_uri()}@{RELEASE}"
    pip = [folder / "bin" / "pip", "install", "--quiet", source]
    subprocess.run(pip, env=environment(PYTHONPATH=None), check=True)
    return folder / "bin" / "cardpeer"


def at_home(version, folder, name):
    return version | {"CARDPEER_HOME": folder / name}


async def check_who_must_upgrade(release, folder):
    for name, hosting, joining, host_says, guest_says in (
        ("release", release, CHECKOUT, "You", "They"),
        ("checkout", CHECKOUT, release, "They", "You"),
    ):
        async with Players() as players:
            host, at = await players.host("500", **at_home(hosting, folder, "host"))
            guest = await players.join(at, **at_home(joining, folder, "guest"))
            status, error = await guest.exit()
            assert status == 1 and f"{guest_says} must upgrade" in error, (status, error)
            notice = await host.next("notice")
            assert f"{host_says} must upgrade" in notice["text"], notice
        print(f"hosted by the {name}: both say that the release must upgrade", flush=True)


async def stop_in_mid_hand(game, release, folder):
    """Four of the release's processes are killed when the host is to play a second card."""
    async with Players() as players:
        rules = (game, "--rule", f"target={TARGETS[game]}")
        host, at = await players.host(*rules, **at_home(release, folder, NAMES[0]))
        for name in NAMES[1:]:
            await players.join(at, *AUTO, "--name", name, **at_home(release, folder, name))
        has_played = False
        while True:
            move = (await host.next("turn"))["legal"][0]
            if has_played and move.startswith("play"):
                return
            has_played = move.startswith("play")
            host.send(move)


async def resume(players, folder, name, *arguments):
    home = at_home(CHECKOUT, folder, name)
    return await players.start("resume", "--port", 0, *AUTO, *arguments, **home)


async def ends_of(table):
    exits = await asyncio.gather(*(player.exit() for player in table))
    assert exits == [(0, "")] * len(table), exits
    return [player.all("end")[0] for player in table]


async def finish_as_it_is(folder):
    """Gives each peer's `end` event."""
    async with Players() as players:
        first = await resume(players, folder, NAMES[0])
        at = f"127.0.0.1:{(await first.next('listening'))['port']}"
        others = [await resume(players, folder, name, "--at", at) for name in NAMES[1:]]
        return await ends_of([first, *others])


async def finish_with_a_bot(folder):
    """The last guest stays away. A program cannot propose, so the host runs in this process."""

    async def choose(level, view):
        return bots.advise(level, view).move

    async with Players() as players, room_in(folder, world=World(), choose=choose) as room:
        host = await room.open(NAMES[0], Resume(), auto=LEVEL)
        others = [await resume(players, folder, name, "--at", host.address) for name in NAMES[1:-1]]
        away = (await host.next(Presence, lambda presence: len(presence.away) == 1)).away
        host.table.propose(dict.fromkeys(away, LEVEL))
        ends = await ends_of(others)
        return [*ends, ends[0] | {"transcript": (await host.next(Ended)).transcript}]


def audit(path, command, **env):
    """Gives the exit status and the report."""
    done = subprocess.run(
        [*command, "audit", "--json", path],
        env=environment(**env),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    return done.returncode, json.loads(done.stdout)


def check_valid(ends, version):
    """Gives the report on the one transcript that all must have kept."""
    assert len({Path(end["transcript"]).read_bytes() for end in ends}) == 1, "Transcripts differ."
    status, report = audit(ends[0]["transcript"], **version)
    assert (status, report["verdict"]) == (0, "valid"), report
    for end in ends:
        assert all(report[key] == end[key] for key in ("totals", "winner", "head")), report
    return report


def check_stopped_match(game, release, folder):
    finished, continued = folder / "finished", folder / "continued"
    asyncio.run(stop_in_mid_hand(game, release, finished))
    shutil.copytree(finished, continued)

    ends = asyncio.run(finish_as_it_is(finished))
    for version in (CHECKOUT, release):
        assert check_valid(ends, version)["continues"] is None
    print(f"{game}, finished by the checkout: valid in both versions", flush=True)

    ends = asyncio.run(finish_with_a_bot(continued))
    assert len(check_valid(ends, CHECKOUT)["continues"]["endorsed"]) == len(NAMES) - 1
    status, report = audit(ends[0]["transcript"], **release)
    assert status != 0 and "upgrade" in report["fault"]["reason"], report
    print(f"{game}, continued with a bot: valid, and the release says to upgrade", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--release", type=Path, help="the release's cardpeer command")
    command = parser.parse_args().release
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ |= {"CARDPEER_BIND": "127.0.0.1", "CARDPEER_HOME": str(folder / "audit")}
        command = command or install_release(folder / "release")
        # With this checkout on its path, the release's command would run our code.
        release = {"command": [command.absolute()], "PYTHONPATH": None}
        asyncio.run(check_who_must_upgrade(release, folder / "links"))
        for game in TARGETS:
            check_stopped_match(game, release, folder / game)


if __name__ == "__main__":
    main()
