"""`cardpeer history`: past matches and players' records."""

import json

import click

from archive import History, Home
from cardpeer.reports.history import history_json, history_text
from cardpeer.terminal import progress_bar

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
        click.echo(json.dumps(history_json(past)))
    else:
        click.echo("\n".join(history_text(past, home, None if everything else RECENT)).lstrip("\n"))
