"""Ed25519 signatures, and the secrets that a seat derives from its seed."""

from enum import StrEnum

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from protocol.group import ED25519
from protocol.hashing import Field, labelled

SEED_SIZE = 32


class Purpose(StrEnum):
    """Signed along with every message, so that none can be passed off as another kind."""

    CHARTER = "charter"
    ENDORSEMENT = "endorsement"
    ENTRY = "entry"
    VOUCHER = "voucher"
    NOTE = "note"
    LINK = "link"


def derive(seed: bytes, size: int, label: str, *fields: Field) -> bytes:
    """A secret that tells nothing of the seed, or of any other derived from it."""
    return HKDF(SHA512(), size, salt=None, info=labelled(label, *fields)).derive(seed)


class Signer:
    def __init__(self, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(derive(seed, 32, "signing-key"))
        self.key = self._private.public_key().public_bytes_raw()

    def sign(self, purpose: Purpose, match: bytes, message: bytes = b"") -> bytes:
        return self._private.sign(labelled(f"signature/{purpose}", match, message))


def is_signed(
    key: bytes, signature: bytes, purpose: Purpose, match: bytes, message: bytes = b""
) -> bool:
    """Meaningful only for a key that is an element of the group, as a charter's are."""
    if signature[:32] == ED25519.identity:  # OpenSSL would take this R, and libsodium would not.
        return False
    try:
        signed = labelled(f"signature/{purpose}", match, message)
        Ed25519PublicKey.from_public_bytes(key).verify(signature, signed)
    except (InvalidSignature, ValueError):  # The second is for a key of the wrong length.
        return False
    return True
