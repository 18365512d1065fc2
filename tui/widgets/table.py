"""The bare table: green cloth in a wooden rim."""

from functools import lru_cache

from textual.geometry import Region

from tui.look import FAINT, Palette
from tui.widgets.canvas import Canvas, Ink


def draw_table(canvas: Canvas, table: Region) -> None:
    look = canvas.look
    if look.is_outlined:
        canvas.fill(table, look.palette.felt)
        canvas.outline(table, Ink(FAINT))
    else:
        canvas.pixels(table.x, table.y, _table_pixels(table.width, table.height * 2, look.palette))


@lru_cache(maxsize=8)
def _table_pixels(width: int, height: int, palette: Palette) -> list[list[str | None]]:
    """A rounded table with a wooden rim, half a line clear of whatever is above and below."""
    radius = min(height * 0.3, 11)

    def colour(x: int, y: int) -> str | None:
        across = max(abs(x + 0.5 - width / 2) - (width / 2 - radius), 0)
        down = max(abs(y + 0.5 - height / 2) - (height / 2 - 1 - radius), 0)
        inside = radius - (across**2 + down**2) ** 0.5
        return None if inside < 0 else palette.rim if inside < 1.15 else palette.felt

    return [[colour(x, y) for x in range(width)] for y in range(height)]
