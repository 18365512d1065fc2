"""`cardpeer history`: past matches and players' records."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from archive import History, Home, PastMatch, Tally, local_time, partnership_tallies, player_tallies
from cardpeer.terminal import columns, heading, paragraph, progress_bar, shown
from engine import counted

RECENT = 20


@click.command(epilog="Example: cardpeer history --all")
@click.option("--json", "as_json", is_flag=True, help="Write everything as one JSON object.")
@click.option(
    "--all", "everything", is_flag=True, help=f"List every match, not the latest {RECENT}."
)
def history(as_json: bool, everything: bool) -> None:
    """Past and unfinished matches, and the records of players and partnerships.

    All of it comes from your transcripts. Each is verified once, when it is new or has changed.
    """
    home = Home.default()
    past = History(home)
    with progress_bar(past.backlog) as progress:
        past.verify(progress)
    if as_json:
        click.echo(json.dumps(_as_json(past)))
    else:
        click.echo("\n".join(_as_text(past, home, None if everything else RECENT)).lstrip("\n"))


def _as_text(history: History, home: Home, most: int | None) -> Iterator[str]:
    matches = history.matches
    if not matches:
        yield "No matches yet. Start one with: cardpeer play"
    else:
        yield heading(f"Matches in {shown(home.transcripts)}")
        for match in matches[:most]:
            yield from _match(match, home)
        if earlier := len(matches) - len(matches[:most]):
            yield f"  and {earlier:,} earlier: --all lists them."
        yield from _tallies("Player", player_tallies(matches))
        yield from _tallies("Partnership", partnership_tallies(matches))
    for title, files in (("Newer files", history.newer), ("Damaged files", history.damaged)):
        if files:
            yield heading(title)
        for path, reason in files.items():
            yield f"  {shown(path.relative_to(home.transcripts))}"
            yield paragraph(reason, "    ", "    ")


def _as_json(history: History) -> dict[str, Any]:
    matches = history.matches
    return {
        "matches": [_match_json(match) for match in matches],
        "players": [_tally_json(tally) for tally in player_tallies(matches)],
        "partnerships": [_tally_json(tally) for tally in partnership_tallies(matches)],
        "damaged": _files_json(history.damaged),
    } | ({"newer": _files_json(history.newer)} if history.newer else {})


def _files_json(reasons: dict[Path, str]) -> list[dict[str, str]]:
    return [{"file": str(path), "reason": why} for path, why in reasons.items()]


def _match(match: PastMatch, home: Home) -> Iterator[str]:
    summary, indent = match.summary, " " * 20
    yield paragraph(match.result, f"  {local_time(summary.started):%Y-%m-%d %H:%M}  ", indent)
    about = f"{summary.title}; {counted(summary.hands, 'hand')}; {summary.verdict}"
    yield click.style(f"{indent}{about}", dim=True)
    yield click.style(f"{indent}{shown(match.path.relative_to(home.transcripts))}", dim=True)
    yield from (paragraph(told, indent, indent) for told in match.cheating)


def _tallies(kind: str, tallies: Sequence[Tally]) -> Iterator[str]:
    yield heading(f"{kind}s")
    rows = [(kind, *Tally.HEADINGS), *((tally.name, *tally.cells) for tally in tallies)]
    yield from columns(rows, "<<>><")


def _match_json(match: PastMatch) -> dict[str, Any]:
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


def _tally_json(tally: Tally) -> dict[str, Any]:
    return {
        "names": [player.name for player in tally.players],
        "bots": [player.is_bot for player in tally.players],
        "game": tally.game,
        "matches": tally.matches,
        "won": tally.won,
        "contracts": tally.contracts,
        "made": tally.made,
        "best": tally.best and tally.best.bid,
    }
