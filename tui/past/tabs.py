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
_NAME = 32
BY_NAME = (
    "Players are known by name alone. A match counts for those who were seated at its end, "
    "unless a bot made most of their moves. "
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


def _tally_row(name: str, game: str, won: str, made: str, best: str) -> str:
    """A long name has a line to itself."""
    named = set_cell_size(name, _NAME) if cell_len(name) <= _NAME else f"{name}\n{'':{_NAME}}"
    return f"{named} {game:<6}{won:>11}  {made:>14}  {best}"


def _tallies(kind: str, tallies: Sequence[Tally]) -> HistoryTab:
    items = [
        Item(_tally_row(t.name, *map(drawn, t.cells)), about=f"{t.name}\n{BY_NAME}")
        for t in tallies
    ]
    return HistoryTab(f"{kind}s", _tally_row(kind, *Tally.HEADINGS), items)
