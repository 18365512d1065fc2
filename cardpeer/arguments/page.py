"""`--html OUT`: where a page may go, and writing it there."""

import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from archive import TRANSCRIPT_SUFFIX, when_released
from cardpeer.terminal import shown

PAGE_PATH = click.Path(dir_okay=False, writable=True, readable=False, path_type=Path)


def check_page_path(page: Path, transcripts: Iterable[Path]) -> None:
    """`--html a.cardpeer b.cardpeer` is an easy slip, and must not cost a transcript."""
    is_precious = page.suffix.lower() == TRANSCRIPT_SUFFIX
    with suppress(OSError):
        if page.is_file():
            with page.open("rb") as file:
                is_precious |= file.read(9) == b"cardpeer "
            is_precious |= any(map(page.samefile, transcripts))
    if is_precious:
        raise click.UsageError(
            f"--html names the page to write, and {shown(page)} is no place for it. "
            "Give a name such as match.html."
        )


def write_page(page: Path, text: str) -> None:
    """If it fails, as on a full disk, an earlier page of that name is still whole."""
    try:
        if page.exists() and not page.is_file():  # A pipe or a device, which must stay one.
            page.write_text(text, encoding="utf-8")
        else:
            _replace(Path(os.path.realpath(page)), text)
    except OSError as error:
        raise click.UsageError(f"Cannot write {shown(page)}: {error.strerror}.") from error


def _replace(page: Path, text: str) -> None:
    draft = page.with_name(f".cardpeer-{secrets.token_hex(8)}.html")
    try:
        draft.write_text(text, encoding="utf-8")
        with suppress(OSError):
            shutil.copymode(page, draft)
        when_released(lambda: draft.replace(page))
    finally:
        with suppress(OSError):
            draft.unlink()
