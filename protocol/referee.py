"""The referee: it holds one chain, and lets onto it only what keeps every rule.

Every peer runs one, on its own entries too, and an audit is one fed from a file.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from engine import State
from protocol.checks import check_payload, read_payload
from protocol.effects import Happening, Result, advance
from protocol.errors import Detached, Superseded, Unsound, Violation
from protocol.forfeits import ends_farewell, judge_forfeit
from protocol.group import ED25519, Group
from protocol.position import Position
from protocol.records import Charter, Entry, Evidence, Record
from protocol.second_check import check_opened
from protocol.terms import HandFate, Terms
from protocol.vouchers import SignedFarewell

Once = Callable[[Entry, Callable[[], Result]], Result]
"""Gives what the judging gives, which it may remember from another referee of the same chain.

It may remember only what was returned, and by the whole entry: a hash leaves out the signature.
"""


class Trust(Enum):
    """What need not be checked again, in an entry that this very peer once accepted and stored."""

    NOTHING = auto()
    PROOFS = auto()
    """Its signature is still checked, since that shows whether the disk has changed it."""
    BYTES = auto()
    """It is known to be unchanged, so neither its proofs nor its signature are checked."""


@dataclass(frozen=True, slots=True)
class Fault:
    """A seat's proven breach of the protocol."""

    entry: int
    seat: int
    reason: str
    """Completes a sentence that starts with the seat's name."""
    evidence: Evidence


class Cheating(Exception):
    """The referee has found a fault, and will accept nothing more."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(f"seat {fault.seat} {fault.reason}")
        self.fault = fault


@dataclass(frozen=True, slots=True)
class CarriedOver:
    """What a continuation would carry over from some point in the chain."""

    terms: Terms
    next_deal: State | None
    """None before a first dealer is picked."""
    is_decided: bool
    is_in_play: bool
    is_played: bool
    """The auction has given a contract, or an all-pass hand."""


class Referee:
    """The chain may span several matches, each continuing the last. Only the last is played."""

    def __init__(self, group: Group = ED25519) -> None:
        self.group = group
        self.records: list[Record] = []
        self.fault: Fault | None = None
        self.earlier_faults: dict[bytes, Fault] = {}
        """By the id of each continuation that carries evidence, what that proves."""
        self._position: Position | None = None
        self._standings: list[CarriedOver] = []
        self._counts: dict[bytes, int] = {}

    @property
    def position(self) -> Position:
        """There is none until a charter has been accepted."""
        assert self._position is not None
        return self._position

    def count_at(self, head: bytes | None) -> int | None:
        """How many records the chain had when this was its hash, if it ever was."""
        return self._counts.get(head) if head else None

    def standing_at(self, count: int) -> CarriedOver:
        return self._standings[count - 1]

    def has_left(self, seat: int, farewell: SignedFarewell) -> bool:
        """Whether this is a person's farewell from the play of this hand, and still stands.

        One from the auction does not count, or those who stay could bid what they liked and win it.
        """
        count, terms = self.count_at(farewell.head), self.position.terms
        return (
            count is not None
            and self.standing_at(count).is_played
            and farewell.is_from(terms, seat)
            and not any(ends_farewell(terms, seat, record) for record in self.records[count:])
        )

    def accept(
        self, record: Record, trust: Trust = Trust.NOTHING, once: Once | None = None
    ) -> tuple[Happening, ...]:
        """Add a record to the chain, and say what it brought about.

        Raises `Unsound`, changing nothing, for a record that is nobody's provable doing, and
        `Cheating` for one that is.
        """
        if self.fault is not None:
            raise Unsound("a record after the evidence that stopped the match")
        if isinstance(record, Charter):
            position, happenings = self._judge_charter(record)
        elif once and self.records and record.previous == self.position.head:
            position, happenings = once(record, partial(self._judge_entry, record, Trust.NOTHING))
        else:
            position, happenings = self._judge_entry(record, trust)
        state = position.state
        next_deal = state.next_deal() if position.has_dealer else None
        is_decided, is_played = state.winner is not None, state.hand.is_played
        standing = CarriedOver(
            position.terms, next_deal, is_decided, position.is_in_play, is_played
        )
        unchanged = self._standings and self._standings[-1] == standing
        self._standings.append(self._standings[-1] if unchanged else standing)
        self.records.append(record)
        self._counts[record.hash] = len(self.records)
        self._position = position
        return happenings

    def weigh(self, evidence: Evidence) -> Fault:
        """Stop the match on this evidence. Raises `Unsound` if it proves nothing."""
        if self.fault is not None or not self.records:
            raise Unsound("evidence with no match to stop")
        try:
            if len(evidence.entries) == 1:
                self._judge_entry(evidence.entries[0], Trust.NOTHING)
            else:
                self._judge_twins(*evidence.entries)
        except Cheating as caught:
            return caught.fault
        raise Unsound("evidence that proves nothing")

    def catch_up(self, entry: Entry) -> tuple[Happening, ...]:
        """As `accept`, for a stopped match, so that all who were stopped end on one chain.

        Where they cannot, the fork itself becomes the evidence, since that holds on every branch.
        Raises `Superseded` for an entry that changes nothing.
        """
        fault, self.fault = self.fault, None
        assert fault is not None
        try:
            happenings = self.accept(entry)
            fault = self.weigh(fault.evidence)
        except Cheating as caught:
            if len(caught.fault.evidence.entries) <= len(fault.evidence.entries):
                raise Superseded("more evidence than is needed") from None
            fault, happenings = caught.fault, ()
        finally:
            self.fault = fault
        return happenings

    def branch(self, charter: Charter) -> "Referee":
        """Another referee, for a continuation from any point in this chain. May raise `Unsound`."""
        count = self.count_at(charter.previous)
        if count is None:
            raise Detached("a continuation of some other match")
        charter.check(self.group, self.standing_at(count).terms)
        with_position = charter.evidence is not None or charter.terms.leaver is not None
        other = self._cut(count, with_position)
        other.accept(charter)
        return other

    def trying(self, entries: Sequence[Entry]) -> "Referee":
        """Another referee, with these added at any point in this chain. May raise `Unsound`."""
        count = self.count_at(entries[0].previous)
        if count is None:
            raise Detached("an entry that does not follow the record before it")
        other = self._cut(count, with_position=True)
        try:
            for entry in entries:
                other.accept(entry)
        except Cheating as caught:
            raise Unsound("a chain with a false entry") from caught
        return other

    def _cut(self, count: int, with_position: bool) -> "Referee":
        """A referee of the first records alone. An earlier position costs a replay."""
        other = Referee(self.group)
        if with_position and count < len(self.records):
            for record in self.records[:count]:
                other.accept(record, Trust.BYTES)
            return other
        other.records, other._standings = self.records[:count], self._standings[:count]
        other._counts = {head: n for head, n in self._counts.items() if n <= count}
        other.earlier_faults = {m: f for m, f in self.earlier_faults.items() if m in other._counts}
        other._position = self._position if with_position else None
        return other

    def _judge_charter(self, charter: Charter) -> Result:
        if charter.previous != (self.records[-1].hash if self.records else None):
            raise Detached("a charter that does not follow the record before it")
        standing = self._standings[-1] if self.records else None
        charter.check(self.group, standing.terms if standing else None)
        carried, forfeit = standing.next_deal if standing else None, None
        if charter.terms.leaver is not None:
            forfeit = judge_forfeit(self.position, charter, self.has_left)
            carried = forfeit.state.next_deal() if forfeit.state.winner is None else forfeit.state
        if standing and (fault := self._judge_citation(charter)):
            self.earlier_faults[charter.hash] = fault
        return replace(Position.first(self.group, charter.terms, carried), forfeit=forfeit), ()

    def _judge_citation(self, charter: Charter) -> Fault | None:
        standing, cited, evidence = self._standings[-1], charter.terms.continues, charter.evidence
        assert cited is not None
        if standing.is_decided:
            raise Unsound("a continuation of a match that was already decided")
        if standing.is_in_play and cited.hand == HandFate.NONE:
            raise Unsound("a continuation that denies the hand in play")
        if evidence is None:
            return None
        evidence.check_order()
        fault, self.fault = self.weigh(evidence), None
        if fault.seat != cited.cheat:
            raise Unsound("a continuation whose evidence convicts another seat than it names")
        if standing.terms.person_for(fault.seat) in cited.endorsers:
            raise Unsound("a continuation endorsed by the cheat that it convicts")
        return fault

    def _judge_entry(self, entry: Entry, trust: Trust) -> Result:
        body = entry.content
        count = self.count_at(body.previous)
        if count is None:
            raise Detached("an entry that does not follow the record before it")
        position = self.position
        if self.standing_at(count).terms != position.terms:
            raise Superseded("an entry of a match that has been continued")
        if trust is not Trust.BYTES:
            entry.signed_content(position.terms)
        try:
            if count < len(self.records):
                rightful = self.records[count]
                assert isinstance(rightful, Entry)
                if rightful.content.seat == body.seat:
                    self._judge_twins(rightful, entry)
                    raise Unsound("an entry that is already in the chain")
                raise Violation("signed an entry out of turn")
            payload = read_payload(position, body)
            if trust is not Trust.NOTHING:
                return advance(position, payload, entry.hash, body.by_bot)
            check_payload(position, payload)
            position, happenings = advance(position, payload, entry.hash, body.by_bot)
            check_opened(happenings)
            return position, happenings
        except Violation as violation:
            raise self._convict(str(violation), entry) from violation

    def _judge_twins(self, one: Entry, other: Entry) -> None:
        """Convict a seat that signed two different bodies on one hash, whichever chain has it."""
        terms = self.position.terms
        a, b = one.signed_content(terms), other.signed_content(terms)
        if a.seat == b.seat and a.previous == b.previous and one.body != other.body:
            twins = sorted((one, other), key=lambda entry: entry.body)
            raise self._convict("signed two different entries for one place in the log", *twins)

    def _convict(self, reason: str, *entries: Entry) -> Cheating:
        body = entries[0].content
        index = body.index  # The cheat's own word, taken only for a place that this chain lacks.
        if count := self.count_at(body.previous):
            before = self.records[count - 1]
            index = 1 if isinstance(before, Charter) else before.content.index + 1
        self.fault = Fault(index, body.seat, reason, Evidence(entries))
        return Cheating(self.fault)
