"""History as lists under tabs: matches, players, partnerships and files set apart."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from archive import History, PastMatch, Tally, local_time, partnership_tallies, player_tallies
from engine import counted
from protocol import Verdict, made_plain
from tui.glyphs import drawn
from tui.widgets.menu import Item

LONGEST_FILE_NAME = 255
_WIDTH = 76
"""Of a row, on the narrowest screen."""
_LEAST_NAME = 12
BY_NAME = (
    "Players are known by name alone. Points are those scored, less those scored against. "
    "A match left before the end is a loss, and one that a bot mostly played for you is no win. "
    "The best bid is the most valuable one made."
)


class HistoryTab(NamedTuple):
    title: str
    headings: str
    items: Sequence[Item]


def tabs_of(history: History, replay: Callable[[Path], object]) -> list[HistoryTab]:
    matches = history.matches
    tabs = [
        HistoryTab(
            "Matches", _match_row("Date", "Game", "Result"), [_match(m, replay) for m in matches]
        ),
        _tallies("Player", player_tallies(matches)),
        _tallies("Partnership", partnership_tallies(matches)),
    ]
    for title, files in (("Newer files", history.newer), ("Damaged files", history.damaged)):
        if items := [Item(_name(p), partial(replay, p), about=why) for p, why in files.items()]:
            tabs.append(HistoryTab(f"{title} ({len(items)})", "File", items))
    return tabs


def _name(path: Path) -> str:
    return made_plain(path.name, LONGEST_FILE_NAME)


def _match_row(date: str, game: str, result: str) -> str:
    return f"{date:<12}{game:<6}{result}"


def _match(match: PastMatch, replay: Callable[[Path], object]) -> Item:
    summary, started = match.summary, local_time(match.summary.started)
    flag = "cheated" if match.cheating else summary.verdict
    result = match.result if flag is Verdict.VALID else f"({flag}) {match.result}"
    facts = f"{started:%H:%M} · {summary.title} · {counted(summary.hands, 'hand')}"
    untold = (deed for deed in match.cheating if deed not in summary.explanation)
    told = " ".join((*untold, summary.explanation))
    return Item(
        _match_row(f"{started:%Y-%m-%d}", summary.game, result),
        partial(replay, match.path),
        about=f"{facts}\n{told}\n{_name(match.path)}",
        hang=len(_match_row("", "", "")),
    )


def _tallies(kind: str, tallies: Sequence[Tally]) -> HistoryTab:
    rows = [tuple(map(drawn, tally.row)) for tally in tallies]
    widths = [max(map(cell_len, column)) for column in zip(Tally.COLUMNS, *rows, strict=True)]
    room = max(_LEAST_NAME, _WIDTH - sum(width + 2 for width in widths))

    def line(name: str, cells: Sequence[str]) -> str:
        """A long name has a line to itself."""
        named = set_cell_size(name, room) if cell_len(name) <= room else f"{name}\n{'':{room}}"
        figures = (f"{c:{side}{w}}" for c, side, w in zip(cells, "<>>>><", widths, strict=True))
        return "  ".join((named, *figures)).rstrip()

    items = [
        Item(line(tally.name, row), about=f"{tally.name}\n{BY_NAME}")
        for tally, row in zip(tallies, rows, strict=True)
    ]
    return HistoryTab(f"{kind}s", line(kind, Tally.COLUMNS), items)
