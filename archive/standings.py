"""The records of players and of partnerships, over past matches."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from archive.history import PastMatch
from archive.summaries import ScoredContract, Team
from engine import Text, parse_move


@dataclass(slots=True)
class Tally:
    """In one game, since bids in different games do not compare."""

    HEADINGS: ClassVar = ("Game", "Matches won", "Contracts made", "Best bid")

    game: str
    players: Team
    """One player, or partners."""
    matches: int = 0
    """Decided, with these players seated at the end, and each making most of their own moves."""
    won: int = 0
    contracts: int = 0
    """Declared by one of these players, and scored."""
    made: int = 0
    best: ScoredContract | None = None
    """The most valuable contract made."""

    @property
    def name(self) -> str:
        return " & ".join(map(str, self.players))

    @property
    def cells(self) -> tuple[str, ...]:
        """The figures as text, to go under `HEADINGS`."""
        won, made = f"{self.won} of {self.matches}", f"{self.made} of {self.contracts}"
        best = Text(parse_move(f"bid {self.best.bid}")) if self.best else "-"
        return self.game, won, made, best


def player_tallies(matches: Iterable[PastMatch]) -> list[Tally]:
    return [tally for tally in _tallies(matches) if len(tally.players) == 1]


def partnership_tallies(matches: Iterable[PastMatch]) -> list[Tally]:
    return [tally for tally in _tallies(matches) if len(tally.players) > 1]


def _tallies(matches: Iterable[PastMatch]) -> list[Tally]:
    """By game, people before bots, then the most successful first."""
    tallies: dict[tuple[str, Team], Tally] = {}
    counted: set[str] = set()

    def of(game: str, players: Team) -> Tally:
        players = tuple(sorted(players, key=lambda player: (player.is_bot, player.name)))
        return tallies.setdefault((game, players), Tally(game, players))

    for summary in (match.summary for match in matches):
        for side, team in enumerate(summary.teams):
            for players in (team, *((player,) for player in team)):
                tally = of(summary.game, players)
                if not set(players) & set(summary.played_for):
                    tally.matches += summary.winner is not None
                    tally.won += summary.winner == side
        # Rival continuations share the hands that came before them.
        for contract in (c for c in summary.contracts if c.hand not in counted):
            counted.add(contract.hand)
            for tally in (of(summary.game, contract.team), of(summary.game, (contract.declarer,))):
                tally.contracts += 1
                tally.made += contract.made
                if contract.made and (tally.best is None or contract.value > tally.best.value):
                    tally.best = contract

    def rank(tally: Tally) -> tuple[str, bool, int, int, int, Team]:
        only_bots = all(player.is_bot for player in tally.players)
        return tally.game, only_bots, -tally.won, tally.matches, -tally.made, tally.players

    return sorted(tallies.values(), key=rank)
