"""The vectors, checked as docs/protocol.md says to, with none of cardpeer's own code."""

import json
import re
from functools import reduce
from hashlib import sha512
from itertools import count
from math import prod
from pathlib import Path

import msgpack
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl import bindings as sodium
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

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


def holds_by_the_rule(key, signed, signature):
    r, s = signature[:32], number(signature[32:])
    if not sodium.crypto_core_ed25519_is_valid_point(key) or s >= L or r == ZERO:
        return False
    return r == sub(mul(s, G), mul(number(sha512(r + key + signed).digest()), key))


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


# Version 2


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


def test_terms_list_only_what_is_not_standard():
    v = vectors("version-2")["terms"]
    [(match, terms, keys)], _ = follow(items_of(v["transcript"], 2))
    members = [["North", keys[0], None], ["East", keys[1], None, "Laptop"]]
    members += [["South", keys[2], None], ["West", keys[3], None]]
    assert terms == [2, "ed25519", ["500", 1, [["hands", "1"]]], 1_790_000_000, members, None]
    assert (msgpack.packb(terms).hex(), match.hex()) == (v["terms"], v["match"])
    assert (terms[2][2], [None, "Laptop", None, None]) == (v["settings"], v["carriers"])


def test_only_a_move_by_a_bot_has_a_sixth_field():
    v = vectors("version-2")["entry"]
    items = items_of(v["transcript"], 2)
    [body] = [body for body in follow(items)[1] if len(body) != 5]
    assert (body[0], body[2], body[3]) == (v["index"], v["seat"], "move") and body[5] is True
    data = msgpack.packb(body)
    assert (data.hex(), digest("entry", data).hex()) == (v["body"], v["hash"])
    assert framed(items[v["index"]]).hex() == v["framed"]


def test_a_continuation_carries_its_evidence():
    v = vectors("version-2")["continuation"]
    items = items_of(v["transcript"], 2)
    [(earlier, old, old_keys), (match, new, _)], _ = follow(items)
    assert (old[0], len(old[2][2]), new[0], new[2][2]) == (1, 8, 2, [["hands", "1"]])
    assert (msgpack.packb(new).hex(), match.hex()) == (v["terms"], v["match"])
    assert new[5][2:] == [v["endorsers"], "void", v["cheat"]] and v["cheat"] not in v["endorsers"]

    [_, charter] = [item for item in items if item[0] == "charter"]
    assert framed(charter).hex() == v["framed"]
    [pair] = charter[4]
    assert pair == [unhex(entry) for entry in v["evidence"]] and pair[0][0] < pair[1][0]
    for body, signature in pair:
        VerifyKey(old_keys[v["cheat"]]).verify(
            labelled("signature/entry", earlier, body), signature
        )
    one, other = (msgpack.unpackb(body) for body, _ in pair)
    assert one[1] == other[1] and one[2] == other[2] == v["cheat"]


# Claims, concessions, take-backs and forfeits


def is_voucher(voucher, key, match, kind, head, seat):
    signed = labelled("signature/voucher", match, digest("voucher", kind, head, seat))
    return holds_by_the_rule(key, signed, voucher)


def test_vouchers():
    v = vectors("vouchers")
    match, seed, key = unhex([v["match"], v["seed"], v["signing_key"]])
    assert bytes(SigningKey(derive(seed, 32, "signing-key")).verify_key) == key
    assert [each["kind"] for each in v["vouchers"]] == ["concede", "take-back", "farewell"]
    for each in v["vouchers"]:
        (head, voucher), kind, seat = (
            unhex([each["head"], each["voucher"]]),
            each["kind"],
            each["seat"],
        )
        assert digest("voucher", kind, head, seat).hex() == each["message"]
        assert is_voucher(voucher, key, match, kind, head, seat)
        assert not is_voucher(voucher, key, match, kind, head, seat + 1)


def test_terms_list_the_options_of_the_table_that_are_not_standard():
    standard, listed = {"hints": "on", "take-backs": "ask", "clock": 0}, set()
    for v in vectors("table-options"):
        data = bytes.fromhex(v["terms"])
        table = [[k, str(v["options"][k])] for k in standard if v["options"][k] != standard[k]]
        assert msgpack.unpackb(data)[6:] == ([table] if table else [])
        assert digest("charter", data).hex() == v["match"]
        listed |= set(dict(table))
    assert listed == set(standard)


def early_end(name):
    """The vector, its charters and its bodies. Each listed entry is checked to be among them."""
    v = vectors("early-ends")[name]
    charters, bodies = follow(items_of(v["transcript"], 2))
    listed = [
        {
            "kind": body[3],
            "index": body[0],
            "seat": body[2],
            "payload": body[4].hex(),
            "hash": digest("entry", msgpack.packb(body)).hex(),
        }
        for body in bodies
        if body[3] in ("claim", "concede", "take-back")
    ]
    assert listed == v["entries"]
    return v, charters, bodies


def payloads_of(bodies, kind):
    return [(body[2], msgpack.unpackb(body[4])) for body in bodies if body[3] == kind]


def test_a_take_back_has_the_others_vouchers_and_puts_the_card_back_in_its_slot():
    _, [(match, _, keys)], bodies = early_end("200-claimed")
    [at] = [n for n, body in enumerate(bodies) if body[3] == "take-back"]
    undone, (_, head, seat, _, payload), again = bodies[at - 1 : at + 2]
    asker, vouchers = msgpack.unpackb(payload)
    for key, voucher in zip(keys[:seat] + keys[seat + 1 :], vouchers, strict=True):
        assert is_voucher(voucher, key, match, "take-back", head, asker)
    assert undone[2] == again[2] == asker != seat
    first, second = (msgpack.unpackb(body[4])[1][0] for body in (undone, again))
    assert first[:2] == second[:2]


def test_a_claim_opens_every_card_that_is_held_and_the_discard():
    v, _, bodies = early_end("200-claimed")
    [(seat, (shuffled, *_))] = payloads_of(bodies, "hide")
    held, hidden = shuffled[:-4], shuffled[-4:]
    for mover, (_, openings, _) in payloads_of(bodies, "move"):
        if mover == seat and openings:
            del held[openings[0][0]]
    key = payloads_of(bodies, "reveal")[seat][1][0]
    [(_, head, claimer, _, payload)] = [body for body in bodies if body[3] == "claim"]
    claim = msgpack.unpackb(payload)
    for ciphers, openings in zip((held, hidden), claim, strict=True):
        assert [slot for slot, _, _ in openings] == list(range(len(ciphers)))
        for (a, b), (_, card, (c, s)) in zip(ciphers, openings, strict=True):
            equations = [(key, (0, G)), (sub(b, point("card", card)), (0, a))]
            assert proves("opening", (head, claimer, "claim"), [c, *s], equations)
    assert (claimer, len(held), [body[3] for body in bodies[-5:]]) == (
        seat,
        8,
        ["claim"] + ["open"] * 4,
    )
    laid_away = sum({"A": 10, "10": 10, "5": 5}.get(card[:-1], 0) for _, card, _ in claim[1])
    assert (v["totals"][seat % 2], v["totals"][1 - seat % 2]) == (100 - laid_away, laid_away)


def test_a_concession_has_the_partners_voucher_unless_it_is_the_declarers():
    _, [(match, _, keys), *_], bodies = early_end("200-conceded-and-forfeited")
    counts = []
    for _, head, seat, kind, payload in bodies:
        if kind == "move" and msgpack.unpackb(payload)[0].startswith("bid"):
            declarer = seat
        elif kind == "concede":
            [vouchers] = msgpack.unpackb(payload)
            partners = [] if seat == declarer else [keys[(seat + 2) % 4]]
            for key, voucher in zip(partners, vouchers, strict=True):
                assert is_voucher(voucher, key, match, "concede", head, seat)
            counts.append(len(vouchers))
    assert counts == [1, 0]


def test_a_forfeit_has_the_partners_endorsement_or_a_farewell():
    v, charters, bodies = early_end("200-conceded-and-forfeited")
    items = [item for item in items_of(v["transcript"], 2) if item[0] == "charter"]
    table = [["hints", "off"], ["take-backs", "off"], ["clock", "30"]]
    assert [terms[6] for _, terms, _ in charters] == [table] * 3
    for n, forfeit in enumerate(v["forfeits"], 1):
        (earlier, _, keys), (match, terms, _), leaver = *charters[n - 1 : n + 1], forfeit["leaver"]
        assert terms[5][2:] == [forfeit["endorsers"], "forfeit", None, leaver]
        assert (match.hex(), framed(items[n]).hex()) == (forfeit["match"], forfeit["framed"])
        if (leaver + 2) % 4 in forfeit["endorsers"]:
            assert len(items[n]) == 4 and forfeit["farewell"] is None
        else:
            head, voucher = unhex(forfeit["farewell"])
            assert items[n][4:] == [None, [head, voucher]] and head == terms[5][1]
            assert is_voucher(voucher, keys[leaver], earlier, "farewell", head, leaver)
    assert [len(item) for item in items] == [4, 4, 6]
    assert [(body[0], body[2], body[3]) for body in bodies[-4:]] == [
        (n + 1, n, "commit") for n in range(4)
    ]
