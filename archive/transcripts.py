"""Transcripts on disk: finding them, and auditing one."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from archive.home import SEAT_MAGIC, TRANSCRIPT_SUFFIX, Home
from archive.threaded import THREADED
from archive.verified import VerifiedEntries
from protocol import MAX_TRANSCRIPT, Entry, Group, Report, audit

APPLE_DOUBLE = b"\x00\x05\x16\x07"
"""Starts the file of attributes that a Mac puts beside each one in a zip or on a USB stick."""

Progress = Callable[[int], object]
"""Is told how many more bytes are done. It may raise, to abandon the work."""


def transcripts_in(folder: Path, *, renamed: bool = False) -> list[Path]:
    """In a folder and those below it, by name. Links to folders are not followed.

    With `renamed`, also those that mail or a browser saved as "a.cardpeer.bin" or "a.cardpeer (1)".
    """
    found = []
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            with suppress(OSError):
                if _is_transcript(path, renamed):
                    found.append(path)
    return sorted(found)


def _is_transcript(path: Path, renamed: bool) -> bool:
    if TRANSCRIPT_SUFFIX not in path.name.lower() or not path.is_file():
        return False
    if path.suffix.lower() != TRANSCRIPT_SUFFIX:
        return renamed and _starts_with(path, b"cardpeer transcript")
    return not (path.name.startswith("._") and _starts_with(path, APPLE_DOUBLE))


def _starts_with(path: Path, start: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(start)) == start


def latest_transcript(home: Home) -> Path | None:
    """The one written to last. Of copies written within one tick of the clock, the longest."""
    written = {}
    for path in transcripts_in(home.transcripts):
        with suppress(OSError):
            status = path.stat()
            written[path] = status.st_mtime_ns, status.st_size
    return max(written, key=written.__getitem__, default=None)


def size_of(path: Path) -> int:
    """For a progress bar: 0 where it cannot be known."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def digest_of(path: Path) -> str | None:
    """Equal for files with equal bytes. None for what cannot be read, or only once, as a pipe."""
    with suppress(OSError):
        if path.is_file() and size_of(path) <= MAX_TRANSCRIPT:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def local_time(started: int) -> datetime:
    """A charter's start time, in this machine's zone wherever the platform can say what that is."""
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=started)
    try:
        return moment.astimezone()
    except (OSError, OverflowError):
        return moment


def audit_file(
    path: Path, group: Group = THREADED, progress: Progress | None = None, home: Home | None = None
) -> Report:
    """Raises `OSError` if the file cannot be read. Whatever it holds gets a report.

    With a `home`, entries that were verified there before are not verified again.
    """
    data = transcript_bytes(path)
    return audit_bytes(data, group, progress, VerifiedEntries(home, group, data) if home else None)


def transcript_bytes(path: Path) -> bytes:
    """Raises `OSError`. Of a file that is too large, only enough to show that."""
    with path.open("rb") as file:
        return file.read(MAX_TRANSCRIPT + 1)


def audit_bytes(
    data: bytes, group: Group, progress: Progress | None, verified: VerifiedEntries | None
) -> Report:
    """What passes is added to `verified`, even if `progress` abandons the work."""
    if data.startswith(SEAT_MAGIC):
        return Report.of_no_transcript(
            "a saved seat's secret file and not a transcript: keep it to yourself"
        )
    if verified is None:
        return audit(data, group, progress=progress)
    met: list[Entry] = []

    def is_trusted(entry: Entry) -> bool:
        met.append(entry)
        return entry in verified

    try:
        report = audit(data, group, progress=progress, is_trusted=is_trusted)
    except BaseException:
        verified.add(met[:-1])  # An audit goes on to an entry only if the one before has passed.
        raise
    verified.add(met[: sum(link.seat is not None for link in report.chain)])
    return report
