"""One line of `audit --json`."""

from pathlib import Path
from typing import Any

from engine import open_hand_json, unopened_hand_json
from protocol import Flaw, HandRecord, Likeness, Report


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
        "names": terms and terms.names,
        "head": report.head and report.head.hex(),
        "totals": report.totals,
        "winner": report.winner,
        "hands": [_hand_json(hand) for hand in report.hands],
        "fault": fault and _fault_json(fault),
        "continues": cited
        and {"match": cited.match.hex(), "head": cited.head.hex(), "endorsed": cited.endorsers},
        "caught": [
            {"match": step.before.match.hex(), "name": step.before.names[seat]} | _fault_json(flaw)
            for step in report.continuations
            if (flaw := step.fault) and (seat := flaw.seat) is not None
        ],
        "started": terms and terms.started,
        "fingerprint": " ".join(report.fingerprint) or None,
        "next": due and {"seat": due.seat, "kind": due.kind},
    }
    return line | ({"copies": copies} if copies else {})


def _fault_json(fault: Flaw) -> dict[str, Any]:
    return {"entry": fault.entry, "seat": fault.seat, "reason": fault.reason}


def _hand_json(hand: HandRecord) -> dict[str, Any]:
    face_up = hand.face_up
    fields = open_hand_json(face_up) if face_up else unopened_hand_json(hand.start, hand.moves)
    return fields | {"hand": hand.number, "totals": hand.state.totals, "void": hand.is_void}
