"""Making text fit a width in cells."""

from rich.cells import cell_len, chop_cells


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return start_of(text, width - 1).rstrip() + "…"


def wrapped(text: str, width: int) -> list[str]:
    """Broken between words where it can be. Nothing is left out."""
    lines = []
    for rest in text.split("\n"):
        while cell_len(rest) > width and len(rest) > 1:
            most = start_of(rest, width) or rest[0]
            line = rest[: len(most) + 1].rpartition(" ")[0] or most
            lines.append(line)
            rest = rest[len(line) :].lstrip()
        lines.append(rest)
    return lines


def start_of(text: str, width: int) -> str:
    """As much as fits."""
    start = next(iter(chop_cells(text, max(width, 2))), "")
    return start if cell_len(start) <= width else ""
