"""A saved seat: the secrets that let one player come back, through any number of continuations."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from archive import SEAT_MAGIC, SEAT_SUFFIX, Home
from p2p.common.addresses import Port, Whereabouts
from p2p.common.errors import TableError, disk_trouble
from p2p.common.evening import Evening, Name
from p2p.store.disk import Disk
from p2p.store.log import Checkpoint
from protocol import (
    TERMS,
    Codec,
    Hash,
    NewerFormat,
    Signer,
    Since,
    Size,
    Small,
    Terms,
    Unsound,
    digest,
)

FORMAT = 2
MAX_SAVED = 256 * 1024
CHARTERS_KEPT = 16


@dataclass(frozen=True, slots=True)
class SeatSecret:
    seat: Small
    seed: Hash
    bot: Annotated[str, Size(32)] | None
    """The level, for a bot that we run."""


@dataclass(frozen=True)
class SignedCharter:
    """Our part in a charter that we have signed, whether or not all the others did."""

    body: bytes
    secrets: Annotated[tuple[SeatSecret, ...], Size(255, 1)]
    """Our own first."""

    @cached_property
    def terms(self) -> Terms:
        return TERMS.decode(self.body)

    @cached_property
    def signer(self) -> Signer:
        return Signer(self.secrets[0].seed)

    @property
    def seat(self) -> int:
        return self.secrets[0].seat


@dataclass(frozen=True, slots=True)
class Saved:
    charters: Annotated[tuple[SignedCharter, ...], Size(255, 1)]
    """Oldest first."""
    signed_at: int
    """Milliseconds since 1970, by our own clock."""
    code: str | None
    """None in solo play."""
    port: Port
    whereabouts: tuple[Whereabouts, ...] = ()
    is_closed: bool = False
    """The match is over, abandoned or has gone on without us, so it is not offered again."""
    checkpoint: Checkpoint | None = None
    """Of our transcript, as it was when a hand was last opened."""
    memo: Annotated[bytes, Since(2)] = b""
    """For a seat played from a phone, what lets that phone back in."""
    evening: Annotated[Evening | None, Since(2)] = None
    """As it stood when we sat down."""
    waiting: Annotated[tuple[Name, ...], Since(2)] = ()
    """Who then waited for a seat."""

    def charters_with(self, new: SignedCharter, current: Terms | None) -> tuple[SignedCharter, ...]:
        first, *rest = self.charters
        older = [each for each in rest[:-CHARTERS_KEPT] if each.terms == current]
        return (first, *older, *rest[-CHARTERS_KEPT:], new)

    @property
    def format(self) -> int:
        """A seat that the first release saved stays one that it can read."""
        return FORMAT if any(each.terms.version > 1 for each in self.charters) else 1

    @property
    def name(self) -> str:
        """The first match and the seat: the same in every copy, whatever its file is called."""
        first = self.charters[0]
        return f"{first.terms.match.hex()[:12]}-seat{first.seat}"


SAVED: Codec[Saved] = Codec(Saved, "saved seat")


def _header(number: int) -> bytes:
    return SEAT_MAGIC + number.to_bytes(2, "big")


def read_saved(disk: Disk, path: Path) -> Saved:
    """Raises `TableError`. A checksum guards the seeds: a wrong one would sign false entries."""
    with disk_trouble("read", path):
        data = disk.read(path, MAX_SAVED)
    oldest, newest = _header(1), _header(FORMAT)
    header, body, checksum = data[: len(newest)], data[len(newest) : -32], data[-32:]
    try:
        if header.startswith(SEAT_MAGIC) and header > newest:
            raise NewerFormat
        if not oldest <= header <= newest or checksum != digest("saved-seat", body):
            raise Unsound("a wrong checksum")
        saved = SAVED.decode(body)
        for each in saved.charters:
            each.terms.written_rules.read()
        return saved
    except NewerFormat as error:
        raise TableError(f"{path} was saved by a newer cardpeer. Upgrade to resume it.") from error
    except Unsound as error:
        raise TableError(
            f"The saved seat {path} is damaged. The others can go on with a bot in your place, "
            "and you can join again as a latecomer."
        ) from error


def seat_files(disk: Disk, home: Home) -> Iterable[Path]:
    with disk_trouble("read", home.seats):
        return [path for path in disk.files(home.seats) if path.suffix == SEAT_SUFFIX]


def lock_seat(disk: Disk, folder: Path, saved: Saved) -> Callable[[], None] | None:
    with disk_trouble("write", folder):
        return disk.lock(folder / f"{saved.name}.lock")


class SeatFile:
    """A saved seat that this process holds, by a lock, and no other can. Blocks on the disk."""

    def __init__(self, disk: Disk, path: Path, saved: Saved, unlock: Callable[[], None]) -> None:
        self._disk = disk
        self._path = path
        self.saved = saved
        self.release = unlock

    @classmethod
    def create(cls, disk: Disk, home: Home, saved: Saved) -> "SeatFile":
        path = home.seats / f"{saved.name}{SEAT_SUFFIX}"
        unlock = lock_seat(disk, home.seats, saved)
        if unlock is None:
            raise TableError(f"The seat {path} is in use by another cardpeer. Close that one.")
        file = cls(disk, path, saved, unlock)
        try:
            file.save(saved)
        except BaseException:
            unlock()
            raise
        return file

    @classmethod
    def take(cls, disk: Disk, path: Path) -> "SeatFile | None":
        """None if the seat is in use."""
        unlock = lock_seat(disk, path.parent, read_saved(disk, path))
        if unlock is None:
            return None
        try:
            return cls(disk, path, read_saved(disk, path), unlock)
        except BaseException:
            unlock()
            raise

    def save(self, saved: Saved) -> None:
        body = SAVED.encode(saved)
        data = _header(saved.format) + body + digest("saved-seat", body)
        with disk_trouble("write", self._path):
            self._disk.replace(self._path, data, secret=True)
        self.saved = saved

    def destroy(self) -> None:
        with disk_trouble("write", self._path):
            self._disk.remove(self._path)
