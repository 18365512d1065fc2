"""The table itself: the felt, the players round it and the trick on it."""

from collections.abc import Callable

from textual.geometry import Offset, Region
from textual.reactive import var

from engine import Trick
from tui.glyphs import GLYPHS
from tui.look import BLACK, CHALK, FAINT, GOLD
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.cards import LARGE, MEDIUM, SMALL, CardSize, Face, draw_back, draw_card, size_for
from tui.widgets.corners import draw_corners
from tui.widgets.fitting import shortened
from tui.widgets.players import MARGIN, draw_players, has_cards_on_show
from tui.widgets.scene import NORTH, SOUTH, Scene
from tui.widgets.table import draw_table

_OUTWARDS = (Offset(0, 3), Offset(-8, 0), Offset(0, -3), Offset(8, 0))
"""From a card on the table towards its player, for each place."""
WIDEST = 84

Centrepiece = Callable[[Canvas, Region], None]


class Felt(Drawn):
    """Needs 80 columns and 13 lines, and makes use of more."""

    DEFAULT_CSS = "Felt { height: 1fr; }"

    scene: Scene | None = None
    centrepiece: Centrepiece | None = None
    arriving = var(0.0)
    """How far the latest card still has to slide, from 1 to 0."""
    gathering = var(0.0)
    """How far the trick has slid to its winner, from 0 to 1."""

    _leaving: Trick | None = None

    def show(self, scene: Scene, centrepiece: Centrepiece | None = None, slide: float = 0) -> None:
        """A centrepiece paints on the felt. Cards take `slide` seconds to come and go."""
        if scene == self.scene and not (centrepiece or self.centrepiece):
            return
        before = self.scene.trick if self.scene else None
        self.scene, self.centrepiece = scene, centrepiece
        self.redraw()
        if scene.trick != before:
            self._leaving = None
            if slide and scene.trick:
                self.arriving = 1.0
                self.animate("arriving", 0.0, duration=slide, easing="out_cubic")
            elif slide and not centrepiece:
                self._leaving, self.gathering = before, 0.0
                self.animate("gathering", 1.0, duration=slide, easing="in_cubic")

    def watch_arriving(self, before: float, now: float) -> None:
        """Most steps leave the card in the cell that it was in."""
        if self.scene and (trick := self.scene.trick):
            place = self.scene.place_of(trick.plays[-1][0])
            if _towards(place, before) != _towards(place, now):
                self.redraw_changes()

    def watch_gathering(self) -> None:
        self.redraw_changes()

    def paint(self, canvas: Canvas) -> None:
        if (scene := self.scene) is None:
            return
        margin = max(MARGIN, (canvas.width - WIDEST) // 2)
        top, bottom = (1 + has_cards_on_show(scene, place) for place in (NORTH, SOUTH))
        table = Region(margin, top, canvas.width - 2 * margin, canvas.height - top - bottom)
        draw_table(canvas, table)
        draw_corners(canvas, scene, margin)
        if trick := scene.trick or (self._leaving if self.gathering < 1 else None):
            self._draw_trick(canvas, table, scene, trick)
        elif scene.caption:
            _draw_caption(canvas, table, scene.caption)
        if self.centrepiece:
            self.centrepiece(canvas, table)
        draw_players(canvas, scene, margin)

    def _draw_trick(self, canvas: Canvas, table: Region, scene: Scene, trick: Trick) -> None:
        ranking = scene.view.state.hand.ranking
        largest = size_for(*self.app.size)
        fitting = (s for s in (LARGE, MEDIUM) if s <= largest and 2 * s.height + 3 <= table.height)
        size = next(fitting, SMALL)
        x = table.x + (table.width - size.width) // 2
        top = table.y + (table.height - 2 * size.height) // 2
        across, down = size.width + 3, size.height + 1
        level = top + down // 2
        resting = ((x, top + down), (x - across, level), (x, top), (x + across, level))

        def spot(seat: int, reach: float = 0) -> Offset:
            """Where a seat's card lies, or so far on the way from there to the seat."""
            place = scene.place_of(seat)
            return Offset(*resting[place]) + _towards(place, reach)

        if (turn := scene.view.state.turn) is not None and trick == scene.view.state.hand.trick:
            canvas.outline(Region(*spot(turn), *size), Ink(FAINT), "╭╌╮╎╰╯")
        for seat, card in sorted(trick.plays, key=lambda play: play[0] == trick.winner):
            at = spot(seat, self.arriving if seat == trick.plays[-1][0] else 0)
            if trick is self._leaving:
                at = at.blend(spot(trick.winner, 0.7), self.gathering)
            is_winning = seat == trick.winner and len(trick.plays) > 1
            draw_card(canvas, *at, card, size, Face.CHOSEN if is_winning else Face.PLAIN)
            if is_winning:
                _mark_winning(canvas, at, size)
            has_no_suit = ranking is not None and ranking.suit_of(card) is None
            if has_no_suit and trick.led and seat == trick.plays[0][0]:
                named = Ink(canvas.look.suit_colour(trick.led), bold=True)
                canvas.write(at.x + 1, at.y + size.height - 1, GLYPHS[trick.led], named)


def _towards(place: int, reach: float) -> Offset:
    return Offset(0, 0).blend(_OUTWARDS[place], reach)


def _draw_caption(canvas: Canvas, table: Region, caption: tuple[str, ...]) -> None:
    """Under the deck."""
    x = table.x + table.width // 2
    y = table.y + (table.height - SMALL.height - len(caption)) // 2
    for offset in (-2, 0, 2):
        draw_back(canvas, x - SMALL.width // 2 + offset, y, SMALL)
    for row, line in enumerate(caption):
        ink = Ink(FAINT if row else CHALK, bold=not row)
        canvas.line(x, y + SMALL.height + 1 + row, [(shortened(line, table.width - 6), ink)], 0.5)


def _mark_winning(canvas: Canvas, at: Offset, size: CardSize) -> None:
    mark = "WIN" if canvas.look.ascii else "✓ "
    canvas.line(at.x + size.width, at.y, [(mark, Ink(BLACK, GOLD, bold=True))], 1)
