"""From what was typed to the files that it means."""

from collections.abc import Sequence
from pathlib import Path

import click

from archive import TRANSCRIPT_SUFFIX, Home, latest_transcript, transcripts_in
from cardpeer.terminal import shown


def transcripts_named(arguments: Sequence[Path], *, renamed: bool = False) -> list[Path]:
    """Files stand for themselves, folders for the transcripts in them, nothing for the latest."""
    if not arguments:
        home = Home.default()
        if latest := latest_transcript(home):
            return [latest]
        raise click.UsageError(
            f"No transcript is in {shown(home.transcripts)} yet. Play a match, or name a file."
        )
    paths = []
    for argument in arguments:
        try:
            argument.stat()
            found = transcripts_in(argument, renamed=renamed) if argument.is_dir() else [argument]
        except OSError as error:
            raise cannot_read(argument, error) from None
        if not found:
            raise click.UsageError(
                f"The folder {shown(argument)} holds no transcript: "
                f"their names end in {TRANSCRIPT_SUFFIX}."
            )
        paths += found
    return paths


def cannot_read(path: Path, error: OSError) -> click.UsageError:
    return click.UsageError(f"Cannot read {shown(path)}: {error.strerror}.")
