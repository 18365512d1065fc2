"""Terminals with 256 colours, or 16. The nearest will do for most of ours, but some would merge."""

from functools import cache, lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tui import look
from tui.look import DARK, LIGHT, Palette

ROUNDING = 2
"""Textual's themes may be this far off in each of red, green and blue."""

_BLACK, _RED, _GREEN, _BROWN, _BLUE, _MAGENTA, _, _GREY = range(8)
_DARK_GREY, _PINK, _LIME, _YELLOW, _SKY, _, _AQUA, _WHITE = range(8, 16)
_SUITS = {look.RED: _RED, look.GREEN: _GREEN, look.BLUE: _BLUE, look.PURPLE: _MAGENTA}
_ON_THE_FELT = {
    **_SUITS,
    **{look.SHADES[colour]: number for colour, number in _SUITS.items()},
    look.BLACK: _BLACK,
    look.PAPER: _WHITE,
    look.EDGE: _DARK_GREY,
    look.CHOSEN: _AQUA,
    look.GOLD: _YELLOW,
    look.CHALK: _WHITE,
    look.FAINT: _GREY,
    look.FACE: _PINK,
    look.HAIR: _BROWN,
}
_IN_16 = {
    DARK: {"room": _BLACK, "bar": _BLUE, "raised": _DARK_GREY, "text": _WHITE, "muted": _GREY}
    | {"accent": _YELLOW, "good": _LIME, "bad": _PINK},
    LIGHT: {"room": _WHITE, "bar": _YELLOW, "raised": _GREY, "text": _BLACK, "muted": _DARK_GREY}
    | {"accent": _BROWN, "good": _GREEN, "bad": _RED},
}
_TABLE_IN_16 = {"felt": _GREEN, "rim": _BROWN, "well": _BLACK, "back": _SKY, "faded": _GREY}
_IN_256 = {DARK.felt: 28, DARK.well: 22}


class FewColours(LineFilter):
    """Gives these colours their numbers. Any other is left to find its nearest."""

    def __init__(self, numbers: dict[str, int]) -> None:
        super().__init__()
        self._numbers = {Color.parse(colour).rgb: number for colour, number in numbers.items()}
        self._restyled = lru_cache(maxsize=4096)(self._restyle)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style and self._restyled(style), control)
            for text, style, control in segments
        ]

    def _restyle(self, style: Style) -> Style:
        return style + Style.from_color(self._numbered(style.color), self._numbered(style.bgcolor))

    def _numbered(self, colour: RichColor | None) -> RichColor | None:
        if colour and colour.triplet:
            for known, number in self._numbers.items():
                if all(abs(a - b) <= ROUNDING for a, b in zip(known, colour.triplet, strict=True)):
                    return RichColor.from_ansi(number)
        return None


@cache
def in_few_colours(palette: Palette, count: int) -> FewColours:
    if count > 16:
        return FewColours(_IN_256)
    roles = _IN_16[palette] | _TABLE_IN_16
    return FewColours(_ON_THE_FELT | {getattr(palette, role): n for role, n in roles.items()})
