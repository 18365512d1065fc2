"""The records of players and of partnerships, over past matches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar

from archive.credit import counted_once, credits_in, identities
from archive.history import PastMatch
from archive.players import Player, Team, spellings
from archive.summaries import ScoredContract, Summary
from engine import Text, parse_move


@dataclass(slots=True)
class Tally:
    """In one game, since bids in different games do not compare."""

    HEADINGS: ClassVar = ("Game", "Matches won", "Contracts made", "Best bid")
    COLUMNS: ClassVar = ("Game", "Won", "Points", "Left", "Contracts made", "Best bid")

    game: str
    players: Team
    """One player, or partners."""
    matches: int = 0
    """Those that count for these players: see `credits_in`."""
    won: int = 0
    contracts: int = 0
    """Declared by one of these players, and scored."""
    made: int = 0
    best: ScoredContract | None = None
    """The most valuable contract made."""
    points: int = 0
    """For, less against, in those matches."""
    left: int = 0
    """Matches that one of these players left before the end. Each is played, and not won."""

    @property
    def name(self) -> str:
        return " & ".join(map(str, self.players))

    @property
    def cells(self) -> tuple[str, ...]:
        """The figures as text, to go under `HEADINGS`. Both were released, and so stay."""
        won, made = f"{self.won} of {self.matches}", f"{self.made} of {self.contracts}"
        best = Text(parse_move(f"bid {self.best.bid}")) if self.best else "-"
        return self.game, won, made, best

    @property
    def row(self) -> tuple[str, ...]:
        """`cells` with the points and the matches left, to go under `COLUMNS`."""
        game, won, made, best = self.cells
        return game, won, signed(self.points), str(self.left or "-"), made, best


def signed(points: int) -> str:
    """Such as "+120", "-40" or "0"."""
    return f"{points:+}" if points else "0"


@dataclass(frozen=True, slots=True)
class Standing:
    """One player over all games. The figures are the sums of their tallies."""

    name: str
    is_bot: bool
    matches: int
    won: int
    points: int
    left: int

    @property
    def label(self) -> str:
        """The name, marked if it is a bot's and does not say so."""
        return str(Player(self.name, self.is_bot))


def standings(matches: Iterable[PastMatch]) -> tuple[Standing, ...]:
    """People before bots; then by wins and by points, with those who have no result yet last.

    The same matches give the same rows in the same order, however their files are named or ordered.
    """
    by_player: defaultdict[Player, list[Tally]] = defaultdict(list)
    for tally in player_tallies(matches):
        by_player[tally.players[0]].append(tally)
    rows = (
        Standing(
            player.name,
            player.is_bot,
            matches=sum(tally.matches for tally in tallies),
            won=sum(tally.won for tally in tallies),
            points=sum(tally.points for tally in tallies),
            left=sum(tally.left for tally in tallies),
        )
        for player, tallies in by_player.items()
    )

    def rank(row: Standing) -> tuple[bool, bool, int, int, int, int, Player]:
        who = Player(row.name, row.is_bot).identity
        return row.is_bot, not row.matches, -row.won, -row.points, row.left, row.matches, who

    return tuple(sorted(rows, key=rank))


def player_tallies(matches: Iterable[PastMatch]) -> list[Tally]:
    return _tallies([match.summary for match in matches], size=1)


def partnership_tallies(matches: Iterable[PastMatch]) -> list[Tally]:
    return _tallies([match.summary for match in matches], size=2)


def _tallies(summaries: Sequence[Summary], size: int) -> list[Tally]:
    """By game, people before bots, then the most successful first."""
    tallies: dict[tuple[str, Team], Tally] = {}
    teams = {team for summary in summaries for each in summary.lineups for team in each.teams}
    shown = spellings(chain.from_iterable(teams))

    def of(game: str, who: Team) -> Tally:
        if (game, who) not in tallies:
            tallies[game, who] = Tally(game, tuple(shown[player] for player in who))
        return tallies[game, who]

    for summary in counted_once(summaries):
        for who, credit in credits_in(summary, size).items():
            tally = of(summary.game, who)
            if credit:
                tally.matches += 1
                tally.won += credit.won
                tally.points += credit.points
                tally.left += not credit.stayed

    # Rival continuations share the hands that came before them.
    for game, contract in sorted({(s.game, c) for s in summaries for c in s.contracts}):
        tally = of(game, identities((contract.declarer,) if size == 1 else contract.team))
        tally.contracts += 1
        tally.made += contract.made
        if contract.made and (tally.best is None or contract.value > tally.best.value):
            tally.best = contract

    def rank(tally: Tally) -> tuple[str, bool, bool, int, int, int, int, Team]:
        only_bots = all(player.is_bot for player in tally.players)
        success = -tally.won, -tally.points, tally.left, tally.matches
        return tally.game, only_bots, not tally.matches, *success, identities(tally.players)

    return sorted(tallies.values(), key=rank)
