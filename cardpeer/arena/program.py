"""Talking to somebody's program in lines, without trusting it to listen, answer or end."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread

from cardpeer.arena.players import ArenaError, Entrant
from cardpeer.json_seat.events import turn_event
from engine import ClaimRest, Concede, EngineError, IllegalMove, Move, View, parse_move, quoted

MAX_REFUSALS = 100
"""How many wrong answers in a row a program may give."""
MAX_LINE = 4096
GRACE = 2.0
"""Seconds in which a program may end by itself once its input has."""

if sys.platform == "win32":
    _OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _OWN_GROUP = 0

_running: set["Program"] = set()
_starting = Lock()
"""Held from before a program starts until it is in `_running`."""
_ending = Event()


class Program:
    """For one seat and one match. Its standard error is the arena's own."""

    def __init__(self, player: Entrant, patience: float) -> None:
        self._name, self._patience = quoted(player.name), patience
        with _starting:
            if _ending.is_set():
                raise ArenaError(f"Cannot start {self._name}: the arena is ending.")
            try:
                # In its own session it gets no Ctrl-C, and can be ended with all that it started.
                self._process = subprocess.Popen(
                    player.command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                    creationflags=_OWN_GROUP,
                )
            except OSError as error:
                raise ArenaError(f"Cannot start {self._name}: {error.strerror}.") from None
            _running.add(self)
        self._to_write: SimpleQueue[bytes | None] = SimpleQueue()
        self._wanted: SimpleQueue[bool] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        # Threads do the pipes' blocking, as Windows needs.
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, daemon=True).start()

    def send(self, event: object) -> None:
        self._to_write.put(json.dumps(event).encode() + b"\n")

    def choose(self, view: View) -> Move:
        for _ in range(MAX_REFUSALS):
            self.send(turn_event(view))
            try:
                move = parse_move(self._read_line())
                if isinstance(move, ClaimRest | Concede):
                    raise IllegalMove("In the arena every hand is played out: make a legal move.")
                view.check(move)
                return move
            except EngineError as error:
                reason = str(error)
                self.send({"event": "refused", "reason": reason})
        raise ArenaError(f"{self._name} was refused {MAX_REFUSALS} times in a row. {reason}")

    def close(self) -> None:
        self._to_write.put(None)
        self._wanted.put(False)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(GRACE)
        finally:
            self.kill()
            _running.discard(self)

    def kill(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        elif self._process.poll() is None:  # Of a batch file, this is only the shell.
            with suppress(OSError):
                command = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(command, capture_output=True, check=False)
        self._process.kill()
        self._process.wait()

    def _read_line(self) -> str:
        self._wanted.put(True)
        try:
            line = self._lines.get(timeout=self._patience)
        except Empty:
            self.kill()
            raise ArenaError(
                f"{self._name} gave no move in {self._patience:g} s. "
                "It must flush its output after each line; --timeout allows it longer."
            ) from None
        if not line:
            raise ArenaError(f"{self._name} ended, or closed its output, when it was its turn.")
        if len(line) > MAX_LINE:
            raise ArenaError(
                f"{self._name} wrote a line of more than {MAX_LINE} bytes instead of a move."
            )
        return line.decode("utf-8", "replace").strip()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while (line := self._to_write.get()) is not None:
                pipe.write(line)
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while self._wanted.get():
                self._lines.put(pipe.readline(MAX_LINE + 1))
            while pipe.read(MAX_LINE):  # Last words must not meet a closed pipe.
                pass


def kill_all() -> None:
    """End every program that this process is running, and let it start no more."""
    with _starting:
        _ending.set()
    for program in list(_running):
        program.kill()
