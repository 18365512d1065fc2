"""Notes: signed words that every peer relays once, and that stay out of the log."""

from collections import defaultdict
from dataclasses import dataclass

from p2p.common import limits
from p2p.common.evening import Name, Nonce
from p2p.common.limits import Allowance
from p2p.common.messages import Line, Note
from p2p.continuation.proposal import Answer, Offer, Withdrawn
from p2p.match.neighbours import Neighbours
from p2p.net.link import Link
from p2p.peer.peer import Peer
from protocol import (
    ED25519,
    Codec,
    Hash,
    Purpose,
    Signature,
    SignedFarewell,
    Signer,
    Small,
    Terms,
    Unsound,
    digest,
    is_signed,
    tagged,
)


@tagged("chat")
class ChatLine:
    name: Name
    """Read only from a watcher: the charter names the seats."""
    text: Line


@tagged("seatwanted")
class SeatWanted:
    name: Name
    carrier: Name | None = None
    is_asking: bool = True
    """For a seat in this match. If not, they wait for the next."""


@tagged("phone")
class PhoneAway:
    """From a carried seat, repeated for as long as it is so."""

    is_away: bool


@tagged("newphone")
class NewPhone:
    """From a carried seat whose laptop has let another phone into it."""


@tagged("farewell")
class Goodbye:
    farewell: SignedFarewell
    is_for_good: bool


@tagged("nudge")
class Nudge:
    seat: Small


@tagged("ask")
class Ask:
    """To concede, or to take a move back. It is repeated until it is settled."""

    id: Nonce
    kind: Name
    about: Hash
    """The head at which to concede, or the entry to take back."""


@dataclass(frozen=True, slots=True)
class SeatVoucher:
    seat: Small
    voucher: Signature


@tagged("vouch")
class Vouch:
    """A person's yes, with whatever vouchers their own seat and their bots owe at this hash."""

    id: Nonce
    head: Hash
    vouchers: tuple[SeatVoucher, ...]


@tagged("deny")
class Deny:
    """A no, or from the asker a withdrawal."""

    id: Nonce


@tagged("rematch")
class Rematch:
    """Back to the lobby, each as soon as they have seen the match to its end."""


@tagged("leftout")
class LeftOut:
    """From a program that others have gone on without: it will propose nothing."""


@tagged("rollcall")
class Roll:
    nonce: Nonce
    taken_at: int


@tagged("here")
class Here:
    nonce: Nonce
    head: Hash


Content = (
    ChatLine
    | SeatWanted
    | PhoneAway
    | NewPhone
    | Goodbye
    | Nudge
    | Ask
    | Vouch
    | Deny
    | Rematch
    | LeftOut
    | Roll
    | Here
    | Offer
    | Answer
    | Withdrawn
)


@dataclass(frozen=True, slots=True)
class _Body:
    nonce: Nonce
    content: Content


BODY: Codec[_Body] = Codec(_Body, "note")


@dataclass(frozen=True, slots=True)
class Received:
    author: bytes
    seat: int | None
    content: Content


class Notes:
    def __init__(self, peer: Peer, terms: Terms, signer: Signer, neighbours: Neighbours) -> None:
        self._peer, self._terms, self._signer, self._neighbours = peer, terms, signer, neighbours
        self._seats = {self._terms.members[seat].key: seat for seat in self._terms.people}
        self._seen: dict[bytes, None] = {}
        self._allowances: dict[int | None, Allowance] = defaultdict(
            lambda: Allowance(limits.NOTES_FROM_ONE_SEAT),
            {None: Allowance(limits.NOTES_FROM_ALL_WATCHERS)},
        )
        self.key = self._signer.key
        self.unread: list[Received] = []
        """Our own notes too, so that we are one party among the others."""

    def send(self, content: Content) -> None:
        nonce, match = self._peer.world.entropy(8), self._terms.match
        body = BODY.encode(_Body(nonce, content))
        note = Note(match, self.key, body, self._signer.sign(Purpose.NOTE, match, body))
        self._spread(note, content, None)
        self._peer.post()

    def receive(self, link: Link, note: Note) -> None:
        """Raises `Unsound` for a note that no honest peer would have passed on."""
        if note.match != self._terms.match or _id(note) in self._seen:
            return
        if not ED25519.is_element(note.author) or not is_signed(
            note.author, note.signature, Purpose.NOTE, note.match, note.body
        ):
            raise Unsound("a note whose signature does not hold")
        content = BODY.decode(note.body).content
        # One of our own that we have not seen is from before a restart, or from another copy.
        if note.author == self.key and not isinstance(content, Roll):
            return
        if self._allowances[self._seats.get(note.author)].take():
            self._spread(note, content, link)

    def _spread(self, note: Note, content: Content, source: Link | None) -> None:
        self._seen[_id(note)] = None
        if len(self._seen) > limits.NOTES_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        for neighbour in self._neighbours:
            if neighbour.link is not source:
                neighbour.link.send(note)
        self.unread.append(Received(note.author, self._seats.get(note.author), content))


def _id(note: Note) -> bytes:
    return digest("note", note.author, note.body)
