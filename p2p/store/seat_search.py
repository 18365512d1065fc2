"""Finding the seats that can be resumed."""

from dataclasses import dataclass
from pathlib import Path

from archive import Home
from engine import quoted
from p2p.common.errors import TableError, disk_trouble
from p2p.store.disk import Disk
from p2p.store.log import transcript_path
from p2p.store.seat_file import Saved, SeatFile, SignedCharter, lock_seat, read_saved, seat_files
from protocol import Terms


@dataclass(frozen=True, slots=True)
class SavedSeat:
    match: str
    seat: int
    terms: Terms
    in_use: bool
    memo: bytes = b""
    is_carrier_waiting: bool = False
    """Whether the owner of the laptop that carries it waits for a seat of their own."""

    @property
    def carrier(self) -> str | None:
        """Set if it is played from a phone."""
        return self.terms.members[self.seat].carrier


@dataclass(frozen=True, slots=True)
class _Found:
    path: Path
    saved: Saved
    signed: SignedCharter
    transcript: Path
    has_started: bool

    @property
    def carrier(self) -> str | None:
        return self.signed.terms.members[self.signed.seat].carrier

    @property
    def matches(self) -> set[str]:
        return {each.terms.match.hex() for each in self.saved.charters}

    def is_called(self, wanted: str) -> bool:
        """By the start of any of its matches' ids, or by its transcript's file name."""
        by_id = any(match.startswith(wanted.lower()) for match in self.matches)
        return by_id or Path(wanted).name == self.transcript.name


def list_saved_seats(disk: Disk, home: Home) -> list[SavedSeat]:
    """The seats in matches still under way, the latest first. Blocks on the disk."""
    return _listed(disk, home, _survey(disk, home)[0])


def list_seats_of_match(disk: Disk, home: Home, match: str | None) -> list[SavedSeat]:
    """Those of that match, or of the latest, that are still played. Raises `TableError`."""
    return _listed(disk, home, _of_one_match(disk, home, match, None))


def take_saved_seat(
    disk: Disk, home: Home, match: str | None, seat: int | None, is_carried: bool
) -> tuple[SeatFile, SignedCharter | None]:
    """The first free seat of that match, or of the latest under way; and its transcript's charter.

    There is no transcript if we signed but never saw the match start. Raises `TableError`.
    """
    found = _of_one_match(disk, home, match, seat)
    if not (found := [each for each in found if (each.carrier is not None) == is_carried]):
        raise TableError(
            "That seat is played from a phone, and its cards are not for this screen. "
            "Plain cardpeer resume lets the phones back in."
        )
    for candidate in found:
        if file := SeatFile.take(disk, candidate.path):
            return file, _started(home, file.saved, _transcripts(disk, home))
    raise TableError(
        "That seat is in use by another cardpeer on this machine. Close that one first."
    )


def _listed(disk: Disk, home: Home, found: list[_Found]) -> list[SavedSeat]:
    seats = []
    for each in found:
        if not each.saved.is_closed:
            if unlock := lock_seat(disk, home.seats, each.saved):
                unlock()
            terms, seat, memo = each.signed.terms, each.signed.seat, each.saved.memo
            waits = each.carrier in each.saved.waiting
            seats.append(SavedSeat(terms.match.hex(), seat, terms, unlock is None, memo, waits))
    return seats


def _of_one_match(disk: Disk, home: Home, match: str | None, seat: int | None) -> list[_Found]:
    found, damage = _survey(disk, home)
    found = [f for f in found if (f.is_called(match) if match else not f.saved.is_closed)]
    found = [f for f in found if seat in (None, f.signed.seat)]
    if not found:
        which = "seat" if seat is None else f"seat {seat}"
        where = f"the match {quoted(match)}" if match else "any match that is under way"
        raise damage or TableError(
            f"There is no saved {which} in {where}. cardpeer history lists your matches."
        )
    latest = [f for f in found if f.matches & found[0].matches]
    if match and len(latest) < len(found):
        raise TableError(f"Several matches start with {quoted(match)}. Give more of the id.")
    return latest


def _survey(disk: Disk, home: Home) -> tuple[list[_Found], TableError | None]:
    """One readable file for each seat, and what ails any other.

    Matches that started come first, then the latest, then by seat.
    """
    copies, damage, transcripts = [], None, _transcripts(disk, home)
    for path in seat_files(disk, home):
        try:
            saved = read_saved(disk, path)
        except TableError as error:
            damage = error
            continue
        started = _started(home, saved, transcripts)
        signed = started or saved.charters[-1]
        has_started = bool(started or saved.checkpoint)
        copies.append(_Found(path, saved, signed, _transcript_of(home, signed), has_started))
    copies.sort(key=lambda f: (f.saved.signed_at, f.path.stem == f.saved.name))
    found = {each.saved.name: each for each in copies}.values()
    signed_at = {each.signed.terms.match: each.saved.signed_at for each in copies}

    def rank(each: _Found) -> tuple[bool, int, int]:
        return not each.has_started, -signed_at[each.signed.terms.match], each.signed.seat

    return sorted(found, key=rank), damage


def _transcripts(disk: Disk, home: Home) -> set[Path]:
    with disk_trouble("read", home.transcripts):
        return set(disk.files(home.transcripts))


def _transcript_of(home: Home, signed: SignedCharter) -> Path:
    return transcript_path(home, signed.terms, f"seat{signed.seat}")


def _started(home: Home, saved: Saved, transcripts: set[Path]) -> SignedCharter | None:
    """The last charter that we both signed and saw start."""
    started = (
        each for each in reversed(saved.charters) if _transcript_of(home, each) in transcripts
    )
    return next(started, None)
