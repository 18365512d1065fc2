"""A program in a pseudo-terminal of 80x24. POSIX only."""

import os
import pty
import re
import select
import subprocess
import termios
import time

from tests.support.processes import PATIENCE, environment

NEVER = "text that no screen draws"
_ESCAPE = re.compile(rb"\x1b\[[0-9;?<>]*[ -/]*[@-~]")


class Terminal:
    def __init__(self, *command, **env):
        self._outside, inside = pty.openpty()
        termios.tcsetwinsize(inside, (24, 80))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), inside)
        self.process = subprocess.Popen(
            command, env=environment(TERM="xterm-256color", **env), **streams
        )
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
        return True

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._outside)
