"""Making text fit a width in cells."""

from rich.cells import cell_len, chop_cells


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return start_of(text, width - 1).rstrip() + "…"


def wrapped(text: str, width: int, hang: int = 0) -> list[str]:
    """Broken between words where it can be, with the run-on lines indented by `hang`."""
    lines = []
    for rest in text.split("\n"):
        indent = ""
        while cell_len(indent + rest) > width and len(rest) > 1:
            most = start_of(rest, width - len(indent)) or rest[0]
            line = rest[: len(most) + 1].rpartition(" ")[0] or most
            lines.append(indent + line)
            indent, rest = " " * hang, rest[len(line) :].lstrip()
        lines.append(indent + rest)
    return lines


def start_of(text: str, width: int) -> str:
    """As much as fits."""
    start = next(iter(chop_cells(text, max(width, 2))), "")
    return start if cell_len(start) <= width else ""
