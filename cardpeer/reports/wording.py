"""What the text and the page both say about a report, as plain strings."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from archive import local_time
from cardpeer.reports.carriers import any_carried, how_run, signed_where
from engine import Hand, Phase, counted, describe, listed
from protocol import Continuation, HandRecord, Report, Terms, whose_entry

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


class ScoreLine(NamedTuple):
    """One hand on the score sheet."""

    hand: str
    declarer: str
    contract: str
    result: str
    totals: tuple[str, ...]
    """Blank for a hand that was not decided."""


def facts(report: Report, terms: Terms) -> Iterator[tuple[str, str]]:
    started = local_time(report.charters[0].started)
    yield "Date", f"{started:%A} {started.day} {started:%B %Y, %H:%M} (UTC{started:%z})"
    sides = (listed(terms.names[seat] for seat in side) for side in terms.rules.sides)
    yield "Players", " against ".join(sides)
    bots = [seat for seat in range(len(terms.members)) if seat not in terms.people]
    for how in dict.fromkeys(how_run(terms, seat) for seat in sorted(bots, key=terms.person_for)):
        yield "Bots", f"{listed(terms.names[s] for s in bots if how_run(terms, s) == how)}, {how}"
    title = describe(terms.rules).title
    changed = ", ".join(f"{key}={value}" for key, value in terms.rules.differences.items())
    yield "Rules", title if terms.rules.preset else f"{title}: {changed}"
    yield "Fingerprint", " ".join(report.fingerprint) or "none: it stops before one was made"
    yield "Match", terms.match.hex()[:16]


def side_names(terms: Terms) -> list[str]:
    return [" & ".join(terms.names[seat] for seat in side) for side in terms.rules.sides]


def score_line(record: HandRecord) -> ScoreLine:
    hand, totals = record.state.hand, record.state.totals
    shown = tuple(str(total) if record.is_decided else "" for total in totals)
    declarer = record.terms.names[hand.contract.declarer] if hand.contract else ""
    return ScoreLine(str(record.number), declarer, contract_of(hand), _result(record), shown)


def contract_of(hand: Hand) -> str:
    """Such as "7H", "misere", or "65 H" once a declarer who bid 65 has made hearts trump."""
    if hand.contract is None:
        return ""
    name = hand.contract.bid.name
    return f"{name} {hand.ranking.trump or 'NT'}" if name.isdigit() and hand.ranking else name


def remarks(report: Report) -> Iterator[str]:
    """Void hands, keys never opened and changes of seats, in the order in which they came."""
    for number, terms in enumerate(report.charters):
        if number:
            yield _continuation(report.continuations[number - 1])
        for record in report.hands:
            if record.terms == terms and (remark := remark_on(record)):
                yield remark


def remark_on(record: HandRecord) -> str | None:
    """Why a hand's cards are not known, if they are not."""
    if record.face_up:
        return None
    if record.is_decided:
        first, *rest = (f"{record.terms.names[seat]}'s" for seat in record.keys_missing)
        after = f", and then {listed(rest)}" if rest else ""
        return f"Hand {record.number} counts, but was never opened: {first} key was next{after}."
    fate = "is void" if record.is_void else "was not finished"
    return f"Hand {record.number} {fate}, and its keys were never opened. {_so_far(record)}"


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


def _member(terms: Terms, seat: int) -> str:
    name = terms.names[seat]
    return name if seat in terms.people else f"{name} (a bot {how_run(terms, seat)})"


def _result(record: HandRecord) -> str:
    hand = record.state.hand
    if not record.is_decided:
        return "void" if record.is_void else "unfinished"
    if hand.contract is None or hand.outcome is None:
        return "thrown in"
    return f"{'made' if hand.outcome.made else 'set'}, {_taken(record, hand.contract.side)}"


def _taken(record: HandRecord, side: int) -> str:
    rules = record.state.rules
    return counted(rules.taken(record.state.hand, side), rules.counts.removesuffix("s"))


def _so_far(record: HandRecord) -> str:
    hand, names = record.state.hand, record.terms.names
    if hand.phase is Phase.DEAL:
        return "Its cards were being shared out, so a player may have seen theirs."
    if hand.contract is None:
        standing = hand.auction.standing
        if standing is None:
            return "Nobody had bid."
        return f"In the auction, {names[standing.declarer]} stood highest at {standing.bid.name}."
    contract = f"{names[hand.contract.declarer]} was declarer at {contract_of(hand)}"
    if not hand.tricks:
        return f"{contract}; no trick had been taken."
    won = len(hand.tricks_of(hand.contract.side))
    points = f" ({_taken(record, hand.contract.side)})" * (record.state.rules.counts != "tricks")
    return f"{contract}, and that side had {won} of {counted(len(hand.tricks), 'trick')}{points}."


def _continuation(step: Continuation) -> str:
    before, after = step.before, step.after
    assert after.continues is not None
    seats, endorsers = range(len(before.members)), after.continues.endorsers
    changes = [
        f"{_member(after, seat)} in place of {before.names[seat]}"
        for seat in seats
        if _member(after, seat) != _member(before, seat)
    ]
    sentences = [
        f"From hand {step.hand} this continues match {before.match.hex()[:16]}, "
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
    elif step.due:
        sentences.append(
            f"Where it was cut, {whose_entry(step.due, before)}, which proves no fault."
        )
    return " ".join(sentences)
