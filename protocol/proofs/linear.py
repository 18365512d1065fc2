"""Proof of knowing secrets w that satisfy a list of equations Y = Σ w_j P_j.

Schnorr's proof of knowledge, generalised as in Camenisch and Stadler (1997), and made
non-interactive by Fiat-Shamir over the whole statement:

    prover    picks k at random; commitment = Σ k_j P_j for each equation;
              c = hash(label, context, equations, commitments); s_j = k_j + c w_j
    verifier  commitment = Σ s_j P_j - cY for each equation; checks c
"""

from collections.abc import Sequence
from dataclasses import dataclass

from protocol.codec import Scalar
from protocol.group import ORDER, Group, Point
from protocol.hashing import Field, hash_to_scalar, hash_to_weights
from protocol.randomness import Entropy, random_scalars


@dataclass(frozen=True, slots=True)
class Context:
    """The one place in one log where a proof holds."""

    group: Group
    previous: bytes
    seat: int
    kind: str

    @property
    def fields(self) -> tuple[Field, ...]:
        return (self.previous, self.seat, self.kind)

    def weights(self, how_many: int, label: str, *statement: Field) -> list[int]:
        """Scalars that fold many equations into one. They must hash all that those mention."""
        return hash_to_weights(how_many, f"weights/{label}", *self.fields, *statement)


@dataclass(frozen=True, slots=True)
class Equation:
    y: Point
    terms: Sequence[tuple[int, Point]]
    """Each is (j, P): the secret numbered j, times P."""

    def at(self, group: Group, values: Sequence[int]) -> Point:
        """The right-hand side, with these values for the secrets."""
        return group.total(group.mul(values[j], p) for j, p in self.terms)


@dataclass(frozen=True, slots=True)
class Proof:
    challenge: Scalar
    responses: tuple[Scalar, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    context: Context
    label: str
    equations: Sequence[Equation]

    def prove(self, secrets: Sequence[int], entropy: Entropy) -> Proof:
        group, nonces = self.context.group, random_scalars(entropy, len(secrets))
        c = self.challenge(group.each(lambda e: e.at(group, nonces), self.equations))
        return Proof(c, tuple((k + c * w) % ORDER for k, w in zip(nonces, secrets, strict=True)))

    def is_proved_by(self, proof: Proof) -> bool:
        group, c, s = self.context.group, proof.challenge, proof.responses
        if len(s) != 1 + max(j for e in self.equations for j, _ in e.terms):
            return False
        commitments = group.each(
            lambda e: group.sub(e.at(group, s), group.mul(c, e.y)), self.equations
        )
        return c == self.challenge(commitments)

    def challenge(self, commitments: Sequence[Point]) -> int:
        fields: list[Field] = [*self.context.fields, len(self.equations)]
        for equation in self.equations:
            fields += [equation.y, len(equation.terms)]
            for j, p in equation.terms:
                fields += [j, p]
        return hash_to_scalar(f"proof/{self.label}", *fields, *commitments)
