"""Noting each entry that this peer has verified, so that history and replay need not."""

from collections.abc import Sequence
from pathlib import Path

from archive import Home, verified_folder, verified_lines
from p2p.store.disk import Disk
from protocol import Entry, Group


class VerifiedFile:
    """Never synced, and never a reason to stop: what it lacks is only proved again."""

    def __init__(self, disk: Disk, home: Home, group: Group) -> None:
        self._disk, self._home, self._group = disk, home, group
        self._begun: Path | None = None
        self._failed: Path | None = None
        """It is not tried again, since on Windows each refusal takes seconds."""

    def add(self, entries: Sequence[Entry], first_match: bytes, transcript: Path) -> None:
        if not entries or transcript == self._failed:
            return
        folder = verified_folder(self._home, first_match)
        path, lines = folder / transcript.stem, verified_lines(entries, self._group)
        try:
            if transcript == self._begun or path in self._disk.files(folder):
                self._disk.append(path, lines)
            else:
                self._disk.replace(path, lines)
            self._begun = transcript
        except OSError:
            self._failed = transcript
