"""Review: asking `strong` about each move, from what its player could see."""

from collections.abc import Callable

from bots import Advice, Adviser
from client.replay import Place, Replay


class Review:
    """Works through the match from wherever the replay stands, so the hand on show comes first."""

    def __init__(self, replay: Replay) -> None:
        self.marks: dict[Place, Advice] = {}
        """The moves where `strong` would clearly have done better, and how."""
        self._replay = replay
        self._left = [list(range(1, len(hand.moves) + 1)) for hand in replay.hands]

    def is_pending(self, place: Place) -> bool:
        return place.step in self._left[place.hand]

    @property
    def hands_left(self) -> int:
        return sum(map(bool, self._left))

    async def run(self, changed: Callable[[Place], object]) -> None:
        """Until all is reviewed. It may be cancelled, and goes on from there when run again."""
        adviser = Adviser()
        try:
            while place := self._next():
                choice = self._replay.choice_at(place)
                if choice and (advice := await adviser.review(*choice)):
                    self.marks[place] = advice
                self._left[place.hand].remove(place.step)
                changed(place)
        finally:
            adviser.close()

    def _next(self) -> Place | None:
        at, hands = self._replay.at, len(self._left)
        for hand in ((at.hand + ahead) % hands for ahead in range(hands)):
            if steps := self._left[hand]:
                return Place(hand, next((s for s in steps if Place(hand, s) >= at), steps[0]))
        return None
