"""The commands that the README tells people to type."""

import re
from pathlib import Path

README = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")

PLAY_WITH_PIP = "python3 -m venv .venv && .venv/bin/pip install -q . && .venv/bin/cardpeer play"
INSTALL = "uv tool install ."
UPDATE_SHELL = "uv tool update-shell"
BUILD = "uv build --wheel"


def typed_commands():
    """Each line of a code block, and each code span that begins with a program's name."""
    blocks = re.findall(r"```\w*\n(.*?)```", README, re.DOTALL)
    spans = re.findall(r"`((?:cardpeer|uv|pip|python3?)\b[^`]*)`", README)
    return {*spans, *(line.strip() for block in blocks for line in block.strip().splitlines())}
