"""Opening: a held card (A, B) is the card M (Chaum and Pedersen, 1992).

With x the secret behind the seat's key X:

    X     = xG
    B - M = xA
"""

from protocol.elgamal import Cipher
from protocol.group import Point
from protocol.proofs.linear import Context, Equation, Proof, Statement
from protocol.randomness import Entropy


def statement(context: Context, key: Point, card: Cipher, m: Point) -> Statement:
    group, x = context.group, 0
    equations = [
        Equation(key, [(x, group.generator)]),
        Equation(group.sub(card.b, m), [(x, card.a)]),
    ]
    return Statement(context, "opening", equations)


def prove(context: Context, key: Point, card: Cipher, m: Point, x: int, entropy: Entropy) -> Proof:
    return statement(context, key, card, m).prove([x], entropy)


def verify(context: Context, key: Point, card: Cipher, m: Point, proof: Proof) -> bool:
    return statement(context, key, card, m).is_proved_by(proof)
