"""Why a hand of 500 scored as it did, in sentences."""

from collections.abc import Iterator

from engine.hand import Hand
from engine.moves import TrickBid
from engine.rules import Rules
from engine.seats import Totals, side_of
from engine.words import Bidders, Team, Text, counted

TRICK_VALUE = 10


def of_contract(rules: Rules, hand: Hand, change: Totals, defenders_score: bool) -> Iterator[str]:
    assert hand.contract is not None
    bid, bidders = hand.contract.bid, hand.contract.side
    taken, played = len(hand.tricks_of(bidders)), len(hand.tricks)
    if isinstance(bid, TrickBid):
        so_far = f" and took {taken} of the {played} played" if played else ""
        deed = f" needed {bid.tricks} tricks{so_far}."
    elif hand.early_end:
        deed = " had to lose every trick."
    else:
        deed = f" had to lose every trick, and {'won one' if taken else 'did'}."
    yield Text(Bidders(bidders), deed)

    gain, defence, value = change[bidders], change[1 - bidders], rules.value(bid)
    who = "The bidders" if hand.early_end else "They"  # The defenders may just have been named.
    if gain > value:
        yield f"All ten tricks are a slam: {who.lower()} add {gain}."
    elif gain:
        yield f"{who} {'add' if gain > 0 else 'subtract'} {abs(gain)}, the value of their bid."
    else:
        yield f"{who} lose nothing, but the defenders add {value}, the value of the bid."
        defence -= value
    tricks = rules.taken(hand, 1 - bidders) * (defenders_score and isinstance(bid, TrickBid))
    if defence < TRICK_VALUE * tricks:
        yield f"For {counted(tricks, 'trick')} the defenders add {_capped(rules, defence)}."
    elif defence:
        yield f"The defenders {'' if gain else 'also '}add {TRICK_VALUE} a trick: {defence}."


def of_all_pass(rules: Rules, hand: Hand, change: Totals) -> Iterator[str]:
    yield f"All four passed, so the hand was played at no-trump for {TRICK_VALUE} a trick."
    verb = "end with" if hand.early_end else "took"
    for side in (side_of(hand.first_leader), side_of(hand.dealer)):
        tricks, gain = rules.taken(hand, side), change[side]
        added = (
            f"but add {_capped(rules, gain)}" if gain < TRICK_VALUE * tricks else f"and add {gain}"
        )
        yield Text(Team(side), f" {verb} {counted(tricks, 'trick')} {added}.")


def _capped(rules: Rules, points: int) -> str:
    added = f"only {points}" if points else "nothing"
    return f"{added}, as tricks cannot lift a team above {rules.target - TRICK_VALUE}"
