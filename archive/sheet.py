"""A hand as one line of the score sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from engine import Hand, Misere, Rules, counted
from protocol import HandRecord


class ScoreLine(NamedTuple):
    """A hand may be scored with no contract, so `side` does not tell whether it was."""

    hand: int
    result: str
    totals: tuple[int, ...]
    """After it. Empty for a hand that was not decided."""
    forfeited: str
    """The name of whoever left and forfeited it, if anyone did."""
    declarer: str = ""
    contract: str = ""
    side: int | None = None
    """The declarer's."""
    made: bool | None = None
    """None unless a contract was played out, or scored as if it had been."""
    taken: str = ""
    """By the bidders, such as "9 tricks". Empty at misère and after a forfeit."""
    height: float = 0.0
    """Of the bid among those that the rules allow, from 0 to 1."""
    is_misere: bool = False


def score_line(record: HandRecord) -> ScoreLine:
    hand, rules = record.state.hand, record.state.rules
    leaver = "" if record.forfeited is None else record.terms.names[record.forfeited]
    totals = record.state.totals if record.is_decided else ()
    line = ScoreLine(record.number, _result(record), totals, leaver)
    if hand.contract is None:
        return line
    bid, side = hand.contract.bid, hand.contract.side
    is_counted = hand.outcome and record.forfeited is None and not isinstance(bid, Misere)
    return line._replace(
        declarer=record.terms.names[hand.contract.declarer],
        contract=contract_of(hand),
        side=side,
        made=hand.outcome.made if hand.outcome else None,
        taken=taken_by(rules, hand, side) if is_counted else "",
        height=rules.rungs[bid] / max(1, len(rules.ladder) - 1),
        is_misere=isinstance(bid, Misere),
    )


def contract_of(hand: Hand) -> str:
    """Such as "7H", "misere", or "65 H" once a declarer who bid 65 has made hearts trump."""
    if hand.contract is None:
        return ""
    name = hand.contract.bid.name
    return f"{name} {hand.ranking.trump or 'NT'}" if name.isdigit() and hand.ranking else name


def taken_by(rules: Rules, hand: Hand, side: int) -> str:
    """Such as "7 tricks" or "65 points"."""
    return counted(rules.taken(hand, side), rules.counts.removesuffix("s"))


def _result(record: HandRecord) -> str:
    hand, rules = record.state.hand, record.state.rules
    if not record.is_decided:
        return "void" if record.is_void else "unfinished"
    if hand.outcome is None:
        return "thrown in"
    if hand.contract is None:
        result, taken = "all passed", f"{taken_by(rules, hand, 0)} to {rules.taken(hand, 1)}"
    else:
        result = "made" if hand.outcome.made else "set"
        taken = taken_by(rules, hand, hand.contract.side)
    if record.forfeited is not None:
        return f"{result}, {record.terms.names[record.forfeited]} left"
    if hand.early_end is None:
        return f"{result}, {taken}"
    # A conceded misère is lost or won with no count of tricks.
    is_misere = hand.contract is not None and isinstance(hand.contract.bid, Misere)
    return ", ".join([result, *[taken] * (not is_misere), hand.early_end.manner.name.lower()])


def lead_of(totals: Sequence[int], side: int) -> int:
    return totals[side] - totals[1 - side]
