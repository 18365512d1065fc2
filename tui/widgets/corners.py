"""A note in each corner of the felt: the contract, the last trick, and what each side has."""

from rich.cells import cell_len

from client import Voice, labels
from tui.glyphs import GLYPHS, drawn
from tui.look import Look
from tui.widgets.canvas import Canvas, Ink, Run
from tui.widgets.cards import Face, chip
from tui.widgets.fitting import fitted
from tui.widgets.players import MARGIN
from tui.widgets.scene import Scene


def draw_corners(canvas: Canvas, scene: Scene, margin: int) -> None:
    hand = scene.view.state.hand
    if not hand.is_played:
        return
    room = min(max(MARGIN - 1, *map(cell_len, scene.names)), margin - 1)
    left, right, voice = margin - room, canvas.width - margin + room, fitted(scene.voice, room)
    for y, row in enumerate(_contract(canvas.look, scene, voice), 1):
        canvas.line(left, y, row)
    if hand.tricks:
        last = hand.tricks[-1]
        faces = [Face.CHOSEN if card == last.winning_card else Face.PLAIN for card in last.cards]
        muted = Ink(canvas.look.palette.muted)
        row = [chip(canvas.look, *pair) for pair in zip(last.cards, faces, strict=True)]
        winner = _naming("to", voice.whom(last.winner))
        for y, runs in enumerate([[("last trick", muted)], row, [(winner, muted)]], 1):
            canvas.line(right, y, runs, 1)
    for side, x, align in zip(scene.voice.sides, (left, right), (0, 1), strict=True):
        label, bold = voice.side(side), Ink(canvas.look.palette.text, bold=True)
        names = [label] if cell_len(label) <= room else voice.side_in_lines(side)
        rows = [*([(name, bold)] for name in names), *_progress(canvas.look, scene, side)]
        for y, row in enumerate(rows, canvas.height - len(rows)):
            canvas.line(x, y, row, align)


def _naming(word: str, name: str) -> str:
    """A long name keeps the room, and the word gives way."""
    both = f"{word} {name}"
    return both if cell_len(both) < MARGIN else name


def _contract(look: Look, scene: Scene, voice: Voice) -> list[list[Run]]:
    state, palette = scene.view.state, look.palette
    ranking = state.hand.ranking
    trumps = labels.trumps(ranking)
    if ranking and ranking.trump:
        trumps = f"{GLYPHS[ranking.trump]} {trumps}"
    name, worth, by = labels.stakes(state, lambda seat: _naming("by", voice.whom(seat)))
    muted = Ink(palette.muted)
    return [
        [(drawn(name), Ink(palette.accent, bold=True)), (worth and f" ({worth})", muted)],
        [(by, muted)],
        [(trumps, Ink(palette.text, bold=True))],
    ]


def _progress(look: Look, scene: Scene, side: int) -> list[list[Run]]:
    tally, palette = labels.tally(scene.view.state, side), look.palette
    pips = [
        ("●" * tally.filled, Ink(palette.accent if tally.is_bidding else palette.text)),
        ("○" * (tally.needed - tally.filled), Ink(palette.muted)),
    ]
    return [[(tally.text, Ink(palette.text))], pips]
