"""Summaries kept on disk, so that a file is verified only once.

Whatever is missing from the folder, or spoilt, is worked out again.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from archive.home import Home
from archive.summaries import LAYOUT, Summary
from archive.verified import CHECKS
from engine import REVISION
from protocol import VERSION, Group

MAX_ELSEWHERE = 2000
"""Summaries of files outside the data folder. Past this, the oldest that are not in use go."""

Stamp = tuple[int, int, int]


class CachedSummary(NamedTuple):
    stamp: Stamp
    """If the file's is still this, it has not been touched."""
    digest: str
    summary: Summary


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


class SummaryCache:
    """A small file for each transcript, so peers that share a home never undo each other's work."""

    def __init__(self, home: Home, group: Group) -> None:
        self._transcripts = os.path.normcase(home.transcripts.absolute()) + os.sep
        self._own = home.data / "summaries"
        self._elsewhere = self._own / "elsewhere"
        self._path = cache(self._path_for)
        self._edition = f"{LAYOUT} {CHECKS} {VERSION} {REVISION} {group.name}\n".encode()

    def load(self, transcript: Path) -> CachedSummary | None:
        return self._read(self._path(transcript))

    def with_digests(self, digests: Iterable[str]) -> Iterator[CachedSummary]:
        """Of files with those bytes, under whatever names they were verified."""
        wanted = set(digests)
        for path in (*_entries(self._own), *_entries(self._elsewhere)):
            if known := self._read(path, wanted):
                yield known

    def save(self, transcript: Path, known: CachedSummary) -> None:
        """Best effort. A write that is torn fails its seal, and counts as none."""
        path, fields = self._path(transcript), json.dumps([known.stamp, asdict(known.summary)])
        body = f"{known.digest}\n{fields}".encode()
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(self._seal(body) + b"\n" + body)

    def keep_only(self, transcripts: Iterable[Path]) -> None:
        """Of the data folder, given all that it holds."""
        with suppress(OSError):
            for path in _entries(self._own) - set(map(self._path, transcripts)):
                path.unlink(missing_ok=True)

    def trim(self, in_use: Iterable[Path]) -> None:
        """Holds what is kept of files elsewhere to its limit."""
        entries = _entries(self._elsewhere)
        if (excess := len(entries) - MAX_ELSEWHERE) > 0:
            spare = entries - set(map(self._path, in_use))
            with suppress(OSError):
                for path in sorted(spare, key=lambda path: path.stat().st_mtime_ns)[:excess]:
                    path.unlink(missing_ok=True)

    def _read(self, path: Path, digests: set[str] | None = None) -> CachedSummary | None:
        with suppress(OSError):
            seal, _, body = path.read_bytes().partition(b"\n")
            if seal == self._seal(body):
                digest, _, rest = body.decode().partition("\n")
                if digests is None or digest in digests:
                    stamp, fields = json.loads(rest)
                    return CachedSummary(tuple(stamp), digest, Summary.from_json(fields))
        return None

    def _path_for(self, transcript: Path) -> Path:
        whole = transcript.absolute()
        folder = (
            self._own if os.path.normcase(whole).startswith(self._transcripts) else self._elsewhere
        )
        return folder / f"{hashlib.sha256(bytes(whole)).hexdigest()[:32]}.summary"

    def _seal(self, body: bytes) -> bytes:
        """Holds only for what this edition wrote, so what is under it needs no other check."""
        return hashlib.sha256(self._edition + body).hexdigest().encode()


def _entries(folder: Path) -> set[Path]:
    try:
        return set(folder.glob("*.summary"))
    except OSError:
        return set()
