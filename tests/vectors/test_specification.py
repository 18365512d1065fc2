"""The vectors that every version shares, checked by `specification.py` alone."""

from functools import reduce
from math import prod

import msgpack
from nacl import bindings as sodium
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from tests.vectors.specification import (
    ZERO,
    G,
    L,
    add,
    derive,
    digest,
    dot,
    fingerprint_words,
    holds_by_the_rule,
    items_of,
    labelled,
    mul,
    number,
    point,
    proves,
    scalar,
    sub,
    unhex,
    vectors,
)


class Claimed:
    """One proof from the vectors."""

    def __init__(self, name):
        self.name, self.vector = name, vectors("proofs")[name]
        place = self.vector["context"]
        self.context = (bytes.fromhex(place["previous"]), place["seat"], place["kind"])
        self.key, self.published = bytes.fromhex(self.vector["key"]), self.vector["published"]

    def __getitem__(self, field):
        return unhex({**self.vector, **self.published, **self.published.get("blinded", {})}[field])

    def weights(self, how_many, *fields):
        seed = digest(f"weights/{self.name}", *self.context, *fields)
        weights = [scalar("weight", seed, i) for i in range(how_many)]
        assert weights == list(map(number, self["weights"]))
        return weights

    def proves(self, *equations):
        proof = unhex(self.published.get("proof", self.published))
        return proves(self.name, self.context, proof, equations)


def test_hashing():
    v = vectors("hashing")
    fields = (v["label"], b"\x00\xff", "Zoë", 500)
    assert (labelled(*fields).hex(), digest(*fields).hex()) == (v["labelled"], v["digest"])
    assert scalar(*fields) == number(bytes.fromhex(v["scalar"]))
    assert derive(bytes.fromhex(v["seed"]), 32, *fields).hex() == v["derived"]
    assert {name: point("card", name).hex() for name in v["cards"]} == v["cards"]
    assert [point("generator", i).hex() for i in range(46)] == v["generators"]


def holds_for_libsodium(key, signed, signature):
    try:
        VerifyKey(key).verify(signed, signature)
    except BadSignatureError:
        return False
    return sodium.crypto_core_ed25519_is_valid_point(key)


def test_signatures():
    for name, v in vectors("signatures").items():
        key, match, message, signature = unhex([v["key"], v["match"], v["message"], v["signature"]])
        signed = labelled(f"signature/{v['purpose']}", match, message)
        assert signed.hex() == v["signed"]
        assert holds_by_the_rule(key, signed, signature) == v["holds"], name
        assert holds_for_libsodium(key, signed, signature) == v["holds"], name


def test_key():
    p = Claimed("key")
    assert p.proves((p.key, (0, G))) and not p.proves((G, (0, p.key)))


def test_opening():
    p = Claimed("opening")
    (a, b), (m,) = p["card"], p["m"]
    assert p.proves((p.key, (0, G)), (sub(b, m), (0, a)))


def test_shares():
    p = Claimed("shares")
    z = p.weights(3, p.key, 3, *p["cards"], *p["points"])
    assert p.proves((p.key, (0, G)), (dot(z, p["points"]), (0, dot(z, p["cards"][::2]))))


def test_lacks():
    p = Claimed("lacks")
    held, denied, (r,), t_u = p["held"], p["denied"], p["r"], p["t"] + p["u"]
    z = p.weights(5, p.key, 3, *held, 2, *denied, r, *t_u)
    assert p.proves(
        (r, (0, G)),
        (ZERO, (1, G), (0, sub(ZERO, p.key))),
        (dot(z, t_u), (0, dot(z, held[1::2] + denied)), (1, sub(ZERO, dot(z[:3], held[::2])))),
    )


def test_shuffle():
    p, n = Claimed("shuffle"), 3
    e, f, c = p["e"], p["deck"], p["c"]
    h, *hs = (point("generator", i) for i in range(n + 1))
    u, d = p.weights(n, p.key, n, *e, *f, *c), [h, *p["d"]]
    assert p.proves(
        (sub(reduce(add, c), reduce(add, hs)), (0, G)),
        (sub(d[n], mul(prod(u), h)), (1, G)),
        (dot(u, c), (2, G), *enumerate(hs, 4)),
        (dot(u, e[::2]), (3, G), *enumerate(f[::2], 4)),
        (dot(u, e[1::2]), (3, p.key), *enumerate(f[1::2], 4)),
        *((d[i + 1], (4 + n + i, G), (4 + i, d[i])) for i in range(n)),
    )


def test_an_entry():
    v = vectors("entry")
    match, key, previous, payload, body, signature = unhex(
        [v[k] for k in ("match", "signing_key", "previous", "payload", "body", "signature")]
    )
    assert body == msgpack.packb([v["index"], previous, v["seat"], v["kind"], payload])
    assert digest("entry", body).hex() == v["hash"]
    VerifyKey(key).verify(labelled("signature/entry", match, body), signature)
    item = msgpack.packb(["entry", body, signature])
    assert (len(item).to_bytes(4, "big") + item).hex() == v["framed"]


def test_a_whole_match():
    v = vectors("match")
    (tag, terms, signatures, endorsements), *entries = items_of(v["transcript"], 1)
    head = match = digest("charter", terms)
    assert (tag, terms.hex(), match.hex(), endorsements) == ("charter", v["terms"], v["match"], [])
    seeds = unhex(v["seeds"])
    keys = [SigningKey(derive(seed, 32, "signing-key")).verify_key for seed in seeds]
    assert [key for _, key, _ in msgpack.unpackb(terms)[4]] == list(map(bytes, keys))
    for key, signature in zip(keys, signatures, strict=True):
        key.verify(labelled("signature/charter", match, b""), signature)

    payloads = []
    for n, ((_, body, signature), listed) in enumerate(zip(entries, v["entries"], strict=True), 1):
        index, previous, seat, kind, payload = msgpack.unpackb(body)
        keys[seat].verify(labelled("signature/entry", match, body), signature)
        assert (index, previous) == (n, head)
        head = digest("entry", body)
        assert listed.startswith(f"{head.hex()} {seat} {kind}")
        payloads.append(msgpack.unpackb(payload))

    xs = [number(derive(seed, 64, "hand-key", match)) % L for seed in seeds]
    coins = [derive(seed, 32, "hand-coin", match) for seed in seeds]
    assert [number(x) for (x,) in payloads[-4:]] == xs
    for seat, (x, coin) in enumerate(zip(xs, coins, strict=True)):
        assert payloads[seat] == [digest("commit", match, 1, seat, mul(x, G), coin)]
    assert scalar("dealer", match, *coins) % 4 == v["dealer"]
    words = fingerprint_words()
    assert [words[byte] for byte in digest("fingerprint", match, *coins)[:4]] == v["fingerprint"]

    names = {bytes.fromhex(m): name for name, m in vectors("hashing")["cards"].items()}
    deck = [names[sub(b, mul(sum(xs), a))] for a, b in payloads[11][0]]
    for turn in range(4):
        rounds = [(0, 3), (15, 4), (31, 3)]
        hand = [card for at, each in rounds for card in deck[at + turn * each :][:each]]
        assert hand == v["dealt"][(v["dealer"] + 1 + turn) % 4]
