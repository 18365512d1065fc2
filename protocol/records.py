"""What a log is made of: charters, entries and evidence."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from protocol.charter import Charter, Terms, Word
from protocol.codec import Codec, Count, Hash, Signature, Size, Small, tagged
from protocol.errors import Unsound
from protocol.hashing import digest
from protocol.signing import Purpose, is_signed

MAX_ENTRY = 16 * 1024
"""Bytes in an entry's body. A shuffle of 45 cards takes under 10 KiB."""


@dataclass(frozen=True, slots=True)
class Body:
    index: Count
    previous: Hash
    seat: Small
    kind: Word
    payload: bytes
    """Left undecoded here, so that a signature on a malformed payload still names its signer."""


BODY: Codec[Body] = Codec(Body, "entry")


@tagged("entry", slots=False)
class Entry:
    body: Annotated[bytes, Size(MAX_ENTRY)]
    signature: Signature

    @property
    def content(self) -> Body:
        return BODY.decode(self.body)

    @cached_property
    def hash(self) -> bytes:
        return digest("entry", self.body)

    @property
    def previous(self) -> bytes:
        return self.content.previous

    def signed_content(self, terms: Terms) -> Body:
        """Raises `Unsound` unless the seat that the body names has signed it for this match."""
        content, members = self.content, terms.members
        if content.seat >= len(members) or not is_signed(
            members[content.seat].key, self.signature, Purpose.ENTRY, terms.match, self.body
        ):
            raise Unsound("an entry whose signature does not hold")
        return content


@tagged("evidence")
class Evidence:
    """One entry that extends the chain and fails, or two that one seat signed for one place."""

    entries: Annotated[tuple[Entry, ...], Size(2, 1)]


Record = Charter | Entry
"""A link in the chain."""
