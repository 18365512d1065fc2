"""Tonight's standings, as a table."""

from rich.cells import cell_len
from textual.geometry import Size

from client import Session, TableState, evening
from tui.dialogs.dialog import Dialog
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.fitting import wrapped

_COLUMNS = (8, 5, 8)
"""The widths of the figures."""


class StandingsTable(Drawn):
    """If not all fit, the last line says how many more there are."""

    DEFAULT_CSS = "StandingsTable { width: auto; height: auto; max-height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[evening.StandingRow] = []
        self._caveat = ""

    def show(self, state: TableState) -> None:
        shown = evening.rows(state), evening.caveat(state.standings)
        if shown != (self.rows, self._caveat):
            self.rows, self._caveat = shown
            self.redraw()
            self.refresh(layout=True)

    @property
    def _names_width(self) -> int:
        return max(map(cell_len, (evening.HEADINGS[0], *(row.name for row in self.rows))))

    def get_content_width(self, container: Size, viewport: Size) -> int:
        notes = max((len(row.note) + 2 for row in self.rows if row.note), default=0)
        return self._names_width + sum(_COLUMNS) + notes

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 + len(self.rows) + len(self._notes(width))

    def _notes(self, width: int) -> list[str]:
        return list(wrapped(self._caveat, width, 0)) if self._caveat else []

    def paint(self, canvas: Canvas) -> None:
        palette, notes, rows = canvas.look.palette, self._notes(canvas.width), self.rows
        muted = Ink(palette.muted)
        if (room := canvas.height - 1 - len(notes)) < len(rows):
            rows = rows[: max(room - 1, 0)]
            notes.insert(0, f"and {len(self.rows) - len(rows)} more: press n")
        self._line(canvas, 0, evening.HEADINGS, muted)
        for y, row in enumerate(rows, 1):
            ink = Ink(palette.accent, bold=True) if row.is_ours else Ink(palette.text)
            end = self._line(canvas, y, (row.name, row.matches, row.won, row.points), ink)
            canvas.write(end + 2, y, row.note, muted)
        for y, note in enumerate(notes, 1 + len(rows)):
            canvas.write(0, y, note, muted)

    def _line(self, canvas: Canvas, y: int, cells: tuple[str, ...], ink: Ink) -> int:
        canvas.write(0, y, cells[0], ink)
        x = self._names_width
        for cell, width in zip(cells[1:], _COLUMNS, strict=True):
            x = canvas.line(x + width, y, [(cell, ink)], 1)
        return x


class StandingsDialog(Dialog):
    def __init__(self, session: Session) -> None:
        self._session, self._table = session, StandingsTable()
        super().__init__("Tonight's standings", self._table)
        self.sync()

    def sync(self) -> None:
        self._table.show(self._session.state)
