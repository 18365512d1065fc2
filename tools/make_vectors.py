"""Test vectors for a second implementation, made from seeds: `python -m tools.make_vectors`.

A new version of the protocol adds files, and changes none. A transcript that exists is never
written again: each is a file from its format's first day, which every later release must open.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from hashlib import sha512, shake_256
from itertools import count
from pathlib import Path

from engine import choose_rules
from protocol import (
    ED25519,
    TERMS,
    Charter,
    Cheating,
    Entry,
    Kind,
    Purpose,
    Referee,
    Signer,
    TableOptions,
    Vouched,
    derive,
    digest,
    framed,
    write_transcript,
    written_options,
)
from protocol.elgamal import card_point, fresh_deck
from protocol.group import ORDER
from protocol.hashing import hash_to_scalar, hash_to_weights, labelled
from protocol.payloads import INSTEAD, PAYLOADS
from protocol.proofs import key, lacks, opening, shares, shuffle
from protocol.proofs.linear import Context
from protocol.vouchers import FAREWELL
from tests.protocol.fields import BAD_POINTS, ORDER_EIGHT, ORDER_TWO, PRIME
from tests.protocol.scripted_hands import REAL, scripted_hand
from tests.support.cheats import CHEATS, CheatingSeat, twins
from tests.support.match import NAMES, Match
from tests.support.transcripts import catch, charter_of, in_trick

FOLDER = Path(__file__).parents[1] / "tests" / "vectors"
FIRST_PURPOSES = (Purpose.CHARTER, Purpose.ENDORSEMENT, Purpose.ENTRY, Purpose.NOTE, Purpose.LINK)
"""Those of version 1, whose file does not change."""


def scalar(k):
    return k.to_bytes(32, "little").hex()


def plain(value):
    """For JSON: bytes and scalars in hex, as they are encoded."""
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return scalar(value) if isinstance(value, int) else value.hex()


class SeededEntropy:
    """Repeatable entropy: SHAKE256 of a name, read from its start."""

    def __init__(self, name):
        self._name, self._taken = name.encode(), 0

    def __call__(self, size):
        self._taken += size
        return shake_256(self._name).digest(self._taken)[-size:]


def hashing():
    label, parts, seed = "example", (b"\x00\xff", "Zoë", 500), bytes(range(32))
    signer = Signer(seed)
    h, hs = shuffle.generators(ED25519, 45)
    return {
        "label": label,
        "fields": [{"bytes": parts[0].hex()}, {"text": parts[1]}, {"number": parts[2]}],
        "labelled": labelled(label, *parts).hex(),
        "digest": digest(label, *parts).hex(),
        "scalar": scalar(hash_to_scalar(label, *parts)),
        "weights": plain(hash_to_weights(3, label, *parts)),
        "seed": seed.hex(),
        "derived": derive(seed, 32, label, *parts).hex(),
        "signing_key": signer.key.hex(),
        "signatures": {p: signer.sign(p, bytes(32), b"message").hex() for p in FIRST_PURPOSES},
        "cards": {
            str(card): card_point(ED25519, card).hex()
            for card in choose_rules("500", "american").cards
        },
        "generators": plain([h, *hs]),
        "not_elements": {name: point.hex() for name, point in BAD_POINTS.items()},
    }


@dataclass(frozen=True)
class RecordingContext(Context):
    """Keeps the weights, which a second implementation will want to compare."""

    seen: list

    def weights(self, *statement):
        self.seen[:] = Context.weights(self, *statement)
        return self.seen


def proofs():
    group, x = ED25519, hash_to_scalar("example", "x")
    own_key, cards = group.mul(x, group.generator), choose_rules("500").cards[:5]
    points = [card_point(group, card) for card in cards]
    deck = fresh_deck(group, own_key, cards[:3])
    held = [c.remasked(group, own_key, hash_to_scalar("example", i)) for i, c in enumerate(deck)]
    cases = [
        (key, Kind.REVEAL, {}, x),
        (shares, Kind.SHARE, {"cards": held}, x),
        (opening, Kind.MOVE, {"card": held[0], "m": points[0]}, x),
        (lacks, Kind.MOVE, {"held": held, "denied": points[3:]}, x),
        (shuffle, Kind.SHUFFLE, {"e": held}, [2, 0, 1]),
    ]
    vectors = {}
    for module, kind, public, secret in cases:
        name = module.__name__.rpartition(".")[2]
        context = RecordingContext(group, digest("example", name), 1, kind, [])
        made = module.prove(context, own_key, *public.values(), secret, SeededEntropy(name))
        assert module.verify(context, own_key, *public.values(), made)
        vectors[name] = {
            "context": {"previous": context.previous.hex(), "seat": 1, "kind": kind},
            "key": own_key.hex(),
            **{field: plain(value) for field, value in public.items()},
            "secret": secret if module is shuffle else scalar(secret),
            "weights": plain(context.seen),
            "published": plain(made),
        }
    return vectors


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


def signatures():
    """Each that does not hold is made by the key's owner, to pass a verifier with a looser rule."""
    group, match_id, message = ED25519, bytes(32), b"message"
    a, r = hash_to_scalar("example", "a"), hash_to_scalar("example", "r")
    own_key, own_r = (group.mul(k, group.generator) for k in (a, r))
    signed = labelled("signature/entry", match_id, message)

    def challenge(big_r, public):
        return int.from_bytes(sha512(big_r + public + signed).digest(), "little") % ORDER

    def case(big_r, log_r, *, public=own_key, secret=a, plus=0, holds=False):
        s = (log_r + challenge(big_r, public) * secret) % ORDER + plus
        return {
            "key": public.hex(),
            "purpose": "entry",
            "match": match_id.hex(),
            "message": message.hex(),
            "signed": signed.hex(),
            "signature": big_r.hex() + scalar(s),
            "holds": holds,
        }

    mixed_key = group.add(own_key, ORDER_EIGHT)
    # A challenge that is a multiple of 8 cancels the key's small part.
    cancels = next(
        k for k in count(r) if challenge(group.mul(k, group.generator), mixed_key) % 8 == 0
    )
    return {
        "valid": case(own_r, r, holds=True),
        "valid, with R the base point": case(group.generator, 1, holds=True),
        "S wrong by one": case(own_r, r, plus=1),
        "S not reduced": case(own_r, r, plus=ORDER),
        "S not reduced, with its top bit set": case(own_r, r, plus=8 * ORDER),
        "R the identity": case(group.identity, 0),
        "R the identity, with y not reduced": case((PRIME + 1).to_bytes(32, "little"), 0),
        "R the identity, with the sign of x set": case((2**255 + 1).to_bytes(32, "little"), 0),
        "R of order 2": case(ORDER_TWO, 0),
        "R of order 4": case(bytes(32), 0),
        "R of order 8": case(ORDER_EIGHT, 0),
        "R with a part of order 8": case(group.add(own_r, ORDER_EIGHT), r),
        "R not on the curve": case((2).to_bytes(32, "little"), 0),
        "key the identity": case(own_r, r, public=group.identity, secret=0),
        "key with a part of order 8": case(
            group.mul(cancels, group.generator), cancels, public=mixed_key
        ),
    }


def version_2():
    """What version 2 adds, as it stands in the two transcripts of format 2."""
    played, continued = _carried().referee.records, _cheated_and_continued().referee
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
    played, head = _one_hand("500", version=2), digest("example", "head")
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
    terms = _one_hand("500", version=2).position.terms
    cases = [{}, {"hints": False}, {"take_backs": False}, {"clock": 10}]
    cases.append({"hints": False, "take_backs": False, "clock": 600})
    tables = (replace(terms, table=written_options(TableOptions(**case))) for case in cases)
    return [
        {"options": t.options.settings, "terms": TERMS.encode(t).hex(), "match": t.match.hex()}
        for t in tables
    ]


def early_ends():
    """Each claim, concession, take-back and forfeit in two transcripts of format 2."""
    claimed, left = scripted_hand("claimed", REAL)[-1], _conceded_and_forfeited().referee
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


VECTORS = {
    "hashing": hashing,
    "proofs": proofs,
    "entry": entry,
    "match": match,
    "signatures": signatures,
    "version-2": version_2,
    "vouchers": voucher_signatures,
    "table-options": table_options,
    "early-ends": early_ends,
}


def _one_hand(game, version=1):
    rules = choose_rules(game, options=[("hands", 1)])
    return Match(rules, group=REAL, seed=game, version=version)


def _carried():
    """As far as the first move of seat 1, which a laptop carries, and for which a bot chooses."""
    played = _one_hand("500", version=2)
    north, east, *rest = played.position.terms.members
    terms = replace(played.position.terms, members=(north, replace(east, carrier="Laptop"), *rest))
    played.referee = Referee(REAL)
    played.referee.accept(charter_of(terms, played.seats))
    position = played.play(lambda position: position.due == (1, Kind.MOVE)).position
    move = played.choose(played.seats[1].view(position), played.rng)
    played.referee.accept(played.seats[1].entry(position, move, by_bot=True))
    return played


def _cheated_and_continued():
    """Seat 2 signs two commits in version 1, and the others go on in version 2 with a bot."""
    played = _one_hand("200").play(lambda position: position.index == 2)
    one, other = twins(played.seats[2], played.position)
    played.referee.accept(one)
    names, runners = ("North", "East", "Robot", "West"), (None, None, 0, None)
    return catch(played, other).go_on(names, (0, 1, 3), runners)


def _continued_and_cheated():
    played = _one_hand("200").play(lambda position: position.index == 8)
    names, runners = (*NAMES[:3], "Robot"), (None, None, None, 0)
    played.referee.accept(played.new_charter(names, (0, 1, 2), runners))
    played.seats[1] = CheatingSeat.instead_of(played.seats[1], CHEATS["revoke"])
    with suppress(Cheating):
        played.play()
    return played.transcript()


def _conceded_and_forfeited():
    """A defender concedes, then a declarer, and then two people leave, in four hands.

    The first leaver's partner endorses the forfeit. The second's farewell decides the match.
    """
    rules = choose_rules("200", options=[("target", 1000), ("hands", 4), ("set-costs", "bid")])
    options = TableOptions(hints=False, take_backs=False, clock=30)
    played = Match(rules, group=REAL, seed="leaving", options=options)
    played.play(lambda position: position.state.hand.trick).concede()
    played.play(in_trick(2, 2))
    played.play(lambda position: position.due.seat == position.state.hand.declarer).concede()
    played.play(in_trick(3, 1)).forfeit(3)
    return played.play(in_trick(4, 1)).forfeit(1).play()


TRANSCRIPTS = {
    "format-1/200": lambda: _one_hand("200").play().transcript(),
    "format-1/500": lambda: _one_hand("500").play().transcript(),
    "format-1/500-open-misere": lambda: write_transcript(
        scripted_hand("open-misere", REAL, 1)[-1].referee().records
    ),
    "format-1/200-continued-and-cheated": _continued_and_cheated,
    "format-2/500": lambda: _carried().play().transcript(),
    "format-2/200-cheated-and-continued": lambda: _cheated_and_continued().play().transcript(),
    "format-2/200-claimed": lambda: write_transcript(scripted_hand("claimed", REAL)[-1].records),
    "format-2/200-conceded-and-forfeited": lambda: _conceded_and_forfeited().transcript(),
}


def main():
    for name, make in VECTORS.items():
        text = json.dumps(make(), indent=1, ensure_ascii=False)
        (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8", newline="\n")
    for name, make in TRANSCRIPTS.items():
        path = FOLDER / f"{name}.cardpeer"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(make())


if __name__ == "__main__":
    main()
