"""Letting people into a lobby: under which name, and whether to a chair."""

from collections.abc import Mapping

from p2p.common import limits
from p2p.common.limits import now
from p2p.common.messages import Dismissal, JoinRequest, Wish
from p2p.lobby.room import Occupant, Room
from p2p.net.link import Link
from p2p.peer.drafting import distinct_name


class Arrivals:
    def __init__(self, room: Room, expected: Mapping[int, str]) -> None:
        self._room, self._expected = room, expected
        self._kept_until = now() + limits.CHAIRS_KEPT

    def welcome(self, link: Link, join: JoinRequest) -> Occupant | None:
        """None if they were dismissed."""
        room = self._room
        for known in room.people:
            if known.link and known.token == join.token:
                known.link.drop()
                known.link, known.agreed = link, False
                return known
        seat = self._seat_for(join)
        if seat is None and join.is_program and join.wish != Wish.WATCH:
            link.dismiss(Dismissal.FULL)
            return None
        if seat is None and len(room.onlookers) >= limits.WATCHERS:
            link.dismiss(Dismissal.CROWDED)
            return None
        carrier = None if join.carrier is None else distinct_name(join.carrier, ())
        name, plays = distinct_name(join.name, ()), join.wish != Wish.WATCH
        guest = Occupant(name, link, join.token, carrier=carrier, plays=plays)
        room.name_apart(guest, list(self._awaited.values()) if join.wish == Wish.WAIT else ())
        room.people.append(guest)
        if seat is not None:
            room.put(seat, guest)
        return guest

    def _seat_for(self, join: JoinRequest) -> int | None:
        """Nobody who has just come goes ahead of those who wait, or are on their way back."""
        free, awaited = self._room.free_seats, self._awaited
        if join.wish != Wish.SIT:
            return None
        if join.seat in free:
            return join.seat
        is_queue = any(each.plays for each in self._room.onlookers) and not join.is_program
        own = [seat for seat in free if awaited.get(seat) == join.name]
        return next(iter(own or [s for s in free if s not in awaited and not is_queue]), None)

    @property
    def _awaited(self) -> dict[int, str]:
        """The chairs that are being kept, and for whom."""
        if now() > self._kept_until:
            return {}
        here = [each.name for each in self._room.people if each.plays]
        return {seat: name for seat, name in self._expected.items() if name not in here}
