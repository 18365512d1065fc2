"""Everything that crosses a link after the handshake. The class names are part of the format."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from p2p import limits
from p2p.addresses import Port, Whereabouts
from p2p.net.identity import Claim
from p2p.updates import Chair
from protocol import (
    MAX_CHAT,
    MAX_NAME,
    Charter,
    Codec,
    Count,
    Entry,
    Evidence,
    Hash,
    Signature,
    Size,
    Small,
    WrittenRules,
)

Name = Annotated[str, Size(MAX_NAME)]
Line = Annotated[str, Size(MAX_CHAT)]


@dataclass(frozen=True, slots=True)
class Bye:
    pass


# The lobby: from a guest to the host


@dataclass(frozen=True, slots=True)
class Join:
    name: Name
    watches: bool
    seat: Small | None
    """A wish, as for a rematch."""


@dataclass(frozen=True, slots=True)
class Agree:
    seating: Count
    yes: bool


@dataclass(frozen=True, slots=True)
class Sit:
    seat: Small


@dataclass(frozen=True, slots=True)
class Talk:
    text: Line


@dataclass(frozen=True, slots=True)
class Key:
    attempt: Count
    key: Hash


@dataclass(frozen=True, slots=True)
class Signed:
    match: Hash
    signature: Signature


# The lobby: from the host to a guest


@dataclass(frozen=True, slots=True)
class Roster:
    """It also calls off any attempt to start."""

    seating: Count
    """Goes up whenever people change places, which undoes their agreement."""
    rules: WrittenRules
    chairs: tuple[Chair | None, ...]
    host: Small
    seat: Small | None


@dataclass(frozen=True, slots=True)
class Heard:
    name: Name
    seat: Small | None
    text: Line


@dataclass(frozen=True, slots=True)
class KeyWanted:
    attempt: Count


@dataclass(frozen=True, slots=True)
class Draft:
    terms: bytes


@dataclass(frozen=True, slots=True)
class Start:
    """The charter is signed, or was long ago: fetch it like any other record."""


class Dismissal(StrEnum):
    FULL = "full"
    CROWDED = "crowded"
    REMOVED = "removed"
    SLOW = "slow"


@dataclass(frozen=True, slots=True)
class Dismissed:
    why: Annotated[str, Size(32)]


# The match: between any two peers


@dataclass(frozen=True, slots=True)
class Have:
    count: Count
    head: Hash
    is_stopped: bool
    """Whether evidence has stopped the match here."""


@dataclass(frozen=True, slots=True)
class Want:
    start: Count


@dataclass(frozen=True, slots=True)
class Records:
    start: Count
    records: Annotated[tuple[Charter | Entry, ...], Size(limits.BATCH)]
    was_wanted: bool


@dataclass(frozen=True, slots=True)
class Accusation:
    match: Hash
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Seated:
    """Proves a seat over a link that is older than the charter, and says where it listens."""

    claim: Claim
    signature: Signature
    port: Port


@dataclass(frozen=True, slots=True)
class Reach:
    match: Hash
    hops: tuple[Small, ...]
    """To each seat; `limits.HOPS` means out of reach."""
    finished: tuple[Small, ...]
    """The seats known to have the whole log."""


@dataclass(frozen=True, slots=True)
class Note:
    """Signed, and relayed to everyone, but no part of the log."""

    match: Hash
    author: Hash
    body: Annotated[bytes, Size(limits.NOTE)]
    signature: Signature


Message = (
    Bye
    | Join
    | Agree
    | Sit
    | Talk
    | Key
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
    | Whereabouts
    | Reach
    | Note
)
MESSAGE: Codec[Message] = Codec(Message, "message")
