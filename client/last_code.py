"""The code of the table that this machine was last at, for whoever must join it again tonight."""

import os
import time
from contextlib import suppress

from archive import Home
from p2p import Code, TableError

KEPT = 12 * 60 * 60
"""Seconds."""
_NAME, _MOST = "last-code", 256


def remember_code(home: Home, code: str) -> None:
    """Best effort: without it, the code is only typed again."""
    with suppress(OSError):
        home.data.mkdir(parents=True, exist_ok=True)
        with open(home.data / _NAME, "wb", opener=lambda at, how: os.open(at, how, 0o600)) as file:
            file.write(code.encode())


def tonights_code(home: Home) -> Code | None:
    with suppress(OSError, ValueError, TableError), (home.data / _NAME).open("rb") as file:
        if time.time() - os.fstat(file.fileno()).st_mtime < KEPT:
            return Code.parse(file.read(_MOST).decode())
    return None
