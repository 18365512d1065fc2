"""The charter: who plays what. Every seat signs it, and it is entry 0 of the match."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from engine import REVISION, Rules, RulesError, choose_rules
from protocol.codec import Codec, Hash, Signature, Size, Small, tagged
from protocol.errors import Unsound
from protocol.group import ED25519, Group
from protocol.hashing import digest
from protocol.signing import Purpose, is_signed
from protocol.text import MAX_NAME, is_plain

VERSION = 1
"""Of the protocol: the entries, their proofs, and the messages on a link."""

MAX_CHARTER = 2048
LAST_START = 2**35
"""Seconds since 1970, some time in the year 3058: every platform can show a date before it."""

Word = Annotated[str, Size(32)]


@dataclass(frozen=True, slots=True)
class Setting:
    key: Word
    value: Word


@dataclass(frozen=True, slots=True)
class WrittenRules:
    """A rule set in full: every option, standard or not."""

    game: Word
    revision: Small
    settings: tuple[Setting, ...]

    @classmethod
    def of(cls, rules: Rules) -> "WrittenRules":
        settings = tuple(Setting(key, str(value)) for key, value in rules.settings.items())
        return cls(rules.game, REVISION, settings)

    def read(self) -> Rules:
        """Raises `Unsound` unless these are rules that we know, in their one spelling."""
        unknown = Unsound("rules that this version of cardpeer does not know")
        try:
            rules = choose_rules(self.game, options=[(s.key, s.value) for s in self.settings])
        except RulesError as error:
            raise unknown from error
        if WrittenRules.of(rules) != self:
            raise unknown
        return rules


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    key: Hash
    runner: Small | None = None
    """For a bot, the seat whose machine runs it and so knows its cards."""


@dataclass(frozen=True, slots=True)
class Citation:
    """Where a continuation takes up an earlier match."""

    match: Hash
    head: Hash
    endorsers: tuple[Small, ...]
    """The people who go on, in rising order of seat. They speak for the bots that they run."""


@dataclass(frozen=True)
class Terms:
    """The body of a charter."""

    version: Small
    group: Word
    written_rules: WrittenRules
    started: Annotated[int, Size(LAST_START)]
    """Seconds since 1970, as whoever proposed the charter states it."""
    members: tuple[Member, ...]
    continues: Citation | None = None

    @cached_property
    def rules(self) -> Rules:
        return self.written_rules.read()

    @cached_property
    def match(self) -> bytes:
        """The match's id. Terms have one encoding, so this hashes the bytes that were received."""
        return digest("charter", TERMS.encode(self))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.members)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that are not bots."""
        return tuple(seat for seat, member in enumerate(self.members) if member.runner is None)

    def person_for(self, seat: int) -> int:
        """Whoever answers for a seat: itself, or its runner."""
        runner = self.members[seat].runner
        return seat if runner is None else runner

    def check(self, group: Group) -> None:
        """Raise `Unsound` unless a match could be played under these terms."""
        if self.version != VERSION or self.group != group.name:
            raise Unsound("a charter for another version of the protocol")
        if len(self.members) != self.rules.seats:
            raise Unsound("a charter with the wrong number of seats")
        keys = [member.key for member in self.members]
        # Under a key of small order, signatures that nobody made would hold.
        if len(set(keys)) < len(keys) or not all(map(ED25519.is_element, keys)):
            raise Unsound("a charter with a weak or repeated key")
        names = self.names
        if len(set(names)) < len(names) or not all(is_plain(name, MAX_NAME) for name in names):
            raise Unsound("a charter with an unprintable or repeated name")
        if any(self.person_for(seat) not in self.people for seat in range(len(keys))):
            raise Unsound("a charter with a bot that no person runs")

    def check_continues(self, earlier: "Terms") -> None:
        """Raise `Unsound` unless these terms could continue the match under `earlier`."""
        cited = self.continues
        if cited is None or cited.match != earlier.match or self.rules != earlier.rules:
            raise Unsound("a charter that does not continue this match")
        staying = [
            seat
            for seat in earlier.people
            if seat in cited.endorsers and seat in self.people
            if self.names[seat] == earlier.names[seat]
        ]
        if not staying or tuple(staying) != cited.endorsers:
            raise Unsound("a continuation whose endorsers are not people who keep their seats")


TERMS: Codec[Terms] = Codec(Terms, "charter")


@tagged("charter", slots=False)
class Charter:
    body: Annotated[bytes, Size(MAX_CHARTER)]
    signatures: tuple[Signature, ...]
    """By seat."""
    endorsements: tuple[Signature, ...] = ()
    """By the endorsers' keys in the earlier match, in the order cited."""

    @cached_property
    def terms(self) -> Terms:
        return TERMS.decode(self.body)

    @property
    def hash(self) -> bytes:
        return self.terms.match

    @property
    def previous(self) -> bytes | None:
        return self.terms.continues.head if self.terms.continues else None

    def check(self, group: Group, earlier: Terms | None) -> None:
        """Raise `Unsound` unless all have signed, and it continues `earlier` if that is given."""
        terms = self.terms
        terms.check(group)
        if not self._signed_by([m.key for m in terms.members], self.signatures, Purpose.CHARTER):
            raise Unsound("a charter that not every seat has signed")
        endorsers = []
        if earlier is not None:
            terms.check_continues(earlier)
        if terms.continues is not None:
            if earlier is None:
                raise Unsound("a continuation without the match that it continues")
            endorsers = [earlier.members[seat].key for seat in terms.continues.endorsers]
        if not self._signed_by(endorsers, self.endorsements, Purpose.ENDORSEMENT):
            raise Unsound("a continuation that lacks an endorsement that it claims")

    def _signed_by(self, keys: list[bytes], signed: tuple[bytes, ...], purpose: Purpose) -> bool:
        return len(keys) == len(signed) and all(
            is_signed(key, signature, purpose, self.hash)
            for key, signature in zip(keys, signed, strict=True)
        )
