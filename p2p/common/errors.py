"""What goes wrong for a player, in words that say what to do next."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from archive import FileHeld


class TableError(Exception):
    """Something went wrong that a player must hear of. The message says what to do next."""


class Removed(TableError):
    pass


class NoTableFound(TableError):
    """Nothing was heard on the LAN, so the way in is an address."""


@contextmanager
def disk_trouble(verb: Literal["read", "write"], path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = (
            f"Nothing unsaved was sent: {_remedy_for(error)}, "
            "then try again (cardpeer resume takes up a match under way)."
            if verb == "write"
            else "Check that it is there, and that you may read it."
        )
        raise TableError(f"Cannot {verb} {path}: {error.strerror or error}. {remedy}") from error


def _remedy_for(error: OSError) -> str:
    if isinstance(error, FileHeld):
        return "close that program (a virus scanner, a sync tool) or make the folder writable"
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "free some space"
    if isinstance(error, FileNotFoundError):
        return "plug its drive in, or set CARDPEER_HOME to a folder that is there"
    return "make sure that the folder can be written to"
