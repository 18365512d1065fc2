"""`cardpeer replay`: step through a transcript on the table."""

from pathlib import Path

import click

from archive import audit_file, size_of
from cardpeer.arguments.paths import cannot_read, transcripts_named
from cardpeer.screens import replay_match
from cardpeer.terminal import progress_bar, shown
from protocol import explain


@click.command(epilog="Example: cardpeer replay match.cardpeer")
@click.argument(
    "file", required=False, type=click.Path(dir_okay=False, readable=False, path_type=Path)
)
def replay(file: Path | None) -> None:
    """Step through a match with every hand face up, or as one seat saw it.

    With no FILE, the latest. Arrows step by move and by trick, r marks the moves that the strong
    bot would clearly have bettered, and ? lists the other keys.
    """
    [path] = transcripts_named([file] if file else [])
    try:
        with progress_bar(size_of(path)) as progress:
            report = audit_file(path, progress=progress)
    except OSError as error:
        raise cannot_read(path, error) from None
    if not report.hands:
        raise click.ClickException(f"{shown(path)} has no hand to replay. {explain(report)}")
    replay_match(path, report)
