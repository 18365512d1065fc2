"""Making text and names fit a width in cells. Two players never come out alike."""

from functools import lru_cache

from rich.cells import cell_len, chop_cells

from client import Voice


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


def fitted(voice: Voice, width: int) -> Voice:
    """With no name wider than this."""
    return Voice(told_apart(voice.names, width), voice.seat)


def side_label(voice: Voice, side: int, width: int) -> str:
    """As `Voice.side`, with the names cut no more than they must be."""
    labels = (fitted(voice, each).side(side) for each in range(width, 0, -1))
    return next((label for label in labels if cell_len(label) <= width), "")


@lru_cache(maxsize=256)
def told_apart(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    """Each name whole if it fits, and if not, cut so that it could be none of the others.

    Where no cut does that, all are numbered instead.
    """
    cuts = [_cut(name, set(names) - {name}, width) for name in names]
    if all(cuts) and len(set(cuts)) == len(set(names)):
        return tuple(cuts)
    return tuple(shortened(f"{number}:{name}", width) for number, name in enumerate(names, 1))


def _cut(name: str, others: set[str], width: int) -> str:
    """Keeps as little of the name's end as sets it apart. Empty if none does."""
    if cell_len(name) <= width:
        return name
    for end in (name[at:] for at in range(len(name), 0, -1)):
        if cell_len(end) >= width:
            break
        start = start_of(name, width - 1 - cell_len(end)).rstrip()
        if not any(other.startswith(start) and other.endswith(end) for other in others):
            return f"{start}…{end}"
    return ""
