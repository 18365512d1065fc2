"""Everything that crosses a link after the handshake."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, ClassVar

from p2p.common import limits
from p2p.common.addresses import Port, Whereabouts
from p2p.common.evening import Addresses, Evening, Name, Nonce
from p2p.common.updates import Chair, Onlooker
from protocol import (
    MAX_CHAT,
    Charter,
    Codec,
    Count,
    Entry,
    Evidence,
    Hash,
    Setting,
    Signature,
    Size,
    Small,
    WrittenRules,
    tagged,
)

Line = Annotated[str, Size(MAX_CHAT)]


@dataclass(frozen=True, slots=True)
class SeatId:
    match: Hash
    seat: Small


@tagged("bye")
class Bye:
    pass


# The lobby: from a guest to the host


class Wish(StrEnum):
    SIT = "sit"
    WAIT = "wait"
    """To wait for a seat without being put in one, as when back from sitting a match out."""
    WATCH = "watch"


@tagged("join")
class JoinRequest:
    name: Name
    wish: Name
    seat: Small | None
    """The one that they had last."""
    token: Nonce
    """The same when a guest comes back, so that it replaces its own lost link."""
    carrier: Name | None
    is_program: bool
    """If so it neither waits for a seat nor takes over as host."""
    addresses: Addresses


@tagged("agree")
class Agree:
    seating: Count
    yes: bool


@tagged("sit")
class Sit:
    seat: Small


@tagged("stand")
class Stand:
    plays: bool
    """Whether to wait for a seat, or only watch."""


@tagged("rotate")
class Rotate:
    how: Name


@tagged("talk")
class Talk:
    text: Line


@tagged("key")
class NewKey:
    attempt: Count
    keys: tuple[Hash, ...]
    """The guest's own, then those of any bots that it runs."""


@tagged("signed")
class Signed:
    match: Hash
    signatures: tuple[Signature, ...]


# The lobby: from the host to a guest


@tagged("roster")
class Roster:
    """It also calls off any attempt to start."""

    seating: Count
    """Goes up whenever everyone must agree again."""
    rules: WrittenRules
    chairs: tuple[Chair | None, ...]
    host: Small | None
    seat: Small | None
    seatless_host: Chair | None
    table: tuple[Setting, ...]
    onlookers: Annotated[tuple[Onlooker, ...], Size(2 * limits.WATCHERS)]
    onlooker: Small | None
    code: Line
    evening: Evening


@tagged("heard")
class Heard:
    name: Name
    seat: Small | None
    text: Line


@tagged("keywanted")
class KeyWanted:
    attempt: Count


@tagged("draft")
class Draft:
    terms: bytes


@tagged("start")
class Start:
    """The charter is signed, or was long ago: fetch it like any other record."""

    evening: Evening


class Dismissal(StrEnum):
    FULL = "full"
    CROWDED = "crowded"
    REMOVED = "removed"
    SLOW = "slow"


@tagged("dismissed")
class Dismissed:
    why: Annotated[str, Size(32)]


# The evening: between any two peers, at any stage


@tagged("where")
class Where:
    after: Hash | None
    """The match that the asker has left behind. Whoever is still at its end then leaves too."""


@tagged("doing")
class Doing:
    """The answer to `Where`, and to a `JoinRequest` from a peer that has no table to offer."""

    HOSTING: ClassVar = "hosting"
    GUEST: ClassVar = "guest"
    LOOKING: ClassVar = "looking"
    PLAYING: ClassVar = "playing"

    stage: Name
    evening: Evening
    host: Addresses = ()
    """A guest's."""
    series: Hash | None = None
    """The id of the first charter of the match being played."""
    arrival: Count = 0
    has_guests: bool = False
    """Other than its own phones."""

    def is_table_for(self, evening: Evening) -> bool:
        """Whether someone who knows of these matches could join it, and lose none."""
        is_new_match = self.stage == self.PLAYING and not evening.has_played(self.series)
        is_table = is_new_match or self.stage == self.HOSTING
        return is_table and len(self.evening.matches) >= len(evening.matches)


@tagged("filewanted")
class FileWanted:
    checksum: Hash
    start: Count


@tagged("filepart")
class FilePart:
    checksum: Hash
    start: Count
    data: Annotated[bytes, Size(limits.FILE_PART)]
    """Empty from a peer that lacks the file."""


# The match: between any two peers


@tagged("have")
class Have:
    count: Count
    head: Hash
    is_stopped: bool
    """Whether evidence has stopped the match here."""


@tagged("want")
class Want:
    start: Count


@tagged("records")
class Records:
    start: Count
    records: Annotated[tuple[Charter | Entry, ...], Size(limits.BATCH)]
    was_wanted: bool


@tagged("accusation")
class Accusation:
    match: Hash
    evidence: Evidence


@tagged("seated")
class Seated:
    """Proves a seat over a link that is older than the charter, and says where it listens."""

    claim: SeatId
    signature: Signature
    port: Port
    taken_at: int
    """When this process took the seat, which tells it from another copy."""


@tagged("declined")
class Declined:
    """To a peer in a continuation that names us as an endorser: we will never sit there."""

    match: Hash


@tagged("reach")
class Reach:
    match: Hash
    hops: tuple[Small, ...]
    """To each seat; `limits.HOPS` means out of reach."""
    finished: tuple[Small, ...]
    """The seats known to have the whole log."""


@tagged("note")
class Note:
    """Signed, and relayed to everyone, but no part of the log."""

    match: Hash
    author: Hash
    body: Annotated[bytes, Size(limits.NOTE)]
    signature: Signature


Message = (
    Bye
    | JoinRequest
    | Agree
    | Sit
    | Stand
    | Rotate
    | Talk
    | NewKey
    | Signed
    | Roster
    | Heard
    | KeyWanted
    | Draft
    | Start
    | Dismissed
    | Where
    | Doing
    | FileWanted
    | FilePart
    | Have
    | Want
    | Records
    | Accusation
    | Seated
    | Declined
    | Whereabouts
    | Reach
    | Note
)
MESSAGE: Codec[Message] = Codec(Message, "message")
