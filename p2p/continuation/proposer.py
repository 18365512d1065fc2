"""Proposing a continuation, and gathering it into a charter once everyone has agreed."""

from collections.abc import Callable
from enum import Enum, auto

from p2p.common import limits
from p2p.common.limits import now
from p2p.continuation.proposal import LAPSE, Answer, Offer, Proposal, Reason, Withdrawn
from p2p.peer.setup import World
from p2p.store.log import Log
from protocol import TERMS, Charter, Citation, Kind, Referee, Terms, Unsound


class _Progress(Enum):
    ASKING = auto()
    HOLDING = auto()
    """Every hand needs our entries, so our signing nothing is what keeps the head still."""
    OVER = auto()


class Proposer:
    def __init__(
        self,
        world: World,
        log: Log,
        send: Callable[[Offer | Withdrawn], None],
        proposal: Proposal,
        away: frozenset[int],
    ) -> None:
        self._world, self._log, self._send, self._proposal = world, log, send, proposal
        self._were_away = away
        self._progress = _Progress.ASKING
        self._answers: dict[int, Answer] = {}
        self._heard_at = {seat: now() for seat in proposal.voters if seat not in proposal.staying}
        self._terms: Terms | None = None
        self._deadline = float("inf")
        self._sent: tuple[Offer, float] | None = None
        self.id = world.entropy(8)

    @property
    def is_holding(self) -> bool:
        return self._progress is _Progress.HOLDING

    @property
    def is_over(self) -> bool:
        return self._progress is _Progress.OVER

    def hear(self, author: bytes, answer: Answer) -> None:
        seat = self._proposal.seat_of(author)
        if seat is None or answer.id != self.id or self.is_over:
            return
        if not answer.yes or len(answer.keys) != len(self._proposal.plan.seats_of(seat)):
            self._withdraw(Reason.DECLINED, seat)
            return
        self._answers[seat], self._heard_at[seat] = answer, now()

    async def settle(self, away: frozenset[int], preferred: bytes | None) -> Referee | None:
        """The referee of the continuation, once all have signed.

        `preferred` is the offer that we attend to as a voter. The rest will prefer it as we do.
        """
        if self._sent and preferred not in (None, self.id):
            self._withdraw(Reason.DECLINED, self._proposal.proposer)
        if not self.is_over and (trouble := self._trouble(away)):
            self._withdraw(*trouble)
        if self.is_over:
            return None
        due, undecided = self._log.position.due, self._undecided
        is_between_hands = due is not None and due.kind is Kind.COMMIT
        is_time = is_between_hands or self._log.fault or not self._proposal.waits_for_the_hand
        if self._progress is _Progress.ASKING and is_time and not undecided:
            self._progress, self._deadline = _Progress.HOLDING, now() + limits.SIGNING_TIME
        if self.is_holding and self._terms is None:
            self._terms = self._draft()
        if self._terms and not self._unsigned:
            return await self._seal(self._terms)
        draft = TERMS.encode(self._terms) if self._terms else None
        offer = Offer(self.id, self._proposal.changes, undecided, draft)
        if self._sent is None or self._sent[0] != offer or now() >= self._sent[1] + limits.TICK:
            self._sent = (offer, now())
            self._send(offer)
        return None

    @property
    def _undecided(self) -> tuple[int, ...]:
        return tuple(seat for seat in self._proposal.voters if seat not in self._answers)

    @property
    def _unsigned(self) -> list[int]:
        signed = {seat for seat, answer in self._answers.items() if answer.signatures}
        return [seat for seat in self._proposal.voters if seat not in signed]

    def _trouble(self, away: frozenset[int]) -> tuple[Reason, int] | None:
        proposal = self._proposal
        silent = [seat for seat, at in self._heard_at.items() if now() > at + LAPSE]
        if self._log.position.state.winner is not None:
            return Reason.OVER, proposal.proposer
        if missing := [*away.intersection(proposal.staying), *silent]:
            return Reason.AWAY, min(missing)
        if back := self._were_away - away:
            return Reason.BACK, min(back)
        if now() > self._deadline:
            late = set(self._unsigned) - {proposal.proposer}
            return Reason.LATE, min(late, default=proposal.proposer)
        return None

    def _withdraw(self, reason: Reason, seat: int) -> None:
        self._progress = _Progress.OVER
        self._send(Withdrawn(self.id, reason.value, seat))

    def _draft(self) -> Terms | None:
        """Cite our head once all have it. After a fork, cite the last hash that all share."""
        proposal, referee = self._proposal, self._log.referee
        recent = referee.records[-limits.BATCH if referee.fault else -1 :]
        answers = self._answers.values()
        shared = [r.hash for r in recent if all(r.hash in answer.recent for answer in answers)]
        if not shared:
            return None
        cited = Citation(proposal.terms.match, shared[-1], proposal.staying)
        return proposal.plan.terms(self._world, self._by_seat(lambda a: a.keys), cited)

    def _by_seat(self, part: Callable[[Answer], tuple[bytes, ...]]) -> dict[int, bytes]:
        seats_of = self._proposal.plan.seats_of
        pairs = (zip(seats_of(s), part(a), strict=False) for s, a in self._answers.items())
        return dict(sorted(pair for each in pairs for pair in each))

    async def _seal(self, terms: Terms) -> Referee | None:
        signatures = tuple(self._by_seat(lambda answer: answer.signatures).values())
        endorsements = (self._answers[seat].endorsement for seat in self._proposal.staying)
        charter = Charter(TERMS.encode(terms), signatures, tuple(filter(None, endorsements)))
        try:
            referee = await self._world.offload(lambda: self._log.examine(charter))
        except Unsound:
            self._withdraw(Reason.LATE, self._proposal.proposer)
            return None
        self._progress = _Progress.OVER
        return referee
