"""The line at the bottom that says which keys do what. Each can be clicked."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from tui.widgets.canvas import Canvas, Drawn, Ink, width_of

Key = tuple[str, str]
"""A key as Textual names it, and what it does. Arrows are given as glyphs: "←→"."""

_LABELS = {"escape": "esc", "question_mark": "?", "pagedown": "pgdn"}
_ARROWS = {"←": "left", "→": "right", "↑": "up", "↓": "down"}


class KeyBar(Drawn):
    """If not all keys fit, the last stays and those before it give way."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; background: $surface; }"

    def __init__(self, *keys: Key) -> None:
        super().__init__()
        self.keys = keys

    def show(self, keys: Sequence[Key]) -> None:
        if tuple(keys) != self.keys:
            self.keys = tuple(keys)
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        palette = canvas.look.palette
        strong, plain = Ink(palette.accent, bold=True), Ink(palette.text)
        items = [
            (key, [(f" {_LABELS.get(key, key)}", strong), (f" {does} ", plain)])
            for key, does in self.keys
        ]
        while len(items) > 1 and sum(width_of(runs) for _, runs in items) > canvas.width:
            del items[-2]
        x = 0
        for key, runs in items:
            canvas.target(Region(x, 0, width_of(runs), 1), _ARROWS.get(key[-1], key))
            x = canvas.line(x, 0, runs)

    def clicked(self, target: object) -> None:
        self.app.simulate_key(str(target))


def key_of(event: events.Key) -> str:
    """A character in lower case, or else the key's name."""
    is_typed = event.is_printable and event.key != "space"
    return event.character.lower() if is_typed and event.character else event.key
