"""Everything that a player can choose to do. `str(move)` is its notation."""

from dataclasses import dataclass

from engine.cards import Card, Suit, spell, spell_trump


@dataclass(frozen=True, slots=True)
class Pass:
    """Make no bid. Unless the rules allow re-entry, that is to leave the auction."""

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class PointBid:
    """A promise to take so many card points."""

    points: int

    @property
    def name(self) -> str:
        return str(self.points)

    def __str__(self) -> str:
        return f"bid {self.name}"


@dataclass(frozen=True, slots=True)
class TrickBid:
    """A promise to take so many tricks with this trump, or with none."""

    tricks: int
    trump: Suit | None

    @property
    def name(self) -> str:
        return f"{self.tricks}{spell_trump(self.trump)}"

    def __str__(self) -> str:
        return f"bid {self.name}"


@dataclass(frozen=True, slots=True)
class Misere:
    """A promise to lose every trick, alone; if `open`, with the cards face up."""

    open: bool = False

    @property
    def name(self) -> str:
        return "open-misere" if self.open else "misere"

    def __str__(self) -> str:
        return f"bid {self.name}"


@dataclass(frozen=True, slots=True)
class NameTrump:
    """In 200, name trump before the first lead. None is no-trump."""

    trump: Suit | None

    def __str__(self) -> str:
        return f"trump {spell_trump(self.trump)}"


@dataclass(frozen=True, slots=True)
class Discard:
    """Cards laid away face down. The rest of the table sees a `Discard()` with none named."""

    cards: frozenset[Card] = frozenset()

    def __str__(self) -> str:
        return f"discard {spell(self.cards)}".rstrip()


@dataclass(frozen=True, slots=True)
class NameJoker:
    """Show the joker and make it the highest card of a suit."""

    suit: Suit

    def __str__(self) -> str:
        return f"joker {self.suit}"


@dataclass(frozen=True, slots=True)
class Play:
    """Lead or follow with a card."""

    card: Card
    names: Suit | None = None
    """The suit to follow, where a led joker must name one."""

    def __str__(self) -> str:
        return f"play {self.card} {self.names or ''}".rstrip()


@dataclass(frozen=True, slots=True)
class ClaimRest:
    """Show one's cards and take the remaining tricks. `View.completed` fills in the cards."""

    cards: frozenset[Card] = frozenset()
    discarded: frozenset[Card] = frozenset()
    """The claimer's own discard, where the score depends on it."""

    def __str__(self) -> str:
        return "claim"


@dataclass(frozen=True, slots=True)
class Concede:
    """Give the other side every remaining trick, or at misère the contract."""

    def __str__(self) -> str:
        return "concede"


Bid = PointBid | TrickBid | Misere
"""A promise in the auction. Its `name` is its notation without the word `bid`."""
Call = Pass | Bid
"""Any move in the auction."""
Move = Call | NameTrump | Discard | NameJoker | Play | ClaimRest | Concede
"""Any choice of a player's. Moves are hashable, and equal if they are written alike."""
