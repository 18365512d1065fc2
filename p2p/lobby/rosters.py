"""Telling each person in a lobby, and the LAN, whatever about it is news."""

from collections.abc import Iterable
from dataclasses import replace

from p2p.common.messages import Roster
from p2p.common.updates import LobbyChanged
from p2p.discovery.sightings import Sighting
from p2p.lobby.room import Occupant, Room
from p2p.net.link import Link
from p2p.peer.endpoint import Endpoint
from p2p.peer.peer import Peer
from protocol import WrittenRules, written_options


class Rosters:
    def __init__(self, peer: Peer, endpoint: Endpoint, room: Room) -> None:
        self._peer, self._endpoint, self._room = peer, endpoint, room
        self._told: dict[Occupant, tuple[Link | None, Roster]] = {}

    def forget(self) -> None:
        """So that everyone is told again, even what they know."""
        self._told.clear()

    def publish(self, lobby: LobbyChanged, people: Iterable[Occupant]) -> None:
        """`lobby` is as the host sees it."""
        room, evening = self._room, self._peer.attendee.evening.for_stranger()
        rules, table = WrittenRules.of(lobby.rules), written_options(lobby.options)
        places = (lobby.chairs, lobby.host, None, lobby.seatless_host, table, lobby.onlookers, None)
        shared = Roster(room.seating, rules, *places, lobby.code, evening)
        onlookers = room.onlookers
        self._told = {each: told for each, told in self._told.items() if each in room.people}
        for person in people:
            place = onlookers.index(person) if person in onlookers else None
            roster = replace(shared, seat=room.seat_of(person), onlooker=place)
            if (person.link, roster) == self._told.get(person):
                continue
            self._told[person] = person.link, roster
            if person.link:
                person.link.send(roster)
            else:
                self._peer.tell(lobby)
                self._announce(lobby, evening.id)

    def _announce(self, lobby: LobbyChanged, evening: bytes) -> None:
        seats, number = len(lobby.chairs), self._endpoint.code.number
        shown = (lobby.name, lobby.rules.game, seats - lobby.chairs.count(None), seats)
        self._endpoint.announce(Sighting(number, *shown, False, (), evening.hex()))
