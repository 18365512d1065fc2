"""What lies on the felt to be chosen from: the score card, the ladder, and rows of buttons."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from client import Chooser, Option, Reply, as_held, call_name, labels
from engine import Misere, NameJoker, NameTrump, Pass, PointBid, TrickBid
from tui.glyphs import GLYPHS, drawn
from tui.look import BLACK, CHALK, EDGE, FAINT, GOLD, PAPER
from tui.table.keyboard import spellings
from tui.widgets.canvas import Canvas, Ink
from tui.widgets.cards import SMALL, draw_card


def has_picker(chooser: Chooser) -> bool:
    return any((chooser.is_bidding, chooser.question, chooser.declarations, chooser.is_discarding))


def draw_picker(chooser: Chooser, canvas: Canvas, table: Region) -> None:
    """Every option drawn is a target of the canvas."""
    x, y = table.x + table.width // 2, table.y + table.height // 2
    rows = chooser.rows
    if chooser.is_discarding:
        _draw_discard(canvas, chooser, x, y - 3)
        _draw_buttons(canvas, chooser, x, y + 2, rows[0] if chooser.question else [])
    elif chooser.question:
        _draw_question(canvas, chooser, x, y, rows[0])
    elif chooser.declarations:
        title = labels.of_declaration(chooser.declarations[0])
        canvas.line(x, y - 2, [(title, Ink(CHALK, bold=True))], 0.5)
        _draw_buttons(canvas, chooser, x, y, rows[0])
        canvas.line(x, y + 2, [("↑ to name one, or just lead", Ink(FAINT))], 0.5)
    else:
        is_roomy = table.height >= 19 and table.width >= 52
        draw = _draw_ladder if len(rows) == 2 else _draw_score_card
        below = draw(canvas, chooser, x, y, is_roomy)
        _draw_buttons(
            canvas, chooser, x, below + (draw is _draw_score_card or table.height > 11), rows[-1]
        )


def _cursor(canvas: Canvas) -> Ink:
    return Ink(BLACK, GOLD, bold=True, reverse=canvas.look.no_colour)


def _draw_score_card(canvas: Canvas, chooser: Chooser, x: int, y: int, is_roomy: bool) -> int:
    """Returns the line below it."""
    state, look = chooser.view.state, canvas.look
    grid = [[bid for bid in row if isinstance(bid, TrickBid)] for row in chooser.rows[:-1]]
    wide, tall = (8, 2) if is_roomy else (6, 1)
    width, height = 4 + 5 * wide, 6 * tall + is_roomy
    left, top = x - width // 2, y - height // 2 - is_roomy
    canvas.fill(Region(left, top, width, height), PAPER)
    standing, open_bids = state.hand.auction.standing, state.rules.bids_over(state.hand.auction)
    for column, bid in enumerate(grid[0]):
        ink = Ink(look.suit_colour(bid.trump) if bid.trump else BLACK, bold=True)
        label = f"{GLYPHS[bid.trump]} " if bid.trump else "NT"
        canvas.write(left + 4 + column * wide, top + is_roomy, f"{label:^{wide}}", ink)
    for row, bids in enumerate(grid, 1):
        line = top + is_roomy + row * tall
        canvas.write(left + 1, line, f"{bids[0].tricks:>2}", Ink(BLACK, bold=True))
        for column, bid in enumerate(bids):
            text, ink = f"{state.rules.value(bid):>3}", Ink(BLACK)
            if bid == chooser.cursor:
                text, ink = f"▸{text} ", _cursor(canvas)
            elif standing and bid == standing.bid:
                text, ink = f"[{text}]", Ink(CHALK, look.palette.well, bold=True)
            elif not (chooser.allows(bid) if chooser.is_live else bid in open_bids):
                text, ink = "·", Ink(EDGE)
            elif bid.trump:
                ink = Ink(look.suit_colour(bid.trump))
            cell = Region(left + 4 + column * wide, line, wide, tall)
            canvas.write(cell.x, line, f"{text:^{wide}}", ink)
            canvas.target(cell, bid)
    return top + height


def _draw_ladder(canvas: Canvas, chooser: Chooser, x: int, y: int, is_roomy: bool) -> int:
    """Steps that rise with the bid. Returns the line below them."""
    state = chooser.view.state
    bids = [bid for bid in chooser.rows[0] if isinstance(bid, PointBid)]
    wide, tall = (4, 8) if is_roomy else (3, 4)
    left, base = x - (len(bids) * wide) // 2, y + tall // 2 - 1
    standing, open_bids = state.hand.auction.standing, state.rules.bids_over(state.hand.auction)
    for rung, bid in enumerate(bids):
        at, mark = left + rung * wide, ""
        colour, ink = PAPER, Ink(CHALK, bold=True)
        if bid == chooser.cursor:
            colour, ink, mark = GOLD, _cursor(canvas), "▲"
        elif standing and bid == standing.bid:
            colour, ink, mark = FAINT, Ink(FAINT, bold=True), "bid"
        elif bid not in open_bids:
            colour, ink = canvas.look.palette.well, Ink(FAINT, dim=canvas.look.no_colour)
        eighths = (rung + 1) * tall * 8 // len(bids)
        for level in range(-(-eighths // 8)):
            block = "▁▂▃▄▅▆▇█"[min(eighths - 8 * level, 8) - 1]
            canvas.write(at, base - 1 - level, block * (wide - 1), Ink(colour, dim=ink.dim))
        canvas.write(at, base, bid.name, ink)
        canvas.write(at, base + 1, mark, Ink(colour))
        canvas.target(Region(at, base - tall, wide, tall + 2), bid)
    return base + 2


def _draw_discard(canvas: Canvas, chooser: Chooser, x: int, y: int) -> None:
    count = chooser.view.state.rules.kitty_size
    marked = as_held(chooser.marked, chooser.view.state.hand.ranking)
    pitch = SMALL.width + 1
    for index in range(count):
        place = Region(x - count * pitch // 2 + index * pitch, y, *SMALL)
        if index < len(marked):
            canvas.target(draw_card(canvas, place.x, y, marked[index], SMALL), marked[index])
        else:
            canvas.outline(place, Ink(FAINT), "╭╌╮╎╰╯")
    if not chooser.question:
        canvas.line(x, y + 5, [("Your discard", Ink(FAINT))], 0.5)


def _draw_question(
    canvas: Canvas, chooser: Chooser, x: int, y: int, replies: Sequence[Option]
) -> None:
    if len(replies) <= 2:
        _draw_buttons(canvas, chooser, x, y, replies)
        return
    for line, start in enumerate(range(0, len(replies), 2)):
        _draw_buttons(canvas, chooser, x, y - 2 + 2 * line, replies[start : start + 2])


def _draw_buttons(
    canvas: Canvas, chooser: Chooser, x: int, y: int, options: Sequence[Option]
) -> None:
    texts = [_label(option) for option in options]
    x -= (sum(cell_len(label) + 3 for label in texts) - 1) // 2
    for option, label in zip(options, texts, strict=True):
        ends = "[]" if canvas.look.no_colour else "  "
        ink = Ink(BLACK, PAPER, bold=True)
        if option == chooser.cursor:
            ends, ink = "▸ ", _cursor(canvas)
        elif not chooser.allows(option):
            ends, ink = "  ", Ink(FAINT, canvas.look.palette.well, dim=canvas.look.no_colour)
        elif isinstance(option, NameTrump | NameJoker):
            suit = option.trump if isinstance(option, NameTrump) else option.suit
            ink = ink._replace(colour=canvas.look.suit_colour(suit) if suit else BLACK)
        canvas.target(Region(x, y, cell_len(label) + 2, 1), option)
        x = canvas.write(x, y, f"{ends[0]}{label}{ends[1]}", ink) + 1


def _label(option: Option) -> str:
    match option:
        case Reply(label):
            return f"{spellings(option)[0]}: {drawn(label)}"
        case NameTrump(suit) | NameJoker(suit):
            return f" {GLYPHS[suit]} " if suit else "NT"
        case Pass() | Misere():
            return call_name(option).capitalize()
    return str(option)
