"""Shuffle: the deck F is the deck E, permuted and re-encrypted under K.

Terelius and Wikström, "Proofs of Restricted Shuffles" (2010). With the permutation π:

    F_i    = E_π(i) + (ρ_i G, ρ_i K)
    C_π(i) = r_π(i) G + H_i                   a commitment to π
    u      = weights(K, E, F, C),  v_i = u_π(i)
    D_i    = t_i G + v_i D_(i-1),  D_0 = H    a running commitment to Π v

    Σ C - Σ H_i   = w1 G                      each row of the committed matrix sums to 1
    D_n - (Π u) H = w2 G                      Π v = Π u: so the matrix is a permutation
    Σ u_i C_i     = w3 G + Σ v_i H_i          v is u under that matrix
    Σ u_i E_i.A   = w4 G + Σ v_i F_i.A        and F is E under the same
    Σ u_i E_i.B   = w4 K + Σ v_i F_i.B
    D_i           = t_i G + v_i D_(i-1)       for each i
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from protocol.elgamal import Cipher, flattened
from protocol.group import ORDER, Group, Point
from protocol.hashing import hash_to_point
from protocol.proofs.linear import Context, Equation, Proof, Statement
from protocol.randomness import Entropy, random_scalars

Deck = Sequence[Cipher]


@dataclass(frozen=True, slots=True)
class Shuffle:
    deck: tuple[Cipher, ...]
    c: tuple[Point, ...]
    d: tuple[Point, ...]
    proof: Proof


def generators(group: Group, n: int) -> tuple[Point, list[Point]]:
    """H, and H_1 to H_n. Hashed, never received: a known relation would allow a false proof."""
    h, *hs = (hash_to_point(group, "generator", i) for i in range(n + 1))
    return h, hs


@cache
def _sum_of_generators(group: Group, n: int) -> Point:
    return group.total(generators(group, n)[1])


def weights(context: Context, key: Point, e: Deck, f: Deck, c: Sequence[Point]) -> list[int]:
    return context.weights(len(e), "shuffle", key, len(e), *flattened(e), *flattened(f), *c)


def statement(
    context: Context, key: Point, e: Deck, f: Deck, c: Sequence[Point], d: Sequence[Point]
) -> Statement:
    group, g, n = context.group, context.group.generator, len(e)
    h, hs = generators(group, n)
    u = weights(context, key, e, f, c)
    w1, w2, w3, w4 = range(4)
    v, t = range(4, 4 + n), range(4 + n, 4 + 2 * n)

    def times_v(points: Sequence[Point]) -> list[tuple[int, Point]]:
        return list(zip(v, points, strict=True))

    chain = [h, *d]
    equations = [
        Equation(group.sub(group.total(c), _sum_of_generators(group, n)), [(w1, g)]),
        Equation(group.sub(chain[n], group.mul(prod(u), h)), [(w2, g)]),
        Equation(group.weighted(u, c), [(w3, g), *times_v(hs)]),
        Equation(group.weighted(u, [x.a for x in e]), [(w4, g), *times_v([x.a for x in f])]),
        Equation(group.weighted(u, [x.b for x in e]), [(w4, key), *times_v([x.b for x in f])]),
        *(Equation(chain[i + 1], [(t[i], g), (v[i], chain[i])]) for i in range(n)),
    ]
    return Statement(context, "shuffle", equations)


def prove(context: Context, key: Point, e: Deck, pi: Sequence[int], entropy: Entropy) -> Shuffle:
    """Shuffle `e` so that card `pi[i]` lands in place i."""
    group, g, n = context.group, context.group.generator, len(e)
    h, hs = generators(group, n)
    rho, r, t = (random_scalars(entropy, n) for _ in range(3))

    f = tuple(group.each(lambda i: e[pi[i]].remasked(group, key, rho[i]), range(n)))
    c = tuple(group.each(lambda j: group.add(group.mul(r[j], g), hs[pi.index(j)]), range(n)))
    u = weights(context, key, e, f, c)
    v = [u[j] for j in pi]

    # Each D_i is some aG + bH. Finding a and b first means that no point waits for another.
    a, b, links = 0, 1, []
    for i in range(n):
        a, b = (t[i] + v[i] * a) % ORDER, v[i] * b % ORDER
        links.append((a, b))
    d = tuple(group.each(lambda link: group.weighted(link, (g, h)), links))

    secrets = [sum(r), a, _dot(r, u), -_dot(rho, v), *v, *t]
    return Shuffle(f, c, d, statement(context, key, e, f, c, d).prove(secrets, entropy))


def verify(context: Context, key: Point, e: Deck, shuffle: Shuffle) -> bool:
    f, c, d = shuffle.deck, shuffle.c, shuffle.d
    if not len(e) == len(f) == len(c) == len(d):
        return False
    return statement(context, key, e, f, c, d).is_proved_by(shuffle.proof)


def _dot(xs: Sequence[int], ys: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(xs, ys, strict=True))
