"""What a person was shown when asked about a proposal, and so what their yes can cover."""

from collections.abc import Set

from engine import Totals
from p2p.continuation.proposal import Proposal, Reason
from p2p.store.log import Log
from protocol import (
    Charter,
    Citation,
    Entry,
    HandFate,
    SignedFarewell,
    Unsound,
    forfeit_by,
    needs_farewell,
)


class Meaning:
    def __init__(self, proposal: Proposal, log: Log, away: Set[int]) -> None:
        self.proposal, self._log = proposal, log
        self._count, self._hand = log.count, log.position.state.number
        self._was_in_play = log.position.is_in_play
        self._was_stopped = log.fault is not None
        self._leaving = _leaving(proposal, log)
        self._absent = self._leaving & away
        self._totals = totals_by_forfeit(proposal, log)

    @property
    def waits_for_the_hand(self) -> bool:
        return self.proposal.replaces_only_bots and not self._was_stopped

    def change(self, away: Set[int]) -> tuple[Reason, int] | None:
        """Why it no longer means what it did, and the seat concerned, if that is so."""
        log, position, proposer = self._log, self._log.position, self.proposal.proposer
        if position.state.winner is not None:
            return Reason.OVER, proposer
        if back := (self._absent - away) | (self._leaving & _signers_after(log, self._count)):
            return Reason.BACK, min(back)
        if self.waits_for_the_hand:
            is_same_hand = position.state.number <= self._hand + 1
        else:
            was_shown = self._was_in_play and position.state.number == self._hand
            is_same_hand = was_shown or not position.is_in_play
        is_same_score = totals_by_forfeit(self.proposal, log) == self._totals
        if not (is_same_hand and is_same_score) or (log.fault is not None) != self._was_stopped:
            return Reason.MOVED_ON, proposer
        return None

    def check(self, cited: Citation | None) -> None:
        """Raises `Unsound` unless a draft that cites this is what was asked."""
        log, staying = self._log, self.proposal.staying
        count = log.referee.count_at(cited.head) if cited else None
        if cited is None or count is None or cited.endorsers != staying:
            raise Unsound("a continuation other than the one agreed")
        if (cited.cheat is None) != (log.fault is None) or log.cheat in staying:
            raise Unsound("a continuation that passes over the cheating")
        is_in_play = log.referee.standing_at(count).is_in_play
        leaver = self.proposal.leaver
        if cited.leaver != leaver or (leaver is not None and count < log.count):
            raise Unsound("a continuation that would score a hand unasked")
        if cited.hand != fate_of_hand(is_in_play, leaver) or (
            is_in_play and self.waits_for_the_hand
        ):
            raise Unsound("a continuation that would void a hand unasked")
        # Only a fork can leave an endorser short of our entries, and then it signed none of them.
        is_forked = log.is_forked and not _signers_after(log, count).issuperset(staying)
        if count < log.count and not is_forked:
            raise Unsound("a continuation that would undo entries")


def is_overtaken(proposal: Proposal, log: Log, seen: bytes | None) -> bool:
    """Whether the seats have changed since that hash, or someone to be replaced has moved."""
    count = log.referee.count_at(seen)
    if count is None or any(isinstance(each, Charter) for each in log.records[count:]):
        return True
    return bool(_leaving(proposal, log) & _signers_after(log, count))


def totals_by_forfeit(proposal: Proposal, log: Log) -> Totals | None:
    """None unless it scores the hand as conceded, and can."""
    if proposal.leaver is None or log.is_forked:
        return None
    forfeit = forfeit_by(log.terms, log.position.state, proposal.leaver, proposal.staying)
    return forfeit.state.totals if forfeit else None


def can_forfeit(proposal: Proposal, log: Log, farewell: SignedFarewell | None) -> bool:
    if proposal.leaver is None or totals_by_forfeit(proposal, log) is None:
        return False
    return farewell is not None or not needs_farewell(proposal.leaver, proposal.staying)


def fate_of_hand(is_in_play: bool, leaver: int | None) -> str:
    if leaver is not None:
        return HandFate.FORFEIT.value
    return (HandFate.VOID if is_in_play else HandFate.NONE).value


def _leaving(proposal: Proposal, log: Log) -> set[int]:
    """A cheat must not be able to call off their own replacement by coming and going."""
    return set(proposal.changed) & set(log.terms.people) - {log.cheat}


def _signers_after(log: Log, count: int) -> set[int]:
    """The people who have signed since then, for themselves or for a bot."""
    entries = (each for each in log.records[count:] if isinstance(each, Entry))
    return {log.terms.person_for(entry.content.seat) for entry in entries}
