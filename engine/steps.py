"""What the engine asks of whoever handles the cards, in terms that fit any card game."""

from dataclasses import dataclass

from engine.cards import Card


@dataclass(frozen=True, slots=True)
class Give:
    """Hand out cards of the shuffled deck, unseen by the rest. Answered by `Given`."""

    positions: tuple[tuple[int, ...], ...]
    """For each seat, the positions in the deck that it gets."""


@dataclass(frozen=True, slots=True)
class Turn:
    """A seat makes a public move."""

    seat: int


@dataclass(frozen=True, slots=True)
class Hide:
    """A seat lays cards of its choice away, unseen by the rest. Answered by a `Discard`."""

    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Expose:
    """A seat's cards go face up, with no choice to make. Answered by `Exposed`."""

    seat: int


@dataclass(frozen=True, slots=True)
class Done:
    """The hand is decided."""


Step = Give | Turn | Hide | Expose | Done


@dataclass(frozen=True, slots=True)
class Given:
    """The cards that a `Give` asked for have been handed out."""


@dataclass(frozen=True, slots=True)
class Exposed:
    """All that the seat named by an `Expose` holds."""

    cards: frozenset[Card]


@dataclass(frozen=True, slots=True)
class Denial:
    """Cards that would have obliged the player to move otherwise."""

    cards: frozenset[Card]
    duty: str
    """That obligation, to complete "You must ..."."""


@dataclass(frozen=True, slots=True)
class Claim:
    """What a move asserts about its player's hidden cards. It is legal exactly if this is true."""

    shows: tuple[Card, ...] = ()
    spends: bool = False
    """Whether the cards shown leave the hand."""
    denials: tuple[Denial, ...] = ()

    @property
    def denies(self) -> frozenset[Card]:
        """Every card that the player must not hold."""
        return frozenset().union(*(denial.cards for denial in self.denials))

    def is_true_of(self, held: frozenset[Card]) -> bool:
        for denial in self.denials:
            if not held.isdisjoint(denial.cards):
                return False
        return held.issuperset(self.shows)
