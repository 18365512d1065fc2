"""One try at the first charter: the host gathers a key from each guest, and then a signature."""

from collections.abc import Callable, Sequence

from engine import Rules
from p2p.common import limits
from p2p.common.limits import now
from p2p.common.messages import Draft, KeyWanted, Message, NewKey, Signed
from p2p.common.updates import Chair
from p2p.peer.drafting import NewKeys, Plan
from p2p.peer.keys import Keys
from p2p.peer.setup import World
from protocol import ED25519, TERMS, Charter, Purpose, Terms, Unsound, is_signed


class Signing:
    """It is for one roster: the host drops it at any change."""

    def __init__(
        self,
        world: World,
        rules: Rules,
        chairs: Sequence[Chair],
        host: int,
        attempt: int,
        send_to_all: Callable[[Message], None],
    ) -> None:
        self._world = world
        self._attempt = attempt
        self._send_to_all = send_to_all
        self._seats = range(len(chairs))
        runners = tuple(host if chair.bot else None for chair in chairs)
        levels = {seat: chair.bot for seat, chair in enumerate(chairs) if chair.bot}
        self._plan = Plan(rules, tuple(chair.name for chair in chairs), runners)
        self._own = NewKeys(world, self._plan, host, levels)
        self._keys = dict(self._own.keys)
        self._terms: Terms | None = None
        self._signatures: dict[int, bytes] = {}
        self._ask(KeyWanted(attempt))

    def is_held_up_by(self, seat: int) -> bool:
        answered = self._signatures if self._terms else self._keys
        return now() > self._deadline and seat not in answered

    def hear(self, seat: int, message: NewKey | Signed) -> None:
        """Ignores an answer to an earlier try. Raises `Unsound` for a false one."""
        terms = self._terms
        match message:
            case NewKey(self._attempt, key) if seat not in self._keys:
                if key in self._keys.values() or not ED25519.is_element(key):
                    raise Unsound("a weak or repeated key")
                self._keys[seat] = key
            case Signed(match, signature) if terms and match == terms.match:
                if not is_signed(self._keys[seat], signature, Purpose.CHARTER, match):
                    raise Unsound("a false signature")
                self._signatures[seat] = signature

    async def settle(self, keys: Keys) -> Charter | None:
        """The charter, once every guest has signed. The host signs last, with its secrets saved."""
        if self._terms is None and len(self._keys) == len(self._seats):
            self._terms = self._plan.terms(self._world, self._keys, None)
            self._ask(Draft(TERMS.encode(self._terms)))
        terms = self._terms
        if terms is None or len(self._signatures) + len(self._own.keys) < len(self._seats):
            return None
        await keys.keep(self._own.checked(terms))
        signatures = self._signatures | self._own.sign(terms)
        return Charter(TERMS.encode(terms), tuple(signatures[seat] for seat in self._seats))

    def _ask(self, message: Message) -> None:
        self._deadline = now() + limits.SIGNING_TIME
        self._send_to_all(message)
