"""Windows lets nobody replace, remove or at times open a file that another program has open.

Virus scanners and the indexer open each file just after it is written, for a moment.
"""

import errno
import sys
from collections.abc import Callable
from time import sleep
from typing import TypeVar

T = TypeVar("T")

CAN_BE_HELD = sys.platform == "win32"
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
"""Seconds between tries: about two in all."""


class FileHeld(PermissionError):
    """Python reports a file that is held as it does one that is read-only."""


def when_released(step: Callable[[], T]) -> T:
    """Take a step that changes nothing if it is refused. Blocks, and may raise `FileHeld`."""
    pauses = iter(PAUSES)
    while True:
        try:
            return step()
        except PermissionError as error:
            if not CAN_BE_HELD:
                raise
            if (pause := next(pauses, None)) is None:
                reason = "another program has it open, or access is denied"
                raise FileHeld(errno.EACCES, reason, error.filename) from error
        sleep(pause)
