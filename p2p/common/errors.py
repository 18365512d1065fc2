"""What goes wrong for a player, in words that say what to do next."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal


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
            "Nothing unsaved was sent: free some space or make the folder writable, "
            "then try again (cardpeer resume takes up a match under way)."
            if verb == "write"
            else "Check that it is there, and that you may read it."
        )
        raise TableError(f"Cannot {verb} {path}: {error.strerror or error}. {remedy}") from error
