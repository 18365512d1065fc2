"""Answering a proposed continuation: consent first, then keys, then signatures."""

from dataclasses import dataclass, replace

from engine import Phase
from p2p import limits
from p2p.drafting import Pen
from p2p.limits import now
from p2p.match.notes import Answer, Notes, Offer, Withdrawn
from p2p.match.sitting import Sitting
from p2p.match.succession import Reason, Succession
from p2p.updates import Chair, ProposalDropped, Proposed
from protocol import TERMS, Purpose, Terms, Unsound

LAPSE = 8.0
"""An offer, or an answer to one, that has not been repeated for this long is void."""


@dataclass
class _Open:
    """The one offer that we are attending to."""

    offer: Offer
    succession: Succession
    seat: int | None
    """Ours under it, if we have one."""
    heard_at: float
    pen: Pen | None = None
    """Made when we say yes."""
    signed: Answer | None = None
    told: Proposed | None = None

    def is_offer(self, proposer: int, offer_id: bytes) -> bool:
        return (self.succession.proposer, self.offer.id) == (proposer, offer_id)


class Consenting:
    def __init__(self, sitting: Sitting, notes: Notes) -> None:
        self._sitting = sitting
        self._node = sitting.node
        self._notes = notes
        self._open: _Open | None = None
        self._closed: dict[int, bytes] = {}
        """By proposer, the last offer that we declined or saw withdrawn."""
        self.wants_seat = False

    @property
    def has_signed(self) -> bool:
        """While a continuation that we endorsed may yet start, we add nothing to the old chain."""
        return self._open is not None and self._open.signed is not None

    @property
    def offer_id(self) -> bytes | None:
        return self._open.offer.id if self._open else None

    async def answer(self, yes: bool) -> None:
        current = self._open
        if current is None or current.seat is None or current.signed:
            return
        if yes:
            self._agree(current)
            await self._reply(current)
        else:
            self._notes.send(Answer(current.offer.id, yes=False))
            self._close(Reason.DECLINED.sentence("You"))

    async def hear_offer(self, proposer: int, offer: Offer) -> None:
        if self._closed.get(proposer) == offer.id:
            self._notes.send(Answer(offer.id, yes=False))
            return
        current = self._open
        if current is None or not current.is_offer(proposer, offer.id):
            current = self._consider(proposer, offer)
        if current is not None:
            current.offer, current.heard_at = offer, now()
            await self._reply(current)

    def hear_withdrawal(self, proposer: int, withdrawn: Withdrawn) -> None:
        current = self._open
        if current and current.is_offer(proposer, withdrawn.id):
            reason = Reason(withdrawn.why) if withdrawn.why in tuple(Reason) else Reason.DECLINED
            is_a_seat = withdrawn.seat < len(current.succession.plan.names)
            seat = withdrawn.seat if is_a_seat else proposer
            self._close(reason.sentence(current.succession.name_of(seat, reason)))

    def settle(self) -> None:
        current = self._open
        if current is None:
            return
        succession, offer = current.succession, current.offer
        names = succession.plan.names
        if now() > current.heard_at + LAPSE:
            self._open = None
            self._node.tell(ProposalDropped(Reason.AWAY.sentence(names[succession.proposer])))
            return
        undecided = set(offer.undecided) - {succession.proposer}
        proposed = Proposed(
            by=names[succession.proposer],
            changes=tuple((c.seat, Chair(c.name, c.bot)) for c in succession.changes),
            between_hands=succession.waits_for_the_hand,
            undecided=tuple(name for seat, name in enumerate(names) if seat in undecided),
            asks_us=current.seat is not None and current.pen is None,
        )
        if proposed != current.told:
            current.told = proposed
            self._node.tell(proposed)

    def _close(self, reason: str) -> None:
        assert self._open is not None
        self._closed[self._open.succession.proposer] = self._open.offer.id
        self._open = None
        self._node.tell(ProposalDropped(reason))

    def _consider(self, proposer: int, offer: Offer) -> _Open | None:
        sitting, old = self._sitting, self._open
        terms, fault = sitting.position.terms, sitting.ledger.referee.fault
        succession = Succession(terms, proposer, offer.changes)
        if not succession.is_coherent or (fault and terms.person_for(fault.seat) == proposer):
            return None
        new = _Open(offer, succession, succession.seat_of(self._notes.voice), now())
        if sitting.seat not in (None, new.seat):
            new.seat = None  # We are being replaced, whatever else the offer calls us.
        if old and not _gives_way(old, new):
            return None
        self._open = new
        same_again = old and old.pen and old.succession == succession
        is_latecomer_invited = sitting.seat is None and self.wants_seat
        is_ours = proposer == sitting.seat
        if same_again or is_latecomer_invited or is_ours or self._node.setup.unattended:
            self._agree(new)
        return new

    def _agree(self, current: _Open) -> None:
        if current.pen is None and current.seat is not None:
            held, succession = self._sitting.holding, current.succession
            levels = {s.seat: s.bot for s in held.secrets if s.bot} if held else {}
            levels |= {change.seat: change.bot for change in succession.changes if change.bot}
            current.pen = Pen(self._node.world, succession.plan, current.seat, levels)

    async def _reply(self, current: _Open) -> None:
        pen, offer = current.pen, current.offer
        if pen is None:
            return
        recent = tuple(r.hash for r in self._sitting.ledger.referee.records[-limits.BATCH :])
        answer = Answer(offer.id, True, tuple(pen.keys.values()), recent)
        if offer.draft is not None and current.signed is None:
            try:
                current.signed = await self._sign(current, pen, TERMS.decode(offer.draft), answer)
            except Unsound:
                self._notes.send(Answer(offer.id, yes=False))
                self._close("The match moved on before all had signed.")
                return
        self._notes.send(current.signed or answer)

    async def _sign(self, current: _Open, pen: Pen, terms: Terms, answer: Answer) -> Answer:
        """Raises `Unsound` unless the draft is what we agreed to, and keeps the score as it is."""
        sitting, succession = self._sitting, current.succession
        holding, cited = pen.holding(terms), terms.continues
        terms.check_continues(sitting.position.terms)
        if cited is None or cited.endorsers != succession.staying:
            raise Unsound("a continuation other than the one agreed")
        is_dealt = sitting.position.state.hand.phase is not Phase.DEAL
        is_early = succession.waits_for_the_hand and is_dealt and not sitting.ledger.referee.fault
        if is_early or not sitting.could_go_on_from(cited.head):
            raise Unsound("a continuation that would undo more than was agreed")
        await self._node.keep(holding)
        old = sitting.holding
        endorsement = old.signer.sign(Purpose.ENDORSEMENT, terms.match) if old else None
        return replace(answer, signatures=tuple(pen.sign(terms).values()), endorsement=endorsement)


def _gives_way(old: _Open, new: _Open) -> bool:
    """Offers can cross. All settle on the same one, and a pest cannot block their own removal."""
    was, other = old.succession, new.succession
    if was.proposer == other.proposer:
        return True
    if old.signed or (old.pen and other.proposer in was.changed):
        return False
    if (old.seat is None) != (new.seat is None):
        return old.seat is None
    return was.proposer in other.changed or other.proposer < was.proposer
