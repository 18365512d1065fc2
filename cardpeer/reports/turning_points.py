"""A match as a player would tell it: how it was won, and the hands on which it turned."""

from collections.abc import Sequence
from itertools import chain, pairwise, zip_longest
from typing import NamedTuple

from archive import ScoreLine, Summary, lead_of
from engine import counted

FEWEST_HANDS, MOST_HANDS = 3, 5
"""That are told of in one match, if it has so many. Changes of seat are all told."""
HIGH_BID = 0.4
"""Of the way up the ladder: eight tricks in 500, and 70 in 200."""
FAR_BEHIND = 0.3
"""Of the target."""


class TurningPoint(NamedTuple):
    """A sentence, in pieces so that its contract can be drawn."""

    hand: int
    before: str
    contract: str = ""
    after: str = ""
    side: int | None = None
    """Whom it favoured."""


def side_names(summary: Summary) -> list[str]:
    return [" & ".join(player.name for player in team) for team in summary.teams]


def comeback(summary: Summary) -> int:
    """How far behind the winners had been, if that was far. Else 0."""
    if summary.winner is None:
        return 0
    behind = max((-lead_of(line.totals, summary.winner) for line in _decided(summary)), default=0)
    return behind if behind >= FAR_BEHIND * summary.target else 0


def how_it_went(summary: Summary) -> str:
    """In a sentence or two."""
    sides, lines, hands = side_names(summary), _decided(summary), counted(summary.hands, "hand")
    leaders = [side for line in lines if (side := _leader(line.totals)) is not None]
    if (winner := summary.winner) is None:
        if not lines:
            return "It stopped before any hand was scored."
        ahead = _leader(summary.totals)
        how = "all square" if ahead is None else f"with {sides[ahead]} ahead"
        return f"It stopped after {hands}, {how}."
    if behind := comeback(summary):
        told = f"{sides[winner]} came from {behind} behind to win in {hands}."
    elif set(leaders) == {winner} and len(leaders) > 1:
        told = f"{sides[winner]} were never behind, and won in {hands}."
    else:
        told = f"{sides[winner]} won in {hands}."
    if (changes := sum(one != other for one, other in pairwise(leaders))) > 2:
        told += f" The lead changed {changes} times."
    if summary.totals[1 - winner] <= -summary.target and summary.totals[winner] < summary.target:
        told += f" {sides[1 - winner]} went out backwards, at {summary.totals[1 - winner]}."
    return told


def turning_points(summary: Summary) -> list[TurningPoint]:
    """In the order of play."""
    lines = _decided(summary)
    before = [(0, 0), *(line.totals for line in lines)]
    swings = [lead_of(new, 0) - lead_of(old, 0) for old, new in pairwise(before)]
    last = None if summary.winner is None else len(lines) - 1
    lead_changes = [
        n
        for n, (old, new) in enumerate(pairwise(before))
        if any(old) and _leader(new) not in (None, _leader(old))
    ]

    def weight(n: int) -> int:
        line, is_for_good = lines[n], [n] == lead_changes[-1:]
        is_high = line.height >= HIGH_BID
        return 8 * (n == last) + 3 * (line.is_misere + is_for_good) + is_high + (n in lead_changes)

    told = [n for n, swing in enumerate(swings) if swing or n == last]
    told.sort(key=lambda n: (weight(n), abs(swings[n])), reverse=True)
    points = list(changes_of_seat(summary))
    for n in (*told[:FEWEST_HANDS], *filter(weight, told[FEWEST_HANDS:MOST_HANDS])):
        gainers = int(swings[n] < 0)
        then = _outcome(summary, lines[n], gainers, n == last) * (n == last or n in lead_changes)
        points.append(_hand(lines[n], gainers, then))
    return sorted(points, key=lambda point: point.hand)


def changes_of_seat(summary: Summary) -> list[TurningPoint]:
    """Who left, and who came, in order."""
    points: list[TurningPoint] = []
    for lineup, following in zip_longest(summary.lineups, summary.lineups[1:]):
        hands = range(lineup.hand, following.hand if following else summary.hands + 1)
        forfeits = {s.forfeited: s.hand for s in summary.sheet if s.forfeited and s.hand in hands}
        for player in lineup.left:
            if player.name in forfeits:
                told = f"{player} left, and forfeited the hand."
                points.append(TurningPoint(forfeits[player.name], told))
            else:
                points.append(
                    TurningPoint(following.hand if following else hands[-1], f"{player} left.")
                )
        if following:
            points += [
                TurningPoint(following.hand, f"{new} took over from {old}.")
                for old, new in zip(chain(*lineup.teams), chain(*following.teams), strict=True)
                if old.identity != new.identity
            ]
    return sorted(points, key=lambda point: point.hand)


def _hand(line: ScoreLine, gainers: int, then: str) -> TurningPoint:
    if not line.contract:
        told = f"All passed, and the hand was played for tricks.{then}"
        return TurningPoint(line.hand, told, side=gainers)
    verb, joint = ("made", " with ") if line.made else ("was set in", ", taking ")
    after = f"{joint if line.taken else ''}{line.taken}.{then}"
    return TurningPoint(line.hand, f"{line.declarer} {verb} ", line.contract, after, gainers)


def _outcome(summary: Summary, line: ScoreLine, gainers: int, is_last: bool) -> str:
    """A sentence, with the space before it, on a hand that ended the match or changed the lead."""
    side = summary.winner if is_last and summary.winner is not None else gainers
    teams = [lineup.teams for lineup in summary.lineups if lineup.hand <= line.hand][-1]
    names = " & ".join(player.name for player in teams[side])
    score = f"{line.totals[side]} to {line.totals[1 - side]}"
    if not is_last:
        return f" That put {names} ahead, {score}."
    if side != gainers:
        return f" Even so, {names} took the match, {score}."
    return f" That gave {names} the match, {score}."


def _decided(summary: Summary) -> list[ScoreLine]:
    return [line for line in summary.sheet if line.totals]


def _leader(totals: Sequence[int]) -> int | None:
    return None if totals[0] == totals[1] else int(totals[1] > totals[0])
