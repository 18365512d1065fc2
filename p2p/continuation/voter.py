"""Answering a proposed continuation: consent first, then keys, then signatures."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine import Phase
from p2p.common import limits
from p2p.common.limits import now
from p2p.common.updates import Chair, ProposalDropped, Proposed
from p2p.continuation.proposal import (
    LAPSE,
    Answer,
    Offer,
    Proposal,
    Reason,
    Withdrawn,
    may_go_on_from,
)
from p2p.peer.drafting import NewKeys
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer
from p2p.store.log import Log
from protocol import TERMS, Purpose, Terms, Unsound


@dataclass
class _Open:
    """The one offer that we are attending to."""

    offer: Offer
    proposal: Proposal
    seat: int | None
    """Ours under it, if we have one."""
    heard_at: float
    new_keys: NewKeys | None = None
    """Made when we say yes."""
    signed: Answer | None = None
    told: Proposed | None = None

    def is_offer(self, proposer: int, offer_id: bytes) -> bool:
        return (self.proposal.proposer, self.offer.id) == (proposer, offer_id)


class Voter:
    def __init__(
        self, peer: Peer, keys: Keys, log: Log, author: bytes, send: Callable[[Answer], None]
    ) -> None:
        """`author` is the key that signs our notes."""
        self._peer, self._keys, self._log, self._author, self._send = peer, keys, log, author, send
        self._own = keys.find(log.terms)
        self._seat = self._own.seat if self._own else None
        self._open: _Open | None = None
        self._closed: dict[int, bytes] = {}
        """By proposer, the last offer that we declined or saw withdrawn."""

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
            self._send(Answer(current.offer.id, yes=False))
            self._close(Reason.DECLINED.sentence("You"))

    async def hear_offer(self, proposer: int, offer: Offer, wants_seat: bool) -> None:
        if self._closed.get(proposer) == offer.id:
            self._send(Answer(offer.id, yes=False))
            return
        current = self._open
        if current is None or not current.is_offer(proposer, offer.id):
            current = self._consider(proposer, offer, wants_seat)
        if current is not None:
            current.offer, current.heard_at = offer, now()
            await self._reply(current)

    def hear_withdrawal(self, proposer: int, withdrawn: Withdrawn) -> None:
        current = self._open
        if current and current.is_offer(proposer, withdrawn.id):
            reason = Reason(withdrawn.why) if withdrawn.why in tuple(Reason) else Reason.DECLINED
            is_a_seat = withdrawn.seat < len(current.proposal.plan.names)
            seat = withdrawn.seat if is_a_seat else proposer
            self._close(reason.sentence(current.proposal.name_of(seat, reason)))

    def settle(self) -> None:
        current = self._open
        if current is None:
            return
        proposal, offer = current.proposal, current.offer
        names = proposal.plan.names
        if now() > current.heard_at + LAPSE:
            self._open = None
            self._peer.tell(ProposalDropped(Reason.AWAY.sentence(names[proposal.proposer])))
            return
        undecided = set(offer.undecided) - {proposal.proposer}
        proposed = Proposed(
            by=names[proposal.proposer],
            changes=tuple((c.seat, Chair(c.name, c.bot)) for c in proposal.changes),
            between_hands=proposal.waits_for_the_hand,
            undecided=tuple(name for seat, name in enumerate(names) if seat in undecided),
            asks_us=current.seat is not None and current.new_keys is None,
        )
        if proposed != current.told:
            current.told = proposed
            self._peer.tell(proposed)

    def _close(self, reason: str) -> None:
        assert self._open is not None
        self._closed[self._open.proposal.proposer] = self._open.offer.id
        self._open = None
        self._peer.tell(ProposalDropped(reason))

    def _consider(self, proposer: int, offer: Offer, wants_seat: bool) -> _Open | None:
        old, terms, fault = self._open, self._log.terms, self._log.fault
        proposal = Proposal(terms, proposer, offer.changes)
        if not proposal.is_coherent or (fault and terms.person_for(fault.seat) == proposer):
            return None
        new = _Open(offer, proposal, proposal.seat_of(self._author), now())
        if self._seat not in (None, new.seat):
            new.seat = None  # We are being replaced, whatever else the offer calls us.
        if old and not _gives_way(old, new):
            return None
        self._open = new
        same_again = old and old.new_keys and old.proposal == proposal
        if same_again or wants_seat or proposer == self._seat or self._peer.setup.unattended:
            self._agree(new)
        return new

    def _agree(self, current: _Open) -> None:
        if current.new_keys is None and current.seat is not None:
            own, proposal = self._own, current.proposal
            levels = {s.seat: s.bot for s in own.secrets if s.bot} if own else {}
            levels |= {change.seat: change.bot for change in proposal.changes if change.bot}
            current.new_keys = NewKeys(self._peer.world, proposal.plan, current.seat, levels)

    async def _reply(self, current: _Open) -> None:
        new_keys, offer = current.new_keys, current.offer
        if new_keys is None:
            return
        recent = tuple(r.hash for r in self._log.records[-limits.BATCH :])
        answer = Answer(offer.id, True, tuple(new_keys.keys.values()), recent)
        if offer.draft is not None and current.signed is None:
            try:
                current.signed = await self._sign(
                    current, new_keys, TERMS.decode(offer.draft), answer
                )
            except Unsound:
                self._send(Answer(offer.id, yes=False))
                self._close("The match moved on before all had signed.")
                return
        self._send(current.signed or answer)

    async def _sign(
        self, current: _Open, new_keys: NewKeys, terms: Terms, answer: Answer
    ) -> Answer:
        """Raises `Unsound` unless the draft is what we agreed to, and keeps the score as it is."""
        log, proposal = self._log, current.proposal
        signed, cited = new_keys.checked(terms), terms.continues
        terms.check_continues(log.terms)
        if cited is None or cited.endorsers != proposal.staying:
            raise Unsound("a continuation other than the one agreed")
        is_dealt = log.position.state.hand.phase is not Phase.DEAL
        is_early = proposal.waits_for_the_hand and is_dealt and not log.fault
        if is_early or not may_go_on_from(log.referee, cited.head):
            raise Unsound("a continuation that would undo more than was agreed")
        await self._keys.keep(signed)
        old = self._own
        endorsement = old.signer.sign(Purpose.ENDORSEMENT, terms.match) if old else None
        return replace(
            answer, signatures=tuple(new_keys.sign(terms).values()), endorsement=endorsement
        )


def _gives_way(old: _Open, new: _Open) -> bool:
    """Offers can cross. All settle on the same one, and a pest cannot block their own removal."""
    was, other = old.proposal, new.proposal
    if was.proposer == other.proposer:
        return True
    if old.signed or (old.new_keys and other.proposer in was.changed):
        return False
    if (old.seat is None) != (new.seat is None):
        return old.seat is None
    return was.proposer in other.changed or other.proposer < was.proposer
