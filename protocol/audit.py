"""The audit: a referee fed from a transcript, and notes on what it says."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from engine import State
from protocol.errors import NewerFormat, Unsound
from protocol.group import ED25519, Group
from protocol.payloads import (
    INSTEAD,
    PAYLOADS,
    Concession,
    Exposure,
    Kind,
    Payload,
    ProvedClaim,
    ProvedMove,
    TakeBack,
)
from protocol.position import Dealing, Position
from protocol.records import Charter, Entry, Evidence
from protocol.referee import Cheating, Fault, Referee, Trust
from protocol.report import ChainLink, Checked, Continuation, Flaw, HandRecord, Report, Verdict
from protocol.second_check import Opened
from protocol.transcript import (
    HEADER_SIZE,
    MAX_TRANSCRIPT,
    NotATranscript,
    format_of,
    framed,
    read_transcript,
)


def audit(
    data: bytes,
    group: Group = ED25519,
    *,
    progress: Callable[[int], object] | None = None,
    is_trusted: Callable[[Entry], bool] = lambda entry: False,
) -> Report:
    """Verify a transcript. Any bytes at all get a report.

    `progress` is told how many more bytes are done, and may raise to abandon the audit.
    `is_trusted` is asked of each entry of the chain in turn. The signature and proofs of one that
    it answers for are not checked, and the report is then worth only what that answer is.
    """
    if not data:
        return Report.of_no_transcript("an empty file")
    if len(data) > MAX_TRANSCRIPT:
        return Report.of_no_transcript(
            f"too large for a transcript: over {MAX_TRANSCRIPT >> 20} MiB"
        )
    notes, flaw, offset = _Notes(Referee(group)), None, HEADER_SIZE
    try:
        for item in read_transcript(data):
            if flaw is not None:
                raise Unsound("a record after the evidence that stopped the match")
            if isinstance(item, Evidence):
                item.check_order()
                flaw = notes.blame(notes.referee.weigh(item), offset)
            elif isinstance(item, Charter):
                notes.take_charter(item, offset)
            else:
                notes.take_entry(item, Trust.BYTES if is_trusted(item) else Trust.NOTHING)
            size = len(framed(item))
            offset += size
            if progress:
                progress(size)
        if not notes.chain:
            raise Unsound("a transcript that stops before its charter")
        position = notes.referee.position
        if (flaw or position.due is None) and position.terms.version != format_of(data):
            raise Unsound("an ended match in a file that promises a later version")
    except Cheating as caught:
        flaw = notes.blame(caught.fault, offset)
    except NewerFormat as error:
        return Report(Verdict.NEWER, Flaw(0, None, f"{error}: upgrade cardpeer to read it", 0))
    except NotATranscript as error:
        return Report.of_no_transcript(str(error))
    except Unsound as error:
        flaw = notes.damage(str(error), offset)
    return notes.report(flaw)


class _Notes:
    """Hands each record to the referee, and keeps what a report needs. It judges nothing."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.chain: list[ChainLink] = []
        self._states: list[State] = []
        self._hands: list[HandRecord] = []
        self._continuations: list[Continuation] = []
        self._checked: Counter[str] = Counter()

    def take_charter(self, charter: Charter, offset: int) -> None:
        earlier = self.referee.position if self.chain else None
        self.referee.accept(charter)
        self._link(None)
        self._checked["signatures"] += len(charter.signatures) + len(charter.endorsements)
        if earlier:
            forfeit = self.referee.position.forfeit
            for hand in _unopened(earlier):
                hand = replace(hand, state=forfeit.state) if forfeit else hand
                self._hands.append(replace(hand, is_void=not hand.is_decided))
            self._checked["signatures"] += charter.farewell is not None
            fault = self.referee.earlier_faults.get(charter.hash)
            flaw = self.blame(fault, offset) if fault else None
            number = self.referee.position.state.number
            self._continuations.append(
                Continuation(earlier.terms, charter.terms, number, earlier.due, flaw)
            )

    def take_entry(self, entry: Entry, trust: Trust) -> None:
        dealing = self.referee.position.dealing if self.chain else None
        happenings = self.referee.accept(entry, trust)
        body, checked = entry.content, self._checked
        self._link(body.seat)
        checked["signatures"] += 1
        checked["shuffles"] += body.kind in (Kind.SHUFFLE, Kind.HIDE)
        checked["shares"] += body.kind == Kind.SHARE
        checked["moves"] += body.kind in (Kind.MOVE, Kind.HIDE, Kind.CLAIM, Kind.CONCEDE)
        if body.kind in (Kind.MOVE, Kind.EXPOSE, *INSTEAD):
            self._count_in(PAYLOADS[Kind(body.kind)].decode(body.payload))
        for happening in happenings:
            if isinstance(happening, Opened) and dealing:
                hand, terms = happening.hand, self.referee.position.terms
                record = HandRecord(terms, hand.start, hand.state, hand.moves, hand)
                self._hands.append(_with_marks(record, dealing))
                checked["hands"] += 1

    def _count_in(self, payload: Payload) -> None:
        match payload:
            case ProvedMove(_, openings, lacks):
                self._checked.update(openings=len(openings), lacks=int(lacks is not None))
            case Exposure(openings):
                self._checked.update(openings=len(openings))
            case ProvedClaim(held, hidden):
                self._checked.update(openings=len(held) + len(hidden))
            case Concession(vouchers) | TakeBack(_, vouchers):
                self._checked.update(signatures=len(vouchers))

    def blame(self, fault: Fault, offset: int) -> Flaw:
        count = self.referee.count_at(fault.evidence.entries[0].previous)
        state = self._states[count - 1] if count else None
        return Flaw(fault.entry, fault.seat, fault.reason, offset, state)

    def damage(self, reason: str, offset: int) -> Flaw:
        if not self.chain:
            return Flaw(0, None, reason, offset)
        position = self.referee.position
        return Flaw(position.index + 1, None, reason, offset, position.state)

    def report(self, flaw: Flaw | None) -> Report:
        if not self.chain:
            return Report(Verdict.DAMAGED, flaw)
        position = self.referee.position
        if flaw is None:
            verdict = Verdict.UNFINISHED if position.due else Verdict.VALID
        else:
            verdict = Verdict.DAMAGED if flaw.seat is None else Verdict.CHEATED
        return Report(
            verdict,
            flaw,
            position.terms,
            position.state,
            position.fingerprint,
            position.due,
            (*self._hands, *_unopened(position)),
            tuple(self._continuations),
            tuple(self.chain),
            Checked(**self._checked),
        )

    def _link(self, seat: int | None) -> None:
        position = self.referee.position
        self.chain.append(ChainLink(position.head, position.index, seat))
        self._states.append(position.state)


def _unopened(position: Position) -> list[HandRecord]:
    """The hand on the table, from its first share until it is opened."""
    due, terms = position.due, position.terms
    if due is None or not (position.is_in_play or position.dealing.moves):
        return []
    moves = tuple(move for _, move in position.dealing.moves)
    missing = tuple(range(due.seat, len(terms.members))) if due.kind is Kind.OPEN else ()
    record = HandRecord(terms, position.start, position.state, moves, None, missing)
    return [_with_marks(record, position.dealing)]


def _with_marks(record: HandRecord, dealing: Dealing) -> HandRecord:
    return replace(record, taken_back=dealing.taken_back, by_bot=dealing.by_bot)
