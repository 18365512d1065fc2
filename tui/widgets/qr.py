"""A QR code, two modules to a character so that it fits 80x24."""

from functools import lru_cache

from textual.geometry import Size

from tui.widgets.canvas import Canvas, Drawn, Ink

_LIGHT, _DARK = "#ffffff", "#000000"
_TALLEST = 19
"""Lines. The margin that scanners need is narrowed before the code grows past this."""


@lru_cache(maxsize=2)
def modules(text: str) -> tuple[tuple[bool, ...], ...]:
    """Whether each is light, with the margin, in an even number of rows."""
    import segno

    code = segno.make_qr(text, error="L")
    margin = max(2, min(4, _TALLEST - (len(code.matrix) + 1) // 2))
    rows = [tuple(not dark for dark in row) for row in code.matrix_iter(border=margin)]
    return (*rows, rows[-1])


def in_blocks(text: str) -> list[str]:
    """For a terminal with no colours, whose ink is taken to be light."""
    rows = modules(text)
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(above, below, strict=True))
        for above, below in zip(rows[::2], rows[1::2], strict=True)
    ]


class QrCode(Drawn):
    """It takes no room where only ASCII can be drawn."""

    DEFAULT_CSS = "QrCode { width: auto; height: auto; }"
    _text = ""

    def show(self, text: str) -> None:
        self.display = not self.look.ascii
        if text != self._text:
            self._text = text
            self.redraw()
            self.refresh(layout=True)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return len(modules(self._text)[0])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(modules(self._text)) // 2

    def paint(self, canvas: Canvas) -> None:
        if canvas.look.no_colour:
            for y, line in enumerate(in_blocks(self._text)):
                canvas.write(0, y, line, Ink(_LIGHT))
        else:
            rows = modules(self._text)
            canvas.pixels(0, 0, [[_LIGHT if light else _DARK for light in row] for row in rows])
