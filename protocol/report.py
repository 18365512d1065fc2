"""What an audit finds in a transcript."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine import Done, FaceUp, Manner, Move, State, Totals
from protocol.position import Due, TakenBack
from protocol.terms import Terms


class Verdict(StrEnum):
    VALID = "valid"
    UNFINISHED = "unfinished"
    CHEATED = "cheated"
    DAMAGED = "damaged"
    NEWER = "newer"
    """From a later cardpeer, so this one cannot judge it."""


@dataclass(frozen=True, slots=True)
class Flaw:
    """A seat's proven breach of the protocol, or damage that is nobody's provable doing."""

    entry: int
    """Counted from the last sound charter, which is 0."""
    seat: int | None
    reason: str
    """With a seat, it completes a sentence that starts with the name. Else it is a noun phrase."""
    offset: int
    """Where its item starts in the file. 0 if the file as a whole is no transcript."""
    state: State | None = None
    """The table just before the entry, if the chain reaches that far."""


@dataclass(frozen=True, slots=True)
class HandRecord:
    """A hand that was dealt, as far as it got."""

    terms: Terms
    """Of the match that it was dealt in: a continuation may change who sits where."""
    start: State
    state: State
    moves: tuple[Move, ...]
    """Those that stood. A discard names its cards only if the hand was opened."""
    face_up: FaceUp | None
    """None unless every key was opened."""
    keys_missing: tuple[int, ...] = ()
    """The seats that have not opened their keys to a hand that is decided."""
    is_void: bool = False
    """A continuation cut it short, to deal it again under the same number."""
    taken_back: tuple[TakenBack, ...] = ()
    by_bot: frozenset[int] = frozenset()
    """The places in `moves` of those that a bot made for a person."""

    @property
    def forfeited(self) -> int | None:
        """The seat that left, if the hand was scored as conceded for that. It is never opened."""
        end = self.state.hand.early_end
        return end.seat if end and end.manner is Manner.FORFEITED else None

    @property
    def number(self) -> int:
        return self.start.number

    @property
    def is_decided(self) -> bool:
        return isinstance(self.state.step, Done)


@dataclass(frozen=True, slots=True)
class Continuation:
    """A change of seats. `after.continues` says who endorsed it."""

    before: Terms
    after: Terms
    hand: int
    """The number of the first hand under the new charter."""
    due: Due | None
    """The entry that the earlier match was waiting for. That shows no fault of its seat's."""
    fault: Flaw | None = None
    """The cheating that stopped the earlier match. Its seat is one of `before`'s."""


@dataclass(frozen=True, slots=True)
class Checked:
    """How much was verified, and held."""

    signatures: int = 0
    shuffles: int = 0
    """Of the deck, and of a hand to hide cards from it."""
    shares: int = 0
    moves: int = 0
    openings: int = 0
    """Cards proved to be held by whoever showed them."""
    lacks: int = 0
    hands: int = 0
    """Opened, and replayed face up."""


class ChainLink(NamedTuple):
    hash: bytes
    index_in_match: int
    seat: int | None
    """The signer of an entry. None for a charter."""


@dataclass(frozen=True, slots=True)
class Report:
    """The verdict is about the last charter. The rest covers all that is sound before any flaw."""

    verdict: Verdict
    fault: Flaw | None = None
    terms: Terms | None = None
    """None if not even a first charter is sound; all that follows is then empty too."""
    state: State | None = None
    fingerprint: tuple[str, ...] = ()
    """Empty until the last charter's first coins are revealed."""
    due: Due | None = None
    """The entry that would come next."""
    hands: tuple[HandRecord, ...] = ()
    continuations: tuple[Continuation, ...] = ()
    chain: tuple[ChainLink, ...] = ()
    checked: Checked = Checked()

    @classmethod
    def of_no_transcript(cls, what: str) -> "Report":
        """For a file that is something else, such as "an empty file"."""
        return cls(Verdict.DAMAGED, Flaw(0, None, what, 0))

    @property
    def head(self) -> bytes | None:
        return self.chain[-1].hash if self.chain else None

    @property
    def totals(self) -> Totals | None:
        return self.state.totals if self.state else None

    @property
    def winner(self) -> int | None:
        """The side that won. Neither a missing key nor later evidence undoes that."""
        return self.state.winner if self.state else None

    @property
    def charters(self) -> tuple[Terms, ...]:
        """Of every match in the file, the earliest first."""
        earlier = tuple(continuation.before for continuation in self.continuations)
        return (*earlier, self.terms) if self.terms else ()
