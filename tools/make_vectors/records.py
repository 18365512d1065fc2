"""The vectors for charters, entries and vouchers, as they stand in the transcripts."""

from dataclasses import replace

from protocol import (
    TERMS,
    Charter,
    Entry,
    Kind,
    TableOptions,
    Vouched,
    digest,
    framed,
    written_options,
)
from protocol.payloads import INSTEAD, PAYLOADS
from protocol.vouchers import FAREWELL
from tests.protocol.scripted_hands import REAL, scripted_hand
from tools.make_vectors.primitives import plain
from tools.make_vectors.transcripts import (
    carried,
    cheated_and_continued,
    conceded_and_forfeited,
    one_hand,
)


def entry():
    """The first move of `match` that has a lacks proof, taken apart."""
    moves = (
        m for m in scripted_hand("open-misere", REAL, 1)[:-1] if m.position.due.kind is Kind.MOVE
    )
    moment = next(m for m in moves if PAYLOADS[Kind.MOVE].decode(m.entry.content.payload).lacks)
    body, terms = moment.entry.content, moment.position.terms
    return {
        "match": terms.match.hex(),
        "signing_key": terms.members[body.seat].key.hex(),
        "index": body.index,
        "previous": body.previous.hex(),
        "seat": body.seat,
        "kind": body.kind,
        "move": str(moment.move),
        "payload": body.payload.hex(),
        "body": moment.entry.body.hex(),
        "hash": moment.entry.hash.hex(),
        "signature": moment.entry.signature.hex(),
        "framed": framed(moment.entry).hex(),
    }


def match():
    """One hand of open misère, which has every kind of entry."""
    *moments, end = scripted_hand("open-misere", REAL, 1)
    position, dealt = end.position, next(m for m in moments if m.move)
    return {
        "transcript": "format-1/500-open-misere.cardpeer",
        "terms": TERMS.encode(position.terms).hex(),
        "match": position.terms.match.hex(),
        "seeds": [seat._seed.hex() for seat in end.seats],
        "secrets": plain(position.dealing.secrets),
        "fingerprint": list(position.fingerprint),
        "dealer": position.state.hand.dealer,
        "dealt": [list(map(str, _held(seat, dealt.position))) for seat in end.seats],
        "entries": [
            f"{m.entry.hash.hex()} {m.seat.number} {m.position.due.kind} {m.move or ''}".strip()
            for m in moments
        ],
        "totals": list(position.state.totals),
        "winner": position.state.winner,
    }


def _held(seat, position):
    return seat.read(position, position.dealing.piles[seat.number].held)


def version_2():
    """What version 2 adds, as it stands in two transcripts of format 2."""
    played, continued = carried().referee.records, cheated_and_continued().referee
    marked = next(entry for entry in played[1:] if entry.content.by_bot)
    [(continuation_id, fault)] = continued.earlier_faults.items()
    charter = continued.records[continued.count_at(continuation_id) - 1]
    return {
        "terms": {
            "transcript": "format-2/500.cardpeer",
            "settings": [[s.key, s.value] for s in played[0].terms.written_rules.settings],
            "carriers": [member.carrier for member in played[0].terms.members],
            "terms": played[0].body.hex(),
            "match": played[0].hash.hex(),
        },
        "entry": {
            "transcript": "format-2/500.cardpeer",
            "index": marked.content.index,
            "seat": marked.content.seat,
            "body": marked.body.hex(),
            "hash": marked.hash.hex(),
            "framed": framed(marked).hex(),
        },
        "continuation": {
            "transcript": "format-2/200-cheated-and-continued.cardpeer",
            "terms": charter.body.hex(),
            "match": charter.hash.hex(),
            "endorsers": list(charter.terms.continues.endorsers),
            "cheat": fault.seat,
            "evidence": plain(charter.evidence.entries),
            "framed": framed(charter).hex(),
        },
    }


def voucher_signatures():
    """One of each kind from seat 2, at a hash that is only an example."""
    played, head = one_hand("500", version=2), digest("example", "head")
    terms, signer = played.position.terms, played.seats[2]
    cases = [Vouched(Kind.CONCEDE, head, 0), Vouched(Kind.TAKE_BACK, head, 3)]
    return {
        "match": terms.match.hex(),
        "seed": signer._seed.hex(),
        "signing_key": signer.signer.key.hex(),
        "vouchers": [
            {
                "kind": vouched.kind,
                "head": head.hex(),
                "seat": vouched.seat,
                "message": vouched._message.hex(),
                "voucher": vouched.sign(terms, signer.signer).hex(),
            }
            for vouched in (*cases, Vouched(FAREWELL, head, 2))
        ],
    }


def table_options():
    terms = one_hand("500", version=2).position.terms
    cases = [{}, {"hints": False}, {"take_backs": False}, {"clock": 10}]
    cases.append({"hints": False, "take_backs": False, "clock": 600})
    tables = (replace(terms, table=written_options(TableOptions(**case))) for case in cases)
    return [
        {"options": t.options.settings, "terms": TERMS.encode(t).hex(), "match": t.match.hex()}
        for t in tables
    ]


def early_ends():
    """Each claim, concession, take-back and forfeit in two transcripts of format 2."""
    claimed, left = scripted_hand("claimed", REAL)[-1], conceded_and_forfeited().referee
    return {
        name: {
            "transcript": f"format-2/{name}.cardpeer",
            "entries": [
                {
                    "kind": record.content.kind,
                    "index": record.content.index,
                    "seat": record.content.seat,
                    "payload": record.content.payload.hex(),
                    "hash": record.hash.hex(),
                }
                for record in referee.records
                if isinstance(record, Entry) and record.content.kind in INSTEAD
            ],
            "forfeits": [
                {
                    "leaver": record.terms.leaver,
                    "endorsers": list(record.terms.continues.endorsers),
                    "farewell": record.farewell and plain(record.farewell),
                    "match": record.hash.hex(),
                    "framed": framed(record).hex(),
                }
                for record in referee.records[1:]
                if isinstance(record, Charter)
            ],
            "totals": list(referee.position.state.totals),
        }
        for name, referee in [
            ("200-claimed", claimed.referee()),
            ("200-conceded-and-forfeited", left),
        ]
    }
