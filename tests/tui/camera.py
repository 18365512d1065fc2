"""What is on an app's screen, cell by cell: as text, as a snapshot, or as a picture."""

from html import escape
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from rich.cells import cell_len
from rich.style import Style

WIDE, TALL = 10, 20
"""A cell, in pixels."""
FONT = "DejaVu Sans Mono"

# Terminals fill these out to the edge of the cell, and fonts do not: left, top, width, height.
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▏": (0, 0, 1 / 8, 1),
    "▎": (0, 0, 2 / 8, 1),
    "▌": (0, 0, 0.5, 1),
    "▊": (0, 0, 6 / 8, 1),
} | {block: (0, 1 - n / 8, 1, n / 8) for n, block in enumerate("▁▂▃▄▅▆▇█", 1)}


class Cell(NamedTuple):
    text: str
    colour: str
    background: str
    bold: bool


def _lines(app):
    update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    return [[segment for strip in strips for segment in strip] for strips in update.strips]


def cells(app):
    """The screen as a terminal would get it, a list of cells for each line."""
    return [[cell for segment in line for cell in _cells(segment)] for line in _lines(app)]


def _cells(segment):
    style = segment.style or Style()
    colour = _hex(style.color, "#d0d0d0")
    background = _hex(style.bgcolor, "#000000")
    if style.dim:
        colour = "#707070"
    if style.reverse:
        colour, background = background, colour
    for text in segment.text:
        is_blank = text == " "
        yield Cell(text, "" if is_blank else colour, background, not is_blank and bool(style.bold))


def _hex(colour, default):
    return default if colour is None or colour.is_default else colour.get_truecolor().hex


def text_of(app):
    return "\n".join("".join(segment.text for segment in line) for line in _lines(app))


def colours_of(line):
    """Four digits that change if any colour in the line does."""
    return f"{crc32(repr([cell[1:] for cell in line]).encode()) & 0xFFFF:04x}"


def svg(lines):
    shapes, letters = [], []
    for y, line in enumerate(lines):
        x = 0
        for background, run in groupby(line, lambda cell: cell.background):
            run = list(run)
            width = sum(cell_len(cell.text) for cell in run)
            shapes.append(_rectangle(x, y, width, 1, background))
            for cell in run:
                if cell.text in BLOCKS:
                    left, top, *size = BLOCKS[cell.text]
                    shapes.append(_rectangle(x + left, y + top, *size, cell.colour))
                elif cell.text != " ":
                    weight = ' font-weight="bold"' * cell.bold
                    letters.append(
                        f'<text x="{x * WIDE}" y="{y * TALL + 15}" fill="{cell.colour}"{weight}>'
                        f"{escape(cell.text)}</text>"
                    )
                x += cell_len(cell.text)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{x * WIDE}" height="{len(lines) * TALL}" '
        f'font-family="{FONT}" font-size="16.5" shape-rendering="crispEdges">'
        f"{''.join(shapes)}{''.join(letters)}</svg>"
    )


def _rectangle(x, y, width, height, colour):
    place = f'x="{x * WIDE:g}" y="{y * TALL:g}" width="{width * WIDE:g}" height="{height * TALL:g}"'
    return f'<rect {place} fill="{colour}"/>'


def png(lines, zoom=1):
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=svg(lines), zoom=zoom))
