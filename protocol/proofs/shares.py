"""Shares: each S_i is xA_i, for the x behind the seat's key X.

Chaum and Pedersen (1992), batched with hashed weights z so that wrong shares cannot cancel.

    X         = xG
    Σ z_i S_i = x Σ z_i A_i
"""

from collections.abc import Sequence
from dataclasses import dataclass

from protocol.elgamal import Cipher, flattened
from protocol.group import Point
from protocol.proofs.linear import Context, Equation, Proof, Statement
from protocol.randomness import Entropy


@dataclass(frozen=True, slots=True)
class Shares:
    points: tuple[Point, ...]
    proof: Proof


def statement(
    context: Context, key: Point, cards: Sequence[Cipher], shares: Sequence[Point]
) -> Statement:
    group, n, x = context.group, len(cards), 0
    z = context.weights(n, "shares", key, n, *flattened(cards), *shares)
    equations = [
        Equation(key, [(x, group.generator)]),
        Equation(group.weighted(z, shares), [(x, group.weighted(z, (c.a for c in cards)))]),
    ]
    return Statement(context, "shares", equations)


def prove(
    context: Context, key: Point, cards: Sequence[Cipher], x: int, entropy: Entropy
) -> Shares:
    group = context.group
    shares = tuple(group.each(lambda card: group.mul(x, card.a), cards))
    return Shares(shares, statement(context, key, cards, shares).prove([x], entropy))


def verify(context: Context, key: Point, cards: Sequence[Cipher], shares: Shares) -> bool:
    if len(shares.points) != len(cards):
        return False
    return statement(context, key, cards, shares.points).is_proved_by(shares.proof)
