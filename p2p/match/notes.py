"""Notes: signed words that every peer relays once, and that stay out of the log."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated

from p2p import limits
from p2p.limits import Allowance
from p2p.match.sitting import Sitting
from p2p.messages import Line, Name, Note
from p2p.net.link import Link
from protocol import (
    ED25519,
    Codec,
    Hash,
    Purpose,
    Signature,
    Signer,
    Size,
    Small,
    Unsound,
    digest,
    is_signed,
    tagged,
)

Nonce = Annotated[bytes, Size(8, 8)]


@tagged("chat")
class Chat:
    name: Name
    """Read only from a watcher: the charter names the seats."""
    text: Line


@tagged("seatwanted")
class SeatWanted:
    name: Name


@tagged("farewell")
class Farewell:
    pass


@tagged("rematch")
class Rematch:
    host: Small


@dataclass(frozen=True, slots=True)
class Change:
    seat: Small
    name: Name
    bot: Name | None
    """A level, for a bot that the proposer will run."""
    voice: Hash | None
    """Otherwise, the key with which the latecomer signs notes."""


@tagged("offer")
class Offer:
    """A proposed continuation. It is repeated until it is settled, so a lost one does no harm."""

    id: Nonce
    changes: tuple[Change, ...]
    undecided: tuple[Small, ...]
    draft: bytes | None


@tagged("answer")
class Answer:
    id: Nonce
    yes: bool
    keys: tuple[Hash, ...] = ()
    recent: Annotated[tuple[Hash, ...], Size(limits.BATCH)] = ()
    """Our last few hashes, newest last, so that the proposer can cite one that we all have."""
    signatures: tuple[Signature, ...] = ()
    endorsement: Signature | None = None


@tagged("withdrawn")
class Withdrawn:
    id: Nonce
    why: Name
    seat: Small


Content = Chat | SeatWanted | Farewell | Rematch | Offer | Answer | Withdrawn


@dataclass(frozen=True, slots=True)
class _Body:
    nonce: Nonce
    content: Content


BODY: Codec[_Body] = Codec(_Body, "note")


@dataclass(frozen=True, slots=True)
class Told:
    author: bytes
    seat: int | None
    content: Content


class Notes:
    def __init__(self, sitting: Sitting, watcher: Signer) -> None:
        self._sitting = sitting
        self._terms = sitting.position.terms
        self._signer = sitting.holding.signer if sitting.holding else watcher
        self._seats = {self._terms.members[seat].key: seat for seat in self._terms.people}
        self._seen: dict[bytes, None] = {}
        self._allowances: dict[int | None, Allowance] = defaultdict(
            lambda: Allowance(limits.NOTES_FROM_ONE_SEAT),
            {None: Allowance(limits.NOTES_FROM_ALL_WATCHERS)},
        )
        self.voice = self._signer.key
        self.unread: list[Told] = []
        """Our own notes too, so that we are one party among the others."""

    def send(self, content: Content) -> None:
        nonce, match = self._sitting.node.world.entropy(8), self._terms.match
        body = BODY.encode(_Body(nonce, content))
        note = Note(match, self.voice, body, self._signer.sign(Purpose.NOTE, match, body))
        self._spread(note, content, None)
        self._sitting.node.post()

    def receive(self, link: Link, note: Note) -> None:
        """Raises `Unsound` for a note that no honest peer would have passed on."""
        # One of our own that we have not seen is a replay, from before a restart.
        if note.match != self._terms.match or note.author == self.voice or _id(note) in self._seen:
            return
        if not ED25519.is_element(note.author) or not is_signed(
            note.author, note.signature, Purpose.NOTE, note.match, note.body
        ):
            raise Unsound("a note whose signature does not hold")
        content = BODY.decode(note.body).content
        if self._allowances[self._seats.get(note.author)].take():
            self._spread(note, content, link)

    def _spread(self, note: Note, content: Content, source: Link | None) -> None:
        self._seen[_id(note)] = None
        if len(self._seen) > limits.NOTES_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        for link in self._sitting.node.links:
            if link is not source:
                link.send(note)
        self.unread.append(Told(note.author, self._seats.get(note.author), content))


def _id(note: Note) -> bytes:
    return digest("note", note.author, note.body)
