"""Importing much at once, sooner."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """The collector would spend a seventh of the wait in searching modules, which never go.

    For imports alone: whatever is alive afterwards is never collected.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
