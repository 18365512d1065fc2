"""Proposing a continuation, and gathering it into a charter once everyone has agreed.

The proposer's own consent is a `Voter`'s, like anyone's. This only collects, and keeps time.
"""

from collections.abc import Callable, Set
from enum import Enum, auto

from engine import Phase
from p2p.common import limits
from p2p.common.limits import now
from p2p.continuation.meaning import fate_of_hand
from p2p.continuation.proposal import LAPSE, Answer, Offer, Proposal, Reason, Withdrawn
from p2p.peer.setup import World
from p2p.store.log import Log
from protocol import (
    TERMS,
    Charter,
    Citation,
    Purpose,
    Referee,
    SignedFarewell,
    Terms,
    Unsound,
    is_signed,
    needs_farewell,
)


class _Progress(Enum):
    ASKING = auto()
    HOLDING = auto()
    """Every hand needs our entries, so our signing nothing is what brings the chain to rest."""
    OVER = auto()


class Proposer:
    def __init__(
        self,
        world: World,
        log: Log,
        send: Callable[[Offer | Withdrawn], None],
        proposal: Proposal,
        farewell: SignedFarewell | None = None,
    ) -> None:
        self._world, self._log, self._send, self._proposal = world, log, send, proposal
        is_needed = proposal.leaver is not None and needs_farewell(
            proposal.leaver, proposal.staying
        )
        self._farewell = farewell if is_needed else None
        self._progress = _Progress.ASKING
        self._answers: dict[int, Answer] = {}
        self._heard_at = {seat: now() for seat in proposal.voters if seat not in proposal.staying}
        self._answer_by = now() + limits.ANSWER_TIME
        self._draft: Terms | None = None
        self._deadline = float("inf")
        self._sent: tuple[Offer, float] | None = None
        self.id = world.entropy(8)

    @property
    def is_holding(self) -> bool:
        return self._progress is _Progress.HOLDING

    @property
    def is_over(self) -> bool:
        return self._progress is _Progress.OVER

    def hear(self, author: bytes, heard: Answer | Withdrawn) -> None:
        seat = self._proposal.seat_of(author)
        if seat is None or heard.id != self.id or self.is_over:
            return
        if isinstance(heard, Withdrawn) and heard.why != Reason.DECLINED:
            self._withdraw(heard.why, heard.seat)
        elif isinstance(heard, Answer) and len(heard.keys) == len(self._seats_of(seat)):
            self._answers[seat], self._heard_at[seat] = heard, now()
        else:
            self._withdraw(Reason.DECLINED, seat)

    def hear_waiting(self, author: bytes) -> None:
        """Someone who did not ask for the seat is still there, and making up their mind."""
        seat = self._proposal.seat_of(author)
        if seat is None or seat in self._answers or self.is_over:
            return
        self._heard_at[seat] = now()
        if now() > self._answer_by:
            self._withdraw(Reason.LATE, seat)

    async def settle(self, away: Set[int], preferred: bytes | None) -> Referee | None:
        """The referee of the continuation, once all have signed.

        `preferred` is the offer that we attend to as a voter. The rest will prefer it as we do.
        """
        if not self.is_over and (trouble := self._trouble(away, preferred)):
            self._withdraw(*trouble)
        if self.is_over:
            return None
        log, proposal = self._log, self._proposal
        undecided = tuple(seat for seat in proposal.voters if seat not in self._answers)
        position = log.position
        is_between_hands = position.state.hand.phase is Phase.DEAL and not position.is_in_play
        if undecided or not (is_between_hands or log.fault or not proposal.replaces_only_bots):
            self._progress, self._deadline, self._draft = _Progress.ASKING, float("inf"), None
        elif self._progress is _Progress.ASKING:
            self._progress, self._deadline = _Progress.HOLDING, now() + limits.SIGNING_TIME
        if self.is_holding and (cited := self._citation()):
            if self._draft is None or self._draft.continues != cited:
                keys = self._by_seat(lambda answer: answer.keys)
                self._draft = proposal.plan.terms(self._world, keys, cited)
            if not self._unsigned():
                return await self._seal(self._draft)
        draft = TERMS.encode(self._draft) if self._draft else None
        offer = Offer(self.id, proposal.changes, undecided, draft, proposal.leaver)
        if self._sent is None or self._sent[0] != offer or now() >= self._sent[1] + limits.TICK:
            self._sent = (offer, now())
            self._send(offer)
        return None

    def _trouble(self, away: Set[int], preferred: bytes | None) -> tuple[Reason, int] | None:
        proposer = self._proposal.proposer
        silent = [seat for seat, at in self._heard_at.items() if now() > at + LAPSE]
        if self._sent and preferred != self.id:
            return Reason.DECLINED, proposer
        if missing := [*(seat for seat in self._proposal.staying if seat in away), *silent]:
            return Reason.AWAY, min(missing)
        if now() > self._deadline:
            return Reason.LATE, min(set(self._unsigned()) - {proposer}, default=proposer)
        return None

    def _withdraw(self, reason: str, seat: int) -> None:
        self._progress = _Progress.OVER
        self._send(Withdrawn(self.id, str(reason), seat))

    def _citation(self) -> Citation | None:
        """Our head, once all have it. After a fork, the last hash that all share."""
        log, answers, leaver = self._log, self._answers.values(), self._proposal.leaver
        for count in range(log.count, max(log.count - limits.BATCH, 0), -1):
            head = log.records[count - 1].hash
            if all(head in answer.recent for answer in answers):
                hand = fate_of_hand(log.referee.standing_at(count).is_in_play, leaver)
                cheat = log.fault.seat if log.fault else None
                return Citation(log.terms.match, head, self._proposal.staying, hand, cheat, leaver)
            if not log.is_forked:
                break
        return None

    def _unsigned(self) -> list[int]:
        """Those who have not signed the present draft. They may have signed an earlier one."""

        def has_signed(answer: Answer | None) -> bool:
            if not (self._draft and answer and answer.signatures):
                return False
            key, signature = answer.keys[0], answer.signatures[0]
            return is_signed(key, signature, Purpose.CHARTER, self._draft.match)

        return [seat for seat in self._proposal.voters if not has_signed(self._answers.get(seat))]

    def _seats_of(self, person: int) -> list[int]:
        return self._proposal.plan.seats_of(person)

    def _by_seat(self, part: Callable[[Answer], tuple[bytes, ...]]) -> dict[int, bytes]:
        pairs = (zip(self._seats_of(s), part(a), strict=False) for s, a in self._answers.items())
        return dict(sorted(pair for each in pairs for pair in each))

    async def _seal(self, terms: Terms) -> Referee | None:
        log, signatures = self._log, self._by_seat(lambda answer: answer.signatures)
        endorsements = (self._answers[seat].endorsement for seat in self._proposal.staying)
        charter = Charter(
            TERMS.encode(terms),
            tuple(signatures.values()),
            tuple(filter(None, endorsements)),
            log.fault.evidence if log.fault else None,
            self._farewell,
        )
        try:
            referee = await self._world.offload(lambda: log.examine(charter))
        except Unsound:
            self._withdraw(Reason.LATE, self._proposal.proposer)
            return None
        self._progress = _Progress.OVER
        return referee
