"""The replay's own widgets: the heading, the move in words, and the line of moves."""

from collections.abc import Sequence
from enum import Enum

from rich.cells import cell_len
from textual.geometry import Region

from client import Voice, as_held
from engine import Card, Totals
from protocol import Verdict
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.cards import chips
from tui.widgets.fitting import shortened
from tui.widgets.names import side_label


class Heading(Drawn):
    DEFAULT_CSS = "Heading { dock: top; height: 1; background: $surface; }"

    where = ""
    voice = Voice(())
    totals: Totals = (0, 0)
    verdict: Verdict | None = None

    def show(self, where: str, voice: Voice, totals: Totals, verdict: Verdict) -> None:
        self.where, self.voice, self.totals, self.verdict = where, voice, totals, verdict
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if self.verdict is None:
            return
        palette = canvas.look.palette
        strong, end = Ink(palette.text, bold=True), canvas.width - len(self.verdict) - 2
        start = canvas.write(1, 0, self.where, strong)
        colours = {Verdict.VALID: palette.good, Verdict.UNFINISHED: palette.accent}
        ink = Ink(colours.get(self.verdict, palette.bad), bold=True, reverse=True)
        canvas.write(end, 0, f" {self.verdict} ", ink)
        runs = []
        for side in self.voice.sides:
            total = f" {self.totals[side]}  "
            label = side_label(self.voice, side, (end - start - 2) // 2 - len(total))
            runs += [(label, Ink(palette.muted)), (total, strong)]
        canvas.line(end, 0, runs, 1)


class Commentary(Drawn):
    """The move, and beside it any cards that lie off the table."""

    DEFAULT_CSS = "Commentary { height: 1; padding: 0 1; }"

    words = ""
    aside: tuple[str, frozenset[Card]] = ("", frozenset())

    def show(self, words: str, aside: tuple[str, frozenset[Card]]) -> None:
        self.words, self.aside = words, aside
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        palette, (label, cards) = canvas.look.palette, self.aside
        canvas.write(0, 0, shortened(self.words, canvas.width), Ink(palette.text, bold=True))
        if cards and cell_len(self.words) + len(label) + 4 * len(cards) + 2 <= canvas.width:
            runs = [(f"{label} ", Ink(palette.muted)), *chips(canvas.look, as_held(cards, None))]
            canvas.line(canvas.width, 0, runs, 1)


class Dot(Enum):
    PLAIN = "●"
    PENDING = "·"
    MARKED = "!"


class Timeline(Drawn):
    """A dot for each frame, grouped by trick. A click posts `Drawn.Clicked` with the step."""

    DEFAULT_CSS = "Timeline { height: 1; }"

    dots: Sequence[tuple[int, Dot]] = ()
    step = 0

    def show(self, dots: Sequence[tuple[int, Dot]], step: int) -> None:
        """Each dot comes with the number of its trick."""
        self.dots, self.step = dots, step
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if not self.dots:
            return
        palette = canvas.look.palette
        places = [step + trick for step, (trick, _) in enumerate(self.dots)]
        spare = canvas.width - places[-1] - 1
        left = (
            spare // 2 if spare >= 0 else max(spare, min(0, canvas.width // 2 - places[self.step]))
        )
        for step, (x, (_, dot)) in enumerate(zip(places, self.dots, strict=True)):
            glyph, ink = dot.value, Ink(palette.text)
            if dot is Dot.MARKED:
                ink = Ink(palette.bad, bold=True, reverse=step == self.step)
            elif step == self.step:
                glyph, ink = "◆", Ink(palette.accent, bold=True)
            elif step > self.step:
                glyph, ink = glyph.replace("●", "○"), Ink(palette.muted)
            canvas.write(left + x, 0, glyph, ink)
            canvas.target(Region(left + x, 0, 1, 1), step)
