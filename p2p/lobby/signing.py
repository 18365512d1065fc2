"""One try at the first charter: the host gathers a key from each guest, and then a signature."""

from collections.abc import Callable

from p2p.common import limits
from p2p.common.limits import now
from p2p.common.messages import Draft, KeyWanted, Message, NewKey, Signed
from p2p.common.updates import LobbyChanged
from p2p.peer.drafting import NewKeys, Plan
from p2p.peer.keys import Keys
from p2p.peer.setup import World
from protocol import ED25519, TERMS, Charter, Purpose, Terms, Unsound, is_signed


class Signing:
    """It is for one roster: the host drops it at any change."""

    def __init__(
        self,
        world: World,
        lobby: LobbyChanged,
        attempt: int,
        send_to_all: Callable[[Message], None],
    ) -> None:
        self._world = world
        self._attempt = attempt
        self._send_to_all = send_to_all
        self._seats = range(len(lobby.chairs))
        self._plan = Plan.of(lobby)
        self._own = None if lobby.host is None else NewKeys.in_lobby(world, lobby, lobby.host)
        self._keys = dict(self._own.keys) if self._own else {}
        self._guest_seats = len(self._seats) - len(self._keys)
        self._terms: Terms | None = None
        self._signatures: dict[int, bytes] = {}
        self._ask(KeyWanted(attempt))

    def is_held_up_by(self, seat: int) -> bool:
        answered = self._signatures if self._terms else self._keys
        return now() > self._deadline and seat not in answered

    def hear(self, seat: int, message: NewKey | Signed) -> None:
        """Ignores an answer to an earlier try. Raises `Unsound` for a false one."""
        terms, seats = self._terms, self._plan.seats_of(seat)
        match message:
            case NewKey(self._attempt, keys) if seat not in self._keys:
                are_new = len(set(keys) - set(self._keys.values())) == len(keys) == len(seats)
                if not are_new or not all(map(ED25519.is_element, keys)):
                    raise Unsound("a weak or repeated key")
                self._keys.update(zip(seats, keys, strict=True))
            case Signed(match, signatures) if terms and match == terms.match:
                signed = dict(zip(seats, signatures, strict=False))
                if len(signatures) != len(seats) or not all(
                    is_signed(self._keys[each], signed[each], Purpose.CHARTER, match)
                    for each in seats
                ):
                    raise Unsound("a false signature")
                self._signatures |= signed

    async def settle(self, keys: Keys) -> Charter | None:
        """The charter, once every guest has signed. The host signs last, with its secrets saved."""
        if self._terms is None and len(self._keys) == len(self._seats):
            self._terms = self._plan.terms(self._world, self._keys, None)
            self._ask(Draft(TERMS.encode(self._terms)))
        terms = self._terms
        if terms is None or len(self._signatures) < self._guest_seats:
            return None
        signatures = self._signatures
        if self._own:
            await keys.keep(self._own.checked(terms))
            signatures = signatures | self._own.sign(terms)
        return Charter(TERMS.encode(terms), tuple(signatures[seat] for seat in self._seats))

    def _ask(self, message: Message) -> None:
        self._deadline = now() + limits.SIGNING_TIME
        self._send_to_all(message)
