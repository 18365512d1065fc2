"""Vouchers: how a seat that is not due speaks. Each holds for one match, kind, hash and seat."""

from dataclasses import dataclass

from protocol.codec import Hash, Signature
from protocol.hashing import digest
from protocol.signing import Purpose, Signer, is_signed
from protocol.terms import Terms

FAREWELL = "farewell"


@dataclass(frozen=True, slots=True)
class Vouched:
    """What a voucher says yes to."""

    kind: str
    """Of the entry that it allows, or `FAREWELL`."""
    head: bytes
    seat: int
    """Who concedes, takes a move back or leaves."""

    def sign(self, terms: Terms, signer: Signer) -> bytes:
        return signer.sign(Purpose.VOUCHER, terms.match, self._message)

    def is_signed_by(self, terms: Terms, seat: int, voucher: bytes) -> bool:
        key = terms.members[seat].key
        return is_signed(key, voucher, Purpose.VOUCHER, terms.match, self._message)

    @property
    def _message(self) -> bytes:
        return digest("voucher", self.kind, self.head, self.seat)


@dataclass(frozen=True, slots=True)
class SignedFarewell:
    """A person's own word that they left at this hash. Their next entry takes it back."""

    head: Hash
    voucher: Signature

    @classmethod
    def of(cls, terms: Terms, seat: int, head: bytes, signer: Signer) -> "SignedFarewell":
        return cls(head, Vouched(FAREWELL, head, seat).sign(terms, signer))

    def is_from(self, terms: Terms, seat: int) -> bool:
        return Vouched(FAREWELL, self.head, seat).is_signed_by(terms, seat, self.voucher)
