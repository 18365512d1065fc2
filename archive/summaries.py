"""What history needs from each transcript."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any, NamedTuple

from archive.lineups import Lineup, lineups_of
from archive.players import Player, Team, player_in, teams_in
from archive.sheet import ScoreLine, score_line
from engine import Bid, describe
from protocol import HandRecord, Report, Verdict, explain, proven_cheating, result_terms

LAYOUT = 7
"""Raised whenever the same transcript would be summed up differently."""


class ScoredContract(NamedTuple):
    """A contract that was scored, and that counts in its declarer's record."""

    hand: str
    """Tells this hand from all others, in whichever files it is found."""
    declarer: Player
    team: Team
    bid: str
    value: int
    made: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """Of a transcript with a sound charter. Times are in seconds since 1970."""

    matches: tuple[str, ...]
    """The ids of the matches in the file, the earliest first."""
    verdict: Verdict
    explanation: str
    cheating: tuple[str, ...]
    entries: int
    started: int
    """Of the earliest match."""
    game: str
    title: str
    names: tuple[str, ...]
    teams: tuple[Team, ...]
    totals: tuple[int, ...]
    winner: int | None
    hands: int
    """Those decided."""
    contracts: tuple[ScoredContract, ...]
    played_for: tuple[Player, ...]
    """The people for whom a bot made most of their moves."""
    head: str
    lineups: tuple[Lineup, ...]
    sheet: tuple[ScoreLine, ...]
    target: int
    fingerprint: tuple[str, ...]
    is_carried: bool
    """Whether anyone played on a phone."""

    @property
    def players(self) -> tuple[Player, ...]:
        """All who had a seat at any time."""
        teams = (team for lineup in self.lineups for team in lineup.teams)
        return tuple(dict.fromkeys(player for team in teams for player in team))

    def respelled(self, spellings: Mapping[Player, Player]) -> "Summary":
        """With the teams and the sheet under those spellings. `names` stay as they were signed."""
        names = {player.name: spellings[player.identity].name for player in self.players} | {"": ""}

        def team(players: Team) -> Team:
            return tuple(spellings[player.identity] for player in players)

        lineups = (
            each._replace(teams=tuple(map(team, each.teams)), left=team(each.left))
            for each in self.lineups
        )
        sheet = (
            line._replace(declarer=names[line.declarer], forfeited=names[line.forfeited])
            for line in self.sheet
        )
        teams = tuple(map(team, self.teams))
        return replace(self, teams=teams, lineups=tuple(lineups), sheet=tuple(sheet))

    @classmethod
    def of(cls, report: Report) -> "Summary":
        terms, state = result_terms(report), report.state
        assert state is not None and report.head is not None
        return cls(
            matches=tuple(charter.match.hex() for charter in report.charters),
            verdict=report.verdict,
            explanation=explain(report),
            cheating=tuple(proven_cheating(report)),
            entries=len(report.chain),
            started=report.charters[0].started,
            game=terms.rules.game,
            title=describe(terms.rules).title,
            names=terms.names,
            teams=teams_in(terms),
            totals=state.totals,
            winner=state.winner,
            hands=sum(hand.is_decided for hand in report.hands),
            contracts=tuple(_scored_contract(h) for h in report.hands if _is_credited(h)),
            played_for=_played_for(report.hands),
            head=report.head.hex(),
            lineups=lineups_of(report),
            sheet=tuple(map(score_line, report.hands)),
            target=terms.rules.target,
            fingerprint=report.fingerprint,
            is_carried=any(m.carrier for charter in report.charters for m in charter.members),
        )

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Summary":
        """From what `asdict` gave, after its time as JSON."""

        def team(players: list[Any]) -> Team:
            return tuple(starmap(Player, players))

        plain: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in fields.items()}
        plain["verdict"] = Verdict(fields["verdict"])
        plain["teams"] = tuple(map(team, fields["teams"]))
        plain["played_for"] = team(fields["played_for"])
        plain["contracts"] = tuple(
            ScoredContract(hand, Player(*declarer), team(players), *rest)
            for hand, declarer, players, *rest in fields["contracts"]
        )
        plain["lineups"] = tuple(
            Lineup(tuple(map(team, teams)), hand, tuple(totals), team(left))
            for teams, hand, totals, left in fields["lineups"]
        )
        plain["sheet"] = tuple(
            ScoreLine(hand, result, tuple(totals), *rest)
            for hand, result, totals, *rest in fields["sheet"]
        )
        return cls(**plain)


def _played_for(records: Iterable[HandRecord]) -> tuple[Player, ...]:
    lead: Counter[Player] = Counter()
    for record in records:
        for place, seat in enumerate(record.state.hand.who_made(record.moves)):
            lead[player_in(record.terms, seat)] += 1 if place in record.by_bot else -1
    return tuple(player for player in lead if lead[player] > 0 and not player.is_bot)


def _is_credited(record: HandRecord) -> bool:
    """A bot's help earns a declarer nothing, and is no way out of a bid of their own."""
    hand = record.state.hand
    if hand.outcome is None or hand.contract is None:
        return False
    own = [n for n, seat in enumerate(hand.who_made(record.moves)) if seat == hand.declarer]
    winning_bid = max(n for n in own if isinstance(record.moves[n], Bid))
    return record.by_bot.isdisjoint(own if hand.outcome.made else [winning_bid])


def _scored_contract(record: HandRecord) -> ScoredContract:
    terms, hand = record.terms, record.state.hand
    assert hand.contract is not None and hand.outcome is not None
    return ScoredContract(
        f"{terms.match.hex()[:32]}/{record.number}",
        player_in(terms, hand.contract.declarer),
        teams_in(terms)[hand.contract.side],
        hand.contract.bid.name,
        terms.rules.value(hand.contract.bid),
        hand.outcome.made,
    )
