"""Laying text out for a terminal: paragraphs, columns, file names and progress."""

import shutil
import sys
import textwrap
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

MIN_WIDTH, MAX_WIDTH = 40, 100
BAR = 20
WORTH_A_BAR = 80_000
"""Bytes of transcript: over a hand, which can be a second's work."""
UNNOTICED = 0.5
"""Seconds. A shorter wait is not mentioned."""


def paragraph(text: str, first: str = "  ", rest: str = "  ") -> str:
    """Addresses, options and paths are never broken, so that they can be copied."""
    width = max(MIN_WIDTH, min(shutil.get_terminal_size().columns - 1, MAX_WIDTH))
    return textwrap.fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_on_hyphens=False,
        break_long_words=False,
    )


def heading(title: str) -> str:
    return "\n" + click.style(title, bold=True)


def columns(rows: Sequence[Sequence[str]], align: str) -> Iterator[str]:
    """Rows in columns as wide as they need. `align` has a < or a > for each."""
    from rich.cells import cell_len  # Every command loads this file, and few need rich.

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, align, strict=True):
            gap = " " * (width - cell_len(cell))
            cells.append(_fenced(cell) + gap if side == "<" else gap + _fenced(cell))
        yield f"  {'  '.join(cells)}".rstrip()


def shown(text: object) -> str:
    """Anyone may have named a file, so nothing in such text reaches the terminal as a control."""
    return "".join(c if c.isprintable() or _is_harmless(c) else "?" for c in str(text))


@contextmanager
def progress_bar(size: int) -> Iterator[Callable[[int], object]]:
    """On standard error, if that is a terminal and the work is long. It is gone afterwards."""
    if size < WORTH_A_BAR or not sys.stderr.isatty():
        yield lambda done: None
        return
    done, drawn = 0, ""

    def advance(more: int) -> None:
        nonlocal done, drawn
        done = min(done + more, size)
        line = f"Checking [{'#' * (BAR * done // size):-<{BAR}}] {100 * done // size:>3}%"
        if line != drawn:
            drawn = line
            click.echo(f"\r{line}", err=True, nl=False)

    advance(0)
    try:
        yield advance
    finally:
        _wipe(drawn)


@contextmanager
def busy(doing: str) -> Iterator[None]:
    """As `progress_bar`, for work of no known length: it counts the seconds."""
    if not sys.stderr.isatty():
        yield
        return
    is_done, started, drawn = threading.Event(), time.monotonic(), ""

    def count() -> None:
        nonlocal drawn
        while not is_done.wait(UNNOTICED):
            drawn = f"{doing}... {time.monotonic() - started:.0f} s"
            click.echo(f"{drawn}\r", err=True, nl=False)  # So that a warning is written over it.

    counting = threading.Thread(target=count, daemon=True)
    counting.start()
    try:
        yield
    finally:
        is_done.set()
        counting.join()
        if drawn:
            _wipe(drawn)


def _wipe(drawn: str) -> None:
    click.echo(f"\r{' ' * len(drawn + '^C')}\r", err=True, nl=False)


def _is_harmless(letter: str) -> bool:
    """Other scripts' spaces, and the joiners that Persian words and emoji are spelled with."""
    return unicodedata.category(letter) == "Zs" or letter in "\u200c\u200d"


def _fenced(cell: str) -> str:
    """Two Hebrew or Arabic names side by side would be drawn in each other's columns."""
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in cell)
    return cell + "\N{LEFT-TO-RIGHT MARK}" * is_right_to_left
