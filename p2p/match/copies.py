"""What an entry that we lack says about second copies of a seat, ours or another's."""

from p2p.common.errors import TableError
from p2p.match.neighbours import Neighbour
from p2p.match.recorder import Recorder
from p2p.match.roll_call import PLAYED_ELSEWHERE, Attendance, RollCall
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


def is_left_over(entry: Entry, recorder: Recorder, source: Neighbour) -> bool:
    """Whether it may be what an earlier copy of a seat never sent, shown now that it has gone on.

    That is a second entry for some place from its own signer, which a cheat could as well have
    kept from us; or one of ours from a peer with no other seat, which may be our own earlier copy.
    """
    log, terms = recorder.log, recorder.log.terms
    if source.reach is None or source.is_in(terms) or len(terms.people) == 1:
        return False
    if (seat := source.seat_in(terms)) is None:
        return entry.content.seat in recorder.local.seats
    played = [each for each in range(len(terms.members)) if terms.person_for(each) == seat]
    return entry.previous != log.position.head and entry.content.seat in played
