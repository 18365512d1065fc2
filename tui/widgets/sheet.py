"""The score sheet."""

from itertools import chain

from rich.cells import cell_len
from textual.geometry import Size

from client import TableState, call_name, results, status
from engine import State
from tui.glyphs import drawn
from tui.widgets.canvas import Canvas, Drawn, Ink, Run, width_of
from tui.widgets.fitting import fitted, shortened, wrapped

_CONTRACT = 24
"""Columns kept for a hand's number, contract and declarer, where there is room for changes."""
_INDENT, _TOTAL, _CHANGE = 5, 6, 7

Line = list[tuple[int, float, list[Run]]]
"""Runs, each with its column and alignment."""


class ScoreSheet(Drawn):
    """A line for each finished hand; the latest, if not all fit."""

    table: TableState | None = None

    def show(self, table: TableState) -> None:
        old, self.table = self.table, table
        if old is None or (old.sheet, old.voice, old.departures) != (
            table.sheet,
            table.voice,
            table.departures,
        ):
            self.redraw()
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        head, hands = self._lines(width)
        return len(head) + sum(map(len, hands))

    def paint(self, canvas: Canvas) -> None:
        head, hands = self._lines(canvas.width)
        while len(hands) > 1 and len(head) + sum(map(len, hands)) > canvas.height:
            del hands[0]
        for y, line in enumerate(chain(head, *hands)):
            for x, align, runs in line:
                canvas.line(x, y, runs, align)

    def _lines(self, width: int) -> tuple[list[Line], list[list[Line]]]:
        """Those of the head, and those of each hand."""
        if (table := self.table) is None:
            return [], []
        palette, voice = self.look.palette, table.voice
        muted, bold = Ink(palette.muted), Ink(palette.text, bold=True)
        column = _TOTAL + _CHANGE if width >= _CONTRACT + 2 * (_TOTAL + _CHANGE) else _TOTAL
        if voice.seat is None:
            wanted = 2 + max(map(cell_len, voice.names))
            column = max(column, min(wanted, (width - _INDENT - len("open misère")) // 2))
        ends = dict(zip(voice.sides, (width - column, width), strict=True))
        labels = zip(*map(fitted(voice, column - 1).side_in_lines, voice.sides), strict=True)
        head: list[Line] = [
            [(end, 1, [(name, bold)]) for end, name in zip(ends.values(), names, strict=True)]
            for names in labels
        ]
        head[-1].append((0, 0, [("Hand", muted)]))
        head.append([(0, 0, [("─" * width, Ink(palette.raised))])])
        hands = [self._hand(table, state, width, column, ends) for state in table.sheet]
        for note in status.under_sheet(table):
            hands.append([[(0, 0, [(line, muted)])] for line in wrapped(note, width, 0)])
        return head, hands

    def _hand(
        self, table: TableState, state: State, width: int, column: int, ends: dict[int, int]
    ) -> list[Line]:
        """A name with no room beside its contract goes under it."""
        palette, contract, outcome = self.look.palette, state.hand.contract, state.hand.outcome
        muted, text = Ink(palette.muted), Ink(palette.text)
        number = (f"{state.number:>2} ", muted)
        if outcome is None:
            return [[(0, 0, [number, (f"  {results.THROWN_IN}", muted)])]]
        mark, call, name = ("  ", muted), results.ALL_PASSED, ""
        if contract:
            mark = ("✓ ", Ink(palette.good)) if outcome.made else ("✗ ", Ink(palette.bad))
            call = drawn(call_name(contract.bid))
            name = fitted(table.voice_of(state), width - _INDENT).who(contract.declarer)
        room = width - 2 * column - width_of([number, mark])
        is_beside = cell_len(both := f"{call} {name}") <= room
        line: Line = [(0, 0, [number, mark, (both if is_beside else shortened(call, room), text)])]
        for side, end in ends.items():
            change = outcome.change[side]
            step = f"{change:+}" if change and column >= _TOTAL + _CHANGE else ""
            total = f"{state.totals[side]:>{_TOTAL}}", text._replace(bold=state is table.sheet[-1])
            line.append((end, 1, [(step, muted), total]))
        return [line] if is_beside or not name else [line, [(_INDENT, 0, [(name, text)])]]
