"""Who sat where as a match went on, and who left."""

from typing import NamedTuple

from archive.players import Player, Team, player_in, teams_in
from protocol import Continuation, Report, result_terms


class Lineup(NamedTuple):
    """The players under one charter."""

    teams: tuple[Team, ...]
    hand: int
    """The number of their first hand."""
    totals: tuple[int, ...]
    """As they found them."""
    left: tuple[Player, ...]
    """The people whose seats were then taken over, or who forfeited, before the match's end."""


def lineups_of(report: Report) -> tuple[Lineup, ...]:
    """The last holds those whose result it is. The report must have a sound charter."""
    charters, lineups = report.charters, []
    number, totals = 1, tuple(0 for _ in charters[0].rules.sides)
    for terms in charters[: charters.index(result_terms(report)) + 1]:
        step = next((step for step in report.continuations if step.before == terms), None)
        decided = [hand for hand in report.hands if hand.terms == terms and hand.is_decided]
        is_played_out = any(h.state.winner is not None and h.forfeited is None for h in decided)
        left = _leavers(step) if step and not is_played_out else ()
        lineups.append(Lineup(teams_in(terms), number, totals, left))
        number = step.hand if step else number
        totals = decided[-1].state.totals if decided else totals
    return tuple(lineups)


def _leavers(step: Continuation) -> tuple[Player, ...]:
    """One who only takes new keys for the same seat, as after losing a file, has not left."""
    return tuple(
        player
        for seat in step.before.people
        if (player := player_in(step.before, seat)).identity != player_in(step.after, seat).identity
        or seat == step.after.leaver
    )
