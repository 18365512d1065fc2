"""Looking into a transcript before it has been verified."""

from contextlib import suppress

from archive.transcripts import Progress
from protocol import (
    Charter,
    Entry,
    Group,
    HandRecord,
    Kind,
    Unsound,
    audit,
    framed,
    read_transcript,
    write_transcript,
)


def end_of_first_hand(data: bytes) -> int:
    """How many bytes hold the first hand that claims to be opened. All, if none does."""
    size, last_seat = len(write_transcript([])), 0
    with suppress(Unsound):
        for item in read_transcript(data):
            size += len(framed(item))
            if isinstance(item, Charter):
                last_seat = len(item.terms.members) - 1
            body = item.content if isinstance(item, Entry) else None
            if body and (body.kind, body.seat) == (Kind.OPEN, last_seat):
                return size
    return len(data)


def unchecked_hands(data: bytes, group: Group, progress: Progress) -> tuple[HandRecord, ...]:
    """What the file claims was played, for a tenth of an audit's time. Anyone can forge that.

    None at all if the entries make no sense. An audit then says where.
    """
    try:
        return audit(data, group, progress=progress, is_trusted=lambda entry: True).hands
    except Exception:  # The referee applies an entry as if its checks had held, and may trip.
        return ()
