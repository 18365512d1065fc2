"""Answering proposed continuations, one at a time: a yes first, then keys, then signatures."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field, replace

from engine import partner_of
from p2p.common import limits
from p2p.common.consent import Consent, Stance
from p2p.common.limits import now
from p2p.common.updates import Chair, ProposalDropped, Proposed
from p2p.continuation.meaning import Meaning, totals_by_forfeit
from p2p.continuation.proposal import LAPSE, Answer, Offer, Proposal, Reason, Withdrawn
from p2p.peer.drafting import NewKeys
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer
from p2p.store.log import Log
from protocol import TERMS, Purpose, Terms, Unsound

GAP = 2.0
"""Between one unanswered question and the next, so that a yes to the first cannot land on it."""
REST = 5.0
"""How long a proposer is not heard after our no, so that a pest cannot keep others' offers out."""


@dataclass
class _Ballot:
    """The one offer that we are attending to."""

    offer: Offer
    meaning: Meaning
    seat: int | None
    """Ours under it. With none we have no say, and only show it."""
    heard_at: float
    consent: Consent = field(default_factory=Consent)
    new_keys: NewKeys | None = None
    signed: tuple[Terms, Answer] | None = None
    """The draft whose secrets we have saved, and our signatures on it."""
    sign_by: float = float("inf")
    told: Proposed | None = None

    @property
    def proposal(self) -> Proposal:
        return self.meaning.proposal

    def is_offer(self, proposer: int, offer_id: bytes) -> bool:
        return (self.proposal.proposer, self.offer.id) == (proposer, offer_id)


class Voter:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        log: Log,
        author: bytes,
        send: Callable[[Answer | Withdrawn], None],
    ) -> None:
        """`author` is the key that signs our notes."""
        self._peer, self._keys, self._log, self._author, self._send = peer, keys, log, author, send
        self._own = keys.find(log.terms)
        self._ballot: _Ballot | None = None
        self._closed: dict[int, Withdrawn] = {}
        """By proposer, the last offer that we closed, and why."""
        self._away: Set[int] = frozenset()
        self._said_farewell: Set[int] = frozenset()
        self._wants_seat = False
        self._ask_from = 0.0
        self._unheard_until: dict[int, float] = {}

    @property
    def agreed_with(self) -> tuple[int, ...] | None:
        """The people who would stay, if we have said yes and anyone else must sign too."""
        ballot = self._ballot
        if ballot and ballot.consent.is_given and len(ballot.proposal.voters) > 1:
            return ballot.proposal.staying
        return None

    @property
    def has_signed(self) -> bool:
        """While a continuation that we endorsed may yet start, we add nothing to the old chain."""
        return self._ballot is not None and self._ballot.consent.stance is Stance.SIGNED

    @property
    def offer_id(self) -> bytes | None:
        return self._ballot.offer.id if self._ballot else None

    async def follow(self, away: Set[int], said_farewell: Set[int], wants_seat: bool) -> None:
        """Let die whatever the table has outrun. To be called before anything is heard."""
        self._away, self._said_farewell, self._wants_seat = away, said_farewell, wants_seat
        if (ballot := self._ballot) is None:
            return
        ballot.consent.follow(self._log.position.head)
        if not self.has_signed:
            await self._void_signatures(ballot)
        if ballot.seat is not None and (change := ballot.meaning.change(away)):
            await self._refuse(ballot, *change)
        elif now() > ballot.heard_at + LAPSE:
            await self._refuse(ballot, Reason.AWAY, ballot.proposal.proposer)
        elif now() > ballot.sign_by:
            await self._refuse(ballot, Reason.LATE, ballot.proposal.proposer)

    async def answer(self, yes: bool) -> None:
        """A no also takes back a yes, for as long as we have not gone over."""
        ballot = self._ballot
        if ballot is None or ballot.seat is None or ballot.told is None:
            return
        if yes:
            ballot.consent.agree()
            await self._reply(ballot)
            self._show(ballot)
        else:
            ballot.told = None  # It is answered, so the next question need not wait.
            if ballot.seat != ballot.proposal.proposer:
                self._unheard_until[ballot.proposal.proposer] = now() + REST
            await self._refuse(ballot, Reason.DECLINED, ballot.seat)

    async def hear_offer(self, proposer: int, offer: Offer) -> None:
        if (closed := self._closed.get(proposer)) and closed.id == offer.id:
            self._send(closed)
            return
        ballot = self._ballot
        if ballot is None or not ballot.is_offer(proposer, offer.id):
            ballot = await self._consider(proposer, offer)
        if ballot is not None:
            ballot.offer, ballot.heard_at = offer, now()
            await self._reply(ballot)
            self._show(ballot)

    async def hear_withdrawal(self, proposer: int, withdrawn: Withdrawn) -> None:
        if self._ballot and self._ballot.is_offer(proposer, withdrawn.id):
            await self._close(self._ballot, withdrawn)

    async def _consider(self, proposer: int, offer: Offer) -> _Ballot | None:
        log, old, own = self._log, self._ballot, self._own
        proposal = Proposal(log.terms, proposer, offer.changes, offer.leaver)
        is_resting = now() < self._unheard_until.get(proposer, 0)
        if is_resting or not proposal.is_coherent or log.cheat in proposal.staying:
            return None
        if offer.leaver is not None and totals_by_forfeit(proposal, log) is None:
            return None
        seat = proposal.seat_of(self._author)
        if own and own.seat not in proposal.staying:
            seat = None  # We are being replaced, whatever else the offer calls us.
        if seat is not None and proposal.plan.carriers[seat] != self._peer.setup.carrier:
            seat = None  # The others would be misled about who knows our cards.
        new = _Ballot(offer, Meaning(proposal, log, self._away), seat, now())
        if old:
            if not _gives_way(old, new):
                return None
            if self._is_asking(old):
                self._peer.tell(ProposalDropped("Another proposal has taken that one's place."))
            await self._end(old)
        self._ballot = new
        is_ours = own is not None and own.seat == proposer
        is_program = self._peer.setup.unattended
        if seat is not None and is_program and self._rests_on_our_word(proposal):
            await self._refuse(new, Reason.DECLINED, seat)
            return None
        if seat is not None and (is_ours or self._wants_seat or is_program):
            new.consent.agree()
        return new

    def _rests_on_our_word(self, proposal: Proposal) -> bool:
        """Only a person can tell whether their partner walked out, or was cut off."""
        leaver, own = proposal.leaver, self._own
        if leaver is None or own is None or leaver in self._said_farewell:
            return False
        return own.seat == partner_of(leaver)

    async def _reply(self, ballot: _Ballot) -> None:
        if not ballot.consent.is_given or ballot.seat is None:
            return
        if ballot.new_keys is None:
            levels = {s.seat: s.bot for s in self._own.secrets if s.bot} if self._own else {}
            levels |= {change.seat: change.bot for change in ballot.proposal.changes if change.bot}
            ballot.new_keys = NewKeys(self._peer.world, ballot.proposal.plan, ballot.seat, levels)
        recent = tuple(record.hash for record in self._log.records[-limits.BATCH :])
        answer = Answer(ballot.offer.id, tuple(ballot.new_keys.keys.values()), recent)
        if ballot.offer.draft is not None and not self.has_signed:
            try:
                await self._sign(ballot, ballot.new_keys, TERMS.decode(ballot.offer.draft), answer)
            except Unsound:
                await self._refuse(ballot, Reason.MOVED_ON, ballot.seat)
                return
        self._send(ballot.signed[1] if ballot.signed and self.has_signed else answer)

    async def _sign(self, ballot: _Ballot, new_keys: NewKeys, terms: Terms, answer: Answer) -> None:
        """Raises `Unsound` unless the draft is what we agreed to."""
        log, cited = self._log, terms.continues
        signed = new_keys.checked(terms)
        terms.check_continues(log.terms)
        if cited and cited.head in answer.recent[:-1] and not log.is_forked:
            return  # An entry has overtaken it, so the proposer will draft another.
        ballot.meaning.check(cited)
        if ballot.consent.sign(log.position.head):
            ballot.sign_by = now() + limits.SIGNING_TIME + LAPSE
            await self._keys.keep(signed)
            signatures, own = tuple(new_keys.sign(terms).values()), self._own
            endorsement = own.signer.sign(Purpose.ENDORSEMENT, terms.match) if own else None
            ballot.signed = terms, replace(answer, signatures=signatures, endorsement=endorsement)

    async def _void_signatures(self, ballot: _Ballot) -> None:
        """They cannot be called back, but without its secrets we can never be taken there."""
        if ballot.signed:
            await self._keys.forget(ballot.signed[0].match)
        ballot.signed, ballot.sign_by = None, float("inf")

    async def _refuse(self, ballot: _Ballot, reason: Reason, seat: int) -> None:
        withdrawn = Withdrawn(ballot.offer.id, reason.value, seat)
        if ballot.seat is not None:
            self._send(withdrawn)
        await self._close(ballot, withdrawn)

    async def _close(self, ballot: _Ballot, withdrawn: Withdrawn) -> None:
        await self._end(ballot)
        if ballot.seat is not None:
            self._closed[ballot.proposal.proposer] = withdrawn
        self._peer.tell(ProposalDropped(ballot.proposal.explain(withdrawn, ballot.seat)))

    async def _end(self, ballot: _Ballot) -> None:
        if self._is_asking(ballot):
            self._ask_from = now() + GAP
        ballot.consent.close()
        self._ballot = None
        await self._void_signatures(ballot)

    def _is_asking(self, ballot: _Ballot) -> bool:
        return ballot.told is not None and ballot.told.asks_us

    def _show(self, ballot: _Ballot) -> None:
        proposal, names = ballot.proposal, ballot.proposal.plan.names
        undecided = set(ballot.offer.undecided) - {proposal.proposer}
        proposed = Proposed(
            by=names[proposal.proposer],
            changes=tuple(
                (c.seat, Chair(c.name, c.bot, carrier=c.carrier)) for c in proposal.changes
            ),
            between_hands=ballot.meaning.waits_for_the_hand,
            undecided=tuple(name for seat, name in enumerate(names) if seat in undecided),
            asks_us=ballot.seat is not None and ballot.consent.stance is Stance.ASKED,
            leaver=proposal.leaver,
        )
        is_too_soon = proposed.asks_us and now() < self._ask_from
        if ballot is self._ballot and proposed != ballot.told and not is_too_soon:
            ballot.told = proposed
            self._peer.tell(proposed)


def _gives_way(old: _Ballot, new: _Ballot) -> bool:
    """Offers can cross. All settle on the same one, and a pest cannot block their own removal."""
    was, other = old.proposal, new.proposal
    if was.proposer == other.proposer:
        return True
    if old.seat is not None and other.proposer in was.changed:
        return False
    if (old.seat is None) != (new.seat is None):
        return old.seat is None
    is_signed = old.consent.stance is Stance.SIGNED
    return was.proposer in other.changed or (other.proposer < was.proposer and not is_signed)
