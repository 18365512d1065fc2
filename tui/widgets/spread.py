"""A whole deal laid out face up."""

from client import Voice, as_held, call_name
from engine import Card, FaceUp, clockwise_from
from tui.glyphs import drawn
from tui.widgets.canvas import Canvas, Ink, Run
from tui.widgets.cards import MINI, SMALL, Face, draw_card
from tui.widgets.fitting import wrapped


def draw_spread(hand: FaceUp | None, voice: Voice, otherwise: str, canvas: Canvas) -> None:
    """The hands as they were dealt, the kitty and the discard. Needs 42 columns, 15 lines."""
    palette = canvas.look.palette
    muted = Ink(palette.muted)
    if hand is None:
        for y, line in enumerate(wrapped(otherwise, 32), 1):
            canvas.write(0, y, line, muted)
        return
    seats = hand.state.rules.seats
    rows = seats + bool(hand.kitty)
    size = SMALL if canvas.width >= 62 and canvas.height >= rows * 5 else MINI
    pitch = size.height + (2 if canvas.height >= rows * (size.height + 2) else 1)
    played = hand.state.hand

    def lay(x: int, row: int, label: list[Run], cards: frozenset[Card]) -> None:
        canvas.line(x, row * pitch, label)
        for index, card in enumerate(as_held(cards, played.ranking)):
            face = Face.CHOSEN if card in hand.discarded else Face.PLAIN
            draw_card(canvas, x + index * size.width, row * pitch + 1, card, size, face)

    for row, seat in enumerate(clockwise_from(voice.seat or 0)):
        label = [(voice.who(seat), Ink(palette.text, bold=True))]
        if played.contract and played.contract.declarer == seat:
            label.append((f"  {drawn(call_name(played.contract.bid))}", Ink(palette.accent)))
        lay(0, row, label, hand.dealt[seat])
    if hand.kitty:
        lay(0, seats, [("Kitty", muted)], hand.kitty)
    if hand.discarded:
        lay(len(hand.kitty) * size.width + 2, seats, [("Discarded", muted)], hand.discarded)
