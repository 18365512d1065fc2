"""What a log is made of: charters, entries and evidence."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated

from protocol.codec import Codec, Count, Hash, Signature, Since, Size, Small, tagged
from protocol.errors import NewerFormat, Unsound
from protocol.group import ED25519, Group
from protocol.hashing import digest
from protocol.signing import Purpose, is_signed
from protocol.terms import TERMS, VERSION, Terms, Word
from protocol.vouchers import SignedFarewell

MAX_TERMS = 2048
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
    by_bot: Annotated[bool, Since(2)] = False
    """The seat's own word that a bot chose this move for its person."""


BODY: Codec[Body] = Codec(Body, "entry")
_read_body = lru_cache(maxsize=4)(BODY.decode)
"""A new entry is read many times. Keeping what each says would double the memory of a log."""


@tagged("entry", slots=False)
class Entry:
    body: Annotated[bytes, Size(MAX_ENTRY)]
    signature: Signature

    @property
    def content(self) -> Body:
        return _read_body(self.body)

    @cached_property
    def hash(self) -> bytes:
        return digest("entry", self.body)

    @property
    def previous(self) -> bytes:
        return self.content.previous

    def signed_content(self, terms: Terms) -> Body:
        """Raises `Unsound` unless the seat that the body names has signed it for this match."""
        content, members = self.content, terms.members
        if content.by_bot and terms.version < 2:
            raise Unsound("malformed entry")
        if content.seat >= len(members) or not is_signed(
            members[content.seat].key, self.signature, Purpose.ENTRY, terms.match, self.body
        ):
            raise Unsound("an entry whose signature does not hold")
        return content


@tagged("evidence")
class Evidence:
    """One entry that extends the chain and fails, or two that one seat signed for one place."""

    entries: Annotated[tuple[Entry, ...], Size(2, 1)]

    def check_order(self) -> None:
        """Raises `Unsound`. Stored evidence has one encoding, as everything has."""
        if self.entries[0].body > self.entries[-1].body:
            raise Unsound("evidence whose two entries are out of order")


@tagged("charter", slots=False)
class Charter:
    """Terms that every seat has signed. It is entry 0 of the match."""

    body: Annotated[bytes, Size(MAX_TERMS)]
    signatures: tuple[Signature, ...]
    """By seat."""
    endorsements: tuple[Signature, ...] = ()
    """By the endorsers' keys in the earlier match, in the order cited."""
    evidence: Annotated[Evidence | None, Since(2)] = None
    """What stopped the earlier match, if anything did."""
    farewell: Annotated[SignedFarewell | None, Since(2)] = None
    """The leaver's, for a forfeit that their partner does not endorse."""

    @property
    def version(self) -> int:
        """Terms of every version are a short array that starts with this small number."""
        array, number = self.body[:2].ljust(2, b"\0")
        return number if array >> 4 == 9 and number < 128 else 0

    @cached_property
    def terms(self) -> Terms:
        try:
            return TERMS.decode(self.body)
        except Unsound:
            if self.version > VERSION:
                raise NewerFormat(f"a match in version {self.version} of the protocol") from None
            raise

    @property
    def hash(self) -> bytes:
        return self.terms.match

    @property
    def previous(self) -> bytes | None:
        return self.terms.continues.head if self.terms.continues else None

    def check(self, group: Group, earlier: Terms | None) -> None:
        """Raise `Unsound` unless all have signed, and it continues `earlier` if that is given."""
        terms, cited = self.terms, self.terms.continues
        keys = [member.key for member in terms.members]
        is_whole = self._signed_by(keys, self.signatures, Purpose.CHARTER)
        try:
            terms.check(group)
        except NewerFormat:
            # Otherwise what looks new is only damage. A weak key's signature means nothing.
            if is_whole and all(map(ED25519.is_element, keys)):
                raise
            is_whole = False
        if not is_whole:
            raise Unsound("a charter that not every seat has signed")
        endorsers = []
        if earlier is not None:
            terms.check_continues(earlier)
        if cited is not None:
            if earlier is None:
                raise Unsound("a continuation without the match that it continues")
            endorsers = [earlier.members[seat].key for seat in cited.endorsers]
        if not self._signed_by(endorsers, self.endorsements, Purpose.ENDORSEMENT):
            raise Unsound("a continuation that lacks an endorsement that it claims")
        if (cited is None or cited.cheat is None) != (self.evidence is None):
            raise Unsound("a charter with a cheat and no evidence, or evidence and no cheat")
        if self.farewell and terms.leaver is None:
            raise Unsound("a charter with a farewell and no forfeit")

    def _signed_by(self, keys: list[bytes], signed: tuple[bytes, ...], purpose: Purpose) -> bool:
        return len(keys) == len(signed) and all(
            is_signed(key, signature, purpose, self.hash)
            for key, signature in zip(keys, signed, strict=True)
        )


Record = Charter | Entry
"""A link in the chain."""
