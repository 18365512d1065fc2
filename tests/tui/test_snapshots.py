"""Every screen and phase, in dark, in light and in ASCII.

A snapshot holds the text, a digest of each line's colours in each look, and the ASCII text.
After a change, look at the pictures (`python -m tools.draw_screens FOLDER`), then accept them:
`UPDATE_SNAPSHOTS=1 pytest -m "" tests/tui/test_snapshots.py`.
"""

import os
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.tui.camera import colours_of
from tests.tui.rules_scenes import SCENES
from tests.tui.scenes import LOOKS, in_each_look

SNAPSHOTS = Path(__file__).parent / "snapshots"
DIGESTS_WIDE = len("0000 ") * len(LOOKS)
QUICK_IN_EVERY_LOOK = ("home", "auction-500", "play-500", "reckoning")
ONLY_DARK_WHEN_QUICK = [name for name in SCENES if name not in QUICK_IN_EVERY_LOOK]


def text(picture):
    return ["".join(cell.text for cell in line) for line in picture]


@pytest.mark.skipif(bool(os.environ.get("UPDATE_SNAPSHOTS")), reason="the next test writes them")
@pytest.mark.parametrize("name", ONLY_DARK_WHEN_QUICK)
async def test_the_screen_looks_as_it_did_in_the_dark(name, tmp_path):
    picture = (await in_each_look(name, tmp_path, ["dark"]))["dark"]
    assert len(set(map(cell_len, text(picture)))) == 1
    snapshot = (SNAPSHOTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    saved = [(line[:4], line[DIGESTS_WIDE:]) for line in snapshot[: len(snapshot) // 2]]
    drawn = zip(map(colours_of, picture), map(str.rstrip, text(picture)), strict=True)
    assert list(drawn) == saved


@pytest.mark.parametrize(
    "name",
    [
        *QUICK_IN_EVERY_LOOK,
        *(pytest.param(name, marks=pytest.mark.long) for name in ONLY_DARK_WHEN_QUICK),
    ],
)
async def test_the_screen_looks_as_it_did(name, tmp_path):
    pictures = await in_each_look(name, tmp_path)
    dark, in_ascii = text(pictures["dark"]), text(pictures["ascii"])
    assert "".join(in_ascii).isascii()
    assert len({cell_len(line) for line in dark + in_ascii}) == 1

    digests = [" ".join(map(colours_of, lines)) for lines in zip(*pictures.values(), strict=True)]
    lines = [f"{digest} {line}" for digest, line in zip(digests, dark, strict=True)] + in_ascii
    snapshot, path = "".join(f"{line.rstrip()}\n" for line in lines), SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(snapshot, encoding="utf-8", newline="\n")
    assert snapshot == path.read_text(encoding="utf-8")


def test_every_snapshot_has_a_scene():
    assert {path.stem for path in SNAPSHOTS.iterdir()} == set(SCENES)
