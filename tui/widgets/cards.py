"""One card, at each size, face up or down."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from textual.geometry import Region

from engine import ACE, JACK, JOKER, KING, QUEEN, Card, Suit
from tui.glyphs import glyph_of, rank_of
from tui.look import (
    BLACK,
    BLUE,
    CHOSEN,
    EDGE,
    FACE,
    GOLD,
    HAIR,
    PAPER,
    SHADES,
    Look,
)
from tui.widgets.canvas import Canvas, Ink, Run


class CardSize(NamedTuple):
    width: int
    height: int


MINI, SMALL, MEDIUM, LARGE = CardSize(4, 2), CardSize(6, 4), CardSize(7, 5), CardSize(11, 7)


def size_for(width: int, height: int) -> CardSize:
    """The cards that suit a terminal."""
    if width >= 104 and height >= 38:
        return LARGE
    return MEDIUM if width >= 84 and height >= 29 else SMALL


class Face(Enum):
    PLAIN = auto()
    CHOSEN = auto()
    FADED = auto()


# Five lines of left, middle and right places.
_PIPS = {
    4: ("x x", "", "", "", "x x"),
    5: ("x x", "", " x", "", "x x"),
    6: ("x x", "", "x x", "", "x x"),
    7: ("x x", " x", "x x", "", "x x"),
    8: ("x x", " x", "x x", " x", "x x"),
    9: ("x x", "x x", " x", "x x", "x x"),
    10: ("x x", "xxx", "", "xxx", "x x"),
}
# Seven pixels by ten: the suit's colour, gold, face, hair, eyes and blue.
_PORTRAITS = {
    KING: ".g.g.g. .ggggg. .gsgsg. .fffff. .fefef. .fffff. .hhfhh. sshhhss ssshsss sssgsss",
    QUEEN: "...g... ..ggg.. .hhhhh. hfffffh hfefefh hfffffh hhfffhh hssfssh ssgggss sssssss",
    JACK: ".....gg ..sssg. .ssssss .hfffh. .fefef. .fffff. ..fff.. .bgggb. bbbsbbb bbbsbbb",
    JOKER.rank: "g.....g ss...bb .ss.bb. .sssbb. .fefef. .fffff. ..fff.. .gsgbg. sssgbbb sss.bbb",
}
_ACES = {
    Suit.SPADES: "....... ...s... ..sss.. .sssss. sssssss sssssss .s.s.s. ...s... ..sss.. .......",
    Suit.CLUBS: "....... ..sss.. ..sss.. ss.s.ss sssssss ss.s.ss ...s... ..sss..",
    Suit.DIAMONDS: "....... ...s... ..sss.. .sssss. sssssss .sssss. ..sss.. ...s...",
    Suit.HEARTS: "....... .ss.ss. sssssss sssssss sssssss .sssss. ..sss.. ...s...",
}


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card, size: CardSize, face: Face = Face.PLAIN
) -> Region:
    """The index is in the first four columns, so another card may cover the rest."""
    look, region = canvas.look, Region(x, y, *size)
    ink = _ink(look, card, face)
    assert ink.on is not None
    rank, glyph = rank_of(card), glyph_of(card)
    right, bottom = x + size.width - 1, y + size.height - 1
    canvas.fill(region, ink.on)
    if size == MINI:
        for row, text in enumerate((rank, glyph), y):
            canvas.write(x, row, "│" if look.is_outlined else "▏", ink._replace(colour=EDGE))
            canvas.write(x + 1, row, text, ink)
    elif look.is_outlined:
        lines = "...:.." if face is Face.FADED else "╭─╮│╰╯"
        canvas.outline(region, ink._replace(colour=BLACK, bold=False), lines)
        canvas.write(x + 1, y + 1, rank + glyph, ink)
        if size != SMALL:
            canvas.line(right - 1, bottom - 1, [(rank + glyph, ink)], 1)
    else:
        for row in range(y, bottom + 1):
            canvas.write(x, row, "▏", Ink(EDGE))
        (_draw_large if size == LARGE else _draw_small)(canvas, region, card, ink, face)
    return region


def _draw_small(canvas: Canvas, region: Region, card: Card, ink: Ink, face: Face) -> None:
    rank, glyph = rank_of(card), glyph_of(card)
    canvas.write(region.x + 1, region.y, rank, ink)
    canvas.write(region.x + 1, region.y + 1, glyph, ink)
    if face is not Face.FADED:  # A card out of play is blank but for its index.
        canvas.write(region.right - 2, region.bottom - 2, glyph, ink)
        canvas.write(region.right - 1 - len(rank), region.bottom - 1, rank, ink)


def _draw_large(canvas: Canvas, region: Region, card: Card, ink: Ink, face: Face) -> None:
    glyph = glyph_of(card)
    index = rank_of(card) + glyph
    canvas.write(region.x + 1, region.y, index, ink)
    if face is Face.FADED:
        return
    canvas.write(region.right - 1 - len(index), region.bottom - 1, index, ink)
    if card.rank in _PIPS:
        for row, places in enumerate(_PIPS[card.rank], region.y + 1):
            canvas.write(region.x + 3, row, " ".join(places).replace("x", glyph), ink)
        return
    picture = _ACES[card.suit] if card.suit and card.rank == ACE else _PORTRAITS[card.rank]
    paints = {"s": ink.colour, "g": GOLD, "f": FACE, "h": HAIR, "e": BLACK, "b": BLUE}
    pixels = [[paints.get(pixel) for pixel in row] for row in picture.split()]
    canvas.pixels(region.x + 2, region.y + 1, pixels)


def draw_back(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    region = Region(x, y, *size)
    canvas.fill(region, canvas.look.palette.back)
    canvas.outline(region, Ink(PAPER))
    for row in range(y + 1, region.bottom - 1):
        canvas.write(x + 1, row, "░" * (size.width - 2), Ink(PAPER))


def _ink(look: Look, card: Card, face: Face) -> Ink:
    colour = look.suit_colour(card.suit)
    if face is Face.FADED:
        return Ink(SHADES.get(colour, colour), look.palette.faded, dim=look.no_colour)
    return Ink(colour, CHOSEN if face is Face.CHOSEN else PAPER, bold=True)


def chip(look: Look, card: Card, face: Face = Face.PLAIN) -> Run:
    """A card in one line of four cells."""
    ink = _ink(look, card, face)._replace(reverse=look.no_colour and face is Face.CHOSEN)
    return f"{rank_of(card):>2}{glyph_of(card)} ", ink


def chips(look: Look, cards: Sequence[Card]) -> list[Run]:
    return [chip(look, card) for card in cards]


def backs(look: Look, count: int) -> Run:
    """A hand face down, in one line."""
    return ("#" if look.ascii else "▊") * count, Ink(look.palette.back)
