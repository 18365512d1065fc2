"""Everything that the felt shows at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from client import Voice, shown_by
from engine import Card, Trick, View

SOUTH, WEST, NORTH = range(3)


@dataclass(frozen=True)
class Scene:
    view: View
    """Its seat sits at the bottom, and is spoken to as "you"."""
    names: tuple[str, ...]
    trick: Trick | None = None
    """The cards on the table: the trick under way, or a finished one."""
    face_up: Mapping[int, frozenset[Card]] = field(default_factory=dict)
    """The hands that are laid out for all to see, by seat."""
    tags: Mapping[int, str] = field(default_factory=dict)
    """A word on some seats, such as "bot"."""
    away: frozenset[int] = frozenset()
    waiting_for: int | None = None
    """The seat to point at, if it is not the one whose turn it is."""
    caption: tuple[str, ...] = ()
    """Lines for the middle of an empty table."""
    bottom: int | None = None
    """Who sits at the bottom, where the view has no seat."""

    @property
    def voice(self) -> Voice:
        return Voice(self.names, self.view.seat)

    @property
    def seats(self) -> range:
        return range(self.view.state.rules.seats)

    @property
    def pointed_at(self) -> int | None:
        return self.view.state.turn if self.waiting_for is None else self.waiting_for

    def place_of(self, seat: int) -> int:
        """Counted clockwise from `SOUTH`, at the bottom."""
        bottom = self.view.seat if self.bottom is None else self.bottom
        return (seat - (bottom or 0)) % len(self.seats)

    def shown_by(self, seat: int) -> frozenset[Card]:
        """A seat's cards that the table can see. Our own are in our hand instead."""
        return self.face_up[seat] if seat in self.face_up else shown_by(self.view, seat)
