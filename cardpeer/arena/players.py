"""Who can enter the arena: a level of bot, or a program that speaks the JSON seat."""

import re
import shlex
import shutil
import sys
import time
from dataclasses import dataclass

import bots
from cardpeer.arena.program import Program, ProgramError
from cardpeer.json_seat.events import Json, turn_event
from engine import EngineError, Move, View, parse_move, quoted

MAX_EFFORT = 100
MAX_REFUSALS = 100
"""How many wrong answers in a row a program may give."""


class ArenaError(Exception):
    """A sentence or two on why the run cannot start or go on."""


@dataclass(frozen=True)
class Entrant:
    name: str
    """As it was written."""
    level: str = ""
    effort: float = 1.0
    command: tuple[str, ...] = ()

    def sit(self, seed: int, patience: float) -> "ArenaSeat":
        return ProgramSeat(self, patience) if self.command else BotSeat(self, seed)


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
    if shutil.which(words[0]) is None:
        raise ArenaError(
            f"Cannot find a program {quoted(words[0])} to run. "
            'Give its path, or its interpreter too, as in "cmd:python my_bot.py".'
        )
    return tuple(words)


class BotSeat:
    listens = False
    clock = staticmethod(time.process_time)

    def __init__(self, player: Entrant, seed: int) -> None:
        self._player, self._seed = player, seed

    def tell(self, event: Json) -> None:
        """A bot's view holds all that it needs."""

    def choose(self, view: View) -> Move:
        return bots.advise(self._player.level, view, self._seed, effort=self._player.effort).move

    def leave(self) -> None:
        pass


class ProgramSeat:
    """One run of a program: one seat, for one match."""

    listens = True
    clock = staticmethod(time.perf_counter)

    def __init__(self, player: Entrant, patience: float) -> None:
        self._name, self._patience = quoted(player.name), patience
        try:
            self._program = Program(player.command)
        except OSError as error:
            raise ArenaError(f"Cannot start {self._name}: {error.strerror}.") from None

    def tell(self, event: Json) -> None:
        self._program.send(event)

    def choose(self, view: View) -> Move:
        for _ in range(MAX_REFUSALS):
            self.tell(turn_event(view))
            try:
                view.check(move := parse_move(self._program.read_line(self._patience)))
            except ProgramError as error:
                raise ArenaError(f"{self._name} {error}") from None
            except EngineError as error:
                reason = str(error)
                self.tell({"event": "refused", "reason": reason})
            else:
                return move
        raise ArenaError(f"{self._name} was refused {MAX_REFUSALS} times in a row. {reason}")

    def leave(self) -> None:
        self._program.close()


ArenaSeat = BotSeat | ProgramSeat
