"""`cardpeer audit`: verify transcripts offline."""

import json
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from archive import audit_files, size_of
from cardpeer.arguments.page import PAGE_PATH, check_page_path, write_page
from cardpeer.arguments.paths import cannot_read, transcripts_named
from cardpeer.reports.audit_html import report_html
from cardpeer.reports.audit_json import report_json
from cardpeer.reports.audit_text import report_text
from cardpeer.reports.carriers import fork_signed_where
from cardpeer.terminal import busy, progress_bar, shown
from protocol import Copies, Report, Verdict, compare_copies

UNFINISHED = 3


@click.command(epilog="Example: cardpeer audit mine.cardpeer yours.cardpeer --html match.html")
@click.argument(
    "files", nargs=-1, type=click.Path(readable=False, path_type=Path), metavar="[FILE]..."
)
@click.option("--json", "as_json", is_flag=True, help="Write one line of JSON for each file.")
@click.option(
    "--html",
    type=PAGE_PATH,
    metavar="OUT",
    help="Also write the match as one page, to send round.",
)
def audit(files: tuple[Path, ...], as_json: bool, html: Path | None) -> None:
    """Verify transcripts offline: every signature, proof and rule.

    With no FILE, the latest. A folder stands for the transcripts in it. Several players' copies
    of one match are compared.

    Exits 0 if all are valid, 3 if one is sound but unfinished, and 1 for cheating, damage,
    copies that fork, or a file that needs a newer cardpeer.
    """
    with busy("Looking for transcripts"):
        named = transcripts_named(files)
    if html:
        check_page_path(html, named)
    with (
        progress_bar(sum(map(size_of, set(named)))) as progress,
        closing(audit_files(named, progress=progress)) as audited,
    ):
        results = dict(audited)
    paths = [path for path in named if isinstance(results[path], Report)]
    reports = [report for path in paths if isinstance(report := results[path], Report)]
    groups = compare_copies(reports)
    main = _main_copy(reports, groups)

    # The page comes first, so that a reader who leaves early, as `head` does, cannot cost it.
    if html and main is not None:
        with busy("Making the page"):
            page = report_html(reports[main], reports)
        write_page(html, page)
    if as_json:
        likeness = {n: group.likeness for group in groups for n in group.members}
        for n, (path, report) in enumerate(zip(paths, reports, strict=True)):
            click.echo(json.dumps(report_json(path, report, likeness.get(n))))
    else:
        for line in report_text(paths, reports, groups, main):
            click.echo(line)
        if html and main is not None:
            click.echo(f"\nThe page is {shown(html)}.")

    for path in named:
        if isinstance(error := results[path], OSError):
            raise cannot_read(path, error)
    _raise_failure(paths, reports, groups)
    if html and main is None:
        raise click.UsageError("No page was written: --html takes one match, or copies of one.")
    if any(report.verdict is Verdict.UNFINISHED for report in reports):
        raise click.exceptions.Exit(UNFINISHED)


def _main_copy(reports: Sequence[Report], groups: Sequence[Copies]) -> int | None:
    """The fullest copy, if all the files are of one match."""
    if len(reports) == 1:
        return 0
    return next((g.members[0] for g in groups if len(g.members) == len(reports)), None)


def _raise_failure(
    paths: Sequence[Path], reports: Sequence[Report], groups: Sequence[Copies]
) -> None:
    failures = [
        f"The copies fork: {fork.name} signed both sides."
        + fork_signed_where(reports, fork.copies, fork.seat)
        for group in groups
        for fork in group.forks
    ]
    for path, report in zip(paths, reports, strict=True):
        fault, terms = report.fault, report.terms
        if fault and terms and fault.seat is not None:
            name, carrier = terms.names[fault.seat], terms.carrier_of(fault.seat)
            cheat = f"{name}'s seat, on {carrier}'s laptop," if carrier else name
            failures.append(f"{shown(path)} proves that {cheat} cheated.")
        elif fault and fault.offset:
            failures.append(f"{shown(path)} is damaged at entry {fault.entry}.")
        elif fault:
            failures.append(f"{shown(path)} is {fault.reason}.")
    if failures:
        more = f" That is the first of {len(failures)} failures." if len(failures) > 1 else ""
        raise click.ClickException(failures[0] + more)
