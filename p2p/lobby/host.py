"""The host's side of the lobby: it keeps the roster, until everyone on it agrees to start."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from engine import Rules
from p2p.common import limits
from p2p.common.limits import Allowance, now
from p2p.common.messages import (
    Agree,
    Dismissal,
    Heard,
    JoinRequest,
    Message,
    NewKey,
    Roster,
    Signed,
    Sit,
    Start,
    Talk,
)
from p2p.common.updates import Chair, Listening, LobbyChanged, Notice, Said
from p2p.discovery.sightings import Sighting
from p2p.lobby.signing import Signing
from p2p.net.link import Link
from p2p.peer.drafting import bot_name, distinct_name
from p2p.peer.endpoint import Endpoint
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.peer import Peer
from protocol import (
    MAX_CHAT,
    Charter,
    TableOptions,
    WrittenRules,
    is_plain,
    random_permutation,
    written_options,
)


@dataclass(eq=False)
class _Occupant:
    name: str
    link: Link | None = None
    token: bytes = b""
    bot: str | None = None
    agreed: bool = False
    carrier: str | None = None
    chat: Allowance = field(default_factory=lambda: Allowance(limits.CHAT))
    changes: Allowance = field(default_factory=lambda: Allowance(limits.LOBBY_CHANGES))

    @property
    def chair(self) -> Chair:
        return Chair(self.name, self.bot, self.agreed, self.carrier)


class HostLobby:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        links: Links,
        endpoint: Endpoint | None,
        rules: Rules,
        options: TableOptions,
        seat: int | None,
        bots: Mapping[int, str],
        start: Callable[[Charter], Awaitable[None]],
    ) -> None:
        """Solo play has no endpoint."""
        self._peer, self._keys, self._links, self._endpoint = peer, keys, links, endpoint
        self._listening: Listening | None = None
        self._rules, self._options = rules, options
        self._start = start
        name, carrier = distinct_name(peer.setup.name, ()), peer.setup.carrier
        self._host = _Occupant(name, agreed=True, carrier=carrier)
        self._chairs: list[_Occupant | None] = [None] * rules.seats
        self._watchers: list[_Occupant] = []
        self._seating = self._attempts = 0
        self._attempt: Signing | None = None
        self._published: object = None
        self._opened_at = now()
        self._address_checks = Allowance(limits.ADDRESS_CHECKS)
        self._series = peer.world.entropy(8).hex()
        if seat is not None:
            self._chairs[seat] = self._host
        for at, level in sorted(bots.items()):
            self._chairs[at] = _Occupant(bot_name(self._names), bot=level, agreed=True)
        self._tell_listening()

    # What the host can do

    def agree(self, yes: bool) -> None:
        self._host.agreed = yes

    def sit(self, seat: int) -> None:
        if self._host in self._chairs:
            self._move(self._host, seat)

    def say(self, text: str) -> None:
        self._relay(self._host, text)

    def draw_partners(self) -> None:
        order = random_permutation(self._peer.world.entropy, len(self._chairs))
        self._reseat([self._chairs[seat] for seat in order])

    def add_bot(self, level: str) -> None:
        if not (free := self._free_seats):
            self._peer.tell(Notice("Every seat is taken. Remove someone first."))
        elif len(free) == 1 and all(each.bot for each in self._chairs if each):
            self._peer.tell(Notice("The last seat is for a person."))
        else:
            self._chairs[free[-1]] = _Occupant(bot_name(self._names), bot=level, agreed=True)

    def remove(self, seat: int) -> None:
        occupant = self._chairs[seat]
        if occupant is None or occupant is self._host:
            return
        self._chairs[seat] = None
        if occupant.link:
            occupant.link.dismiss(Dismissal.REMOVED)
            # They still know the code. Should they come back, the match must not start by itself.
            self._host.agreed = False

    # What guests can do

    async def receive(self, link: Link, message: Message) -> None:
        guest = next((each for each in self._everyone if each.link is link), None)
        if guest is None:
            if isinstance(message, JoinRequest) and link.is_open:
                self._welcome(link, message)
            return
        match message:
            case Talk(text):
                self._relay(guest, text)
            case _ if guest not in self._chairs:
                pass
            case Agree(seating, yes) if seating == self._seating:
                if yes or guest.changes.take():
                    guest.agreed = yes
                else:
                    link.drop()
            case Sit(seat) if seat < len(self._chairs) and guest.changes.take():
                self._move(guest, seat)
            case NewKey() | Signed() if self._attempt:
                self._attempt.hear(self._chairs.index(guest), message)

    def _welcome(self, link: Link, join: JoinRequest) -> None:
        for known in self._everyone:
            if known.link and known.token == join.token:
                known.link.drop()
                known.link, known.agreed = link, False
                self._published = None
                return
        # The owner of a laptop with no seat may well play on a phone, under their own name.
        taken = [e.name for e in self._chairs if e] if join.carrier else self._names
        carrier = None if join.carrier is None else distinct_name(join.carrier, ())
        guest = _Occupant(distinct_name(join.name, taken), link, join.token, carrier=carrier)
        free = self._free_seats
        if join.watches and len(self._watchers) < limits.WATCHERS:
            self._watchers.append(guest)
            self._send_roster(guest)
        elif join.watches or not free:
            link.dismiss(Dismissal.CROWDED if join.watches else Dismissal.FULL)
        else:
            self._chairs[join.seat if join.seat in free else free[0]] = guest

    def _move(self, occupant: _Occupant, seat: int) -> None:
        chairs, old = list(self._chairs), self._chairs.index(occupant)
        if seat != old:
            chairs[old], chairs[seat] = chairs[seat], occupant
            self._reseat(chairs)

    def _reseat(self, chairs: list[_Occupant | None]) -> None:
        self._chairs = chairs
        self._seating += 1
        for occupant in filter(None, chairs):
            occupant.agreed = occupant.bot is not None

    def _relay(self, speaker: _Occupant, text: str) -> None:
        if is_plain(text, MAX_CHAT) and speaker.chat.take():
            seat = self._seat_of(speaker)
            self._peer.tell(Said(speaker.name, seat, text))
            self._send_to_all(Heard(speaker.name, seat, text))

    # The roster

    async def settle(self) -> None:
        self._clear_out()
        if self._peer.setup.unattended:
            self._host.agreed = True
        elif self._address_checks.take():
            self._tell_listening()
        if (roster := (self._seating, self._lobby, list(self._chairs))) != self._published:
            self._published, self._attempt = roster, None
            self._publish()
        if all(occupant and occupant.agreed for occupant in (*self._chairs, self._host)):
            await self._charter()

    async def _charter(self) -> None:
        if self._attempt is None:
            self._attempts += 1
            world = self._peer.world
            self._attempt = Signing(world, self._lobby, self._attempts, self._send_to_all)
        if charter := await self._attempt.settle(self._keys):
            await self._start(charter)
            self._send_to_all(Start())

    def _clear_out(self) -> None:
        attempt, known = self._attempt, [each.link for each in self._everyone]
        for link in self._links:
            since = max(link.opened_at, self._opened_at)
            if link not in known and now() > since + limits.SIGNING_TIME:
                link.dismiss(Dismissal.SLOW)
        for seat, occupant in enumerate(self._chairs):
            if occupant and occupant.link:
                if attempt and attempt.is_held_up_by(seat):
                    occupant.link.dismiss(Dismissal.SLOW)
                if not occupant.link.is_open:
                    self._chairs[seat] = None
        self._watchers = [each for each in self._watchers if each.link and each.link.is_open]

    def _publish(self) -> None:
        if (endpoint := self._endpoint) is None:
            return
        self._peer.tell(self._lobby)
        for occupant in self._everyone:
            self._send_roster(occupant)
        number, game, seats = endpoint.code.number, self._rules.game, len(self._chairs)
        taken = seats - len(self._free_seats)
        endpoint.announce(
            Sighting(number, self._host.name, game, taken, seats, False, (), self._series)
        )

    def _tell_listening(self) -> None:
        listening = self._endpoint.listening(as_host=True) if self._endpoint else None
        if listening and listening != self._listening:
            self._listening = listening
            self._peer.tell(listening)

    def _send_roster(self, to: _Occupant) -> None:
        if to.link:
            rules, lobby, seat = WrittenRules.of(self._rules), self._lobby, self._seat_of(to)
            places = (lobby.chairs, lobby.host, seat, lobby.seatless_host)
            to.link.send(Roster(self._seating, rules, *places, written_options(self._options)))

    # Who is here

    @property
    def _everyone(self) -> list[_Occupant]:
        return [*filter(None, self._chairs), *self._watchers]

    @property
    def _names(self) -> list[str]:
        return [occupant.name for occupant in (*self._everyone, self._host)]

    @property
    def _free_seats(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self._chairs) if occupant is None]

    @property
    def _lobby(self) -> LobbyChanged:
        """As the host sees it."""
        chairs = tuple(occupant.chair if occupant else None for occupant in self._chairs)
        seat, code = self._seat_of(self._host), str(self._endpoint.code) if self._endpoint else ""
        seatless = self._host.chair if seat is None else None
        return LobbyChanged(
            self._rules, chairs, seat, seat, code, seatless, seat is None, self._options
        )

    def _seat_of(self, occupant: _Occupant) -> int | None:
        return self._chairs.index(occupant) if occupant in self._chairs else None

    def _send_to_all(self, message: Message) -> None:
        for occupant in self._everyone:
            if occupant.link:
                occupant.link.send(message)
