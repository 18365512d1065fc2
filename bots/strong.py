"""`strong`: networks trained by self-play, with their cards checked on imagined deals."""

from random import Random

from bots import checks, reasons
from bots.advice import Advice
from bots.learned.turn import Turn
from engine import Move, Phase, Play, View

CALL_MARGIN, PLAY_MARGIN = 0.5, 1.0
"""The least loss that a review remarks on, in the units of the networks' scores. For a call that is
about 7% of a level match, and for a later move a tenth of what the contract has at stake."""


def advise(view: View, chance: Random, effort: float) -> Advice:
    turn = Turn(view)
    move = turn.best()
    if isinstance(move, Play):
        position, card = turn.model.position, turn.model.position.masks.place(move)
        card = checks.checked(view, position, turn.model.payoffs, card, chance, effort)
        move = position.masks.play_at(card)
    return Advice(move, reasons.why(turn, move))


def review(view: View, move: Move, chance: Random, effort: float) -> Advice | None:
    margin = CALL_MARGIN if view.state.hand.phase is Phase.AUCTION else PLAY_MARGIN
    if (loss := Turn(view).loss(move)) < margin:
        return None
    advice = advise(view, chance, effort)
    # A check may have shown the network wrong.
    return advice if loss - Turn(view).loss(advice.move) >= margin else None
