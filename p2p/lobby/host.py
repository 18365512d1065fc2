"""The host's side of the lobby: it keeps the roster, until everyone seated agrees to start."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from engine import Rules
from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.evening import Rotation, heard_from
from p2p.common.limits import Allowance, now
from p2p.common.messages import (
    Agree,
    Dismissal,
    Doing,
    Heard,
    JoinRequest,
    Message,
    NewKey,
    Rotate,
    Signed,
    Sit,
    Stand,
    Start,
    Talk,
)
from p2p.common.updates import Listening, LobbyChanged, Notice, Onlooker, Said
from p2p.lobby.arrivals import Arrivals
from p2p.lobby.merging import Merging
from p2p.lobby.room import Occupant, Room
from p2p.lobby.rosters import Rosters
from p2p.lobby.rotation import next_players
from p2p.lobby.signing import Signing
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.lobby_plan import LobbyPlan
from p2p.peer.peer import Peer
from p2p.peer.setup import is_laptop
from protocol import MAX_CHAT, Charter, TableOptions, is_plain, random_permutation


class HostLobby:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        links: Links,
        connector: Connector | None,
        plan: LobbyPlan,
        start: Callable[[Charter], Awaitable[None]],
        give_way: Callable[[LobbyPlan, Address], None],
    ) -> None:
        """Solo play has no connector."""
        self._peer, self._keys, self._links, self._connector = peer, keys, links, connector
        self._start, self._give_way = start, give_way
        self._rules, self._options = plan.rules, plan.options
        self._attendee = attendee = peer.attendee
        attendee.has_arrived = True
        self._room = room = Room(plan.rules.seats)
        self._host = Occupant(attendee.name, carrier=peer.setup.carrier, plays=attendee.plays)
        room.people.append(self._host)
        if plan.seat is not None:
            room.sit(self._host, plan.seat)
        for seat, level in sorted(plan.bots.items()):
            room.put_bot(seat, level)
        self._host.agreed = plan.seat is None or not (connector and plan.expected)
        self._attempts = 0
        self._attempt: Signing | None = None
        self._listening: Listening | None = None
        self._arrivals = Arrivals(room, plan.expected)
        self._rosters = connector and Rosters(peer, connector.endpoint, room)
        self._signing_for: object = None
        self._opened_at = now()
        self._address_checks = Allowance(limits.ADDRESS_CHECKS)
        self._merging = connector and Merging(peer, connector, lambda: self._laptops_here)
        self._look_at_addresses()

    # What only the host can do

    def draw_partners(self) -> None:
        order = random_permutation(self._peer.world.entropy, len(self._room.chairs))
        self._room.reseat([self._room.chairs[seat] for seat in order])

    def add_bot(self, level: str) -> None:
        if not (free := self._room.free_seats):
            self._peer.tell(Notice("Every seat is taken. Free one first."))
        elif len(free) == 1 and all(each.bot for each in self._room.chairs if each):
            self._peer.tell(Notice("The last seat is for a person."))
        else:
            self._room.put_bot(free[-1], level)

    def stand_down(self, whom: int | Onlooker) -> None:
        if (occupant := self._room.find(whom)) and not occupant.bot:
            self._room.stand(occupant, plays=isinstance(whom, int))

    def remove(self, whom: int | Onlooker) -> None:
        """A laptop's phones go with it, since they would give it the new code."""
        room = self._room
        if (removed := room.find(whom)) is None or removed is self._host:
            return
        room.leave(removed)
        if removed.link is None or self._connector is None:
            return
        laptop = None if removed.carrier else removed.name
        for occupant in (removed, *(e for e in room.people if laptop and e.carrier == laptop)):
            if occupant.link:
                occupant.link.dismiss(Dismissal.REMOVED)
                room.leave(occupant)
        for link in self._newcomers:
            link.dismiss(Dismissal.SLOW)
        self._attendee.evening = self._attendee.evening.without_machine(laptop)
        self._connector.change_code(self._connector.endpoint.code.renewed(self._peer.world.entropy))
        self._look_at_addresses()

    def change_rules(self, rules: Rules, options: TableOptions) -> None:
        if (rules, options) != (self._rules, self._options) and rules.seats == self._rules.seats:
            self._rules, self._options = rules, options
            self._room.ask_again()

    # What anyone can do

    def agree(self, yes: bool) -> None:
        self._host.agreed = yes

    def sit(self, seat: int) -> None:
        self._room.sit(self._host, seat)

    def stand(self, plays: bool) -> None:
        self._room.stand(self._host, plays)

    def rotate(self, rotation: Rotation) -> None:
        matches, seats = self._attendee.evening.matches, len(self._room.chairs)
        present = [each.name for each in self._room.people if each.plays]
        if known := [played for played in matches if played.fits(seats)]:
            self._room.seat_players(next_players(rotation, known, present, self._rules.sides))

    def say(self, text: str) -> None:
        self._relay(self._host, text)

    async def receive(self, link: Link, message: Message) -> None:
        room = self._room
        guest = next((each for each in room.people if each.link is link), None)
        if guest is None:
            if isinstance(message, JoinRequest) and link.is_open:
                self._welcome(link, message)
            return
        match message:
            case Talk(text):
                self._relay(guest, text)
            case Sit(seat) if seat < len(room.chairs) and guest.changes.take():
                room.sit(guest, seat)
            case Stand(plays) if guest.changes.take():
                room.stand(guest, plays)
            case Rotate(how) if how in tuple(Rotation) and guest.plays and guest.changes.take():
                self.rotate(Rotation(how))
            case Agree(seating, yes) if guest in room.chairs and seating == room.seating:
                if yes or guest.changes.take():
                    guest.agreed = yes
                else:
                    link.drop()
            case NewKey() | Signed() if guest in room.chairs and self._attempt:
                self._attempt.hear(room.chairs.index(guest), message)

    def _welcome(self, link: Link, join: JoinRequest) -> None:
        if (guest := self._arrivals.welcome(link, join)) is None:
            return
        self._room.people.sort(key=lambda each: self._attendee.evening.order_of(each.name))
        if guest in self._room.chairs:
            self._signing_for = None
        if not (guest.carrier or join.is_program):
            seen = (Address(link.remote.host, each.port) for each in join.addresses[:1])
            self._note_machine(guest.name, (*seen, *heard_from(link.remote, join.addresses)))

    def _relay(self, speaker: Occupant, text: str) -> None:
        if is_plain(text, MAX_CHAT) and speaker.chat.take():
            seat = self._room.seat_of(speaker)
            self._peer.tell(Said(speaker.name, seat, text))
            self._send_to_all(Heard(speaker.name, seat, text))

    # The roster

    async def settle(self) -> None:
        room, host = self._room, self._host
        self._clear_out()
        has_stood_up = host not in room.chairs and self._attendee.seat is not None
        if self._peer.setup.unattended or has_stood_up:
            host.agreed = True
        if not self._peer.setup.unattended and self._address_checks.take():
            self._look_at_addresses()
        self._attendee.note(lobby := self._lobby)
        seated = (room.seating, replace(lobby, onlookers=(), onlooker=None), list(room.chairs))
        if seated != self._signing_for:
            if self._attempt and self._rosters:
                self._rosters.forget()  # A roster calls it off, even one that says nothing new.
            self._signing_for, self._attempt = seated, None
        if self._rosters:
            # Onlookers who come and go must not call off the signing, so the seats hear later.
            self._rosters.publish(lobby, room.onlookers if self._attempt else room.people)
        if all(occupant and occupant.agreed for occupant in (*room.chairs, host)):
            await self._charter()
        elif self._merging and (better := self._merging.better_host(self.doing)):
            self._send_to_all(replace(self.doing, stage=Doing.GUEST, host=(better.for_stranger(),)))
            self._give_way(LobbyPlan.of(lobby), better)

    @property
    def doing(self) -> Doing:
        evening = self._attendee.evening
        own = evening.machine(self._host.name)
        has_guests = any(self._host.name not in (e.name, e.carrier) for e in self._room.people)
        arrival = own.arrival if own else 0
        return Doing(Doing.HOSTING, evening.for_stranger(), arrival=arrival, has_guests=has_guests)

    def stop(self) -> None:
        if self._merging and self._connector:
            self._merging.stop()
            self._connector.endpoint.announce(None)

    async def _charter(self) -> None:
        if self._attempt is None:
            self._attempts += 1
            world = self._peer.world
            self._attempt = Signing(world, self._lobby, self._attempts, self._send_to_all)
        if charter := await self._attempt.settle(self._keys):
            await self._start(charter)
            self._send_to_all(Start(self._attendee.evening.for_stranger()))

    def _clear_out(self) -> None:
        room, attempt, attendee = self._room, self._attempt, self._attendee
        for link in self._newcomers:
            if now() > max(link.opened_at, self._opened_at) + limits.SIGNING_TIME:
                link.dismiss(Dismissal.SLOW)
        for guest, link in [(each, each.link) for each in room.people if each.link]:
            if attempt and guest in room.chairs and attempt.is_held_up_by(room.chairs.index(guest)):
                link.dismiss(Dismissal.SLOW)
            if not link.is_open:
                room.leave(guest)
            if link.was_ended and not guest.carrier:
                attendee.evening = attendee.evening.without_machine(guest.name)

    def _look_at_addresses(self) -> None:
        """Where guests can find us is news to our player, and to the evening."""
        endpoint = self._connector and self._connector.endpoint
        if not endpoint or (listening := endpoint.listening(as_host=True)) == self._listening:
            return
        self._listening = listening
        self._peer.tell(listening)
        host = self._host.name if is_laptop(self._peer.setup) else None
        self._attendee.evening = replace(self._attendee.evening, host=host)
        if host:
            self._note_machine(host, endpoint.addresses)

    def _note_machine(self, name: str, addresses: tuple[Address, ...]) -> None:
        attendee = self._attendee
        attendee.evening = attendee.evening.with_machine(name, addresses, self._laptops_here)

    # Who is here

    @property
    def _laptops_here(self) -> list[str]:
        return [each.name for each in self._room.people if not each.carrier]

    @property
    def _newcomers(self) -> list[Link]:
        """The links over which nobody has asked to join."""
        known = [each.link for each in self._room.people]
        return [link for link in self._links if link not in known]

    @property
    def _lobby(self) -> LobbyChanged:
        """As the host sees it."""
        room, host = self._room, self._host
        seat, onlookers = room.seat_of(host), room.onlookers
        return LobbyChanged(
            self._rules,
            tuple(occupant.chair if occupant else None for occupant in room.chairs),
            seat,
            seat,
            str(self._connector.endpoint.code) if self._connector else "",
            seatless_host=host.chair if seat is None else None,
            is_seatless_host=seat is None,
            options=self._options,
            onlookers=tuple(each.onlooker for each in onlookers),
            onlooker=onlookers.index(host) if seat is None else None,
            matches_played=len(self._attendee.evening.matches),
        )

    def _send_to_all(self, message: Message) -> None:
        for occupant in self._room.people:
            if occupant.link:
                occupant.link.send(message)
