"""The levels by name.

Each is imported when it is first asked: a screen needs the names at once, and may never
load NumPy.
"""

from math import inf
from random import Random

from bots.advice import Advice
from engine import ClaimRest, Concede, Move, View, spell

LEVELS = ("random", "easy", "steady", "strong")
"""The names that `advise` takes, weakest first."""
DEFAULT_LEVEL = "strong"
"""For seats and hints, unless someone chooses another."""
SEARCHING = frozenset({"strong"})
"""The levels that try their moves out, and so need a process of their own."""


def advise(level: str, view: View, seed: int | None = None, *, effort: float = 1.0) -> Advice:
    """A legal move for the seat on turn. With a seed, the same view always gets the same advice.

    `effort` scales on how many deals `strong` tries its last cards. Raises `ValueError` for an
    unknown level, a seat that is not on turn, or an effort that is not a finite number above 0.
    """
    _check_effort(effort)
    if not view.is_my_turn:
        raise ValueError("It is not this seat's turn.")
    match level:
        case "random":
            return Advice(_chance(view, seed).choice(view.legal_moves), "Any legal move will do.")
        case "easy":
            from bots import easy

            return easy.advise(view)
        case "steady":
            from bots import steady

            return steady.advise(view)
        case "strong":
            from bots import strong

            return strong.advise(view, _chance(view, seed), effort)
    raise ValueError(f"There is no level {level!r}. Use one of: {', '.join(LEVELS)}.")


def review(
    view: View, move: Move, seed: int | None = None, *, effort: float = 1.0
) -> Advice | None:
    """The move that `strong`, seeing only this view, finds clearly better than `move`, if any.

    It has no opinion of a claim or a concession. `seed` and `effort` are as for `advise`. Raises
    `IllegalMove` unless the seat may make `move`.
    """
    from bots import strong

    _check_effort(effort)
    view.check(move)
    if isinstance(move, ClaimRest | Concede):
        return None
    return strong.review(view, move, _chance(view, seed), effort)


def _check_effort(effort: float) -> None:
    if not 0 < effort < inf:
        raise ValueError(f"The effort must be a finite number above 0, not {effort}.")


def _chance(view: View, seed: int | None) -> Random:
    """Seeded by text, which `Random` hashes alike in every process, and afresh for each turn."""
    if seed is None:
        return Random()
    hand = view.state.hand
    return Random(f"{seed}/{spell(view.cards)}/{spell(hand.played)}/{len(hand.auction.calls)}")
