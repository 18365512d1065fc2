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
        return seat in range(len(terms.members)) and is_signed(
            terms.members[seat].key, voucher, Purpose.VOUCHER, terms.match, self._message
        )

    @property
    def _message(self) -> bytes:
        return digest("voucher", self.kind, self.head, self.seat)


@dataclass(frozen=True, slots=True)
class SignedFarewell:
    """A person's own word that they left at this hash. `Referee.has_left` says if it stands."""

    head: Hash
    voucher: Signature

    @classmethod
    def of(cls, terms: Terms, seat: int, head: bytes, signer: Signer) -> "SignedFarewell":
        return cls(head, Vouched(FAREWELL, head, seat).sign(terms, signer))

    def is_from(self, terms: Terms, seat: int) -> bool:
        """Never from a bot, which leaves only with its runner."""
        vouched = Vouched(FAREWELL, self.head, seat)
        return seat in terms.people and vouched.is_signed_by(terms, seat, self.voucher)
