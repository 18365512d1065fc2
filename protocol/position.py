"""Where a match stands after some entry, and whose entry comes next. All of it is public."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from engine import (
    Card,
    Claim,
    Done,
    Expose,
    Give,
    Hide,
    Move,
    Phase,
    State,
    Turn,
    in_order,
    partner_of,
)
from protocol.elgamal import Cipher, card_point, fresh_deck
from protocol.group import Group, Point
from protocol.payloads import CHOSEN, INSTEAD, Kind
from protocol.proofs.linear import Context
from protocol.terms import Terms

Cards = tuple[Cipher, ...]


class Due(NamedTuple):
    seat: int
    kind: Kind


@dataclass(frozen=True, slots=True)
class Begun:
    """The first coins are revealed, so the match has a dealer and a fingerprint."""

    terms: Terms
    fingerprint: tuple[str, ...]
    state: State


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A hand that a continuation scores as conceded by someone who left."""

    terms: Terms
    """Of the match that it was dealt in."""
    seat: int
    state: State


@dataclass(frozen=True, slots=True)
class TakenBack:
    """Moves that were undone, each with its seat. The first is that of the seat that asked."""

    after: int
    """How many moves of the hand then stood."""
    moves: tuple[tuple[int, Move], ...]

    @property
    def seat(self) -> int:
        return self.moves[0][0]


@dataclass(frozen=True, slots=True)
class Pile:
    """One seat's cards, each encrypted to that seat alone."""

    held: Cards = ()
    hidden: Cards = ()
    given_later: Cards = ()
    """As they were when given, after the deal itself."""

    def without(self, slots: Iterable[int]) -> "Pile":
        gone = set(slots)
        held = tuple(card for slot, card in enumerate(self.held) if slot not in gone)
        return Pile(held, self.hidden, self.given_later)


@dataclass(frozen=True, slots=True)
class Undo:
    """How a hand stood before a move that can still be taken back."""

    seat: int
    entry: bytes
    """The hash of that move's entry."""
    state: State
    piles: tuple[Pile, ...]
    after: int
    """How many moves stood."""


@dataclass(frozen=True, slots=True)
class Dealing:
    """The cryptography of one hand. Each tuple that is by seat grows as the seats take turns."""

    anchor: bytes
    """The chain's hash before the hand's first commit."""
    piles: tuple[Pile, ...]
    commitments: tuple[bytes, ...] = ()
    keys: tuple[Point, ...] = ()
    coins: tuple[bytes, ...] = ()
    shuffles: int = 0
    deck: Cards = ()
    """As last shuffled, under the sum of the keys. Empty before the first shuffle."""
    peeled: Cards = ()
    """The same deck, less the shares published so far."""
    shared: tuple[int, ...] = ()
    """The seats that have shared for the cards now being given."""
    moves: tuple[tuple[int, Move], ...] = ()
    """Those that stand."""
    secrets: tuple[int, ...] = ()
    by_bot: frozenset[int] = frozenset()
    """The places in `moves` of those that a bot made for a person."""
    undos: tuple[Undo, ...] = ()
    """One for each move since the last entry of another kind."""
    taken_back: tuple[TakenBack, ...] = ()


@dataclass(frozen=True)
class Position:
    group: Group
    terms: Terms
    index: int
    """Of the last entry; the charter is 0."""
    head: bytes
    start: State
    """The engine's state before this hand's deal."""
    state: State
    dealing: Dealing
    has_dealer: bool
    """False until coins have picked the first dealer: till then `state` has a placeholder."""
    fingerprint: tuple[str, ...] = ()
    forfeit: Forfeit | None = None
    """That with which this match began."""

    @classmethod
    def first(cls, group: Group, terms: Terms, carried: State | None) -> "Position":
        """Just after the charter. A continuation carries over the hand that is to be dealt."""
        state = carried or State.new(terms.rules, dealer=0)
        dealing = Dealing(terms.match, (Pile(),) * len(terms.members))
        return cls(group, terms, 0, terms.match, state, state, dealing, carried is not None)

    def next_hand(self) -> "Position":
        state = self.state.next_deal()
        dealing = Dealing(self.head, (Pile(),) * len(self.terms.members))
        return replace(self, start=state, state=state, dealing=dealing)

    @cached_property
    def due(self) -> Due | None:
        """The one entry that may come next, or None when the match is over and opened."""
        dealing, seats = self.dealing, len(self.terms.members)
        if len(dealing.commitments) < seats:
            return Due(len(dealing.commitments), Kind.COMMIT)
        if self.start.winner is not None:  # By a forfeit. The commits show that all went over.
            return None
        if len(dealing.keys) < seats:
            return Due(len(dealing.keys), Kind.REVEAL)
        if dealing.shuffles < seats:
            return Due(self.state.shufflers[dealing.shuffles], Kind.SHUFFLE)
        match self.state.step:
            case Give():
                return Due(self.sharers[len(dealing.shared)], Kind.SHARE)
            case Turn(seat):
                return Due(seat, Kind.MOVE)
            case Hide(seat):
                return Due(seat, Kind.HIDE)
            case Expose(seat):
                return Due(seat, Kind.EXPOSE)
            case Done():
                opened = len(dealing.secrets)
                return Due(opened, Kind.OPEN) if opened < seats else None

    def allows(self, kind: str) -> bool:
        """Whether the seat that is due may sign an entry of this kind."""
        due, terms = self.due, self.terms
        if due is None or kind not in INSTEAD:
            return due is not None and kind == due.kind
        is_on = kind != Kind.TAKE_BACK or terms.options.take_backs
        return due.kind in CHOSEN and terms.version > 1 and is_on

    def undo_for(self, seat: int) -> Undo | None:
        """Of the seat's last move, if it may be taken back now."""
        undos = self.dealing.undos if self.allows(Kind.TAKE_BACK) else ()
        return next((undo for undo in reversed(undos) if undo.seat == seat), None)

    def vouching(self, kind: Kind) -> list[int]:
        """The seats whose vouchers a concession or a take-back needs, in order."""
        assert self.due is not None
        seat, contract = self.due.seat, self.state.hand.contract
        if kind is Kind.TAKE_BACK:
            return [other for other in range(len(self.terms.members)) if other != seat]
        return [] if contract and seat == contract.declarer else [partner_of(seat)]

    @property
    def is_in_play(self) -> bool:
        """From a hand's first share, since the last to share reads its cards before the others."""
        phase = self.state.hand.phase
        return bool(self.dealing.shared) if phase is Phase.DEAL else phase is not Phase.OVER

    @property
    def context(self) -> Context:
        """For the proofs in the entry that is due."""
        assert self.due is not None
        return self.context_for(self.due.kind)

    def context_for(self, kind: Kind) -> Context:
        assert self.due is not None
        return Context(self.group, self.head, self.due.seat, kind)

    @property
    def joint_key(self) -> Point:
        return self.group.total(self.dealing.keys)

    @property
    def to_shuffle(self) -> Cards:
        return self.dealing.deck or fresh_deck(self.group, self.joint_key, self.terms.rules.cards)

    @property
    def sharers(self) -> list[int]:
        """Every seat, unless one alone is being given cards: it has no share to publish."""
        step = self.state.step
        assert isinstance(step, Give)
        takers = {seat for seat, places in enumerate(step.positions) if places}
        return [seat for seat in range(len(self.terms.members)) if takers - {seat}]

    def places_to_share(self, seat: int) -> list[int]:
        """The places in the deck that are now being given to seats other than this one."""
        step = self.state.step
        assert isinstance(step, Give)
        return sorted(i for other, at in enumerate(step.positions) if other != seat for i in at)

    def to_share(self, seat: int) -> list[Cipher]:
        return [self.dealing.deck[i] for i in self.places_to_share(seat)]

    def to_deny(self, seat: int, claim: Claim, slots: Iterable[int]) -> tuple[Cards, list[Point]]:
        """The two lists of a lacks proof: the cards that stay unseen, and those denied.

        The proof is due exactly when neither is empty.
        """
        denied: Iterable[Card] = in_order(claim.denies)
        unseen = self.dealing.piles[seat].without(slots).held
        return unseen, [card_point(self.group, card) for card in denied]
