"""`strong`: networks trained by self-play, which try the cards of an ending on imagined deals."""

from random import Random

from bots import checks, reasons, steady
from bots.advice import Advice
from bots.contract_masks import masks_for_trump
from bots.endings import EndingSearch, is_ending
from bots.learned.decision import Decision
from bots.masks import SUITS, mask_of
from engine import FiveHundred, Move, Phase, Play, View

CALL_MARGIN, PLAY_MARGIN = 0.5, 1.0
"""The least loss that a review remarks on, in the units of the networks' scores. For a call that is
about 7% of a level match, and for a later move a tenth of what the contract has at stake."""
FREAK_TRUMPS = 8
"""One hand of 500 in a thousand has so many. The networks have seen too few, and underbid them."""


def advise(view: View, chance: Random, effort: float) -> Advice:
    if _calls_on_a_freak(view):
        return steady.advise(view)
    decision = Decision(view)
    move: Move
    if is_ending(decision.model):
        move = decision.model.position.masks.play_at(EndingSearch(decision, chance, effort).best())
    elif isinstance(move := decision.best(), Play):
        masks = decision.model.position.masks
        move = masks.play_at(checks.checked(decision, masks.place(move), chance))
    return Advice(move, reasons.why(decision, move))


def review(view: View, move: Move, chance: Random, effort: float) -> Advice | None:
    if _calls_on_a_freak(view) or (advice := advise(view, chance, effort)).move == move:
        return None
    decision = Decision(view)
    if is_ending(decision.model):
        assert isinstance(move, Play) and isinstance(advice.move, Play)
        better, made = map(decision.model.position.masks.place, (advice.move, move))
        loss = EndingSearch(decision, chance, effort).gain(better, made)
    else:
        loss = decision.loss(move) - decision.loss(advice.move)
    margin = CALL_MARGIN if view.state.hand.phase is Phase.AUCTION else PLAY_MARGIN
    return advice if loss >= margin else None


def _calls_on_a_freak(view: View) -> bool:
    rules, cards = view.state.rules, mask_of(view.cards)
    if view.state.hand.phase is not Phase.AUCTION or not isinstance(rules, FiveHundred):
        return False
    strains = (masks_for_trump(rules, suit) for suit in SUITS)
    return any((m.arrange(cards) & m.trumps).bit_count() >= FREAK_TRUMPS for m in strains)
