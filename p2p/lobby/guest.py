"""A guest's side of the lobby. It believes the host's roster, but signs only what it agreed to."""

from collections.abc import Callable
from dataclasses import replace

from p2p.common.addresses import Address, Whereabouts
from p2p.common.code import Code
from p2p.common.errors import Removed, TableError
from p2p.common.evening import Evening, Rotation, heard_from
from p2p.common.messages import (
    Agree,
    Dismissal,
    Dismissed,
    Doing,
    Draft,
    Heard,
    JoinRequest,
    KeyWanted,
    Message,
    NewKey,
    Roster,
    Rotate,
    Signed,
    Sit,
    Stand,
    Start,
    Talk,
    Wish,
)
from p2p.common.updates import LobbyChanged, Notice, Said
from p2p.lobby.search import HOST_LEFT, Lead, turn_away
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.drafting import NewKeys
from p2p.peer.keys import Keys
from p2p.peer.lobby_plan import LobbyPlan
from p2p.peer.peer import Peer
from protocol import MAX_CHAT, MAX_NAME, TERMS, NewerFormat, Unsound, is_plain, read_options

_DISMISSALS: dict[str, str] = {
    Dismissal.FULL: "That table is full. Ask the host to free a seat, or use cardpeer watch.",
    Dismissal.CROWDED: "That table has as many people standing by as it takes. Try again later.",
    Dismissal.SLOW: "The table could not wait any longer for this machine. Join again.",
}


class GuestLobby:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        connector: Connector,
        link: Link,
        request: JoinRequest,
        start: Callable[[Link], None],
        search: Callable[[LobbyPlan | None, Lead], None],
    ) -> None:
        self._peer, self._keys, self._connector = peer, keys, connector
        self._link, self._request = link, request
        self._start, self._search = start, search
        self._roster: Roster | None = None
        self._agreed_to: Roster | None = None
        self._new_keys: NewKeys | None = None
        link.send(request)

    @property
    def dialled(self) -> tuple[Address, ...]:
        return (self._link.remote,)

    @property
    def doing(self) -> Doing:
        evening = self._peer.attendee.evening
        host = evening.machine(evening.host)
        at = (each.for_stranger() for each in (host.addresses if host else self.dialled))
        return Doing(Doing.GUEST, evening.for_stranger(), tuple(at))

    def stop(self) -> None:
        pass

    def agree(self, yes: bool) -> None:
        if self._roster:
            self._agreed_to = self._roster if yes else None
            self._link.send(Agree(self._roster.seating, yes))

    def sit(self, seat: int) -> None:
        self._link.send(Sit(seat))

    def stand(self, plays: bool) -> None:
        self._link.send(Stand(plays))

    def rotate(self, rotation: Rotation) -> None:
        self._link.send(Rotate(rotation.value))

    def say(self, text: str) -> None:
        self._link.send(Talk(text))

    async def receive(self, link: Link, message: Message) -> None:
        if link is not self._link:
            turn_away(link, message, self.doing)
            return
        try:
            await self._handle(message)
        except NewerFormat as error:
            raise TableError(f"That table plays {error}. Upgrade cardpeer to join it.") from error
        except Unsound as error:
            raise TableError(
                f"The host sent {error}, so nothing was signed. Check that you both run the "
                "latest cardpeer, or let someone else host."
            ) from error

    async def settle(self) -> None:
        link, attendee = self._link, self._peer.attendee
        if link.is_open:
            return
        if self._keys.signed:  # So the match may have started, and its other seats could tell us.
            self._peer.tell(Notice("The link to the host was lost as the match began. Redialling."))
            self._start(link)
        elif not link.was_ended:
            self._look_for(Lead(self.dialled, is_lost_host=True))
        elif self._peer.setup.unattended or not attendee.has_arrived:
            raise TableError(HOST_LEFT)
        else:
            gone = self._roster.evening.host if self._roster else None
            attendee.evening = attendee.evening.without_machine(gone)
            self._look_for(Lead())

    def _look_for(self, lead: Lead) -> None:
        self._search(LobbyPlan.of(self._read(self._roster)) if self._roster else None, lead)

    async def _handle(self, message: Message) -> None:
        peer, roster = self._peer, self._roster
        seat = roster.seat if roster else None
        match message:
            case Roster():
                await self._show(message)
            case Heard(name, speaker, text):
                is_seated = roster and speaker in range(len(roster.chairs))
                if is_plain(name, MAX_NAME) and is_plain(text, MAX_CHAT):
                    peer.tell(Said(name, speaker if is_seated else None, text))
            case KeyWanted(attempt) if roster and seat is not None:
                # The host may have asked just before it heard that we took our agreement back.
                if _covers(self._agreed_to, roster) and not self._keys.signed:
                    self._new_keys = NewKeys.in_lobby(peer.world, self._read(roster), seat)
                    self._link.send(NewKey(attempt, tuple(self._new_keys.keys.values())))
            case Draft(body) if self._new_keys and roster and seat is not None:
                new_keys, self._new_keys, terms = self._new_keys, None, TERMS.decode(body)
                if terms.continues is not None:
                    raise Unsound("a charter other than the one agreed")
                # A host with no seat is filed under ours, whose addresses are dialled by the code.
                filed_under = seat if roster.host is None else roster.host
                host = Whereabouts(filed_under, (self._link.remote,))
                await self._keys.keep(new_keys.checked(terms), whereabouts=(host,))
                self._link.send(Signed(terms.match, tuple(new_keys.sign(terms).values())))
            case Start(evening):
                wants_seat = self._request.wish != Wish.WATCH
                if not self._keys.signed and wants_seat and peer.setup.unattended:
                    raise TableError(
                        "That table is full, and its match has begun. Use cardpeer resume if you "
                        "have a seat there, or cardpeer watch."
                    )
                self._adopt(evening)
                self._start(self._link)
            case Doing(evening=evening, host=host) if not self._keys.signed:
                if not peer.attendee.has_arrived:
                    self._adopt(evening)
                self._look_for(Lead(heard_from(self._link.remote, host) or self.dialled))
            case Dismissed(why):
                await self._keys.destroy()
                if why == Dismissal.REMOVED:
                    raise Removed("The host has removed you from the table.")
                if why != Dismissal.SLOW or peer.setup.unattended:
                    raise TableError(_DISMISSALS.get(why, HOST_LEFT))
                self._look_for(Lead(self.dialled))

    def _adopt(self, evening: Evening) -> None:
        attendee = self._peer.attendee
        attendee.evening, attendee.has_arrived = evening.as_heard_from(self._link.remote), True

    def _read(self, roster: Roster) -> LobbyChanged:
        """Raises `Unsound`."""
        rules, chairs, seatless = roster.rules.read(), roster.chairs, roster.seatless_host
        named, onlookers = [chair for chair in (*chairs, seatless) if chair], roster.onlookers
        words = [word for c in named for word in (c.name, c.bot, c.carrier) if word is not None]
        words += [word for o in onlookers for word in (o.name, o.carrier) if word is not None]
        people = {seat: chair for seat, chair in enumerate(chairs) if chair and not chair.bot}
        seats = [seat for seat, chair in people.items() if chair.carrier == self._request.carrier]
        # A program agrees to anything, so one that came to watch must not be given a seat.
        may_sit = self._request.wish != Wish.WATCH or not self._peer.setup.unattended
        if (
            len(chairs) != rules.seats
            or not all(is_plain(word, MAX_NAME) for word in words)
            or any(chair.bot and chair.carrier for chair in named)
            or roster.host not in ([None] if seatless else people)
            or roster.seat not in [None, *(s for s in seats if may_sit and s != roster.host)]
            or roster.onlooker not in (range(len(onlookers)) if roster.seat is None else [None])
        ):
            raise Unsound("a roster that makes no sense")
        return LobbyChanged(
            rules,
            chairs,
            roster.seat,
            roster.host,
            str(_code_in(roster)),
            seatless,
            options=read_options(roster.table),
            onlookers=onlookers,
            onlooker=roster.onlooker,
            matches_played=len(roster.evening.matches),
        )

    async def _show(self, roster: Roster) -> None:
        lobby, attendee = self._read(roster), self._peer.attendee
        await self._keys.destroy()
        self._roster, self._new_keys = roster, None
        self._connector.change_code(_code_in(roster))
        self._adopt(roster.evening)
        if attendee.evening.machine(host := roster.evening.host) and host:
            attendee.evening = attendee.evening.with_machine(host, self.dialled)
        attendee.note(lobby)
        self._peer.tell(lobby)
        if self._peer.setup.unattended and not _covers(self._agreed_to, roster):
            self.agree(True)


def _code_in(roster: Roster) -> Code:
    try:
        return Code.parse(roster.code)
    except TableError as error:
        raise Unsound("a code that makes no sense") from error


def _covers(agreed: Roster | None, now: Roster) -> bool:
    """A yes outlasts a chair being emptied or first filled, but no other change."""
    if agreed is None or _terms(agreed) != _terms(now):
        return False
    chairs = zip(agreed.chairs, now.chairs, strict=True)
    return all(replace(a, agreed=b.agreed) == b for a, b in chairs if a and b)


def _terms(roster: Roster) -> object:
    return roster.rules, roster.table, roster.seating, roster.seat
