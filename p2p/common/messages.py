"""Everything that crosses a link after the handshake."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from p2p.common import limits
from p2p.common.addresses import Port, Whereabouts
from p2p.common.updates import Chair
from protocol import (
    MAX_CHAT,
    MAX_NAME,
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

Name = Annotated[str, Size(MAX_NAME)]
Nonce = Annotated[bytes, Size(8, 8)]
Line = Annotated[str, Size(MAX_CHAT)]


@dataclass(frozen=True, slots=True)
class SeatId:
    match: Hash
    seat: Small


@tagged("bye")
class Bye:
    pass


# The lobby: from a guest to the host


@tagged("join")
class JoinRequest:
    name: Name
    watches: bool
    seat: Small | None
    """A wish, as for a rematch."""
    token: Nonce
    """The same when a guest comes back, so that it replaces its own lost link."""
    carrier: Name | None


@tagged("agree")
class Agree:
    seating: Count
    yes: bool


@tagged("sit")
class Sit:
    seat: Small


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
    """Goes up whenever people change places, which undoes their agreement."""
    rules: WrittenRules
    chairs: tuple[Chair | None, ...]
    host: Small | None
    seat: Small | None
    seatless_host: Chair | None
    table: tuple[Setting, ...]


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


class Dismissal(StrEnum):
    FULL = "full"
    CROWDED = "crowded"
    REMOVED = "removed"
    SLOW = "slow"


@tagged("dismissed")
class Dismissed:
    why: Annotated[str, Size(32)]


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
    | Talk
    | NewKey
    | Signed
    | Roster
    | Heard
    | KeyWanted
    | Draft
    | Start
    | Dismissed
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
