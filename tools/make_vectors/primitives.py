"""The vectors for hashes, proofs and signatures."""

from dataclasses import dataclass, fields, is_dataclass
from hashlib import sha512, shake_256
from itertools import count

from engine import choose_rules
from protocol import (
    ED25519,
    Kind,
    Purpose,
    Signer,
    derive,
    digest,
)
from protocol.elgamal import card_point, fresh_deck
from protocol.group import ORDER
from protocol.hashing import hash_to_scalar, hash_to_weights, labelled
from protocol.proofs import key, lacks, opening, shares, shuffle
from protocol.proofs.linear import Context
from tests.protocol.fields import BAD_POINTS, ORDER_EIGHT, ORDER_TWO, PRIME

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
