"""Each proof holds for a true statement, and each equation and hashed field stops a forgery."""

import random
from dataclasses import dataclass, replace
from itertools import product

import pytest

from protocol.elgamal import Cipher
from protocol.group import ORDER, Point
from protocol.hashing import hash_to_point
from protocol.proofs import key, lacks, opening, shares, shuffle
from protocol.proofs.linear import Context, Equation, Proof, Statement
from tests.protocol.fields import with_each
from tests.protocol.forgery import (
    forged_lacks,
    forged_shares,
    forged_shuffle,
    inverse,
    tilted,
    tilted_deck,
)
from tests.protocol.scripted_hands import REAL
from tests.support.stand_in import STAND_IN

X, B = 1234567, 7654321


class Prover:
    """A seat with the secret X, which holds the first four of six cards."""

    def __init__(self, group):
        self.group, self.entropy = group, random.Random(1).randbytes
        self.context = Context(group, b"h" * 32, 1, "move")
        self.key = self.point(X)
        self.plain = tuple(hash_to_point(group, "card", n) for n in range(6))
        self.held = tuple(self.encrypted(m, 100 + n) for n, m in enumerate(self.plain[:4]))
        self.absent = self.plain[4:]

    def point(self, k):
        return self.group.mul(k, self.group.generator)

    def encrypted(self, m, r):
        return Cipher(self.point(r), self.group.add(m, self.point(r * X)))

    def times(self, k, points):
        return tuple(self.group.mul(k, p) for p in points)

    def mixed(self, *rows):
        """The held cards, with the first two replaced by these combinations of them."""
        a, b = ([getattr(card, half) for card in self.held[:2]] for half in "ab")
        two = (Cipher(self.group.weighted(row, a), self.group.weighted(row, b)) for row in rows)
        return (*two, *self.held[2:])

    def passes_as_a_shuffle(self, f, **how):
        forged = forged_shuffle(self.context, self.key, self.held, f, self.entropy, **how)
        return shuffle.verify(self.context, self.key, self.held, forged)

    def passes_as_shares(self, points, x=X):
        forged = forged_shares(self.context, self.key, self.held, points, x, self.entropy)
        return shares.verify(self.context, self.key, self.held, forged)

    def passes_as_lacks(self, denied, blinded, b=B, a=B * X):
        held, entropy = self.held, self.entropy
        forged = forged_lacks(self.context, self.key, held, denied, blinded, b, a, entropy)
        return lacks.verify(self.context, self.key, held, denied, forged)

    def blinded(self, denied):
        return lacks.Blinded(self.point(B), self.times(B, self.plain[:4]), self.times(B, denied))

    def true_shares(self):
        return self.times(X, (card.a for card in self.held))


@pytest.fixture(params=[STAND_IN, REAL], ids=["stand_in", "ed25519"])
def p(request):
    return Prover(request.param)


@dataclass(frozen=True)
class Spy(Context):
    """Keeps the weights that it gives."""

    seen: list

    def weights(self, *fields):
        self.seen[:] = Context.weights(self, *fields)
        return self.seen


def weights_of(statement, context, *arguments):
    spy = Spy(context.group, context.previous, context.seat, context.kind, [])
    statement(spy, *arguments)
    return spy.seen


def true_case(p, module):
    """The arguments of `verify` after the context, and those of `statement`."""
    context, entropy = p.context, p.entropy
    if module is key:
        return (p.key, key.prove(context, p.key, X, entropy)), (p.key,)
    if module is opening:
        public = (p.key, p.held[0], p.plain[0])
        return (*public, opening.prove(context, *public, X, entropy)), public
    if module is shares:
        made = shares.prove(context, p.key, p.held, X, entropy)
        return (p.key, p.held, made), (p.key, p.held, made.points)
    if module is lacks:
        public = (p.key, p.held, p.absent)
        made = lacks.prove(context, *public, X, entropy)
        return (*public, made), (*public, made.blinded)
    made = shuffle.prove(context, p.key, p.held, [2, 0, 3, 1], entropy)
    return (p.key, p.held, made), (p.key, p.held, made.deck, made.c, made.d)


def other_contexts(context):
    return [replace(context, **c) for c in ({"previous": b"i" * 32}, {"seat": 2}, {"kind": "hide"})]


def with_each_point_moved(p, values):
    """Every point of every argument in turn."""
    for i, value in enumerate(values):
        for changed in with_each(Point, value, lambda point: p.group.add(point, p.point(1))):
            yield (*values[:i], changed, *values[i + 1 :])


def for_proofs(*modules):
    return pytest.mark.parametrize("module", modules, ids=lambda m: m.__name__.split(".")[-1])


every_proof = for_proofs(key, opening, shares, lacks, shuffle)


# All five


@every_proof
def test_a_proof_holds_in_its_own_context_alone(p, module):
    arguments, _ = true_case(p, module)
    assert module.verify(p.context, *arguments)
    assert not any(module.verify(other, *arguments) for other in other_contexts(p.context))


@every_proof
def test_a_proof_fails_once_any_point_or_scalar_is_changed(p, module):
    arguments, _ = true_case(p, module)
    *public, made = arguments
    changed = list(with_each_point_moved(p, arguments))
    changed += [(*public, other) for other in with_each(int, made, lambda s: (s + 1) % ORDER)]
    assert len(changed) >= 3
    assert not any(module.verify(p.context, *each) for each in changed)


@every_proof
def test_a_proof_fails_once_any_list_is_longer_or_shorter(p, module):
    def resized(value):
        if isinstance(value, tuple):
            yield from ((), value[:-1], (*value, value[-1]))
        for name in getattr(value, "__slots__", ()):
            yield from (replace(value, **{name: v}) for v in resized(getattr(value, name)))

    (*public, made), _ = true_case(p, module)
    changed = list(resized(made))
    assert len(changed) >= 3
    assert not any(module.verify(p.context, *public, each) for each in changed)


@every_proof
def test_every_field_of_a_statement_changes_the_challenge(p, module):
    _, fields = true_case(p, module)
    statements = [module.statement(c, *fields) for c in [p.context, *other_contexts(p.context)]]
    statements += [module.statement(p.context, *each) for each in with_each_point_moved(p, fields)]
    commitments = [p.key] * len(statements[0].equations)
    assert len({statement.challenge(commitments) for statement in statements}) == len(statements)


@for_proofs(shares, lacks, shuffle)
def test_every_field_of_a_statement_changes_every_weight(p, module):
    _, fields = true_case(p, module)
    before, after = (fields[:-1], fields[-1:]) if module is shuffle else (fields, ())  # D follows u
    cases = [(context, *fields) for context in [p.context, *other_contexts(p.context)]]
    cases += [(p.context, *each, *after) for each in with_each_point_moved(p, before)]
    weights = [weight for case in cases for weight in weights_of(module.statement, *case)]
    assert len(set(weights)) == len(weights) >= 4 * len(cases)


@every_proof
def test_no_randomness_is_used_twice(p, module):
    (*_, one), _ = true_case(p, module)
    (*_, other), _ = true_case(p, module)
    proofs = [getattr(made, "proof", made) for made in (one, other)]
    scalars = [s for proof in proofs for s in (proof.challenge, *proof.responses)]
    assert len(set(scalars)) == len(scalars)
    if module is lacks:
        assert set(one.blinded.t + one.blinded.u).isdisjoint(other.blinded.t + other.blinded.u)
    if module is shuffle:
        assert set(one.deck + one.c + one.d).isdisjoint(other.deck + other.c + other.d)


# The proof system


def test_the_challenge_hashes_the_label_the_shape_and_the_commitments(p):
    y, q, r = p.plain[:3]

    def challenge(label="a", equations=((y, [(0, q), (1, r)]),), commitments=(y,)):
        return Statement(p.context, label, [Equation(*e) for e in equations]).challenge(commitments)

    challenges = [
        challenge(),
        challenge(label="b"),
        challenge(commitments=(q,)),
        challenge(equations=[(q, [(0, q), (1, r)])]),
        challenge(equations=[(y, [(1, q), (0, r)])]),
        challenge(equations=[(y, [(0, q), (1, y)])]),
    ]
    assert len(set(challenges)) == len(challenges)


def test_a_response_hides_its_secret_behind_a_nonce_of_its_own(p):
    equation = Equation(p.group.weighted([X, X], p.plain[:2]), list(enumerate(p.plain[:2])))
    proof = Statement(p.context, "two", [equation]).prove([X, X], p.entropy)
    nonces = {(s - proof.challenge * X) % ORDER for s in proof.responses}
    assert len(nonces) == 2 and min(nonces) > 2**200


def test_a_simulated_proof_is_refused(p):
    assert not any(key.verify(p.context, p.key, Proof(c, (s,))) for c in (0, 1) for s in (0, 1, X))


# Key and opening


def test_a_key_that_copies_or_cancels_another_cannot_be_proved(p):
    mine = 77
    for claimed in (p.key, p.group.sub(p.point(mine), p.key)):
        assert not key.verify(p.context, claimed, key.prove(p.context, claimed, mine, p.entropy))


def test_a_card_cannot_be_opened_as_another(p):
    public = (p.key, p.held[0], p.plain[1])
    assert not opening.verify(p.context, *public, opening.prove(p.context, *public, X, p.entropy))


def test_a_card_cannot_be_opened_with_another_key(p):
    public = (p.key, p.held[0], p.held[0].decrypt(p.group, X + 1))
    proof = opening.prove(p.context, *public, X + 1, p.entropy)
    assert not opening.verify(p.context, *public, proof)


# Shares


def test_shares_must_be_made_with_the_seats_own_key(p):
    assert p.passes_as_shares(p.true_shares())
    assert not p.passes_as_shares(p.times(X + 1, (card.a for card in p.held)), X + 1)


def test_no_share_may_be_wrong_even_if_two_cancel(p):
    z = weights_of(shares.statement, p.context, p.key, p.held, p.true_shares())
    for tilts in [(1,), (0, 0, 0, 1), (1, -1), (z[1], -z[0])]:
        assert not p.passes_as_shares(tilted(p.group, p.true_shares(), *tilts))


# Lacks


def test_a_denied_card_that_is_held_shows_itself(p):
    assert p.passes_as_lacks(p.absent, p.blinded(p.absent))
    for m in p.plain[:4]:
        assert not p.passes_as_lacks((*p.absent, m), p.blinded((*p.absent, m)))


def test_a_held_card_cannot_be_disguised_by_a_false_blinding(p):
    denied = (p.plain[0], p.plain[5])
    true = p.blinded(denied)
    z = weights_of(lacks.statement, p.context, p.key, p.held, denied, true)
    for on_t, on_u in [
        ((1,), ()),
        ((), (1,)),
        ((1,), (-1,)),
        ((z[1], -z[0]), ()),
        ((), (z[5], -z[4])),
    ]:
        t, u = tilted(p.group, true.t, *on_t), tilted(p.group, true.u, *on_u)
        assert not p.passes_as_lacks(denied, lacks.Blinded(true.r, t, u))


def test_held_cards_cannot_be_disguised_by_reading_them_with_another_key(p):
    t = p.times(B, (card.decrypt(p.group, X + 1) for card in p.held))
    denied = p.plain[:1]
    assert not p.passes_as_lacks(denied, replace(p.blinded(denied), t=t), a=B * (X + 1))


def test_the_blinding_secret_cannot_be_chosen_after_the_weights(p):
    """Blind one card twice, differently, then solve for the b that makes the sum come right."""
    p.held, denied = p.held[:1], p.plain[:1]
    blinded = lacks.Blinded(p.point(1), p.times(2, denied), p.times(3, denied))
    z = weights_of(lacks.statement, p.context, p.key, p.held, denied, blinded)
    b = (2 * z[0] + 3 * z[1]) * inverse(sum(z))
    assert not p.passes_as_lacks(denied, blinded, b, b * X)
    assert not p.passes_as_lacks(denied, replace(blinded, r=p.point(b)), b, b * X)


# Shuffle. Each forgery satisfies every equation but one.

HALF, THIRD = inverse(2), inverse(3)
SCALING = [(2, 0), (0, HALF)]
BLENDING = [(2, -1), (-1, 2)]


def test_a_shuffle_puts_each_card_where_the_permutation_says(p):
    (*_, made), _ = true_case(p, shuffle)
    assert [card.decrypt(p.group, X) for card in made.deck] == [p.plain[i] for i in (2, 0, 3, 1)]
    assert set(made.deck).isdisjoint(p.held)


def test_the_lists_of_a_shuffle_cannot_be_resized_together_either(p):
    (*public, made), _ = true_case(p, shuffle)
    for sizes in product((3, 4, 5), repeat=3):
        deck, c, d = (
            (each * 2)[:n] for each, n in zip((made.deck, made.c, made.d), sizes, strict=True)
        )
        resized = replace(made, deck=deck, c=c, d=d)
        assert shuffle.verify(p.context, *public, resized) == (sizes == (4, 4, 4))


def test_the_forger_succeeds_when_it_tells_the_truth(p):
    swap = [(0, 1), (1, 0)]
    assert p.passes_as_a_shuffle(p.mixed(*swap), committed=swap)


def test_cards_cannot_be_scaled_though_the_product_of_the_weights_is_kept(p):
    assert not p.passes_as_a_shuffle(p.mixed((HALF, 0), (0, 2)), committed=SCALING)


def test_a_shuffle_must_use_the_matrix_that_it_committed_to(p):
    assert not p.passes_as_a_shuffle(p.mixed((HALF, 0), (0, 2)), used=SCALING)


@pytest.mark.parametrize("false_link", [None, 0, 1, 2, 3])
def test_cards_cannot_be_blended_though_each_row_sums_to_one(p, false_link):
    f = p.mixed((2 * THIRD, THIRD), (THIRD, 2 * THIRD))
    assert not p.passes_as_a_shuffle(f, committed=BLENDING, false_link=false_link)


@pytest.mark.parametrize("half", "ab")
def test_neither_half_of_a_card_can_be_tilted(p, half):
    made = forged_shuffle(p.context, p.key, p.held, p.held, random.Random(1).randbytes)
    u = shuffle.weights(p.context, p.key, p.held, p.held, made.c)
    for tilts in [(1,), (1, -1), (u[1], -u[0])]:
        p.entropy = random.Random(1).randbytes  # So that C, and all else but F, is as it was.
        assert not p.passes_as_a_shuffle(tilted_deck(p.group, p.held, **{half: tilts}))
