"""`cardpeer history`: past matches, standings and players' records."""

import json
from pathlib import Path

import click

from archive import History, Home
from cardpeer.arguments.page import PAGE_PATH, check_page_path, write_page
from cardpeer.arguments.paths import transcripts_named
from cardpeer.arguments.since import TONIGHT_HOURS, period_from
from cardpeer.reports.history_html import history_html
from cardpeer.reports.history_json import history_json
from cardpeer.reports.history_text import history_text
from cardpeer.reports.selection import Selection
from cardpeer.terminal import busy, progress_bar, shown

RECENT = 20


@click.command(epilog="Example: cardpeer history table1 table2 --since tonight --html night.html")
@click.argument(
    "paths", nargs=-1, type=click.Path(readable=False, path_type=Path), metavar="[PATH]..."
)
@click.option(
    "--since",
    metavar="WHEN",
    help=f"Only matches that began tonight (in the last {TONIGHT_HOURS} hours), "
    "or since a date such as 2026-12-24.",
)
@click.option(
    "--html",
    type=PAGE_PATH,
    metavar="OUT",
    help="Also write the standings and every match as one page, to send round.",
)
@click.option("--json", "as_json", is_flag=True, help="Write everything as one JSON object.")
@click.option(
    "--all", "everything", is_flag=True, help=f"List every match, not the latest {RECENT}."
)
def history(
    paths: tuple[Path, ...], since: str | None, html: Path | None, as_json: bool, everything: bool
) -> None:
    """Standings, past and unfinished matches, and the records of players and partnerships.

    All of it comes from your transcripts, or from those in each PATH: a file or a folder. Copies
    of a match count once. A file is verified when it is new or has changed, unless this
    machine verified it in play.
    """
    period = None if since is None else period_from(since)
    with busy("Looking for transcripts"):
        home, files = Home.default(), transcripts_named(paths, renamed=True) if paths else None
        past = History(home, paths=files)
    if html:
        check_page_path(html, past.files)
    with progress_bar(past.backlog) as progress:
        past.verify(progress)
    chosen = Selection.of(past, None if paths else home.transcripts, period)

    # The page comes first, so that a reader who leaves early, as `head` does, cannot cost it.
    if html and chosen.matches:
        with busy("Making the page"):
            page = history_html(chosen)
        write_page(html, page)
    if as_json:
        click.echo(json.dumps(history_json(chosen)))
    else:
        click.echo("\n".join(history_text(chosen, None if everything else RECENT)).lstrip("\n"))
        if html and chosen.matches:
            click.echo(f"\nThe page is {shown(html)}.")
    if html and not chosen.matches:
        raise click.UsageError("No page was written: there is no match to put on it.")
