"""The group: the prime-order subgroup of Ed25519, computed by libsodium.

Arithmetic here is total, where libsodium refuses the identity and zero. Scalars are plain ints.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from nacl import bindings as sodium

ORDER = 2**252 + 27742317777372353535851937790883648493
TERMS_AT_A_TIME = 4
"""A long sum is split into partial sums of so many terms, which cores can take in any order."""

T = TypeVar("T")
R = TypeVar("R")


class Point(bytes):
    """A group element in its 32-byte encoding. One that was received needs `is_element` first."""

    __slots__ = ()


class Group(Protocol):
    """A group of `ORDER` elements, written additively."""

    name: str
    generator: Point
    identity: Point

    def __eq__(self, other: object) -> bool:
        """A name stands for one group, however that is computed."""
        return self.name == getattr(other, "name", None)

    def __hash__(self) -> int:
        return hash(self.name)

    def is_element(self, encoding: bytes) -> bool:
        """Whether this is the canonical encoding of an element other than the identity."""

    def add(self, p: Point, q: Point) -> Point: ...

    def sub(self, p: Point, q: Point) -> Point: ...

    def mul(self, k: int, p: Point) -> Point: ...

    def each(self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """The work's result for each item. None depends on another, so cores may share them."""
        return list(map(work, items))

    def total(self, points: Iterable[Point]) -> Point:
        result = self.identity
        for point in points:
            result = self.add(result, point)
        return result

    def weighted(self, weights: Iterable[int], points: Iterable[Point]) -> Point:
        """Σ weight · point."""
        terms = list(zip(weights, points, strict=True))

        def partial_sum(start: int) -> Point:
            return self.total(self.mul(k, p) for k, p in terms[start : start + TERMS_AT_A_TIME])

        return self.total(self.each(partial_sum, range(0, len(terms), TERMS_AT_A_TIME)))


class Ed25519(Group):
    name = "ed25519"
    generator = Point(b"\x58" + b"\x66" * 31)
    identity = Point(b"\x01" + b"\x00" * 31)

    def is_element(self, encoding: bytes) -> bool:
        return len(encoding) == 32 and sodium.crypto_core_ed25519_is_valid_point(encoding)

    def add(self, p: Point, q: Point) -> Point:
        return q if p == self.identity else Point(sodium.crypto_core_ed25519_add(p, q))

    def sub(self, p: Point, q: Point) -> Point:
        return Point(sodium.crypto_core_ed25519_sub(p, q))

    def mul(self, k: int, p: Point) -> Point:
        k %= ORDER
        if k == 0 or p == self.identity:
            return self.identity
        scalar = k.to_bytes(32, "little")
        if p == self.generator:
            return Point(sodium.crypto_scalarmult_ed25519_base_noclamp(scalar))
        return Point(sodium.crypto_scalarmult_ed25519_noclamp(scalar, p))


ED25519 = Ed25519()
