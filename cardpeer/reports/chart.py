"""Where everything goes in the chart of the two sides' totals, hand by hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import ClassVar, NamedTuple

from archive import ScoreLine

WIDTH, HEIGHT = 420, 250
LEFT, RIGHT, TOP, BOTTOM = 44, WIDTH - 44, 14, HEIGHT - 38
"""The edges of the plot. The labels go outside them."""
MOST_MARKED = 30
"""With more hands than this, a mark on each would hide the line."""

Point = tuple[float, float]


class Line(NamedTuple):
    """One side's totals."""

    points: list[Point]
    marked: list[Point]
    total: int
    total_y: float


@dataclass(frozen=True, slots=True)
class Chart:
    width: ClassVar = WIDTH
    height: ClassVar = HEIGHT
    left: ClassVar = LEFT
    right: ClassVar = RIGHT
    bottom: ClassVar = BOTTOM

    totals: list[tuple[int, float]]
    """Round totals, each with its y."""
    targets: list[float]
    """The y of the target, and of its negative if a side has sunk that far."""
    hands: list[tuple[int, float]]
    """Hands' numbers, each with its x."""
    lines: list[Line]


def score_chart(sheet: Sequence[ScoreLine], target: int) -> Chart | None:
    """None until a hand is decided."""
    if not (hands := [line for line in sheet if line.totals]):
        return None
    totals = [(0, 0), *(hand.totals for hand in hands)]
    low, high = min(0, *map(min, totals)), max(target, *map(max, totals))

    def x(hand: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * hand / len(hands), 1)

    def y(total: int) -> float:
        return round(TOP + (BOTTOM - TOP) * (high - total) / (high - low), 1)

    def line(side: int) -> Line:
        points = [(x(n), y(after[side])) for n, after in enumerate(totals)]
        marked = points[1:] if len(hands) <= MOST_MARKED else points[-1:]
        ours, theirs = totals[-1][side], totals[-1][1 - side]
        # The leader's figure sits above the other's, however close the lines end.
        is_ahead = (ours, side) > (theirs, 1 - side)
        nudge = max(0.0, 7 - abs(y(ours) - y(theirs)) / 2)
        return Line(points, marked, ours, y(ours) + (-nudge if is_ahead else nudge))

    up, across = _round_step(high - low, 6), _round_step(len(hands), 12)
    return Chart(
        totals=[(total, y(total)) for total in range(-(-low // up) * up, high + 1, up)],
        targets=[y(total) for total in (target, -target) if total >= low],
        hands=[(hands[n - 1].hand, x(n)) for n in range(across, len(hands) + 1, across)],
        lines=[line(0), line(1)],
    )


def _round_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that crosses the span in `most` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(int(step) for step in steps if step * most >= span)
