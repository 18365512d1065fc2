"""What every bot answers with."""

from dataclasses import dataclass

from engine import Move


@dataclass(frozen=True, slots=True)
class Advice:
    """A legal move, and why to make it."""

    move: Move
    reason: str
    """One plain line. It is a `Text` if it names a card, a bid or a move."""
