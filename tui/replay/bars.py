"""What the replay adds to the table: the heading, the move in words, and the line of moves."""

from collections.abc import Sequence
from enum import Enum
from itertools import accumulate, pairwise

from rich.cells import cell_len
from textual.geometry import Region

from client import Voice, as_held
from engine import Card, Totals
from protocol import Verdict
from tui.widgets.canvas import Canvas, Ink
from tui.widgets.cards import chips
from tui.widgets.fitting import shortened, side_label


def draw_heading(where: str, voice: Voice, totals: Totals, mark: str, canvas: Canvas) -> None:
    """The mark is a verdict, or says that there is none yet."""
    palette = canvas.look.palette
    strong, end = Ink(palette.text, bold=True), canvas.width - len(mark) - 2
    start = canvas.write(1, 0, where, strong)
    colours: dict[str, str] = dict.fromkeys(Verdict, palette.bad)
    colours |= {Verdict.VALID: palette.good, Verdict.UNFINISHED: palette.accent}
    canvas.write(end, 0, f" {mark} ", Ink(colours.get(mark, palette.text), bold=True, reverse=True))
    runs = []
    for side in voice.sides:
        total = f" {totals[side]}  "
        label = side_label(voice, side, (end - start - 2) // 2 - len(total))
        runs += [(label, Ink(palette.muted)), (total, strong)]
    canvas.line(end, 0, runs, 1)


def draw_move(words: str, label: str, cards: frozenset[Card], canvas: Canvas) -> None:
    """The move, and beside it any cards that lie off the table."""
    palette = canvas.look.palette
    canvas.write(0, 0, shortened(words, canvas.width), Ink(palette.text, bold=True))
    if cards and cell_len(words) + len(label) + 4 * len(cards) + 2 <= canvas.width:
        runs = [(f"{label} ", Ink(palette.muted)), *chips(canvas.look, as_held(cards, None))]
        canvas.line(canvas.width, 0, runs, 1)


class Dot(Enum):
    PLAIN = "●"
    PENDING = "·"
    MARKED = "!"
    UNDONE = "x"


def draw_timeline(dots: Sequence[tuple[int, Dot]], at: int, canvas: Canvas) -> None:
    """A dot for each frame, grouped by the trick that it comes with. Each step is a target."""
    palette = canvas.look.palette
    # A take-back can go back to an earlier trick, so the gaps are counted and not the tricks.
    strides = (1 + (one != other) for (one, _), (other, _) in pairwise(dots))
    places = list(accumulate(strides, initial=0))
    spare = canvas.width - places[-1] - 1
    left = spare // 2 if spare >= 0 else max(spare, min(0, canvas.width // 2 - places[at]))
    for step, (x, (_, dot)) in enumerate(zip(places, dots, strict=True)):
        glyph, ink = dot.value, Ink(palette.text)
        if dot is Dot.MARKED:
            ink = Ink(palette.bad, bold=True, reverse=step == at)
        elif step == at:
            glyph, ink = "◆", Ink(palette.accent, bold=True)
        elif step > at:
            glyph, ink = glyph.replace("●", "○"), Ink(palette.muted)
        canvas.write(left + x, 0, glyph, ink)
        canvas.target(Region(left + x, 0, 1, 1), step)
