"""Lacks: none of the held cards (A_i, B_i) is any of the denied cards M_j.

The seat blinds both lists with one fresh secret b, so that equal cards would give equal points
and unequal ones tell nothing. This extends the proof that two logarithms differ, of Camenisch
and Shoup (2003), from one pair to two lists.

    R = bG,   T_i = b(B_i - xA_i),   U_j = bM_j

With a = bx, and hashed weights z:

    R           = bG
    0           = aG - bX
    Σ zT + Σ zU = b(Σ zB + Σ zM) - a Σ zA

and no T may equal a U. R fixes b, so the weights must hash it: otherwise b could be chosen
afterwards, to fit a false T.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from protocol.elgamal import Cipher, flattened
from protocol.group import Point
from protocol.proofs.linear import Context, Equation, Proof, Statement
from protocol.randomness import Entropy, random_scalars


@dataclass(frozen=True, slots=True)
class Blinded:
    r: Point
    t: tuple[Point, ...]
    u: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Lacks:
    blinded: Blinded
    proof: Proof


def statement(
    context: Context, key: Point, held: Sequence[Cipher], denied: Sequence[Point], blinded: Blinded
) -> Statement:
    group, g, zero = context.group, context.group.generator, context.group.identity
    r, t, u = blinded.r, blinded.t, blinded.u
    n, m = len(held), len(denied)
    z = context.weights(n + m, "lacks", key, n, *flattened(held), m, *denied, r, *t, *u)
    sum_a = group.weighted(z[:n], (card.a for card in held))
    sum_b_m = group.weighted(z, (*(card.b for card in held), *denied))
    b, a = 0, 1
    equations = [
        Equation(r, [(b, g)]),
        Equation(zero, [(a, g), (b, group.sub(zero, key))]),
        Equation(group.weighted(z, (*t, *u)), [(b, sum_b_m), (a, group.sub(zero, sum_a))]),
    ]
    return Statement(context, "lacks", equations)


def prove(
    context: Context,
    key: Point,
    held: Sequence[Cipher],
    denied: Sequence[Point],
    x: int,
    entropy: Entropy,
) -> Lacks:
    group = context.group
    (b,) = random_scalars(entropy, 1)
    blinded = Blinded(
        r=group.mul(b, group.generator),
        t=tuple(group.each(lambda card: group.mul(b, card.decrypt(group, x)), held)),
        u=tuple(group.each(lambda m: group.mul(b, m), denied)),
    )
    return Lacks(blinded, statement(context, key, held, denied, blinded).prove([b, b * x], entropy))


def verify(
    context: Context, key: Point, held: Sequence[Cipher], denied: Sequence[Point], lacks: Lacks
) -> bool:
    t, u = lacks.blinded.t, lacks.blinded.u
    if len(t) != len(held) or len(u) != len(denied) or not set(t).isdisjoint(u):
        return False
    return statement(context, key, held, denied, lacks.blinded).is_proved_by(lacks.proof)
