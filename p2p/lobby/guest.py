"""A guest's side of the lobby. It believes the host's roster, but signs only what it agreed to."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from p2p.common import limits
from p2p.common.addresses import Address, Whereabouts
from p2p.common.errors import TableError
from p2p.common.limits import now
from p2p.common.messages import (
    Agree,
    Dismissal,
    Dismissed,
    Draft,
    Heard,
    JoinRequest,
    KeyWanted,
    Message,
    NewKey,
    Roster,
    Signed,
    Sit,
    Start,
    Talk,
)
from p2p.common.updates import LobbyChanged, Notice, Said, Searching
from p2p.net.dialling import Unreached
from p2p.net.handshake import Refused
from p2p.net.identity import Role
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.drafting import NewKeys
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer
from protocol import MAX_CHAT, MAX_NAME, TERMS, NewerFormat, Unsound, is_plain, read_options

_DISMISSALS: dict[str, str] = {
    Dismissal.FULL: "That table is full. Ask the host to free a seat, or use cardpeer watch.",
    Dismissal.CROWDED: "That table has as many watchers as it takes. Try again later.",
    Dismissal.REMOVED: "The host has removed you from the table.",
    Dismissal.SLOW: "The table could not wait any longer for this machine. Join again.",
}
_HOST_LEFT = "The host closed the table, or the link to it was lost. Join again once it is open."


class GuestLobby:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        connector: Connector,
        link: Link,
        request: JoinRequest,
        start: Callable[[Link], None],
    ) -> None:
        self._peer, self._keys, self._connector = peer, keys, connector
        self._link = link
        self._request = request
        self._start = start
        self._roster: Roster | None = None
        self._agreed_to: object = None
        self._new_keys: NewKeys | None = None
        self._redialling: asyncio.Task[None] | None = None
        link.send(request)

    @property
    def dialled(self) -> tuple[Address, ...]:
        """The host's address, unless it was the host that dialled."""
        return (self._link.remote,) if self._link.role is Role.DIALLER else ()

    def agree(self, yes: bool) -> None:
        if self._roster:
            self._agreed_to = _what_matters(self._roster) if yes else None
            self._link.send(Agree(self._roster.seating, yes))

    def sit(self, seat: int) -> None:
        self._link.send(Sit(seat))

    def say(self, text: str) -> None:
        self._link.send(Talk(text))

    async def receive(self, link: Link, message: Message) -> None:
        if link is not self._link:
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
        if self._link.is_open or self._redialling:
            return
        if self._keys.signed:  # So the match may have started, and its other seats could tell us.
            self._peer.tell(Notice("The link to the host was lost as the match began. Redialling."))
            self._start(self._link)
        elif self._link.was_ended:
            raise TableError(_HOST_LEFT)
        else:
            self._peer.tell(Searching(has_signed=False))
            self._redialling = self._peer.spawn(self._redial())

    async def _redial(self) -> None:
        """For as long as the host's machine is silent. One that turns us away has no table."""
        deadline, last = now() + limits.HOST_RETURN, self._link.remote
        while now() < deadline:
            await asyncio.sleep(limits.TICK)
            try:
                link = await self._connector.dial_table([last])
            except Unreached as unreached:
                if isinstance(unreached.failures[last], ConnectionRefusedError | Refused):
                    break
            else:
                seat = self._roster.seat if self._roster else self._request.seat
                self._link, self._roster, self._new_keys = link, None, None
                self._redialling = None
                link.send(replace(self._request, seat=seat))
                return
        raise TableError(_HOST_LEFT)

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
                if self._agreed_to == _what_matters(roster) and not self._keys.signed:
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
            case Start():
                if not self._keys.signed and not self._request.watches and peer.setup.unattended:
                    raise TableError(
                        "That table is full, and its match has begun. Use cardpeer resume if you "
                        "have a seat there, or cardpeer watch."
                    )
                self._start(self._link)
            case Dismissed(why):
                await self._keys.destroy()
                raise TableError(_DISMISSALS.get(why, _HOST_LEFT))

    def _read(self, roster: Roster) -> LobbyChanged:
        """Raises `Unsound`."""
        rules, chairs, seatless = roster.rules.read(), roster.chairs, roster.seatless_host
        named = [chair for chair in (*chairs, seatless) if chair]
        words = [word for c in named for word in (c.name, c.bot, c.carrier) if word is not None]
        people = {seat: chair for seat, chair in enumerate(chairs) if chair and not chair.bot}
        seats = [seat for seat, chair in people.items() if chair.carrier == self._request.carrier]
        if (
            len(chairs) != rules.seats
            or not all(is_plain(word, MAX_NAME) for word in words)
            or any(chair.bot and chair.carrier for chair in named)
            or roster.host not in ([None] if seatless else people)
            or roster.seat not in ([None] if self._request.watches else set(seats) - {roster.host})
        ):
            raise Unsound("a roster that makes no sense")
        code, options = str(self._connector.endpoint.code), read_options(roster.table)
        return LobbyChanged(rules, chairs, roster.seat, roster.host, code, seatless, False, options)

    async def _show(self, roster: Roster) -> None:
        lobby = self._read(roster)
        await self._keys.destroy()
        is_back = self._roster is None
        self._roster, self._new_keys = roster, None
        self._peer.tell(lobby)
        is_agreed = self._agreed_to == _what_matters(roster)
        if (is_agreed and is_back) or (self._peer.setup.unattended and not is_agreed):
            self.agree(True)


def _what_matters(roster: Roster) -> object:
    """Agreement outlasts others coming and going, but not new rules or a change of places."""
    return roster.rules, roster.table, roster.seating, roster.seat
