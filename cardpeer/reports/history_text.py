"""History for a person at a terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from archive import (
    PastMatch,
    Standing,
    Tally,
    local_time,
    partnership_tallies,
    player_tallies,
    signed,
    standings,
)
from cardpeer.reports.night import night_result, places
from cardpeer.reports.selection import UNCOUNTED, Selection
from cardpeer.reports.turning_points import changes_of_seat
from cardpeer.terminal import columns, heading, paragraph, shown
from engine import counted


def history_text(chosen: Selection, most: int | None) -> Iterator[str]:
    """With the latest `most` matches. The records are of them all."""
    matches, when = chosen.matches, f" {chosen.period.words}" if chosen.period else ""
    if not matches and chosen.folder and not when:
        yield "No matches yet. Start one with: cardpeer play"
    elif not matches:
        yield f"No matches{when}." if chosen.folder else f"Those files hold no matches{when}."
    else:
        if _are_of_interest(rows := standings(matches), chosen):
            yield heading(f"Standings{when}")
            yield from _standings(rows, matches)
        yield heading(f"Matches in {shown(chosen.folder)}" if chosen.folder else "Matches")
        for match in matches[:most]:
            yield from _match(match, chosen)
        if earlier := len(matches) - len(matches[:most]):
            yield f"  and {earlier:,} earlier: --all lists them."
        yield from _tallies("Player", player_tallies(matches))
        yield from _tallies("Partnership", partnership_tallies(matches))
    damaged = {path: f"{why} {chosen.effect_of(path)}" for path, why in chosen.damaged.items()}
    for title, files in (("Newer files", chosen.newer), ("Damaged files", damaged)):
        if files:
            yield heading(title)
        for path, reason in files.items():
            yield f"  {_name(path, chosen)}"
            yield paragraph(reason, "    ", "    ")


def _are_of_interest(rows: Sequence[Standing], chosen: Selection) -> bool:
    """Someone who only ever plays bots has nobody to be ahead of."""
    people = sum(row.matches > 0 and not row.is_bot for row in rows)
    return people > (0 if chosen.period or not chosen.folder else 1)


def _standings(rows: Sequence[Standing], matches: Sequence[PastMatch]) -> Iterator[str]:
    cells = [
        (place, row.label, f"{row.won} of {row.matches}", signed(row.points), str(row.left or "-"))
        for place, row in zip(places(rows), rows, strict=True)
    ]
    yield from columns([("", "Player", "Won", "Points", "Left"), *cells], "><>>>")
    yield paragraph(f"{night_result(rows, matches)}.")
    if any(match.cheating for match in matches):
        yield click.style(paragraph("There is proof of cheating: see the matches."), fg="red")


def _name(path: Path, chosen: Selection) -> str:
    return shown(path.relative_to(chosen.folder) if chosen.folder else path)


def _match(match: PastMatch, chosen: Selection) -> Iterator[str]:
    summary, indent = match.summary, " " * 20
    yield paragraph(match.result, f"  {local_time(summary.started):%Y-%m-%d %H:%M}  ", indent)
    about = f"{summary.title}; {counted(summary.hands, 'hand')}; {summary.verdict}"
    yield click.style(f"{indent}{about}", dim=True)
    yield click.style(f"{indent}{_name(match.path, chosen)}", dim=True)
    notes = [f"Hand {point.hand}: {point.before}" for point in changes_of_seat(summary)]
    notes += [*match.cheating, *[UNCOUNTED] * (match.path in chosen.uncounted)]
    yield from (paragraph(note, indent, indent) for note in notes)


def _tallies(kind: str, tallies: Sequence[Tally]) -> Iterator[str]:
    yield heading(f"{kind}s")
    rows = [(kind, *Tally.COLUMNS), *((tally.name, *tally.row) for tally in tallies)]
    yield from columns(rows, "<<>>>><")
