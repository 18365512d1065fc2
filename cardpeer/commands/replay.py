"""`cardpeer replay`: step through a transcript on the table."""

import sys
from pathlib import Path

import click

from archive import Home, size_of
from cardpeer.arguments.paths import cannot_read, transcripts_named
from cardpeer.screens import replay_match
from cardpeer.terminal import progress_bar, shown
from client import NoHand, Reading


@click.command(epilog="Example: cardpeer replay match.cardpeer")
@click.argument(
    "file", required=False, type=click.Path(dir_okay=False, readable=False, path_type=Path)
)
@click.option("--plain", is_flag=True, help="Replay by lines of text, for screen readers.")
def replay(file: Path | None, plain: bool) -> None:
    """Step through a match with every hand face up, or as one seat saw it.

    With no FILE, the latest. Arrows step by move and by trick, r marks the moves that the strong
    bot would clearly have bettered, and ? lists the other keys. Someone else's file is marked as
    unchecked until it has been verified, which goes on while you look.
    """
    [path] = transcripts_named([file] if file else [])
    is_scripted = plain and not sys.stdin.isatty()  # Its lines must mean the same every time.
    try:
        with progress_bar(size_of(path)) as progress:
            reading = Reading.open(path, Home.default(), progress=progress, whole=is_scripted)
    except OSError as error:
        raise cannot_read(path, error) from None
    except NoHand as why:
        raise click.ClickException(f"{shown(path)} has no hand to replay. {why}") from None
    replay_match(reading, plain)
