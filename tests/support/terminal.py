"""A program in a pseudo-terminal of 80x24. On Windows, which has none, the test is skipped."""

import os
import re
import select
import subprocess
import time

import pytest

from tests.support.processes import PATIENCE, environment

NEVER = "text that no screen draws"
_ESCAPE = re.compile(rb"\x1b\[[0-9;?<>]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, *command, **env):
        termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")
        self._outside, inside = os.openpty()
        termios.tcsetwinsize(inside, (24, 80))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
        env = environment(**{"TERM": "xterm-256color"} | env)
        self.process = subprocess.Popen(command, env=env, **streams)
        self.written = bytearray()
        """All that `shows` has read."""
        os.close(inside)

    def shows(self, text, within=PATIENCE):
        """Reads until the text is drawn, the program ends or the time is up."""
        drawn, deadline = b"", time.monotonic() + within
        while text.encode() not in _ESCAPE.sub(b"", drawn):
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._outside], [], [], left)[0]:
                return False
            try:
                more = os.read(self._outside, 65536)
            except OSError:
                more = b""
            if not more:
                return False
            drawn = drawn[-4096:] + more
            self.written += more
        return True

    def type(self, data):
        os.write(self._outside, data)

    def go_away(self):
        """It is not the program's controlling terminal, so no SIGHUP comes."""
        gone, self._outside = self._outside, os.open(os.devnull, os.O_RDWR)
        os.close(gone)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._outside)
