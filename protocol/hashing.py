"""Every hash in the protocol: SHA-512 over a label and fields, each preceded by its length."""

from functools import cache
from hashlib import sha512
from itertools import count

from protocol.group import ORDER, Group, Point

Field = bytes | str | int


def labelled(label: str, *fields: Field) -> bytes:
    """Bytes that no other label or fields give, so long as a label's fields keep their types."""
    parts: list[bytes] = []
    for field in (f"cardpeer/1/{label}", *fields):
        if not isinstance(field, bytes):
            field = field.encode() if isinstance(field, str) else field.to_bytes(8, "big")
        parts += len(field).to_bytes(4, "big"), field
    return b"".join(parts)


def digest(label: str, *fields: Field) -> bytes:
    """32 bytes."""
    return sha512(labelled(label, *fields)).digest()[:32]


def hash_to_scalar(label: str, *fields: Field) -> int:
    return int.from_bytes(sha512(labelled(label, *fields)).digest(), "little") % ORDER


def hash_to_weights(how_many: int, label: str, *fields: Field) -> list[int]:
    seed = digest(label, *fields)
    return [hash_to_scalar("weight", seed, i) for i in range(how_many)]


@cache
def hash_to_point(group: Group, label: str, name: Field) -> Point:
    """An element with no known relation to any other: try, and increment until one decodes."""
    candidates = (digest(label, name, attempt) for attempt in count())
    return Point(next(filter(group.is_element, candidates)))
