"""Who is at either end of a link, and how a seat signs to show it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from p2p.common.messages import SeatId
from p2p.net.streams import Stream
from protocol import Purpose, Signer, Terms, is_signed


class Role(StrEnum):
    DIALLER = "dialler"
    LISTENER = "listener"

    @property
    def other(self) -> "Role":
        return Role.LISTENER if self is Role.DIALLER else Role.DIALLER


@dataclass(frozen=True, slots=True)
class Identity:
    """What this peer can prove, and what it would recognise."""

    signers: Mapping[SeatId, Signer]
    known: Mapping[bytes, Terms]

    def recognises(self, claim: SeatId) -> bool:
        terms = self.known.get(claim.match)
        return terms is not None and claim.seat in terms.people and claim not in self.signers

    def sign(self, claim: SeatId, role: Role, binding: bytes) -> bytes:
        return self.signers[claim].sign(Purpose.LINK, claim.match, role.encode() + binding)

    def accepts(self, claim: SeatId, signature: bytes, role: Role, binding: bytes) -> bool:
        if not self.recognises(claim):
            return False
        key = self.known[claim.match].members[claim.seat].key
        return is_signed(key, signature, Purpose.LINK, claim.match, role.encode() + binding)


@dataclass(frozen=True, slots=True)
class Admitted:
    stream: Stream
    role: Role
    """Ours."""
    binding: bytes
    claims: frozenset[SeatId]
    """What the far end proved. Empty if it proved the code."""
