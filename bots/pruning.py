"""Plays that `strong` does not consider in 500, because no partner would forgive them.

A sample of deals favours such a card now and then by chance, and seldom by right. In 200 the same
plays are everyday ways to bring points home.
"""

from bots import heuristics
from bots.masks import BIT, JOKER_BIT, LANES
from bots.position import SearchPosition


def acceptable(position: SearchPosition) -> int:
    """The legal cards that are worth a thought. There is always one."""
    legal, masks = position.legal(), position.masks
    if masks.counters or (masks.misere and position.seat == position.declarer):
        return legal
    if masks.misere:
        return _against_misere(position, legal) or legal
    return (_following if position.led else _leading)(position, legal) or legal


def _leading(position: SearchPosition, legal: int) -> int:
    """A declarer with the top trumps draws trumps, and stops when the defenders have none."""
    seat, trumps, barred = position.seat, position.masks.trumps, position.barred
    if seat != position.declarer or not position.masks.ranking.trump:
        return legal
    hostile = position.unseen() & trumps & ~(barred[seat - 1] & barred[seat - 3])
    if not hostile:
        return legal & ~trumps
    masters = (legal & trumps) >> hostile.bit_length()
    return BIT[(legal & trumps).bit_length()] if masters.bit_count() > 1 else legal


def _following(position: SearchPosition, legal: int) -> int:
    """Partner's sure winner is left alone, and the joker is not spent on a low trump."""
    beaters = position.masks.beaters[position.best]
    is_safe = not heuristics.threats_behind(position, position.unseen()) & beaters
    if position.winner == position.seat ^ 2 and is_safe:
        return legal & ~beaters
    if heuristics.is_second_to_a_low_trump(position):
        return legal & ~position.masks.arrange(JOKER_BIT)
    return legal


def _against_misere(position: SearchPosition, legal: int) -> int:
    """Lead a suit that the declarer may hold, and shed high cards on a trick that is lost."""
    if not position.led:
        target = position.unseen() & ~position.barred[position.declarer]
        return legal & sum(lane for lane in LANES if lane & target)
    is_beaten = position.winner != position.declarer and not position.awaits_declarer()
    return BIT[legal.bit_length()] if is_beaten and legal & position.led else legal
