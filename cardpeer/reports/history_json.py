"""History for a program."""

from pathlib import Path
from typing import Any

from archive import PastMatch, Tally, partnership_tallies, player_tallies
from cardpeer.reports.selection import Selection


def history_json(chosen: Selection) -> dict[str, Any]:
    return {
        "matches": [_match(match) for match in chosen.matches],
        "players": [_tally(tally) for tally in player_tallies(chosen.matches)],
        "partnerships": [_tally(tally) for tally in partnership_tallies(chosen.matches)],
        "damaged": _files(chosen.damaged),
    } | ({"newer": _files(chosen.newer)} if chosen.newer else {})


def _files(reasons: dict[Path, str]) -> list[dict[str, str]]:
    return [{"file": str(path), "reason": why} for path, why in reasons.items()]


def _match(match: PastMatch) -> dict[str, Any]:
    summary = match.summary
    return {
        "file": str(match.path),
        "verdict": summary.verdict,
        "match": summary.matches[-1],
        "continues": summary.matches[:-1],
        "started": summary.started,
        "game": summary.game,
        "names": summary.names,
        "totals": summary.totals,
        "winner": summary.winner,
        "hands": summary.hands,
        "cheating": match.cheating,
        "files": [str(path) for path in match.files],
    }


def _tally(tally: Tally) -> dict[str, Any]:
    return {
        "names": [player.name for player in tally.players],
        "bots": [player.is_bot for player in tally.players],
        "game": tally.game,
        "matches": tally.matches,
        "won": tally.won,
        "points": tally.points,
        "left": tally.left,
        "contracts": tally.contracts,
        "made": tally.made,
        "best": tally.best and tally.best.bid,
    }
