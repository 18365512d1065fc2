"""What history needs from each transcript, kept on disk so that a file is verified only once.

The folder is a cache: whatever is missing from it, or spoilt, is worked out again.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from engine import REVISION, Bid, describe
from protocol import (
    VERSION,
    Group,
    HandRecord,
    Report,
    Terms,
    Verdict,
    explain,
    proven_cheating,
    result_terms,
)

LAYOUT = 4
"""Raised whenever the same transcript would be summed up differently."""

Stamp = tuple[int, int, int]


class Player(NamedTuple):
    """Names are all that ties one match to the next: keys are fresh each time."""

    name: str
    is_bot: bool

    def __str__(self) -> str:
        # The charter says who is a bot. The name only spares the reader "Bot Alfa (bot)".
        needs_label = self.is_bot and not self.name.startswith("Bot ")
        return f"{self.name} (bot)" if needs_label else self.name


Team = tuple[Player, ...]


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
    played_for: tuple[Player, ...] = ()
    """The people for whom a bot made most of their moves."""

    @classmethod
    def of(cls, report: Report) -> "Summary":
        terms, state = result_terms(report), report.state
        assert state is not None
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
            teams=_teams(terms),
            totals=state.totals,
            winner=state.winner,
            hands=sum(hand.is_decided for hand in report.hands),
            contracts=tuple(_scored_contract(h) for h in report.hands if _is_credited(h)),
            played_for=_played_for(report.hands),
        )


class CachedSummary(NamedTuple):
    stamp: Stamp
    """If the file's is still this, it has not been touched."""
    digest: str
    summary: Summary


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


class SummaryCache:
    """A small file for each transcript, so peers that share a home never undo each other's work."""

    def __init__(self, folder: Path, group: Group) -> None:
        self._folder = folder
        self._edition = f"{LAYOUT} {VERSION} {REVISION} {group.name}\n".encode()

    def load(self, transcript: Path) -> CachedSummary | None:
        with suppress(OSError):
            seal, _, body = self._path(transcript).read_bytes().partition(b"\n")
            if seal == self._seal(body):
                stamp, digest, fields = json.loads(body)
                return CachedSummary(tuple(stamp), digest, _summary(fields))
        return None

    def save(self, transcript: Path, known: CachedSummary) -> None:
        """Best effort. A write that is torn fails its seal, and counts as none."""
        body = json.dumps([known.stamp, known.digest, asdict(known.summary)]).encode()
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._path(transcript).write_bytes(self._seal(body) + b"\n" + body)

    def keep_only(self, transcripts: Iterable[Path]) -> None:
        with suppress(OSError):
            for path in set(self._folder.glob("*.summary")) - set(map(self._path, transcripts)):
                path.unlink(missing_ok=True)

    def _path(self, transcript: Path) -> Path:
        return self._folder / f"{hashlib.sha256(bytes(transcript)).hexdigest()[:32]}.summary"

    def _seal(self, body: bytes) -> bytes:
        """Holds only for what this edition wrote, so what is under it needs no other check."""
        return hashlib.sha256(self._edition + body).hexdigest().encode()


def _player(terms: Terms, seat: int) -> Player:
    return Player(terms.names[seat], seat not in terms.people)


def _teams(terms: Terms) -> tuple[Team, ...]:
    return tuple(tuple(_player(terms, seat) for seat in side) for side in terms.rules.sides)


def _played_for(records: Iterable[HandRecord]) -> tuple[Player, ...]:
    lead: Counter[Player] = Counter()
    for record in records:
        for place, seat in enumerate(record.state.hand.who_made(record.moves)):
            lead[_player(record.terms, seat)] += 1 if place in record.by_bot else -1
    return tuple(player for player in lead if lead[player] > 0 and not player.is_bot)


def _is_credited(record: HandRecord) -> bool:
    """A bot's help earns a declarer nothing, and is no way out of a bid of their own."""
    hand = record.state.hand
    if hand.outcome is None:
        return False
    own = [n for n, seat in enumerate(hand.who_made(record.moves)) if seat == hand.declarer]
    winning_bid = max(n for n in own if isinstance(record.moves[n], Bid))
    return record.by_bot.isdisjoint(own if hand.outcome.made else [winning_bid])


def _scored_contract(record: HandRecord) -> ScoredContract:
    terms, hand = record.terms, record.state.hand
    assert hand.contract is not None and hand.outcome is not None
    return ScoredContract(
        f"{terms.match.hex()[:32]}/{record.number}",
        _player(terms, hand.contract.declarer),
        _teams(terms)[hand.contract.side],
        hand.contract.bid.name,
        terms.rules.value(hand.contract.bid),
        hand.outcome.made,
    )


def _summary(fields: dict[str, Any]) -> Summary:
    def team(players: list[Any]) -> Team:
        return tuple(Player(*player) for player in players)

    plain: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
    plain["verdict"] = Verdict(fields["verdict"])
    plain["teams"] = tuple(map(team, fields["teams"]))
    plain["played_for"] = team(fields["played_for"])
    plain["contracts"] = tuple(
        ScoredContract(hand, Player(*declarer), team(players), *rest)
        for hand, declarer, players, *rest in fields["contracts"]
    )
    return Summary(**plain)
