"""Colours and characters: the two themes, the four-colour deck, ASCII, and no colour at all."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from engine import Suit


@dataclass(frozen=True, slots=True)
class Palette:
    name: str
    room: str
    """Behind everything."""
    bar: str
    raised: str
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    felt: str
    rim: str
    well: str
    """A darker place in the felt."""
    back: str
    faded: str
    """The face of a card that cannot be played."""


DARK = Palette(
    name="dark",
    room="#17191b",
    bar="#26292d",
    raised="#393d43",
    text="#e9e6dc",
    muted="#9a9fa5",
    accent="#f5ca52",
    good="#7bd88f",
    bad="#ff8a80",
    felt="#19692f",
    rim="#7d4f2b",
    well="#0e4720",
    back="#4a76c4",
    faded="#8d9298",
)
LIGHT = Palette(
    name="light",
    room="#e4e1d9",
    bar="#cfcdc6",
    raised="#bcb9b0",
    text="#23262b",
    muted="#5d5a52",
    accent="#8a4b00",
    good="#14632f",
    bad="#b3261e",
    felt="#1f7a48",
    rim="#a06f42",
    well="#17593e",
    back="#3b63b0",
    faded="#b4b2ab",
)
PALETTES = {palette.name: palette for palette in (DARK, LIGHT)}

# What lies on the felt is the same in every theme.
PAPER, EDGE, CHOSEN = "#fffdf7", "#706e69", "#fff1b0"
BLACK, RED, GREEN, BLUE, PURPLE = "#1b1b22", "#c9202e", "#11783a", "#1a56c8", "#7a2fb5"
GOLD, CHALK, FAINT = "#f5ca52", "#f1f5ee", "#9cc7a4"
FACE, HAIR = "#f2c59b", "#7c4a21"
SHADES = {RED: "#6e0f18", GREEN: "#06401c", BLUE: "#0c2c70", PURPLE: "#42146a"}
"""The suits' colours on a card that cannot be played."""


@dataclass(frozen=True, slots=True)
class Look:
    palette: Palette = DARK
    four_colours: bool = False
    ascii: bool = False
    no_colour: bool = False
    colours: int | None = None
    """How many the terminal has, unless it has them all."""

    @property
    def is_outlined(self) -> bool:
        """Whether shapes must be drawn with lines, for want of blocks or of colour."""
        is_white_on_white = self.colours == 16 and self.palette is LIGHT
        return self.ascii or self.no_colour or is_white_on_white

    def suit_colour(self, suit: Suit | None) -> str:
        """As printed on paper. The joker has a colour of its own."""
        if suit is None:
            return PURPLE
        if self.four_colours and suit in (Suit.CLUBS, Suit.DIAMONDS):
            return BLUE if suit.is_red else GREEN
        return RED if suit.is_red else BLACK


def theme_of(palette: Palette) -> Theme:
    return Theme(
        name=f"cardpeer-{palette.name}",
        dark=palette is DARK,
        primary=palette.accent,
        accent=palette.accent,
        success=palette.good,
        warning=palette.accent,
        error=palette.bad,
        foreground=palette.text,
        background=palette.room,
        surface=palette.bar,
        panel=palette.raised,
        variables={
            "text-muted": palette.muted,
            "scrollbar": palette.muted,
            "scrollbar-background": palette.raised,
            "input-cursor-background": palette.room,
            "input-cursor-foreground": palette.text,
            "input-cursor-text-style": "reverse",
        },
    )


_STAND_INS = {
    glyph: plain
    for glyphs, plains in (
        ("♠♣♦♥★✓✗●○◆·…›‹▸◂←→↑↓▲▼–▮", "SCDH*+x#.*-~><><<>^v^v-#"),
        ("─━╌│┃╎▏▕▌▐▊▎", "---|||||||||"),
        ("▁▂▃▄▅▆▇█▀▔░▒", "___====#--:#"),
    )
    for glyph, plain in zip(glyphs, plains, strict=True)
}


@lru_cache(maxsize=4096)
def in_ascii(text: str) -> str:
    """The nearest ASCII that is just as wide."""
    if text.isascii():
        return text
    plain = "".join(map(_stand_in, text))
    return plain[: cell_len(text)].ljust(cell_len(text))


def _stand_in(glyph: str) -> str:
    if glyph in _STAND_INS:
        return _STAND_INS[glyph]
    if "\u2500" <= glyph <= "\u259f":
        return "+"
    letter = unicodedata.normalize("NFKD", glyph)[0]
    return (letter if letter.isascii() else "?") * cell_len(glyph)


class AsciiOnly(LineFilter):
    """Applied to every line on its way out, so that no border or name can slip past."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style, control) for text, style, control in segments]
