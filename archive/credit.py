"""What each match adds to the records of its players and partnerships."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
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


def credits_in(summary: Summary) -> dict[Team, Credit | None]:
    """By the `identities` of each player and partnership. None where the match does not count."""
    found: dict[Team, Credit | None] = {}
    for side, players in _entrants(summary):
        credit = _credit(summary, side, players)
        # Whoever left one side and came back on the other has one result: the worse.
        both = [each for each in (credit, found.get(players)) if each]
        found[players] = min(both, default=None)
    return found


def _entrants(summary: Summary) -> Iterator[tuple[int, Team]]:
    for lineup in summary.lineups:
        for side, team in enumerate(lineup.teams):
            yield side, identities(team)
            yield from ((side, (player.identity,)) for player in team)


def _credit(summary: Summary, side: int, players: Team) -> Credit | None:
    lineups, seated = summary.lineups, _seated(summary, side, players)

    def gain(totals: Sequence[int]) -> int:
        return lead_of(totals, side) - lead_of(lineups[seated[0]].totals, side)

    after = [*(lineup.totals for lineup in lineups[1:]), summary.totals]
    if leaving := [
        gain(after[n]) for n in seated if set(players) & set(identities(lineups[n].left))
    ]:
        # Leaving keeps no lead, and is never better than staying would have been.
        at_end = 0 if summary.winner is None else gain(summary.totals)
        return Credit(stayed=False, won=False, points=min(0, at_end, *leaving))
    if summary.winner is None or seated[-1] != len(lineups) - 1:
        return None
    won = summary.winner == side
    was_helped = bool(set(players) & set(identities(summary.played_for)))
    if (won and was_helped) or any(_came_late(summary, side, player) for player in players):
        return None
    return Credit(stayed=True, won=won, points=gain(summary.totals))


def _seated(summary: Summary, side: int, players: Team) -> list[int]:
    """The places of the lineups that have them all on that side."""
    teams = (set(identities(lineup.teams[side])) for lineup in summary.lineups)
    return [n for n, team in enumerate(teams) if team.issuperset(players)]


def _came_late(summary: Summary, side: int, player: Player) -> bool:
    """A person who missed most of the hands neither won the match nor lost it."""
    missed = summary.lineups[_seated(summary, side, (player,))[0]].hand - 1
    return not player.is_bot and 2 * missed > summary.hands
