"""An audit for a person at a terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from archive import score_line
from cardpeer.reports import wording
from cardpeer.reports.carriers import fork_signed_where, who_carried
from cardpeer.reports.play_notes import notes_on
from cardpeer.terminal import columns, heading, paragraph, shown
from protocol import Copies, Likeness, Report, Verdict, explain, find_sequels, result_terms

COLOURS = {
    Verdict.VALID: "green",
    Verdict.UNFINISHED: "yellow",
    Verdict.CHEATED: "red",
    Verdict.DAMAGED: "red",
    Verdict.NEWER: "yellow",
}


def report_text(
    paths: Sequence[Path], reports: Sequence[Report], groups: Sequence[Copies], main: int | None
) -> Iterator[str]:
    """Each file's verdict, how copies compare, and the details of the `main` one if any."""
    for path, report in zip(paths, reports, strict=True):
        verdict = click.style(report.verdict.upper(), fg=COLOURS[report.verdict], bold=True)
        yield f"{verdict}  {shown(path)}"
        yield paragraph(explain(report))
    for group in groups:
        yield from _comparison(group, paths, reports)
    if sequels := find_sequels(reports):
        yield heading("Continuations")
    for earlier, later, left_out in sequels:
        told = f"{shown(paths[later])} continues the match in {shown(paths[earlier])}"
        lost = f", but leaves out the last {left_out:,} of that file's entries" if left_out else ""
        yield paragraph(f"{told}{lost}.")
    if main is not None and reports[main].terms:
        yield heading(f"From {shown(paths[main])}") if len(paths) > 1 else ""
        yield from _details(reports[main])
    if any(report.terms for report in reports):
        yield heading("What this cannot prove")
        yield "\n\n".join(map(paragraph, wording.cannot_prove(reports)))


def _details(report: Report) -> Iterator[str]:
    terms = result_terms(report)
    for label, fact in wording.facts(report):
        yield paragraph(fact, f"  {label:<13}", " " * 15)
    if phones := list(who_carried(report)):
        yield heading("Phones")
        yield "\n\n".join(map(paragraph, phones))
    if report.hands:
        yield heading("Score sheet")
        teams = [[terms.names[seat] for seat in side] for side in terms.rules.sides]
        rows = [
            ("", "", "", "", *(f"{first} &" for first, _ in teams)),
            ("Hand", "Declarer", "Contract", "Result", *(second for _, second in teams)),
            *(
                (str(s.hand), s.declarer, s.contract, s.result, *map(str, s.totals or ("", "")))
                for s in map(score_line, report.hands)
            ),
        ]
        yield from columns(rows, "><<<>>")
    if noted := [(record, notes) for record in report.hands if (notes := notes_on(record))]:
        yield heading("In play")
        for record, notes in noted:
            label = f"Hand {record.number}{' (void)' * record.is_void}"
            yield paragraph(f"{label}: {' '.join(notes)}", "  - ", "    ")
    if remarks := list(wording.remarks(report)):
        yield heading("Worth knowing")
        yield from (paragraph(remark, "  - ", "    ") for remark in remarks)
    yield heading("Checked")
    yield paragraph(wording.checked(report))


def _comparison(group: Copies, paths: Sequence[Path], reports: Sequence[Report]) -> Iterator[str]:
    fullest = reports[group.members[0]]
    yield heading(f"{len(group.members)} copies of match {fullest.charters[-1].match.hex()[:16]}")
    if group.likeness is Likeness.SAME:
        is_torn = any(reports[n].verdict is Verdict.DAMAGED for n in group.members)
        yield paragraph(f"They are the same{', but for the damage' * is_torn}.")
    for n in group.shorter:
        lacking = len(fullest.chain) - len(reports[n].chain)
        what = (
            f"the last {lacking:,} of its {len(fullest.chain):,} entries"
            if lacking
            else "the evidence"
        )
        yield paragraph(
            f"{shown(paths[n])} is a prefix of {shown(paths[group.members[0]])}: "
            f"they agree, but it lacks {what}."
        )
    for fork in group.forks:
        one, other = (shown(paths[n]) for n in fork.copies)
        yield paragraph(
            f"They FORK at entry {fork.entry}: {fork.name} (seat {fork.seat}) signed both sides, "
            f"one in {one} and another in {other}. Together the two files prove it."
            + fork_signed_where(reports, fork.copies, fork.seat)
        )
