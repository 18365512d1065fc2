"""Proposing a continuation, and gathering it into a charter once everyone has agreed."""

from collections.abc import Callable

from p2p import limits
from p2p.limits import now
from p2p.match.consenting import LAPSE
from p2p.match.notes import Answer, Notes, Offer, Withdrawn
from p2p.match.sitting import Sitting
from p2p.match.succession import Reason, Succession
from protocol import TERMS, Charter, Citation, Kind, Terms, Unsound


class Convening:
    def __init__(
        self, sitting: Sitting, notes: Notes, succession: Succession, away: frozenset[int]
    ) -> None:
        self._sitting = sitting
        self._notes = notes
        self._succession = succession
        self._were_away = away
        self._answers: dict[int, Answer] = {}
        self._heard_at = {
            seat: now() for seat in succession.voices if seat not in succession.staying
        }
        self._terms: Terms | None = None
        self._deadline = float("inf")
        self._sent: tuple[Offer, float] | None = None
        self.id = sitting.node.world.entropy(8)
        self.holds_the_log = False
        """Every hand needs our entries, so our signing nothing is what keeps the head still."""
        self.is_over = False

    @property
    def is_announced(self) -> bool:
        return self._sent is not None

    def give_way(self) -> None:
        """To another offer, which the rest will prefer as we do."""
        self._withdraw(Reason.DECLINED, self._succession.proposer)

    def hear(self, voice: bytes, answer: Answer) -> None:
        seat = self._succession.seat_of(voice)
        if seat is None or answer.id != self.id or self.is_over:
            return
        if not answer.yes or len(answer.keys) != len(self._succession.plan.seats_of(seat)):
            self._withdraw(Reason.DECLINED, seat)
            return
        self._answers[seat], self._heard_at[seat] = answer, now()

    async def settle(self, away: frozenset[int]) -> None:
        if not self.is_over and (trouble := self._trouble(away)):
            self._withdraw(*trouble)
        if self.is_over:
            return
        sitting, undecided = self._sitting, self._undecided
        due, fault = sitting.position.due, sitting.ledger.referee.fault
        is_between_hands = due is not None and due.kind is Kind.COMMIT
        is_time = is_between_hands or fault or not self._succession.waits_for_the_hand
        if is_time and not undecided and not self.holds_the_log:
            self.holds_the_log, self._deadline = True, now() + limits.SIGNING_TIME
        if self.holds_the_log and self._terms is None:
            self._terms = self._draft()
        if self._terms and not self._unsigned:
            await self._seal(self._terms)
            return
        draft = TERMS.encode(self._terms) if self._terms else None
        offer = Offer(self.id, self._succession.changes, undecided, draft)
        if self._sent is None or self._sent[0] != offer or now() >= self._sent[1] + limits.TICK:
            self._sent = (offer, now())
            self._notes.send(offer)

    @property
    def _undecided(self) -> tuple[int, ...]:
        return tuple(seat for seat in self._succession.voices if seat not in self._answers)

    @property
    def _unsigned(self) -> list[int]:
        signed = {seat for seat, answer in self._answers.items() if answer.signatures}
        return [seat for seat in self._succession.voices if seat not in signed]

    def _trouble(self, away: frozenset[int]) -> tuple[Reason, int] | None:
        succession = self._succession
        silent = [seat for seat, at in self._heard_at.items() if now() > at + LAPSE]
        if self._sitting.position.state.winner is not None:
            return Reason.OVER, succession.proposer
        if missing := [*away.intersection(succession.staying), *silent]:
            return Reason.AWAY, min(missing)
        if back := self._were_away - away:
            return Reason.BACK, min(back)
        if now() > self._deadline:
            late = set(self._unsigned) - {succession.proposer}
            return Reason.LATE, min(late, default=succession.proposer)
        return None

    def _withdraw(self, reason: Reason, seat: int) -> None:
        self.is_over, self.holds_the_log = True, False
        self._notes.send(Withdrawn(self.id, reason.value, seat))

    def _draft(self) -> Terms | None:
        """Cite our head once all have it. After a fork, cite the last hash that all share."""
        sitting, succession = self._sitting, self._succession
        referee = sitting.ledger.referee
        recent = referee.records[-limits.BATCH if referee.fault else -1 :]
        answers = self._answers.values()
        shared = [r.hash for r in recent if all(r.hash in answer.recent for answer in answers)]
        if not shared:
            return None
        cited = Citation(succession.terms.match, shared[-1], succession.staying)
        return succession.plan.terms(sitting.node.world, self._by_seat(lambda a: a.keys), cited)

    def _by_seat(self, part: Callable[[Answer], tuple[bytes, ...]]) -> dict[int, bytes]:
        seats_of = self._succession.plan.seats_of
        pairs = (zip(seats_of(s), part(a), strict=False) for s, a in self._answers.items())
        return dict(sorted(pair for each in pairs for pair in each))

    async def _seal(self, terms: Terms) -> None:
        sitting = self._sitting
        signatures = tuple(self._by_seat(lambda answer: answer.signatures).values())
        endorsements = (self._answers[seat].endorsement for seat in self._succession.staying)
        charter = Charter(TERMS.encode(terms), signatures, tuple(filter(None, endorsements)))
        try:
            referee = await sitting.node.world.offload(lambda: sitting.ledger.examine(charter))
        except Unsound:
            self._withdraw(Reason.LATE, self._succession.proposer)
            return
        self.is_over = True
        await sitting.begin(referee)
