"""A report's verdict in plain sentences, the same on every screen and page."""

from engine import Phase, State, listed
from protocol.payloads import Kind
from protocol.position import Due
from protocol.report import Flaw, Report, Verdict
from protocol.terms import Terms

_ENTRIES = {
    Kind.COMMIT: "commitment to a key",
    Kind.REVEAL: "public key",
    Kind.SHUFFLE: "shuffle",
    Kind.SHARE: "share of the cards being handed out",
    Kind.MOVE: "move",
    Kind.HIDE: "discard",
    Kind.EXPOSE: "showing of their cards",
    Kind.OPEN: "key",
}


def explain(report: Report) -> str:
    """Why the verdict is what it is, who won if anyone did, and on whose word it was continued."""
    told, terms = _verdict(report), report.terms
    for hand in report.hands:
        if hand.forfeited is not None:
            decided = ", which decided the match" * (hand.state.winner is not None)
            leaver = hand.terms.names[hand.forfeited]
            told += f" {leaver} left and forfeited hand {hand.number}{decided}."
    if terms and terms.continues:
        endorsers = listed(terms.names[seat] for seat in terms.continues.endorsers)
        told += f" It continues an earlier match, as endorsed by {endorsers}."
    return " ".join([told, *(deed for deed in proven_cheating(report) if deed not in told)])


def proven_cheating(report: Report) -> list[str]:
    """What the evidence in each continuation proves, and then any that ends the file."""
    caught = [*((c.fault, c.before) for c in report.continuations), (report.fault, report.terms)]
    return [
        _cheating(f, f.seat, terms) for f, terms in caught if f and f.seat is not None and terms
    ]


def result_terms(report: Report) -> Terms:
    """Those that name whose result it is. The report must have a sound charter.

    If a forfeit decided the match, nobody played under the last charter, and it lacks the leaver.
    """
    return report.charters[-1] if report.winner is None else report.hands[-1].terms


def whose_entry(due: Due, terms: Terms) -> str:
    """Such as "Ann's shuffle was next"."""
    return f"{terms.names[due.seat]}'s {_ENTRIES[due.kind]} was next"


def _verdict(report: Report) -> str:
    terms, state, fault = report.terms, report.state, report.fault
    if terms is None or state is None:
        assert fault is not None
        return _damage(fault)
    result = None
    if state.winner is not None:
        winners = listed(result_terms(report).names[s] for s in terms.rules.sides[state.winner])
        others = (total for side, total in enumerate(state.totals) if side != state.winner)
        result = f"{winners} won, {state.totals[state.winner]} to {max(others)}"

    if fault is not None:
        told = _damage(fault) if fault.seat is None else _cheating(fault, fault.seat, terms)
        return f"{told} The match was already decided: {result}." if result else told
    if report.verdict is Verdict.VALID:
        return f"{result}. Every signature, proof and rule holds."
    assert report.due is not None
    awaited = whose_entry(report.due, terms)
    if result and report.hands[-1].forfeited is not None:
        return f"{result}, but not every seat has signed under the last charter: {awaited}."
    if result:
        return f"{result}, but the last hand was never opened: {awaited}."
    return f"Sound as far as it goes, but it stops in {_place(state)}: {awaited}."


def _cheating(fault: Flaw, seat: int, terms: Terms) -> str:
    carrier = terms.carrier_of(seat)
    run = f"on {carrier}'s laptop" if carrier else f"by {terms.machine_of(seat)}"
    bot = "" if seat in terms.people else f", a bot run {run}"
    where = f"In {_place(fault.state)}, " if fault.state else ""
    told = (
        f"{where}{terms.names[seat]} (seat {seat}{bot}) {fault.reason}. "
        f"The proof is that seat's own signature, at entry {fault.entry}."
    )
    # The person with the phone never had the key, so the signature alone does not convict them.
    if carrier:
        told += f" It was signed on {carrier}'s laptop, which by the charter held that seat's keys."
    return told


def _damage(fault: Flaw) -> str:
    if fault.offset == 0:
        return f"This is {fault.reason}."
    where = f", in {_place(fault.state)}" if fault.state else ""
    return (
        f"The file is damaged at entry {fault.entry} (byte {fault.offset:,}){where}: "
        f"{fault.reason}. That blames no seat; try another player's copy."
    )


def _place(state: State) -> str:
    match state.hand.phase:
        case Phase.DEAL:
            return f"the deal of hand {state.number}"
        case Phase.AUCTION:
            return f"the auction of hand {state.number}"
        case Phase.KITTY | Phase.DISCARD:
            return f"hand {state.number}, before the first trick"
        case Phase.PLAY | Phase.EXPOSE:
            return f"hand {state.number}, trick {len(state.hand.tricks) + 1}"
        case Phase.OVER:
            return f"hand {state.number}, after its last move"
