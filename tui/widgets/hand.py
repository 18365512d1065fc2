"""The cards in a player's own hand."""

from dataclasses import dataclass, field

from client import by_suit
from engine import Card, Ranking
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.cards import CardSize, Face, draw_card, size_for


@dataclass(frozen=True)
class HandDisplay:
    cards: frozenset[Card] = frozenset()
    ranking: Ranking | None = None
    chosen: Card | None = None
    """Raised, under the cursor."""
    faded: frozenset[Card] = frozenset()
    labels: dict[Card, str] = field(default_factory=dict)
    """A word of up to three letters over some cards."""
    lifted: frozenset[Card] = frozenset()
    """Raised as well, but not under the cursor."""
    sort: str = ""


class HandOfCards(Drawn):
    """Sorts its cards and overlaps them to fit. A click posts `Drawn.Clicked` with the card."""

    DEFAULT_CSS = "HandOfCards { height: 5; }"

    shown = HandDisplay()

    def show(self, shown: HandDisplay) -> None:
        if shown != self.shown:
            self.shown = shown
            self.redraw()

    def on_resize(self) -> None:
        self.fit()

    def fit(self) -> None:
        """Take the height that this terminal's cards need."""
        self.styles.height = size_for(*self.app.size).height + 1

    def paint(self, canvas: Canvas) -> None:
        shown, size = self.shown, size_for(*self.app.size)
        accent = Ink(canvas.look.palette.accent, bold=True)
        for x, card in _places(by_suit(shown.cards, shown.ranking, shown.sort), size, canvas.width):
            is_chosen, is_lifted = card == shown.chosen, card in shown.lifted
            face = Face.FADED if card in shown.faded or is_lifted else Face.PLAIN
            y = 0 if is_chosen or is_lifted else 1
            region = draw_card(canvas, x, y, card, size, Face.CHOSEN if is_chosen else face)
            canvas.target(region.union(region.translate((0, 1 - 2 * y))), card)
            label = shown.labels.get(card, "")
            if is_chosen:
                canvas.write(x, size.height, f"▲{label}" if label else " ▲", accent)
            elif label:
                where = (x + 1, 0) if y else (x + 1, size.height)
                canvas.write(*where, label, accent._replace(bold=False))


def _places(
    suits: tuple[tuple[Card, ...], ...], size: CardSize, width: int
) -> list[tuple[int, Card]]:
    """Each card's column. Suits stand a little apart while there is room."""
    count = sum(map(len, suits))
    room = width - 2 - size.width
    step = min(size.width, room // max(count - 1, 1))
    if step > 6 and step * (count - 1) + len(suits) > room:
        step -= 1
    apart = size.width - step + 1
    if step * (count - 1) + apart * (len(suits) - 1) > room:
        apart = 0
    places, x = [], 0
    for suit in suits:
        for card in suit:
            places.append((x, card))
            x += step
        x += apart
    left = (width - (x - step - apart + size.width)) // 2
    return [(left + x, card) for x, card in places]
