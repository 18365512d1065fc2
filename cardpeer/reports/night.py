"""What is said of several matches together: who won, who partnered whom, and the best of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archive import PastMatch, Standing, Summary, local_time, partnership_tallies
from cardpeer.reports.turning_points import comeback, side_names
from engine import listed

ONE_NIGHT = 18 * 3600
"""Seconds, at most, from the start of its first match to the start of its last."""


class Partners(NamedTuple):
    name: str
    matches: int
    won: int
    points: int


class Highlight(NamedTuple):
    title: str
    match: int
    """Its place among the matches given, from 1."""
    before: str
    contract: str = ""


def is_one_night(matches: Sequence[PastMatch]) -> bool:
    starts = [match.summary.started for match in matches]
    return max(starts) - min(starts) <= ONE_NIGHT


def dates_of(matches: Sequence[PastMatch]) -> str:
    first, last = (local_time(end(m.summary.started for m in matches)) for end in (min, max))
    if is_one_night(matches):
        return f"{first:%A} {first.day} {first:%B %Y}"
    return f"{first.day} {first:%B %Y} to {last.day} {last:%B %Y}"


def places(rows: Sequence[Standing]) -> list[str]:
    """People level on wins and points share one. Bots, and those with no result, have none."""
    marks = [(row.won, row.points) for row in rows if row.matches and not row.is_bot]
    return [str(marks.index(mark) + 1) for mark in marks] + [""] * (len(rows) - len(marks))


def leaders(rows: Sequence[Standing]) -> list[Standing]:
    """The people in first place, if they have won a match."""
    return [row for row, place in zip(rows, places(rows), strict=True) if place == "1" and row.won]


def night_result(rows: Sequence[Standing], matches: Sequence[PastMatch]) -> str:
    """Such as "Ann won the night"."""
    if not (first := leaders(rows)):
        if any(row.won for row in rows):
            return "Only bots won a match"
        is_decided = any(match.summary.winner is not None for match in matches)
        return "No win counts" if is_decided else "No match was finished"
    names = listed(row.name for row in first)
    if any((row.won, row.points) > (first[0].won, first[0].points) for row in rows if row.is_bot):
        return f"{names} did best, bots aside"
    if is_one_night(matches):
        return f"{names} {'won' if len(first) == 1 else 'shared'} the night"
    return f"{names} {'leads' if len(first) == 1 else 'share the lead'}"


def partners(matches: Sequence[PastMatch]) -> list[Partners]:
    """Over all games, the best first. Pairs with no result, and pairs of bots, are left out."""
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tally in partnership_tallies(matches):
        if tally.matches and not all(player.is_bot for player in tally.players):
            sums[tally.name].update(matches=tally.matches, won=tally.won, points=tally.points)
    pairs = (Partners(name, n["matches"], n["won"], n["points"]) for name, n in sums.items())
    return sorted(pairs, key=lambda pair: (-pair.won, -pair.points, pair.name))


def highlights(numbered: dict[int, Summary]) -> Iterator[Highlight]:
    """Of equals, the first."""
    made = [(n, line) for n, summary in numbered.items() for line in summary.sheet if line.made]
    if made:
        n, line = max(made, key=lambda pair: pair[1].height)
        yield Highlight("Highest bid made", n, f"{line.declarer}, ", line.contract)
    won = {n: summary for n, summary in numbered.items() if summary.winner is not None}
    if not won:
        return

    def winners(n: int) -> str:
        return side_names(won[n])[won[n].winner or 0]

    def margin(n: int) -> int:
        return max(won[n].totals) - min(won[n].totals)

    n = max(won, key=lambda n: comeback(won[n]) / won[n].target)
    if behind := comeback(won[n]):
        yield Highlight("Best comeback", n, f"{winners(n)}, from {behind} behind")
    ahead = [n for n in won if won[n].totals[won[n].winner or 0] == max(won[n].totals)]
    if len(ahead) > 1:
        n = min(ahead, key=lambda n: margin(n) / won[n].target)
        yield Highlight("Closest match", n, f"{winners(n)}, by {margin(n)}")
