"""The vectors that version 2 adds, checked by `specification.py` alone."""

import msgpack
from nacl.signing import SigningKey, VerifyKey

from tests.vectors.specification import (
    G,
    derive,
    digest,
    follow,
    framed,
    holds_by_the_rule,
    items_of,
    labelled,
    point,
    proves,
    sub,
    unhex,
    vectors,
)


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
