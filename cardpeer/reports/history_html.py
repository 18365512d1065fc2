"""The standings and every match as one page. It is made from summaries, and verifies nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from archive import PastMatch, Summary, local_time, signed, standings
from cardpeer.reports import night, wording
from cardpeer.reports.chart import Chart, score_chart
from cardpeer.reports.pages import render
from cardpeer.reports.selection import UNCOUNTED, Selection
from cardpeer.reports.turning_points import TurningPoint, how_it_went, side_names, turning_points
from cardpeer.terminal import shown
from protocol import Verdict


class MatchLayout(NamedTuple):
    number: int
    summary: Summary
    time: str
    sides: list[str]
    cheating: tuple[str, ...]
    story: str
    points: list[TurningPoint]
    chart: Chart | None
    file: str
    files: int


class Alarm(NamedTuple):
    verdict: Verdict
    title: str
    lines: list[str]


def history_html(chosen: Selection) -> str:
    """There must be a match. Files are named without their folders: the page is sent round."""
    matches = chosen.matches[::-1]
    rows, dates = standings(matches), night.dates_of(matches)
    clock = "%H:%M" if night.is_one_night(matches) else "%Y-%m-%d %H:%M"
    layouts = [_lay_out(n, match, clock, chosen) for n, match in enumerate(matches, 1)]
    counted = {n: m.summary for n, m in enumerate(matches, 1) if m.path not in chosen.uncounted}
    result = night.night_result(rows, matches)
    is_carried = any(match.summary.is_carried for match in matches)
    return render(
        "history.html",
        title=f"{dates}: {result}",
        dates=dates,
        result=result,
        leaders=night.leaders(rows),
        alarms=[alarm for alarm in _alarms(layouts, chosen) if alarm.lines],
        standings=list(zip(night.places(rows), rows, strict=True)),
        partners=night.partners(matches),
        highlights=list(night.highlights(counted)),
        matches=layouts,
        damage=[(_name(path), why) for path, why in chosen.damaged.items()],
        cannot_prove=[wording.CANNOT_PROVE] + [wording.CANNOT_PROVE_OF_PHONES] * is_carried,
        signed=signed,
    )


def _lay_out(number: int, match: PastMatch, clock: str, chosen: Selection) -> MatchLayout:
    summary = match.summary
    return MatchLayout(
        number,
        summary,
        format(local_time(summary.started), clock),
        side_names(summary),
        match.cheating,
        " ".join([how_it_went(summary), *[UNCOUNTED] * (match.path in chosen.uncounted)]),
        turning_points(summary),
        score_chart(summary.sheet, summary.target),
        _name(match.path),
        len(match.files),
    )


def _alarms(layouts: list[MatchLayout], chosen: Selection) -> Iterator[Alarm]:
    cheating = [f"Match {each.number}: {deed}" for each in layouts for deed in each.cheating]
    yield Alarm(Verdict.CHEATED, "Cheating was proved", cheating)
    damage = [f"{_name(path)}. {chosen.effect_of(path)}" for path in chosen.damaged]
    yield Alarm(Verdict.DAMAGED, "Damaged files", damage)
    newer = [f"{_name(path)}: {why}" for path, why in chosen.newer.items()]
    yield Alarm(Verdict.NEWER, "Newer files, which do not count", newer)


def _name(path: Path) -> str:
    return shown(path.name)
