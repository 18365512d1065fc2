"""A grid of characters to paint on, and the widget that shows one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Self

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tui.look import Look


class Ink(NamedTuple):
    colour: str
    on: str | None = None
    """None keeps the background that is there."""
    bold: bool = False
    dim: bool = False
    reverse: bool = False


Run = tuple[str, Ink]


class Canvas:
    """Whatever falls outside is dropped. Text is only ever text: nothing here reads markup."""

    def __init__(self, width: int, height: int, look: Look, background: str) -> None:
        self.width, self.height, self.look = width, height, look
        self.made_for = (width, height, look, background)
        self._glyphs = [[" "] * width for _ in range(height)]
        self._inks = [[Ink(look.palette.text, background)] * width for _ in range(height)]
        self.targets: list[tuple[Region, object]] = []
        """What a click would mean, and where. Later ones lie on top."""

    def write(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.height:
            return x + cell_len(text)
        glyphs, inks = self._glyphs[y], self._inks[y]
        for glyph, width in _glyphs(text):
            if 0 <= x <= self.width - width:
                if not glyphs[x]:  # A wide character cannot be half covered.
                    glyphs[x - 1] = " "
                if x + width < self.width and not glyphs[x + width]:
                    glyphs[x + width] = " "
                glyphs[x : x + width] = [glyph] + [""] * (width - 1)
                inks[x : x + width] = [ink if ink.on else _over(ink, inks[x].on)] * width
            x += width
        return x

    def line(self, x: int, y: int, runs: Sequence[Run], align: float = 0) -> int:
        """Write runs that start (0), are centred (0.5) or end (1) at `x`."""
        x -= int(width_of(runs) * align)
        for text, ink in runs:
            x = self.write(x, y, text, ink)
        return x

    def fill(self, region: Region, colour: str) -> None:
        x, y, width, height = region.intersection(Region(0, 0, self.width, self.height))
        for row in range(y, y + height):
            self._glyphs[row][x : x + width] = [" "] * width
            self._inks[row][x : x + width] = [Ink(self.look.palette.text, colour)] * width

    def pixels(self, x: int, y: int, rows: Sequence[Sequence[str | None]]) -> None:
        """Paint square pixels, two rows of them to a line. None lets the background through."""
        for line, (above, below) in enumerate(zip(rows[::2], rows[1::2], strict=True), y):
            column = x
            for (top, bottom), same in groupby(zip(above, below, strict=True)):
                length = len(list(same))
                if top and top == bottom:
                    self.fill(Region(column, line, length, 1), top)
                elif bottom:
                    self.write(column, line, "▄" * length, Ink(bottom, top))
                elif top:
                    self.write(column, line, "▀" * length, Ink(top))
                column += length

    def outline(self, region: Region, ink: Ink, lines: str = "╭─╮│╰╯") -> None:
        x, y, width, height = region
        self.write(x, y, lines[0] + lines[1] * (width - 2) + lines[2], ink)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, lines[3], ink)
            self.write(x + width - 1, row, lines[3], ink)
        self.write(x, y + height - 1, lines[4] + lines[1] * (width - 2) + lines[5], ink)

    def target(self, region: Region, meaning: object) -> None:
        self.targets.append((region, meaning))

    def target_at(self, x: int, y: int) -> object:
        return next((it for region, it in reversed(self.targets) if region.contains(x, y)), None)

    def lines_unlike(self, other: Self) -> Iterator[Region]:
        """Of a canvas of the same size."""
        for y in range(self.height):
            if (self._glyphs[y], self._inks[y]) != (other._glyphs[y], other._inks[y]):
                yield Region(0, y, self.width, 1)

    def strip(self, y: int) -> Strip:
        cells = zip(self._inks[y], self._glyphs[y], strict=True)
        segments = [
            Segment("".join(glyph for _, glyph in run), _style(ink))
            for ink, run in groupby(cells, key=lambda cell: cell[0])
        ]
        return Strip(segments, self.width)


def width_of(runs: Sequence[Run]) -> int:
    return sum(cell_len(text) for text, _ in runs)


def _glyphs(text: str) -> Iterator[tuple[str, int]]:
    """Each character with the marks that join it, and how many cells they take together."""
    glyph, width = "", 0
    for character in text:
        if character < "\u0300" or "\u2190" <= character <= "\u25fc":  # The usual case, quickly.
            joins, own = False, 1
        else:
            own = cell_len(character)
            joins = own == 0 or cell_len(glyph + character) < width + own
        if joins:
            glyph += character
            width = cell_len(glyph)
            continue
        if width:
            yield glyph, width
        glyph, width = character, own
    if width:
        yield glyph, width


@lru_cache(maxsize=1024)
def _over(ink: Ink, background: str | None) -> Ink:
    return ink._replace(on=background)


@lru_cache(maxsize=1024)
def _style(ink: Ink) -> Style:
    return Style(color=ink.colour, bgcolor=ink.on, bold=ink.bold, dim=ink.dim, reverse=ink.reverse)


class Drawn(Widget):
    """Paints itself when its size or the app's `look` changes, and after `redraw`.

    Give it a function to `draw`, or override `paint`.
    """

    @dataclass
    class Clicked(Message):
        target: object

    _canvas: Canvas | None = None
    _painter: Callable[[Canvas], None] | None = None

    @property
    def look(self) -> Look:
        return getattr(self.app, "look", Look())

    def draw(self, painter: Callable[[Canvas], None]) -> Self:
        self._painter = painter
        self.redraw()
        return self

    def paint(self, canvas: Canvas) -> None:
        if self._painter:
            self._painter(canvas)

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def redraw_changes(self) -> None:
        """For an animation, most of whose frames change a few lines or none."""
        before, self._canvas = self._canvas, None
        if before is None or before.made_for != self.canvas.made_for:
            self.refresh()
        elif lines := list(self.canvas.lines_unlike(before)):
            self.refresh(*lines)

    @property
    def canvas(self) -> Canvas:
        # A change of theme reaches the look and the background at different moments.
        wanted = (*self.size, self.look, self.background_colors[1].hex6)
        if self._canvas is None or self._canvas.made_for != wanted:
            self._canvas = Canvas(*wanted)
            self.paint(self._canvas)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        return canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and (target := self.canvas.target_at(*at)) is not None:
            event.stop()
            self.clicked(target)

    def clicked(self, target: object) -> None:
        self.post_message(self.Clicked(target))
