"""The real `cardpeer` command in processes of its own, heard through `--json`."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "cardpeer")
CODE = "7-maple-otter-lamp"
PATIENCE = 120
"""Seconds. Only a test that is failing waits this long."""
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""On Windows, Ctrl-C goes to every process in a console."""
_CTRL_C_IN_ITS_CONSOLE = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1])) and windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def environment(**changes):
    """As a user has it: cached bytecode, and no tracebacks. None unsets a variable."""
    unset = dict.fromkeys(("CARDPEER_DEBUG", "PYTHONDONTWRITEBYTECODE"))
    merged = os.environ | {"PYTHONPATH": str(ROOT)} | unset | changes
    return {key: str(value) for key, value in merged.items() if value is not None}


def run(*arguments, stdin="", **env):
    command = [*COMMAND, *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
    return subprocess.run(command, input=stdin, env=environment(**env), check=False, **options)


class Player:
    def __init__(self, process):
        self.process = process
        self.events = []

    async def read(self):
        """The next event, or None at the end of the output."""
        # Not `wait_for`, which in Python 3.11 swallows a cancellation that comes with the line.
        async with asyncio.timeout(PATIENCE):
            line = await self.process.stdout.readline()
        if line:
            self.events.append(json.loads(line))
        return self.events[-1] if line else None

    async def next(self, *kinds, **fields):
        """The next event of one of these kinds that has these fields."""
        while event := await self.read():
            if event["event"] in kinds and fields.items() <= event.items():
                return event
        raise AssertionError(f"no {kinds} came: {await self.exit()}")

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def send(self, line):
        self.process.stdin.write(line.encode() + b"\n")

    def interrupt(self):
        if sys.platform == "win32":
            command = [sys.executable, "-c", _CTRL_C_IN_ITS_CONSOLE, str(self.process.pid)]
            subprocess.run(command, timeout=PATIENCE, check=True)
        else:
            self.process.send_signal(signal.SIGINT)

    async def exit(self):
        """Read to the end. Gives the exit status and standard error."""
        while await self.read():
            pass
        error = await self.process.stderr.read()
        return await self.process.wait(), error.decode()

    async def kill(self):
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()
        await self.process.communicate()


class Players:
    """Starts processes, and ends exactly those that it started."""

    def __init__(self):
        self._started = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.close()

    async def start(self, *arguments, command=COMMAND, **env):
        process = await asyncio.create_subprocess_exec(
            *command,
            *map(str, arguments),
            "--json",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment(**env),
            limit=2**20,
            creationflags=OWN_CONSOLE,
        )
        self._started.append(player := Player(process))
        return player

    async def host(self, *arguments, **env):
        """Gives the host and the address to join it at."""
        host = await self.start("host", *arguments, "--code", CODE, "--port", 0, **env)
        return host, f"127.0.0.1:{(await host.next('listening'))['port']}"

    async def join(self, at, *arguments, **env):
        return await self.start("join", CODE, "--at", at, "--port", 0, *arguments, **env)

    async def close(self):
        for player in self._started:
            await player.kill()
