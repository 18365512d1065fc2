"""Test vectors for a second implementation, made from seeds: `python -m tools.make_vectors`.

They change only with the protocol's version. A transcript that exists is never written again:
each is a file from its format's first day, which every later release must open.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from hashlib import shake_256
from pathlib import Path

from engine import choose_rules
from protocol import (
    ED25519,
    TERMS,
    Cheating,
    Kind,
    Purpose,
    Signer,
    derive,
    digest,
    framed,
    write_transcript,
)
from protocol.elgamal import card_point, fresh_deck
from protocol.hashing import hash_to_scalar, hash_to_weights, labelled
from protocol.payloads import PAYLOADS
from protocol.proofs import key, lacks, opening, shares, shuffle
from protocol.proofs.linear import Context
from tests.protocol.fields import BAD_POINTS
from tests.protocol.scripted_hands import REAL, scripted_hand
from tests.support.cheats import CHEATS, CheatingSeat
from tests.support.match import NAMES, Match

FOLDER = Path(__file__).parents[1] / "tests" / "vectors"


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
        "signatures": {p: signer.sign(p, bytes(32), b"message").hex() for p in Purpose},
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


VECTORS = {"hashing": hashing, "proofs": proofs, "entry": entry, "match": match}


def _one_hand(game):
    return Match(choose_rules(game, options=[("hands", 1)]), group=REAL, seed=game, version=1)


def _continued_and_cheated():
    played = _one_hand("200").play(lambda position: position.index == 8)
    names, runners = (*NAMES[:3], "Robot"), (None, None, None, 0)
    played.referee.accept(played.new_charter(names, (0, 1, 2), runners))
    played.seats[1] = CheatingSeat.instead_of(played.seats[1], CHEATS["revoke"])
    with suppress(Cheating):
        played.play()
    return played.transcript()


TRANSCRIPTS = {
    "200": lambda: _one_hand("200").play().transcript(),
    "500": lambda: _one_hand("500").play().transcript(),
    "500-open-misere": lambda: write_transcript(
        scripted_hand("open-misere", REAL, 1)[-1].referee().records
    ),
    "200-continued-and-cheated": _continued_and_cheated,
}


def main():
    for name, make in VECTORS.items():
        text = json.dumps(make(), indent=1, ensure_ascii=False)
        (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8", newline="\n")
    for name, make in TRANSCRIPTS.items():
        path = FOLDER / "format-1" / f"{name}.cardpeer"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(make())


if __name__ == "__main__":
    main()
