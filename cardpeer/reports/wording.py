"""What the text and the page both say about a report, as plain strings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from archive import contract_of, local_time, taken_by
from cardpeer.reports.carriers import any_carried, how_run, signed_where
from engine import Phase, counted, describe, listed, partner_of
from protocol import (
    Continuation,
    HandRecord,
    Report,
    TableOptions,
    Terms,
    needs_farewell,
    result_terms,
    whose_entry,
)

CANNOT_PROVE = (
    "A transcript proves what its keys signed, not who held them. Names are not identities: "
    "anyone can play a match alone under any four names. To know that this is your match, compare "
    "it with your own copy, or its fingerprint with the words that your screen showed. Nor can it "
    "show whether players talked, or why one left."
)
CANNOT_PROVE_OF_PHONES = (
    "A phone holds no keys: the laptop that carried it signed its moves and endorsements, and "
    "gave it its copy and its fingerprint. A transcript cannot show whether anyone looked at the "
    "cards on that laptop, or whether it played what the person chose. Which laptop carried which "
    "seat is the signers' own statement in the charter, and is not proved."
)


def facts(report: Report) -> Iterator[tuple[str, str]]:
    started, terms = local_time(report.charters[0].started), result_terms(report)
    yield "Date", f"{started:%A} {started.day} {started:%B %Y, %H:%M} (UTC{started:%z})"
    sides = (listed(terms.names[seat] for seat in side) for side in terms.rules.sides)
    yield "Players", " against ".join(sides)
    bots = [seat for seat in range(len(terms.members)) if seat not in terms.people]
    for how in dict.fromkeys(how_run(terms, seat) for seat in sorted(bots, key=terms.person_for)):
        yield "Bots", f"{listed(terms.names[s] for s in bots if how_run(terms, s) == how)}, {how}"
    yield "Rules", describe(terms.rules).summary
    if table := list(_table_options(terms.options)):
        yield "Table", "; ".join(table)
    why = "it stops" if report.winner is None else "the last charter ends, by a forfeit,"
    yield "Fingerprint", " ".join(report.fingerprint) or f"none: {why} before one was made"
    yield "Match", report.charters[-1].match.hex()[:16]


def remarks(report: Report) -> Iterator[str]:
    """Void and forfeited hands, keys never opened and changes of seats, as they came."""
    for number, terms in enumerate(report.charters):
        if number:
            yield _continuation(report, report.continuations[number - 1])
        for record in report.hands:
            if record.terms == terms and (remark := remark_on(report, record)):
                yield remark


def remark_on(report: Report, record: HandRecord) -> str | None:
    """Why a hand's cards are not known, if they are not."""
    if record.face_up:
        return None
    names, endorsers = record.terms.names, _endorsers_after(report, record)
    if (leaver := record.forfeited) is not None:
        word = f"the word of their partner, {names[partner_of(leaver)]}"
        if needs_farewell(leaver, endorsers):
            word = "their own signed farewell"
        return (
            f"{names[leaver]} left in hand {record.number} and forfeited it, on {word}. "
            f"It is scored as conceded, and its keys were never opened. {_so_far(record)}"
        )
    if record.is_decided:
        first, *rest = (f"{record.terms.names[seat]}'s" for seat in record.keys_missing)
        after = f", and then {listed(rest)}" if rest else ""
        return f"Hand {record.number} counts, but was never opened: {first} key was next{after}."
    fate = "is void" if record.is_void else "was not finished"
    told = f"Hand {record.number} {fate}, and its keys were never opened. {_so_far(record)}"
    if record.is_void and (gone := [names[s] for s in record.terms.people if s not in endorsers]):
        told += f" {listed(gone)} {'was' if len(gone) == 1 else 'were'} replaced."
    return told


def checked(report: Report) -> str:
    done = report.checked
    counts = (
        counted(done.signatures, "signature"),
        counted(done.shuffles, "shuffle"),
        counted(done.shares, "set") + " of shares",
        counted(done.moves, "move") + " against the rules",
        counted(done.openings, "card") + " proved to be held",
        counted(done.lacks, "proof") + " that a player held no card they had to play",
        counted(done.hands, "hand") + " opened and played again face up",
    )
    return f"{listed(counts)}."


def cannot_prove(reports: Iterable[Report]) -> list[str]:
    """As paragraphs."""
    return [CANNOT_PROVE] + [CANNOT_PROVE_OF_PHONES] * any(map(any_carried, reports))


def _table_options(options: TableOptions) -> Iterator[str]:
    if not options.hints:
        yield "no hints"
    if not options.take_backs:
        yield "no take-backs"
    if options.clock:
        yield f"{options.clock} seconds for a move, and then a bot makes it"


def _endorsers_after(report: Report, record: HandRecord) -> tuple[int, ...]:
    """Of the continuation that follows the charter of this hand, if one does."""
    cited = (step.after.continues for step in report.continuations if step.before == record.terms)
    return next((each.endorsers for each in cited if each), ())


def _member(terms: Terms, seat: int) -> str:
    name = terms.names[seat]
    return name if seat in terms.people else f"{name} (a bot {how_run(terms, seat)})"


def _so_far(record: HandRecord) -> str:
    hand, names = replace(record.state.hand, early_end=None), record.terms.names
    if hand.phase is Phase.DEAL:
        return "Its cards were being shared out, so a player may have seen theirs."
    if hand.contract is None and hand.phase is not Phase.AUCTION:
        sides = (len(hand.tricks_of(side)) for side in (0, 1))
        return "All had passed, and the tricks stood at {} to {}.".format(*sides)
    if hand.contract is None:
        standing = hand.auction.standing
        if standing is None:
            return "Nobody had bid."
        return f"In the auction, {names[standing.declarer]} stood highest at {standing.bid.name}."
    contract = f"{names[hand.contract.declarer]} was declarer at {contract_of(hand)}"
    if not hand.tricks:
        return f"{contract}; no trick had been taken."
    won = len(hand.tricks_of(hand.contract.side))
    rules = record.state.rules
    points = f" ({taken_by(rules, hand, hand.contract.side)})" * (rules.counts != "tricks")
    return f"{contract}, and that side had {won} of {counted(len(hand.tricks), 'trick')}{points}."


def _continuation(report: Report, step: Continuation) -> str:
    before, after = step.before, step.after
    assert after.continues is not None
    seats, endorsers = range(len(before.members)), after.continues.endorsers
    changes = [
        f"{_member(after, seat)} in place of {before.names[seat]}"
        for seat in seats
        if _member(after, seat) != _member(before, seat)
    ]
    when = f"From hand {step.hand}"
    if report.winner is not None and result_terms(report) == before:
        when = "Only to record the result,"
    sentences = [
        f"{when} this continues match {before.match.hex()[:16]}, "
        f"with {listed(changes) if changes else 'the same names and new keys'}.",
        f"It was endorsed by {listed(before.names[seat] for seat in endorsers)}",
    ]
    spoken_for = [s for s in seats if s not in endorsers and before.person_for(s) in endorsers]
    if spoken_for:
        sentences[-1] += f", speaking also for {listed(before.names[s] for s in spoken_for)}"
    if absent := [before.names[seat] for seat in before.people if seat not in endorsers]:
        sentences[-1] += f", and not by {listed(absent)}"
    sentences[-1] += "; it proves only what its endorsers agreed to."
    if step.fault and step.fault.seat is not None:
        sentences.append(
            f"It carries the proof that {before.names[step.fault.seat]} {step.fault.reason}."
            + signed_where(before, step.fault.seat, "That entry was")
        )
    elif step.due and after.continues.leaver is None:
        sentences.append(
            f"Where it was cut, {whose_entry(step.due, before)}, which proves no fault."
        )
    return " ".join(sentences)
