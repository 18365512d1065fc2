"""What an entry that we lack says about second copies of a seat, ours or another's."""

from p2p.common import limits
from p2p.common.errors import TableError
from p2p.match.neighbours import Neighbour
from p2p.match.recorder import Recorder
from p2p.match.roll_call import PLAYED_ELSEWHERE, Attendance, RollCall
from p2p.store.log import Log
from protocol import Entry, Superseded, Unsound


async def make_way(
    entry: Entry, recorder: Recorder, roll_call: RollCall, shown: int, is_followed: bool
) -> None:
    """Drop what this entry replaces, of the entries past those `shown` to anyone.

    Raises `TableError` if our seat is played elsewhere, and `Superseded` to pass the entry over.
    """
    log, body = recorder.log, entry.content
    count, is_alone = log.referee.count_at(body.previous) or 0, len(log.terms.people) == 1
    is_fork = log.count - log.position.index <= count < log.count
    is_ours = body.seat in recorder.local.seats
    if log.fault or not (is_ours or (is_alone and is_fork)):
        return
    try:
        entry.signed_content(log.terms)
    except Unsound:
        return
    # Someone alone with bots has nobody to call the roll of, and wrongs nobody by a fork.
    if is_alone and is_fork and not is_followed:
        raise Superseded("another copy's way of playing alone")
    if is_ours and roll_call.attendance is not Attendance.RESUMING:
        raise TableError(PLAYED_ELSEWHERE)
    if is_fork and (is_alone or count >= shown):
        await recorder.go_back_to(count)


def may_be_unsent(entry: Entry, log: Log, source: Neighbour) -> bool:
    """Whether it may be what an earlier copy of a seat never sent, shown now that it has gone on.

    It then comes from a peer in another match: its signer, or one with no seat in ours, which may
    be that copy or its watcher. A cheat could as well have kept the entry from us.
    """
    if not _has_gone_on(source, log) or entry.content.seat >= len(log.terms.members):
        return False
    return source.seat_in(log.terms) in (None, log.terms.person_for(entry.content.seat))


def is_left_over(entry: Entry, recorder: Recorder, source: Neighbour) -> bool:
    """Whether such an entry would be evidence, or is for our own seat."""
    log = recorder.log
    is_ours = entry.content.seat in recorder.local.seats
    return may_be_unsent(entry, log, source) and (is_ours or entry.previous != log.position.head)


def is_to_be_held(entry: Entry, recorder: Recorder, source: Neighbour) -> bool:
    """Whether such an entry comes next, and is to stay out of our log, which others would get.

    Another person's entry after it will show that it was sent.
    """
    log, held = recorder.log, source.held
    if not may_be_unsent(entry, log, source) or entry.content.seat in recorder.local.seats:
        return False
    if not held:
        return entry.previous == log.position.head
    people = {log.terms.person_for(each.content.seat) for each in (held[-1], entry)}
    return source.holds_last(entry.previous) and len(people) == 1 and len(held) < limits.HELD


def still_held(log: Log, source: Neighbour) -> tuple[Entry, ...]:
    """What is left to hold, now that our log or their match may have changed."""
    held = tuple(entry for entry in source.held if not log.has(entry.hash))
    is_next = held and held[0].previous == log.position.head
    return held if is_next and _has_gone_on(source, log) else ()


def _has_gone_on(source: Neighbour, log: Log) -> bool:
    if not log.count or len(log.terms.people) == 1:
        return False
    return source.reach is not None and not source.is_in(log.terms)
