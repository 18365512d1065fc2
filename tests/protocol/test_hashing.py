"""Hashes, signatures and derived secrets: nothing made for one use may serve for another."""

from protocol import ED25519, Purpose, Signer, derive, digest, is_signed
from protocol.group import ORDER
from protocol.hashing import hash_to_point, hash_to_scalar, hash_to_weights
from protocol.payloads import Commit
from tests.support.stand_in import STAND_IN
from tools.make_vectors.primitives import signatures

SEED, MATCH = b"s" * 32, b"m" * 32


def all_differ(values):
    values = list(values)
    return len(set(values)) == len(values)


def test_moving_a_boundary_or_changing_the_label_changes_every_kind_of_hash():
    inputs = [
        ("a", b"b", b"c"),
        ("a", b"bc"),
        ("a", b"bc", b""),
        ("a", b"", b"bc"),
        ("ab", b"c"),
        ("b", b"b", b"c"),
        ("a", 1, 2),
        ("a", 2, 1),
        ("a", 258),
    ]
    for hashed in (
        digest,
        hash_to_scalar,
        lambda *fields: hash_to_weights(1, *fields)[0],
        lambda *fields: derive(SEED, 32, *fields),
    ):
        assert all_differ(hashed(*fields) for fields in inputs)


def test_weights_are_distinct_scalars_of_full_size():
    weights = hash_to_weights(64, "label", b"field")
    assert len(set(weights)) == 64 and all(2**200 < weight < ORDER for weight in weights)


def test_a_hashed_point_depends_on_its_label_and_its_name():
    inputs = [("card", "AS"), ("card", "KS"), ("generator", "AS")]
    assert all_differ(hash_to_point(STAND_IN, label, name) for label, name in inputs)


def test_a_commitment_binds_match_hand_seat_key_and_coin():
    fields = [MATCH, 1, 0, b"k" * 32, b"c" * 32]
    others = [b"n" * 32, 2, 1, b"l" * 32, b"d" * 32]
    changed = [[*fields[:i], other, *fields[i + 1 :]] for i, other in enumerate(others)]
    assert all_differ(Commit.to(*each) for each in [fields, *changed])


def test_a_signature_holds_only_for_its_key_purpose_match_and_message():
    signer, stranger = Signer(SEED), Signer(b"t" * 32)
    assert ED25519.is_element(signer.key)
    for purpose in Purpose:
        signature = signer.sign(purpose, MATCH, b"text")
        held = [p for p in Purpose if is_signed(signer.key, signature, p, MATCH, b"text")]
        assert held == [purpose]
        assert not is_signed(stranger.key, signature, purpose, MATCH, b"text")
        assert not is_signed(signer.key, signature, purpose, b"n" * 32, b"text")
        assert not is_signed(signer.key, signature, purpose, MATCH, b"test")


def test_a_stranger_cannot_make_a_second_signature_by_adding_the_order():
    signer = Signer(SEED)
    signature = signer.sign(Purpose.ENTRY, MATCH)
    s = int.from_bytes(signature[32:], "little") + ORDER
    assert not is_signed(
        signer.key, signature[:32] + s.to_bytes(32, "little"), Purpose.ENTRY, MATCH
    )


def test_the_published_signatures_hold_exactly_where_the_vectors_say():
    for name, case in signatures().items():
        key, signature, match, message = (
            bytes.fromhex(case[field]) for field in ("key", "signature", "match", "message")
        )
        holds = is_signed(key, signature, Purpose(case["purpose"]), match, message)
        assert (ED25519.is_element(key) and holds) == case["holds"], name


def test_an_r_whose_bytes_sort_before_the_identitys_is_like_any_other():
    signer = Signer(SEED)
    messages = (str(n).encode() for n in range(5000))
    message = next(m for m in messages if signer.sign(Purpose.ENTRY, MATCH, m)[0] == 0)
    signature = signer.sign(Purpose.ENTRY, MATCH, message)
    assert is_signed(signer.key, signature, Purpose.ENTRY, MATCH, message)


def test_a_key_or_signature_of_the_wrong_length_does_not_hold():
    signer = Signer(SEED)
    signature = signer.sign(Purpose.LINK, MATCH)
    assert not is_signed(signer.key[:31], signature, Purpose.LINK, MATCH)
    assert not is_signed(signer.key, signature[:63], Purpose.LINK, MATCH)
