"""Who can enter the arena: a level of bot, or a program that speaks the JSON seat."""

import re
import shlex
import shutil
import sys
from dataclasses import dataclass

import bots
from engine import quoted

MAX_EFFORT = 100


class ArenaError(Exception):
    """A sentence or two on why the run cannot start or go on."""


@dataclass(frozen=True)
class Entrant:
    name: str
    """As it was written."""
    level: str = ""
    effort: float = 1.0
    command: tuple[str, ...] = ()


def parse_entrant(text: str) -> Entrant:
    """Read `LEVEL`, `strong@EFFORT` or `cmd:PROGRAM`."""
    if text[:4].lower() == "cmd:":
        return Entrant(text, command=_command(text[4:]))
    level, at, effort = text.lower().partition("@")
    if level not in bots.LEVELS:
        raise ArenaError(
            f"There is no player {quoted(text)}. "
            f"Use one of {', '.join(bots.LEVELS)}, or cmd:PROGRAM."
        )
    if not at:
        return Entrant(level, level)
    is_number = re.fullmatch(r"[0-9]*\.?[0-9]+", effort)
    if level != "strong" or not is_number or not 0 < float(effort) <= MAX_EFFORT:
        raise ArenaError(
            f"Cannot read {quoted(text)}. Only strong takes an effort, "
            f"above 0 and up to {MAX_EFFORT} times its usual one, as in strong@0.2."
        )
    return Entrant(text.lower(), level, float(effort))


def _command(line: str) -> tuple[str, ...]:
    try:
        # On Windows a backslash is part of a path, and escapes nothing.
        words = shlex.split(line.replace("\\", "\\\\") if sys.platform == "win32" else line)
    except ValueError:
        raise ArenaError(f"The command {quoted(line)} ends inside a quotation.") from None
    if not words:
        raise ArenaError('Name a program after cmd:, as in "cmd:python my_bot.py".')
    # Windows starts `mybot.cmd` only by its whole name, though its shell finds it as `mybot`.
    if (program := shutil.which(words[0])) is None:
        raise ArenaError(
            f"Cannot find a program {quoted(words[0])} to run. "
            'Give its path, or its interpreter too, as in "cmd:python my_bot.py".'
        )
    return (program, *words[1:])
