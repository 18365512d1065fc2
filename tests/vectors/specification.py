"""What docs/protocol.md defines, written again with none of cardpeer's own code."""

import json
import re
from functools import reduce
from hashlib import sha512
from itertools import count
from pathlib import Path

import msgpack
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl import bindings as sodium
from nacl.signing import VerifyKey

HERE = Path(__file__).parent
L = 2**252 + 27742317777372353535851937790883648493
G, ZERO = bytes.fromhex("58" + "66" * 31), bytes.fromhex("01" + "00" * 31)
add, sub = sodium.crypto_core_ed25519_add, sodium.crypto_core_ed25519_sub


def vectors(name):
    return json.loads((HERE / f"{name}.json").read_text(encoding="utf-8"))


def unhex(value):
    """Every byte string in a JSON value, flattened, in order."""
    if isinstance(value, str):
        return [bytes.fromhex(value)]
    return [
        b for item in (value.values() if isinstance(value, dict) else value) for b in unhex(item)
    ]


def number(data):
    return int.from_bytes(data, "little")


def mul(k, p):
    scalar = (k % L).to_bytes(32, "little")
    return ZERO if p == ZERO else sodium.crypto_scalarmult_ed25519_noclamp(scalar, p)


def dot(ks, ps):
    return reduce(add, (mul(k, p) for k, p in zip(ks, ps, strict=True)))


def labelled(label, *fields):
    def raw(f):
        return (
            f.to_bytes(8, "big") if isinstance(f, int) else f.encode() if isinstance(f, str) else f
        )

    parts = map(raw, (f"cardpeer/1/{label}", *fields))
    return b"".join(len(part).to_bytes(4, "big") + part for part in parts)


def digest(*fields):
    return sha512(labelled(*fields)).digest()[:32]


def scalar(*fields):
    return number(sha512(labelled(*fields)).digest()) % L


def point(label, name):
    tries = (digest(label, name, attempt) for attempt in count())
    return next(filter(sodium.crypto_core_ed25519_is_valid_point, tries))


def derive(seed, size, *fields):
    return HKDF(SHA512(), size, None, labelled(*fields)).derive(seed)


def proves(name, context, proof, equations):
    c, *s = map(number, proof)
    fields, commitments = [*context, len(equations)], []
    for y, *terms in equations:
        fields += [y, len(terms), *(item for term in terms for item in term)]
        commitments.append(dot([-c, *(s[j] for j, _ in terms)], [y, *(p for _, p in terms)]))
    return c == scalar(f"proof/{name}", *fields, *commitments)


def holds_by_the_rule(key, signed, signature):
    r, s = signature[:32], number(signature[32:])
    if not sodium.crypto_core_ed25519_is_valid_point(key) or s >= L or r == ZERO:
        return False
    return r == sub(mul(s, G), mul(number(sha512(r + key + signed).digest()), key))


def framed(item):
    data = msgpack.packb(item)
    return len(data).to_bytes(4, "big") + data


def items_of(transcript, format_number):
    data, items = (HERE / transcript).read_bytes(), []
    assert data[:22] == b"cardpeer transcript\n" + format_number.to_bytes(2, "big")
    data = data[22:]
    while data:
        end = 4 + int.from_bytes(data[:4], "big")
        items.append(msgpack.unpackb(data[4:end]))
        assert framed(items[-1]) == data[:end]
        data = data[end:]
    return items


def fingerprint_words():
    page = (HERE.parents[1] / "docs" / "protocol.md").read_text(encoding="utf-8")
    return " ".join(re.findall(r"^    [0-9a-f]0  (.+)", page, re.MULTILINE)).split()


def follow(items):
    """Check every signature and link. Gives each charter's id, terms and keys, and the bodies."""
    charters, bodies, head = [], [], None
    for tag, content, *rest in items:
        if tag == "charter":
            match, terms, index = digest("charter", content), msgpack.unpackb(content), 0
            keys, cited, endorsers = [member[1] for member in terms[4]], terms[5], []
            if charters:
                earlier, _, earlier_keys = charters[-1]
                assert cited[:2] == [earlier, head]
                endorsers = [earlier_keys[seat] for seat in cited[2]]
            for purpose, signers, made in [("charter", keys, 0), ("endorsement", endorsers, 1)]:
                for key, signature in zip(signers, rest[made], strict=True):
                    VerifyKey(key).verify(labelled(f"signature/{purpose}", match, b""), signature)
            charters.append((match, terms, keys))
            head = match
        else:
            body = msgpack.unpackb(content)
            VerifyKey(keys[body[2]]).verify(labelled("signature/entry", match, content), *rest)
            assert body[:2] == [index + 1, head]
            bodies.append(body)
            index, head = index + 1, digest("entry", content)
    return charters, bodies
