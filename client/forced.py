"""Cards that play themselves: in the last trick, and by a setting wherever there is no choice."""

import random
from collections import deque

from engine import Move, Phase, Play, View

BRISKLY, READING_A_TRICK = 0.5, 1.3
"""Seconds, at normal speed."""
USUAL_THINKING = (1.5, 2.0, 2.5, 3.0, 4.5)
LONGEST = 8.0


def only_card(view: View) -> Move | None:
    """The move, if one card is all that may be played and nothing else can be done with it."""
    if view.state.hand.phase is not Phase.PLAY:
        return None
    legal = view.legal_moves
    is_last = len(view.cards) == 1  # Then whichever suit a led joker names makes no difference.
    return (
        legal[0] if legal and isinstance(legal[0], Play) and (is_last or len(legal) == 1) else None
    )


class Pauses:
    """A forced card waits as long as this person takes over a free choice, so it tells nothing."""

    def __init__(self) -> None:
        self._thinking = deque(USUAL_THINKING, maxlen=12)

    def note(self, view: View, seconds: float) -> None:
        if view.state.hand.phase is Phase.PLAY and only_card(view) is None:
            self._thinking.append(min(seconds, LONGEST))

    def before(self, view: View, pace: float, is_alone: bool) -> float:
        if is_alone or len(view.cards) == 1:
            return pace * (BRISKLY + READING_A_TRICK * (view.state.hand.trick is None))
        return random.choice(self._thinking) * random.uniform(0.85, 1.15)
