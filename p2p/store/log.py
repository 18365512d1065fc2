"""The log as this peer keeps it: nothing counts until the referee has passed it and it is on disk.

Every method that changes the log blocks, on proofs or on the disk, and is run off the event loop.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from archive import TRANSCRIPT_SUFFIX, Home
from p2p.common.errors import TableError, disk_trouble
from p2p.store.disk import Disk
from p2p.store.judged import Judged
from p2p.store.verified import VerifiedFile
from protocol import (
    MAX_TRANSCRIPT,
    Charter,
    Cheating,
    Count,
    CutShort,
    Entry,
    Evidence,
    Fault,
    Group,
    Happening,
    Hash,
    NewerFormat,
    Position,
    Record,
    Referee,
    Terms,
    Trust,
    Unsound,
    framed,
    read_transcript,
    write_transcript,
)


def transcript_path(home: Home, terms: Terms, keeper: str) -> Path:
    """Peers may share a home, so each copy of a match is named for whoever keeps it."""
    day = time.strftime("%Y-%m-%d", time.gmtime(terms.started))
    name = f"{day}-{terms.rules.game}-{terms.match.hex()[:12]}-{keeper}{TRANSCRIPT_SUFFIX}"
    return home.transcripts / name


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The start of a transcript, all verified. While it is unchanged, that need not be redone."""

    records: Count
    size: Count
    checksum: Hash

    def records_intact_in(self, data: bytes) -> int:
        return self.records if sha256(data[: self.size]).digest() == self.checksum else 0


class Log:
    def __init__(self, disk: Disk, home: Home, group: Group, judged: Judged) -> None:
        self._disk, self._once = disk, judged.once
        self._verified = VerifiedFile(disk, home, group)
        self._size = 0
        self._checksum = sha256()
        self.referee = Referee(group)
        self.path = Path()
        """Of the transcript, once there is a charter."""
        self.charters: list[Terms] = []

    @property
    def count(self) -> int:
        return len(self.referee.records)

    @property
    def records(self) -> list[Record]:
        return self.referee.records

    @property
    def position(self) -> Position:
        return self.referee.position

    @property
    def terms(self) -> Terms:
        return self.charters[-1]

    @property
    def fault(self) -> Fault | None:
        return self.referee.fault

    @property
    def cheat(self) -> int | None:
        """The person who answers for the fault."""
        return self.terms.person_for(self.fault.seat) if self.fault else None

    @property
    def is_forked(self) -> bool:
        return self.fault is not None and len(self.fault.evidence.entries) == 2

    @property
    def is_provisional(self) -> bool:
        """Whether this is a continuation in which not every seat has signed an entry yet."""
        return self.terms.continues is not None and self.position.index < len(self.terms.members)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.count, self._size, self._checksum.digest())

    def has(self, head: bytes) -> bool:
        return self.referee.count_at(head) is not None

    def examine(self, charter: Charter) -> Referee:
        """The referee that we would have under this charter. May raise `Unsound`."""
        if self.count:
            return self.referee.branch(charter)
        referee = Referee(self.referee.group)
        referee.accept(charter)
        return referee

    def begin(self, referee: Referee, path: Path) -> None:
        """Go over to a new match, in a file of its own that embeds whatever it continues."""
        held = [r for r in referee.records if isinstance(r, Entry) and not self.has(r.hash)]
        self._write_whole(path, write_transcript(referee.records))
        self._hold(referee)
        self._note_verified(held)

    def add(self, entry: Entry) -> tuple[Happening, ...]:
        """Raises `Unsound`. An entry that convicts its signer is kept as evidence instead."""
        if self.fault:
            happenings = self.referee.catch_up(entry)
            self._write_whole(self.path, _transcript_of(self.referee))
            self._note_verified([entry] if self.records[-1] is entry else [])
            return happenings
        try:
            happenings = self.referee.accept(entry, once=self._once)
        except Cheating as caught:
            self._append(caught.fault.evidence)
            return ()
        self._append(entry)
        self._note_verified([entry])
        return happenings

    def add_own(self, entry: Entry) -> tuple[Happening, ...]:
        """One of ours that fails is a fault in this machine, and must never leave it."""
        try:
            happenings = self.referee.accept(entry, once=self._once)
        except (Cheating, Unsound) as error:
            raise TableError(
                f"This machine made an entry that its own referee refused ({error}), and did not "
                "send it. Run cardpeer resume to try again."
            ) from error
        self._append(entry)
        self._note_verified([entry])
        return happenings

    def add_evidence(self, evidence: Evidence) -> None:
        self._append(self.referee.weigh(evidence).evidence)

    def load(
        self,
        path: Path,
        checkpoint: Checkpoint | None,
        replay: Callable[[Referee, tuple[Happening, ...]], None],
    ) -> Path | None:
        """Take up our own file again, as far as it is sound. Peers will supply the rest.

        If more is lost than a torn last record, gives where the file as it was has been put.
        """
        with disk_trouble("read", path):
            data = self._disk.read(path, MAX_TRANSCRIPT)
        referee, sound = Referee(self.referee.group), data
        is_damaged = checkpoint is not None and checkpoint.size > len(data)
        intact = checkpoint.records_intact_in(data) if checkpoint else 0
        try:
            for number, item in enumerate(read_transcript(data)):
                if isinstance(item, Evidence):
                    referee.weigh(item)
                else:
                    trust = Trust.BYTES if number < intact else Trust.PROOFS
                    replay(referee, referee.accept(item, trust))
        except NewerFormat as error:
            raise TableError(f"{path} is {error}. Upgrade to resume it.") from error
        except CutShort as torn:
            sound = data[: torn.whole]
        except (Unsound, Cheating):
            is_damaged, sound = True, _transcript_of(referee)
        aside = self._put_aside(path, data) if is_damaged else None
        if referee.records:
            # Written afresh even when whole: what we read may have reached only the disk's cache.
            self._write_whole(path, sound)
            self._hold(referee)
        return aside

    def write_start(self, count: int, path: Path) -> None:
        """Write the first records to a file, to be loaded, unless it is there already."""
        if not self.is_on_disk(path):
            with disk_trouble("write", path):
                self._disk.replace(path, write_transcript(self.records[:count]))

    def is_on_disk(self, path: Path) -> bool:
        with disk_trouble("read", path.parent):
            return path in self._disk.files(path.parent)

    def cut_file(self, count: int) -> Path:
        """Leave only the first records in our file, to be loaded. Gives where it all is kept."""
        aside = self._put_aside(self.path, _transcript_of(self.referee))
        self._write_whole(self.path, write_transcript(self.records[:count]))
        return aside

    def _put_aside(self, path: Path, data: bytes) -> Path:
        """Named for its contents, so that it never takes the place of an earlier one."""
        aside = path.with_suffix(f".{sha256(data).hexdigest()[:8]}.damaged")
        with disk_trouble("write", aside):
            self._disk.replace(aside, data)
        return aside

    def _note_verified(self, entries: Sequence[Entry]) -> None:
        """Never of what `load` takes on trust."""
        self._verified.add(entries, self.charters[0].match, self.path)

    def _hold(self, referee: Referee) -> None:
        self.referee = referee
        self.charters = [record.terms for record in referee.records if isinstance(record, Charter)]

    def _write_whole(self, path: Path, data: bytes) -> None:
        with disk_trouble("write", path):
            self._disk.replace(path, data)
        self.path, self._size, self._checksum = path, len(data), sha256(data)

    def _append(self, item: Entry | Evidence) -> None:
        data = framed(item)
        self._size += len(data)
        if self._size > MAX_TRANSCRIPT:
            raise TableError(
                f"This match has filled the {MAX_TRANSCRIPT >> 20} MiB that a transcript may "
                "hold. Start a new one."
            )
        with disk_trouble("write", self.path):
            self._disk.append(self.path, data)
            self._disk.sync(self.path)
        self._checksum.update(data)


def _transcript_of(referee: Referee) -> bytes:
    return write_transcript(
        [*referee.records, *([referee.fault.evidence] if referee.fault else [])]
    )
