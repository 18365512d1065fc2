"""Never signing twice: after any absence, ask everyone how far the log goes before adding to it.

Our file may have been cut or restored from a backup, and while we slept or were cut off our seat
may have been resumed from a copy. Whatever was signed for it then has gone to the other people,
and play cannot go on without them anyway. So we wait until each has answered and we have their log.

Of two copies that run at once, the one that took the seat later keeps it. Nobody answers a copy
while linked to another, so the earlier has sent its last entry before the later signs its first.
"""

from collections.abc import Callable, Iterable, Set
from enum import Enum, auto

from p2p.common import limits
from p2p.common.errors import TableError
from p2p.common.limits import now
from p2p.match.neighbours import Neighbours
from p2p.match.notes import Here, Roll
from p2p.net.link import Link
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer
from p2p.store.log import Log
from protocol import Entry, Kind

REPEAT = 1.0
PATIENCE = limits.SILENCE + 2
"""Someone who has not answered for this long counts as away, even if in reach."""
PLAYED_ELSEWHERE = (
    "This seat is being played from another copy, so this one has stopped and signs nothing more. "
    "To take it back here, close the other and type: cardpeer resume"
)
_ALWAYS_THE_SAME = (Kind.COMMIT, Kind.OPEN)


class Attendance(Enum):
    RESUMING = auto()
    """This process has signed nothing, so entries of ours that it lacks are no surprise."""
    RETURNING = auto()
    PRESENT = auto()


class RollCall:
    """For one charter. One that is not finished is taken up by the next."""

    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        log: Log,
        neighbours: Neighbours,
        send: Callable[[Roll | Here], None],
        attendance: Attendance,
    ) -> None:
        self._peer, self._log, self._neighbours, self._send = peer, log, neighbours, send
        self._terms, self._taken_at, own = log.terms, keys.taken_at, keys.find(log.terms)
        self._seat = own.seat if own else None
        self._others = set(log.terms.people) - {self._seat} if own else set()
        self._attendance = attendance
        self._sleeps = peer.count_sleeps()
        self._in_reach: Set[int] = frozenset()
        self._unanswered: dict[int, Roll] = {}
        self._linked: dict[Link, int | None] = {}
        self._pushed_out: dict[tuple[int, int], float] = {}
        """By seat and time taken, until when a copy may not know that we closed its link."""
        self._nonce, self._called_at = peer.world.entropy(8), float("-inf")
        self._heads: dict[int, bytes] = {}
        self._progress: tuple[object, float] = (None, now())

    @property
    def attendance(self) -> Attendance:
        if (sleeps := self._peer.count_sleeps()) != self._sleeps:
            self._sleeps = sleeps
            self._start_again()
        return self._attendance

    @property
    def is_done(self) -> bool:
        return self.attendance is Attendance.PRESENT or not self._others

    @property
    def is_first(self) -> bool:
        """Whether this process still waits to sign its first entry."""
        return self.attendance is Attendance.RESUMING and not self.is_done

    @property
    def silent(self) -> set[int]:
        """Those who keep us waiting though they seem to be there."""
        is_overdue = not self.is_done and now() > self._progress[1] + PATIENCE
        return self._missing() if is_overdue else set()

    def has_heard_from(self, seats: Iterable[int]) -> bool:
        return self._missing().isdisjoint(seats)

    def count_sent(self) -> int:
        """How much of our log we may show. What we signed last may never have left this machine,
        and if another copy has since signed in its place, it never must."""
        log, sent = self._log, self._log.count
        for count in () if self.is_done else range(log.count, 0, -1):
            entry = log.records[count - 1]
            if not isinstance(entry, Entry):
                break
            if self._terms.person_for(entry.content.seat) != self._seat:
                break
            if entry.content.kind not in _ALWAYS_THE_SAME:
                sent = count - 1
        return sent

    def hear(self, seat: int, heard: Roll | Here) -> None:
        """Raises `TableError` if a later copy has our seat."""
        if isinstance(heard, Here):
            if heard.nonce == self._nonce:
                self._heads[seat] = heard.head
        elif seat != self._seat:
            self._unanswered[seat] = heard
        elif heard.taken_at > self._taken_at:
            raise TableError(PLAYED_ELSEWHERE)
        elif heard.taken_at < self._taken_at and now() >= self._called_at + REPEAT:
            self._call()  # So that the earlier copy hears of us.

    def settle(self, in_reach: Set[int]) -> None:
        if self._seat is None:
            return
        if self._in_reach and not in_reach:
            self._start_again()
        is_anyone_new, self._in_reach = bool(in_reach - self._in_reach), in_reach
        if (progress := (self._log.count, self._nonce)) != self._progress[0]:
            self._progress = (progress, now())
        if not self.is_done and not self._missing():
            self._attendance = Attendance.PRESENT
        is_due = is_anyone_new or now() >= self._called_at + REPEAT
        if not self.is_done and is_due and in_reach - self._heads.keys():
            self._call()
        self._note_pushed_out()
        for seat, roll in list(self._unanswered.items()):
            if self._is_only_copy(seat, roll):
                del self._unanswered[seat]
                self._send(Here(roll.nonce, self._log.records[self.count_sent() - 1].hash))

    def _note_pushed_out(self) -> None:
        """Newer links to a seat close the oldest, whose copy, if cut off, plays on for a while."""
        linked = {each.link: each.seat_in(self._terms) for each in self._neighbours}
        places = [(seat, link.role) for link, seat in linked.items()]
        self._pushed_out = {copy: end for copy, end in self._pushed_out.items() if now() < end}
        for link, seat in self._linked.items():
            if link.is_open or link.was_ended or seat is None or link.taken_at is None:
                continue
            if places.count((seat, link.role)) >= limits.COPIES:
                self._pushed_out[seat, link.taken_at] = link.heard_at + limits.SILENCE
        self._linked = linked

    def _is_only_copy(self, seat: int, roll: Roll) -> bool:
        if any(at == seat and taken_at != roll.taken_at for at, taken_at in self._pushed_out):
            return False
        linked = (each for each in self._neighbours if each.seat_in(self._terms) == seat)
        here = (each for each in linked if each.reach is None or each.is_in(self._terms))
        return all(each.link.taken_at == roll.taken_at for each in here)

    def _missing(self) -> set[int]:
        return {seat for seat in self._others if not self._log.has(self._heads.get(seat, b""))}

    def _start_again(self) -> None:
        self._nonce, self._heads, self._called_at = self._peer.world.entropy(8), {}, float("-inf")
        if self._attendance is Attendance.PRESENT:
            self._attendance = Attendance.RETURNING

    def _call(self) -> None:
        self._called_at = now()
        self._send(Roll(self._nonce, self._taken_at))
