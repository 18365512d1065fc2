"""One line of `audit --json`."""

from pathlib import Path
from typing import Any

from cardpeer.reports.carriers import CarryingLaptop, first_hands, laptops
from engine import open_hand_json, unopened_hand_json
from protocol import Flaw, HandRecord, Likeness, Report, Terms


def report_json(path: Path, report: Report, copies: Likeness | None = None) -> dict[str, Any]:
    """A file with no sound charter has null for all that a charter would have said."""
    terms, fault, due = report.terms, report.fault, report.due
    cited = terms.continues if terms else None
    line = {
        "file": str(path),
        "verdict": report.verdict,
        "match": terms and terms.match.hex(),
        "game": terms and terms.rules.game,
        "rules": terms and terms.rules.settings,
        "table": terms and terms.options.settings,
        "names": terms and terms.names,
        "head": report.head and report.head.hex(),
        "totals": report.totals,
        "winner": report.winner,
        "hands": [_hand_json(hand) for hand in report.hands],
        "fault": fault and _fault_json(fault, terms),
        "continues": cited
        and {"match": cited.match.hex(), "head": cited.head.hex(), "endorsed": cited.endorsers},
        "caught": [
            {"match": step.before.match.hex(), "name": step.before.names[seat]}
            | _fault_json(flaw, step.before)
            for step in report.continuations
            if (flaw := step.fault) and (seat := flaw.seat) is not None
        ],
        "started": terms and terms.started,
        "fingerprint": " ".join(report.fingerprint) or None,
        "next": due and {"seat": due.seat, "kind": due.kind},
        "laptops": [
            _laptop_json(laptop, hand)
            for charter, hand in first_hands(report)
            for laptop in laptops(charter)
        ],
    }
    return line | ({"copies": copies} if copies else {})


def _fault_json(fault: Flaw, terms: Terms | None) -> dict[str, Any]:
    carrier = terms.carrier_of(fault.seat) if terms and fault.seat is not None else None
    fields = {"entry": fault.entry, "seat": fault.seat, "reason": fault.reason}
    return fields | ({"carrier": carrier} if carrier else {})


def _laptop_json(laptop: CarryingLaptop, hand: int) -> dict[str, Any]:
    return {
        "match": laptop.terms.match.hex(),
        "hand": hand,
        "carrier": laptop.owner,
        "played": laptop.owner_played,
        "seats": laptop.seats,
        "names": [laptop.terms.names[seat] for seat in laptop.seats],
        "explanation": laptop.explanation,
    }


def _hand_json(hand: HandRecord) -> dict[str, Any]:
    face_up = hand.face_up
    fields = open_hand_json(face_up) if face_up else unopened_hand_json(hand.start, hand.moves)
    return fields | {
        "hand": hand.number,
        "totals": hand.state.totals,
        "void": hand.is_void,
        "forfeited": hand.forfeited,
        "taken_back": [
            {"seat": each.seat, "after": each.after, "moves": [str(move) for _, move in each.moves]}
            for each in hand.taken_back
        ],
        "by_bot": sorted(hand.by_bot),
    }
