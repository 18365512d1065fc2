"""What each match adds to the records of its players and partnerships."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from archive.players import Player, Team
from archive.sheet import lead_of
from archive.summaries import Summary


class Credit(NamedTuple):
    """For one match that counts. The less favourable sorts first."""

    stayed: bool
    won: bool
    points: int


def counted_once(summaries: Iterable[Summary]) -> list[Summary]:
    """One of each set of rival continuations.

    Anyone can go on alone from the middle of a match, with bots. That must neither earn them a
    second result nor make leavers of the rest, so the ending with the fewest leavers counts.
    """

    def rank(summary: Summary) -> tuple[bool, int, int, int, str]:
        left = sum(len(lineup.left) for lineup in summary.lineups)
        return summary.winner is None, left, len(summary.matches), -summary.entries, summary.head

    rivals: defaultdict[str, list[Summary]] = defaultdict(list)
    for summary in summaries:
        rivals[summary.matches[0]].append(summary)
    return [min(each, key=rank) for each in rivals.values()]


@lru_cache(maxsize=1024)
def identities(players: Team) -> Team:
    """In one order, whoever sat first."""
    return tuple(sorted((p.identity for p in players), key=lambda p: (p.is_bot, p.name)))


def credits_in(summary: Summary, size: int) -> dict[Team, Credit | None]:
    """By the `identities` of each player, or each pair. None where the match does not count."""
    seated: defaultdict[tuple[int, Team], list[int]] = defaultdict(list)
    for place, lineup in enumerate(summary.lineups):
        for side, team in enumerate(lineup.teams):
            for players in combinations(identities(team), size):
                seated[side, players].append(place)

    found: dict[Team, Credit | None] = {}
    for (side, players), places in seated.items():
        credit, other = _credit(summary, side, players, places), found.get(players)
        # Whoever left one side and came back on the other has one result: the worse.
        found[players] = min(credit, other) if credit and other else credit or other
    return found


def _credit(summary: Summary, side: int, players: Team, seated: Sequence[int]) -> Credit | None:
    """`seated` has the places of the lineups with all those players on that side."""
    lineups = summary.lineups
    at_start = lead_of(lineups[seated[0]].totals, side)
    at_end = 0 if summary.winner is None else lead_of(summary.totals, side) - at_start
    if left := [n for n in seated if _is_any_among(players, lineups[n].left)]:
        after = [*(lineup.totals for lineup in lineups[1:]), summary.totals]
        leaving = (lead_of(after[n], side) - at_start for n in left)
        # Leaving keeps no lead, and is never better than staying would have been.
        return Credit(stayed=False, won=False, points=min(0, at_end, *leaving))
    if summary.winner is None or seated[-1] != len(lineups) - 1:
        return None
    won = summary.winner == side
    if won and _is_any_among(players, summary.played_for):
        return None
    if seated[0] and any(_came_late(summary, side, player) for player in players):
        return None
    return Credit(stayed=True, won=won, points=at_end)


def _is_any_among(players: Team, others: Team) -> bool:
    return bool(others) and not set(players).isdisjoint(identities(others))


def _came_late(summary: Summary, side: int, player: Player) -> bool:
    """A person who missed most of the hands neither won the match nor lost it."""
    first = next(each for each in summary.lineups if player in identities(each.teams[side]))
    return not player.is_bot and 2 * (first.hand - 1) > summary.hands
