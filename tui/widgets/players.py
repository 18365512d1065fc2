"""The players round the table: each one's name, cards and calls."""

from rich.cells import chop_cells

from client import Tone, as_held, labels
from tui.glyphs import drawn
from tui.look import Look
from tui.widgets.canvas import Canvas, Ink, Run, width_of
from tui.widgets.cards import backs, chips
from tui.widgets.scene import NORTH, SOUTH, WEST, Scene

MARGIN = 18
"""The columns beside the table: a name of the longest kind and its pointer."""


def has_cards_on_show(scene: Scene, place: int) -> bool:
    return any(scene.place_of(seat) == place and scene.shown_by(seat) for seat in scene.seats)


def draw_players(canvas: Canvas, scene: Scene, margin: int) -> None:
    look, gap = canvas.look, ("  ", Ink(canvas.look.palette.text))
    for seat in scene.seats:
        place, notes = scene.place_of(seat), _notes(look, scene, seat)
        shown = chips(look, as_held(scene.shown_by(seat), scene.view.state.hand.ranking))
        hidden = 0 if seat == scene.view.seat else scene.view.state.cards_held(seat) - len(shown)
        held = [backs(look, hidden)] if hidden > 0 else []
        if place in (NORTH, SOUTH):
            y, inwards = (0, 1) if place == NORTH else (canvas.height - 1, -1)
            parts = [_name(look, scene, seat, scene.names[seat]), *held, *notes]
            row = [run for part in parts for run in (gap, part)][1:]
            canvas.line(canvas.width // 2, y, row, 0.5)
            canvas.line(canvas.width // 2, y + inwards, shown, 0.5)
            continue
        name = chop_cells(scene.names[seat], MARGIN - 2)
        rows = [[_name(look, scene, seat, part, index == 0)] for index, part in enumerate(name)]
        rows += _flowed(shown + held, "") + _flowed(notes, "  ")
        x = margin - MARGIN // 2 if place == WEST else canvas.width - margin + MARGIN // 2
        for y, row in enumerate(rows, (canvas.height - max(len(rows), 3) + 1) // 2):
            canvas.line(x, y, row, 0.5)


def _flowed(runs: list[Run], between: str) -> list[list[Run]]:
    rows: list[list[Run]] = []
    for text, ink in runs:
        if rows and width_of([*rows[-1], (between + text, ink)]) < MARGIN:
            rows[-1].append((between + text, ink))
        else:
            rows.append([(text, ink)])
    return rows


def _name(look: Look, scene: Scene, seat: int, text: str, is_first_line: bool = True) -> Run:
    palette = look.palette
    if seat == scene.pointed_at:
        return f"{'▸' if is_first_line else ' '}{text} ", Ink(
            palette.accent, None, True, False, True
        )
    is_out = seat in scene.away or seat == scene.view.state.hand.sitting_out
    return f" {text} ", Ink(palette.muted if is_out else palette.text, bold=True)


def _notes(look: Look, scene: Scene, seat: int) -> list[Run]:
    palette, hand = look.palette, scene.view.state.hand
    inks = {
        Tone.PLAIN: Ink(palette.text),
        Tone.MUTED: Ink(palette.muted),
        Tone.STRONG: Ink(palette.accent, bold=True),
        Tone.GOOD: Ink(palette.good),
        Tone.BAD: Ink(palette.bad, bold=True),
    }
    notes = labels.of_seat(hand, seat, seat in scene.away, scene.tags.get(seat))
    return [(drawn(note.text), inks[note.tone]) for note in notes]
