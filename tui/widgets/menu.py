"""A list to choose from, by arrows, by letter or by mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.fitting import shortened, wrapped


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], object] | None = None
    key: str = ""
    note: str = ""
    """Shown beside the label: an explanation, or the value that `turn` changes."""
    turn: Callable[[int], object] | None = None
    """Step to the next value (1) or the one before (-1)."""
    about: str = ""
    """For whoever listens to `Menu.Moved`."""
    hang: int = 2
    """How far the further lines of a long label are indented."""


class Menu(Drawn, can_focus=True):
    """Wraps a long label, and scrolls to keep its cursor in view."""

    DEFAULT_CSS = "Menu { height: auto; }"

    class Moved(Message):
        """The cursor is on another item, or the items have changed."""

    def __init__(self, items: Sequence[Item] = (), cursor: int | None = 0) -> None:
        """With no cursor to start with, an Enter that was meant for something else does nothing."""
        super().__init__()
        self.items, self.cursor = tuple(items), cursor
        self._top = 0

    @property
    def current(self) -> Item | None:
        return None if self.cursor is None or not self.items else self.items[self.cursor]

    def show(self, items: Sequence[Item], is_wary: bool = False) -> None:
        """The cursor stays with its label. If that has gone, a wary menu has no cursor."""
        labels, current = [item.label for item in items], self.current
        if labels != [item.label for item in self.items]:
            self.refresh(layout=True)
        self.items = tuple(items)
        if current and current.label in labels:
            self._point(labels.index(current.label))
        elif is_wary:
            self._point(None)
        else:
            self._point(self.cursor and max(min(self.cursor, len(items) - 1), 0))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    @property
    def _indent(self) -> int:
        return 5 if any(item.key for item in self.items) else 2

    def _lines(self, width: int) -> list[tuple[int, str]]:
        """Each with the number of its item."""
        room = width - self._indent
        return [
            (n, line)
            for n, item in enumerate(self.items)
            for line in wrapped(item.label, room, item.hang)
        ]

    def paint(self, canvas: Canvas) -> None:
        palette, indent, lines = canvas.look.palette, self._indent, self._lines(canvas.width)
        notes_at = indent + 2 + max((cell_len(i.label) for i in self.items if i.note), default=0)
        under_cursor = [at for at, (n, _) in enumerate(lines) if n == self.cursor] or [0]
        top = max(min(self._top, under_cursor[0], len(lines) - canvas.height), 0)
        self._top = top = max(top, under_cursor[-1] - canvas.height + 1)
        for y, (n, label) in enumerate(lines[top : top + canvas.height]):
            item, row, is_current = self.items[n], Region(0, y, canvas.width, 1), n == self.cursor
            canvas.target(row, (n, 1))
            if is_current and self.has_focus:
                canvas.fill(row, palette.raised)
            is_run_on = top + y > 0 and lines[top + y - 1][0] == n
            canvas.write(indent, y, label, Ink(palette.text, bold=is_current))
            if is_run_on:
                continue
            if is_current and self.has_focus:
                canvas.write(0, y, "▸", Ink(palette.accent, bold=True))
            if item.key:
                canvas.write(2, y, item.key, Ink(palette.accent, bold=True))
            note = shortened(item.note, canvas.width - notes_at - 4 * bool(item.turn))
            if item.turn:
                arrow = Ink(palette.accent if is_current else palette.muted)
                canvas.line(notes_at, y, [("‹ ", arrow), (note, Ink(palette.text)), (" ›", arrow)])
                canvas.target(Region(notes_at - 1, y, 3, 1), (n, -1))
            elif item.note:
                canvas.write(notes_at, y, note, Ink(palette.text if is_current else palette.muted))
        if top:
            canvas.write(canvas.width - 1, 0, "▲", Ink(palette.accent))
        if top + canvas.height < len(lines):
            canvas.write(canvas.width - 1, canvas.height - 1, "▼", Ink(palette.accent))

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._point(min((self.cursor or 0) + 1, len(self.items) - 1))

    def on_mouse_scroll_up(self) -> None:
        self._point(max((self.cursor or 0) - 1, 0))

    def on_key(self, event: events.Key) -> None:
        keys, current = [item.key for item in self.items], self.current
        if event.key in ("up", "down") and self.items:
            step = 1 if event.key == "down" else -1
            start = min(-step, 0) if self.cursor is None else self.cursor
            self._point((start + step) % len(self.items))
        elif event.key in ("left", "right") and current and current.turn:
            current.turn(1 if event.key == "right" else -1)
        elif event.key in ("enter", "space") and current and self.cursor is not None:
            self.clicked((self.cursor, 1))
        elif event.key.lower() in keys:
            self.clicked((keys.index(event.key.lower()), 1))
        else:
            return
        event.stop()
        event.prevent_default()

    def clicked(self, target: object) -> None:
        assert isinstance(target, tuple)
        index, step = target
        item = self.items[index]
        self._point(index)
        if item.choose:
            item.choose()
        elif item.turn:
            item.turn(step)

    def _point(self, index: int | None) -> None:
        self.cursor = index
        self.redraw()
        self.post_message(self.Moved())
