"""The terms of a match: who plays what. Signed by every seat, they are its charter."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from engine import REVISION, Rules, RulesError, choose_rules
from protocol.codec import Codec, Hash, Since, Size, Small, version_needed
from protocol.errors import NewerFormat, Unsound
from protocol.group import ED25519, Group
from protocol.hashing import digest
from protocol.table_options import TableOptions
from protocol.text import MAX_NAME, is_plain

VERSION = 2
"""Of new charters. A match is judged by the version that its charter names, from 1 to this."""

LAST_START = 2**35
"""Seconds since 1970, some time in the year 3058: every platform can show a date before it."""

Word = Annotated[str, Size(32)]


@dataclass(frozen=True, slots=True)
class Setting:
    key: Word
    value: Word


@dataclass(frozen=True, slots=True)
class WrittenRules:
    """An option that is not listed has its standard value, so a new one needs no new format."""

    game: Word
    revision: Small
    settings: tuple[Setting, ...]

    @classmethod
    def of(cls, rules: Rules) -> "WrittenRules":
        settings = tuple(Setting(key, str(value)) for key, value in rules.differences.items())
        return cls(rules.game, REVISION, settings)

    def read(self) -> Rules:
        """Raises `NewerFormat` for rules that we do not know, `Unsound` for a loose spelling."""
        listed = [(setting.key, setting.value) for setting in self.settings]
        unknown = NewerFormat("a match under rules that this cardpeer does not know")
        if self.revision > REVISION:
            raise unknown
        try:
            rules = choose_rules(self.game, options=listed)
        except RulesError as error:
            raise unknown from error
        keys = {*dict(listed), *rules.differences}
        spelled = [(key, str(value)) for key, value in rules.settings.items() if key in keys]
        if (self.game, listed) != (rules.game, spelled) or self.revision < 1:
            raise Unsound("rules that are not in their one spelling")
        return rules


def written_options(options: TableOptions) -> tuple[Setting, ...]:
    return tuple(Setting(*pair) for pair in options.differences)


def read_options(settings: tuple[Setting, ...]) -> TableOptions:
    """Raises `NewerFormat` for any that we do not know, `Unsound` for a loose spelling."""
    try:
        options = TableOptions.read((setting.key, setting.value) for setting in settings)
    except RulesError as error:
        raise NewerFormat("a match with terms that this cardpeer does not know") from error
    if written_options(options) != settings:
        raise Unsound("options of the table that are not in their one spelling")
    return options


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    key: Hash
    runner: Small | None = None
    """For a bot, the seat whose machine runs it and so knows its cards."""
    carrier: Annotated[str | None, Since(2)] = None
    """The name of a machine, other than the player's own, that holds this seat's secrets."""


class HandFate(StrEnum):
    """What a continuation says of the hand on the table."""

    VOID = "void"
    """If one is in play, it is dealt again."""
    NONE = "none"
    """None is in play."""
    FORFEIT = "forfeit"
    """It is scored as conceded by the side of the `leaver`."""


@dataclass(frozen=True, slots=True)
class Citation:
    """Where a continuation takes up an earlier match."""

    match: Hash
    head: Hash
    endorsers: tuple[Small, ...]
    """The people who go on, in rising order of seat. They speak for the bots that they run."""
    hand: Annotated[Word, Since(2)] = HandFate.VOID.value
    cheat: Annotated[Small | None, Since(2)] = None
    """The seat whose cheating stopped the earlier match. The charter carries the evidence."""
    leaver: Annotated[Small | None, Since(2)] = None
    """Set exactly if the hand is forfeited."""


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
    table: Annotated[tuple[Setting, ...], Since(2)] = ()
    """Options of the table that are no part of the rules, where they are not standard."""

    @cached_property
    def rules(self) -> Rules:
        return self.written_rules.read()

    @cached_property
    def options(self) -> TableOptions:
        return read_options(self.table)

    @cached_property
    def match(self) -> bytes:
        """The match's id. Terms have one encoding, so this hashes the bytes that were received."""
        return digest("charter", TERMS.encode(self))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.members)

    @cached_property
    def people(self) -> tuple[int, ...]:
        """The seats that are not bots."""
        return tuple(seat for seat, member in enumerate(self.members) if member.runner is None)

    @property
    def leaver(self) -> int | None:
        """The seat, in the earlier match, whose side forfeits the hand that was in play."""
        return self.continues.leaver if self.continues else None

    def person_for(self, seat: int) -> int:
        """Whoever answers for a seat: itself, or its runner."""
        runner = self.members[seat].runner
        return seat if runner is None else runner

    def carrier_of(self, seat: int) -> str | None:
        """Whose laptop carries a seat, or the runner of the bot in it."""
        return self.members[seat].carrier or self.members[self.person_for(seat)].carrier

    def machine_of(self, seat: int) -> str:
        """The name of whoever's machine holds a seat's secrets, and so knows its cards."""
        return self.carrier_of(seat) or self.names[self.person_for(seat)]

    def check(self, group: Group) -> None:
        """Raise `Unsound` unless a match could be played under these terms."""
        if self.version > VERSION:
            raise NewerFormat(f"a match in version {self.version} of the protocol")
        if self.version < version_needed(self) or self.group != group.name:
            raise Unsound("a charter for another version of the protocol")
        if (cited := self.continues) and cited.hand not in tuple(HandFate):
            raise NewerFormat("a match with terms that this cardpeer does not know")
        read_options(self.table)
        if cited and (cited.hand == HandFate.FORFEIT) != (cited.leaver is not None):
            raise Unsound("a forfeit with no leaver, or a leaver with no forfeit")
        if self.version > 1 and self.written_rules.settings != WrittenRules.of(self.rules).settings:
            raise Unsound("a charter that lists a standard rule")
        if len(self.members) != self.rules.seats:
            raise Unsound("a charter with the wrong number of seats")
        keys = [member.key for member in self.members]
        # Under a key of small order, signatures that nobody made would hold.
        if len(set(keys)) < len(keys) or not all(map(ED25519.is_element, keys)):
            raise Unsound("a charter with a weak or repeated key")
        names, carriers = self.names, [m.carrier for m in self.members if m.carrier is not None]
        are_plain = all(is_plain(name, MAX_NAME) for name in (*names, *carriers))
        if len(set(names)) < len(names) or not are_plain:
            raise Unsound("a charter with an unprintable or repeated name")
        if any(self.person_for(seat) not in self.people for seat in range(len(keys))):
            raise Unsound("a charter with a bot that no person runs")

    def check_continues(self, earlier: "Terms") -> None:
        """Raise `Unsound` unless these terms could continue the match under `earlier`."""
        cited = self.continues
        is_same_game = (self.rules, self.table) == (earlier.rules, earlier.table)
        is_as_new = self.version >= earlier.version
        if cited is None or cited.match != earlier.match or not (is_same_game and is_as_new):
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
