"""Where a match stands after some entry, and whose entry comes next. All of it is public."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from engine import Card, Claim, Done, Expose, Give, Hide, Move, Phase, State, Turn, in_order
from protocol.elgamal import Cipher, card_point, fresh_deck
from protocol.group import Group, Point
from protocol.payloads import Kind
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
    secrets: tuple[int, ...] = ()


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

    @property
    def is_in_play(self) -> bool:
        """From a hand's first share, since the last to share reads its cards before the others."""
        phase = self.state.hand.phase
        return bool(self.dealing.shared) if phase is Phase.DEAL else phase is not Phase.OVER

    @property
    def context(self) -> Context:
        """For the proofs in the entry that is due."""
        due = self.due
        assert due is not None
        return Context(self.group, self.head, due.seat, due.kind)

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
