"""The part of history that was asked for."""

from dataclasses import dataclass, replace
from pathlib import Path

from archive import History, PastMatch, counted_once, spellings
from cardpeer.arguments.since import Period

UNCOUNTED = "The match also went on another way, and that ending is the one in the standings."


@dataclass(frozen=True, slots=True)
class Selection:
    matches: list[PastMatch]
    """The latest first, with each player's name in one spelling."""
    uncounted: frozenset[Path]
    """The `path` of each match whose rival counts instead."""
    damaged: dict[Path, str]
    newer: dict[Path, str]
    folder: Path | None
    """The data folder's transcripts, unless paths were named."""
    period: Period | None

    @classmethod
    def of(cls, history: History, folder: Path | None, period: Period | None) -> "Selection":
        """A file too damaged to have a date may be of any time, so it is never left out."""
        every = history.matches
        matches = [m for m in every if period is None or period.includes(m.summary.started)]
        shown = spellings(player for match in matches for player in match.summary.players)
        matches = [replace(match, summary=match.summary.respelled(shown)) for match in matches]
        earlier = {f for m in every for f in m.files} - {f for m in matches for f in m.files}
        damaged = {path: why for path, why in history.damaged.items() if path not in earlier}
        heads = {summary.head for summary in counted_once(match.summary for match in matches)}
        uncounted = frozenset(match.path for match in matches if match.summary.head not in heads)
        return cls(matches, uncounted, damaged, history.newer, folder, period)

    def effect_of(self, damaged: Path) -> str:
        """What a damaged file does to the standings."""
        for match in self.matches:
            if damaged in match.files:
                is_used = match.path in self.damaged
                return "Its sound part counts." if is_used else "Another copy counts instead."
        return "Nothing in it counts."
