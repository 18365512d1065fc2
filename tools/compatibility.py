"""Checks that peers of the release and of this checkout play at one table.

    python -m tools.compatibility [--release PATH-TO-ITS-cardpeer]

Two peers of each version play a whole match of each game over loopback, once with each version as
host. Both versions must then audit every transcript as valid. Without `--release`, the release is
installed from this repository's history, which downloads its dependencies.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.processes import COMMAND, PATIENCE, ROOT, Players, environment

RELEASE = "00361b20c28b500690e7cf27c08fc095eb4c43e5"
GAMES = ("200", "500")
TABLES = (
    ("release", "checkout", "checkout", "release"),
    ("checkout", "release", "release", "checkout"),
)
"""The versions in the order in which they are started. The first hosts."""


def install_release(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    source = f"git+{ROOT.resolve().as_uri()}@{RELEASE}"
    pip = [folder / "bin" / "pip", "install", "--quiet", source]
    subprocess.run(pip, env=environment(PYTHONPATH=None), check=True)
    return folder / "bin" / "cardpeer"


async def play(game, versions, folder):
    """Gives each peer's `end` event."""
    players, seat = Players(), ("--auto", "steady")
    first, *others = (each | {"CARDPEER_HOME": folder / str(n)} for n, each in enumerate(versions))
    try:
        host, at = await players.host(game, *seat, **first)
        table = [host, *[await players.join(at, *seat, **each) for each in others]]
        exits = await asyncio.gather(*(player.exit() for player in table))
    finally:
        await players.close()
    assert exits == [(0, "")] * len(table), exits
    return [player.all("end")[0] for player in table]


def audit(paths, command, **env):
    done = subprocess.run(
        [*command, "audit", "--json", *paths],
        env=environment(**env),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def check(game, table, versions, folder):
    ends = asyncio.run(play(game, [versions[name] for name in table], folder))
    paths = [end["transcript"] for end in ends]
    assert len({Path(path).read_bytes() for path in paths}) == 1, "The transcripts differ."
    for version in versions.values():
        reports = audit(paths, **version, CARDPEER_HOME=folder / "audit")
        for report, end in zip(reports, ends, strict=True):
            assert report["verdict"] == "valid", report
            assert all(report[key] == end[key] for key in ("totals", "winner", "head")), report
    hands = len(reports[0]["hands"])
    print(f"{game}, hosted by the {table[0]}: {hands} hands, valid in both versions", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--release", type=Path, help="the release's cardpeer command")
    release = parser.parse_args().release
    os.environ["CARDPEER_BIND"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        release = release or install_release(folder / "release")
        versions = {
            # With this checkout on its path, the release's command would run our code.
            "release": {"command": [release.absolute()], "PYTHONPATH": None},
            "checkout": {"command": COMMAND},
        }
        for game in GAMES:
            for table in TABLES:
                check(game, table, versions, folder / f"{game}-{table[0]}")


if __name__ == "__main__":
    main()
