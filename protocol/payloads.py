"""The kinds of entry, and what each one holds."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any

from protocol.codec import Codec, Hash, Scalar, Signature, Size, Small
from protocol.group import Point
from protocol.hashing import digest
from protocol.proofs.lacks import Lacks
from protocol.proofs.linear import Proof
from protocol.proofs.shares import Shares
from protocol.proofs.shuffle import Shuffle
from protocol.terms import Word


class Kind(StrEnum):
    COMMIT = "commit"
    REVEAL = "reveal"
    SHUFFLE = "shuffle"
    SHARE = "share"
    MOVE = "move"
    HIDE = "hide"
    EXPOSE = "expose"
    OPEN = "open"
    CLAIM = "claim"
    CONCEDE = "concede"
    TAKE_BACK = "take-back"


CHOSEN = (Kind.MOVE, Kind.HIDE)
"""The kinds of entry that need a player's choice. A seat writes the rest by itself."""
INSTEAD = (Kind.CLAIM, Kind.CONCEDE, Kind.TAKE_BACK)
"""The kinds that are never due, and that may take the place of a chosen one."""


@dataclass(frozen=True, slots=True)
class Commit:
    commitment: Hash

    @classmethod
    def to(cls, match: bytes, hand: int, seat: int, key: Point, coin: bytes) -> "Commit":
        return cls(digest("commit", match, hand, seat, key, coin))


@dataclass(frozen=True, slots=True)
class Reveal:
    key: Point
    coin: Hash
    proof: Proof


@dataclass(frozen=True, slots=True)
class Opening:
    slot: Small
    """The card's place among those that the seat holds."""
    card: Word
    proof: Proof


@dataclass(frozen=True, slots=True)
class ProvedMove:
    move: Annotated[str, Size(64)]
    openings: tuple[Opening, ...]
    lacks: Lacks | None


@dataclass(frozen=True, slots=True)
class Exposure:
    openings: tuple[Opening, ...]


@dataclass(frozen=True, slots=True)
class Secret:
    x: Scalar


@dataclass(frozen=True, slots=True)
class ProvedClaim:
    held: tuple[Opening, ...]
    hidden: tuple[Opening, ...]
    """Of the cards that the seat laid away, where the score depends on them."""


@dataclass(frozen=True, slots=True)
class Concession:
    vouchers: tuple[Signature, ...]


@dataclass(frozen=True, slots=True)
class TakeBack:
    seat: Small
    """Whose last move is undone, and every move since."""
    vouchers: tuple[Signature, ...]


Payload = (
    Commit
    | Reveal
    | Shuffle
    | Shares
    | ProvedMove
    | Exposure
    | Secret
    | ProvedClaim
    | Concession
    | TakeBack
)

PAYLOADS: dict[Kind, Codec[Any]] = {
    kind: Codec(schema, kind)
    for kind, schema in {
        Kind.COMMIT: Commit,
        Kind.REVEAL: Reveal,
        Kind.SHUFFLE: Shuffle,
        Kind.SHARE: Shares,
        Kind.MOVE: ProvedMove,
        Kind.HIDE: Shuffle,
        Kind.EXPOSE: Exposure,
        Kind.OPEN: Secret,
        Kind.CLAIM: ProvedClaim,
        Kind.CONCEDE: Concession,
        Kind.TAKE_BACK: TakeBack,
    }.items()
}
