"""The entries that this machine has verified, kept as digests so that none is proved twice.

An entry names the hash that it follows, so its bytes alone decide whether it is sound. A digest
therefore holds in any file, under any name, and for no entry that differs by a bit.
"""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from archive.home import Home
from engine import REVISION
from protocol import (
    MAX_TRANSCRIPT,
    VERSION,
    Charter,
    Entry,
    Group,
    Unsound,
    framed,
    read_transcript,
    write_transcript,
)

CHECKS = 1
"""Raised whenever an entry that passed might no longer, so that all are verified again."""
MAX_MATCHES = 2000
"""Past this, the digests of those that were added longest ago go."""
MAX_DIGESTS = MAX_TRANSCRIPT // 2
"""Bytes in one file: more than the longest transcript needs."""


def verified_folder(home: Home, first_match: bytes) -> Path:
    """For a match and all that continue it. Each writer has its own file there."""
    return _root(home) / first_match.hex()[:32]


def verified_lines(entries: Iterable[Entry], group: Group) -> bytes:
    """To append to such a file. Each starts its own line, so a torn write spoils no later one."""
    return b"".join(b"\n" + _digest(entry, group) for entry in entries)


class VerifiedEntries:
    """Those of one transcript's match. Digests that are missing or spoilt cost only time."""

    def __init__(self, home: Home, group: Group, transcript: bytes) -> None:
        self._group = group
        self._folder: Path | None = None
        self._digests: set[bytes] = set()
        with suppress(Unsound, StopIteration, OSError):
            if isinstance(first := next(read_transcript(transcript)), Charter):
                self._folder = verified_folder(home, first.hash)
                for path in self._folder.iterdir():
                    self._digests.update(_lines_of(path))

    def __contains__(self, entry: Entry) -> bool:
        return _digest(entry, self._group) in self._digests

    def bytes_lacking(self, transcript: bytes) -> int:
        """Roughly how much of it has yet to be verified. 0 if it is charters and known entries."""
        left = len(transcript) - len(write_transcript([]))
        with suppress(Unsound):
            for item in read_transcript(transcript):
                if isinstance(item, Charter) or (isinstance(item, Entry) and item in self):
                    left -= len(framed(item))
        return max(left, 0)

    def add(self, entries: Iterable[Entry]) -> None:
        """Best effort. A referee must have passed each, trusting nothing of it."""
        lines = verified_lines((entry for entry in entries if entry not in self), self._group)
        if self._folder is None or not lines:
            return
        self._digests.update(lines.split())
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with (self._folder / "read").open("ab") as file:
                if file.tell() + len(lines) > MAX_DIGESTS:
                    file.truncate(0)
                file.write(lines)


def trim_verified(home: Home) -> None:
    with suppress(OSError):
        folders = list(_root(home).iterdir())
        if (excess := len(folders) - MAX_MATCHES) > 0:
            for folder in sorted(folders, key=lambda path: path.stat().st_mtime_ns)[:excess]:
                shutil.rmtree(folder, ignore_errors=True)


def _root(home: Home) -> Path:
    return home.data / "verified"


def _digest(entry: Entry, group: Group) -> bytes:
    edition = f"{CHECKS} {VERSION} {REVISION} {group.name}\n".encode()
    return sha256(edition + entry.signature + entry.body).hexdigest().encode()


def _lines_of(path: Path) -> list[bytes]:
    with suppress(OSError), path.open("rb") as file:
        return file.read(MAX_DIGESTS).split()
    return []
