"""A dishonest player. Their cardpeer is the real one, with a schemer beside it that holds its keys.

It gathers signatures and keeps them, drafts when it pleases, holds back its own answer and builds
the charter itself, repeats and reorders what it hears, and signs junk and twins.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from engine import Phase, apply
from p2p.common.limits import now
from p2p.common.messages import Declined, Records
from p2p.continuation.meaning import fate_of_hand
from p2p.continuation.proposal import Answer, Offer, Proposal, Withdrawn
from p2p.match.notes import Ask, Deny, Goodbye, Vouch
from p2p.match.playing import Playing
from p2p.peer.drafting import NewKeys
from protocol import TERMS, Charter, Citation, Kind, Purpose, Terms, Unsound
from protocol.payloads import TakeBack
from tests.protocol.cheating_seat import signed
from tools.simulator.person import Person


@dataclass
class Scheme:
    """A proposal of our own."""

    id: bytes
    proposal: Proposal
    keys: NewKeys
    draft_at: float
    peeks: bool
    """Whether to wait for a deal in which we have others' shares, and they lack ours."""
    draft: Terms | None = None
    is_holding: bool = False
    give_up_at: float = float("inf")
    answers: dict = field(default_factory=dict)


class Cheat(Person):
    is_honest = False

    def __init__(self, *args):
        super().__init__(*args)
        self._match = self._scheme = self._overheard = None
        self._charters, self._notes = [], []
        chances = {"schemes": 0, "forks": 1}.get(self.simulation.stress, 0.4)
        self._forks_in = self.rng.random() < chances and self.rng.choice(
            ["any", "deciding", "deciding"]
        )
        self._keeps_answers = self.rng.random() < 0.4

    async def live(self):
        self.simulation.later(0, self._tick)
        await super().live()

    def _tick(self):
        if isinstance(self.stage, Playing):
            self.table._node.peer.post(self._act)
        self.simulation.later(0.25, self._tick)

    async def _act(self):
        rng, is_stormy = self.rng, self.simulation.is_stormy
        if self.seat is None or self.log.fault or self.log.position.state.winner is not None:
            return
        if self.stage.match is not self._match:
            self._tap(self.stage.match)
        if not is_stormy:
            self._scheme = None
        elif self._scheme:
            await self._pursue(self._scheme)
        elif rng.random() < 0.3 and self.simulation.stress != "forks":
            self._start_scheme()
        if self._charters and rng.random() < 0.06:
            await self._publish(*self._charters.pop(rng.randrange(len(self._charters))))
        if is_stormy and self._notes and rng.random() < 0.3:
            self.simulation.count("notes replayed")
            self._send_to_some(rng.choice(self._notes))
        if is_stormy and self.log.is_provisional and rng.random() < 0.3:
            self._send_to_some(Declined(self.log.terms.match))

    def _tap(self, match):
        """Hear every note, decide which of our answers leave, and stop signing at will."""
        self._match, self._scheme, self._overheard, self._vouchers = match, None, None, {}
        spread, send, may_sign = match.notes._spread, match.voter._send, match.may_sign

        def hear(note, content, source):
            if isinstance(content, Offer | Answer | Withdrawn):
                self._notes = [*self._notes[-40:], note]
                self._hear(note.author, content)
            elif isinstance(content, Ask | Vouch | Deny | Goodbye) and self.simulation.manners:
                self._notes = [*self._notes[-40:], note]
                if isinstance(content, Vouch):
                    self._vouchers |= {each.seat: each.voucher for each in content.vouchers}
            spread(note, content, source)
            if self._scheme and getattr(content, "id", None) == self._scheme.id:
                match.notes.unread.pop()

        def answer(content):
            if (
                self._keeps_answers
                and self.simulation.is_stormy
                and getattr(content, "signatures", ())
            ):
                ballot = match.voter._ballot
                if ballot.proposal.proposer != self.seat:
                    self._overhear(ballot, content)
                    content = replace(content, signatures=(), endorsement=None)
            send(content)

        match.notes._spread, match.voter._send = hear, answer
        match.may_sign = lambda: may_sign() and not (self.log and self._holds_back())

    def _holds_back(self):
        position, scheme = self.log.position, self._scheme
        if not position.due or position.terms.person_for(position.due.seat) != self.seat:
            return False
        if scheme and scheme.peeks and position.due.kind is Kind.SHARE and position.dealing.shared:
            is_agreed = len(scheme.answers) == len(scheme.proposal.voters) - 1
            scheme.is_holding |= is_agreed and not position.dealing.moves
        return bool(scheme and scheme.is_holding) or self._forks() or self._reuses_vouchers()

    def _hear(self, author, content):
        for scheme in filter(None, (self._scheme, self._overheard)):
            seat = scheme.proposal.seat_of(author)
            if content.id == scheme.id and seat not in (None, self.seat):
                if isinstance(content, Answer):
                    scheme.answers[seat] = content
                elif isinstance(content, Withdrawn) and scheme is self._scheme:
                    self._scheme = None
        if (scheme := self._overheard) and (kept := self._assemble(scheme)):
            self.simulation.count("answers held back")
            self._charters.append(kept)
            self._overheard = None

    # Schemes

    def _start_scheme(self):
        rng, terms = self.rng, self.log.terms
        others = [seat for seat in range(len(terms.members)) if seat != self.seat]
        victim = rng.choice([*others, *(seat for seat in others if seat not in terms.people)])
        away = self._match.presence.away
        proposal = Proposal.drawn_up(terms, self.seat, {victim: "modest"}, away, "modest")
        if proposal.is_coherent and len(proposal.voters) > 1:
            levels = dict.fromkeys(proposal.plan.seats_of(self.seat)[1:], "modest")
            keys = NewKeys(self.table._node.peer.world, proposal.plan, self.seat, levels)
            peeks = proposal.replaces_only_bots and rng.random() < 0.6
            draft_at = now() + (40 if peeks else rng.choice([0, 0, 3, 8]))
            self._scheme = Scheme(rng.randbytes(8), proposal, keys, draft_at, peeks)

    def _overhear(self, ballot, own_answer):
        if self._overheard is None or self._overheard.draft != ballot.signed[0]:
            self._overheard = Scheme(ballot.offer.id, ballot.proposal, ballot.new_keys, 0, False)
            self._overheard.draft = ballot.signed[0]

    async def _pursue(self, scheme):
        position, proposal = self.log.position, scheme.proposal
        undecided = tuple(s for s in proposal.voters if s not in (*scheme.answers, self.seat))
        scheme.is_holding |= not undecided and now() >= scheme.draft_at
        if scheme.is_holding or now() >= scheme.draft_at:
            scheme.give_up_at = min(scheme.give_up_at, now() + 8)
        if scheme.is_holding and not (
            scheme.draft and scheme.draft.continues.head == position.head
        ):
            hand = fate_of_hand(position.is_in_play and self.rng.random() < 0.8, None)
            cited = Citation(position.terms.match, position.head, proposal.staying, hand)
            keys = self._by_seat(scheme, lambda answer: answer.keys) | scheme.keys.keys
            scheme.draft = proposal.plan.terms(self.table._node.peer.world, keys, cited)
        if kept := self._assemble(scheme):
            self.simulation.count("charters held back")
            self._scheme = None
            if self.rng.random() < 0.5 and not scheme.peeks:
                self._match.notes.send(Withdrawn(scheme.id, "late", self.seat))
            if self.rng.random() < 0.5 or scheme.peeks:
                await self._publish(*kept)
            else:
                self._charters.append(kept)
        elif now() > scheme.give_up_at:
            self._scheme = None
        else:
            draft = TERMS.encode(scheme.draft) if scheme.draft else None
            self._match.notes.send(Offer(scheme.id, proposal.changes, undecided, draft))

    def _by_seat(self, scheme, part):
        seats_of = scheme.proposal.plan.seats_of
        pairs = (zip(seats_of(s), part(a), strict=False) for s, a in scheme.answers.items())
        return dict(pair for each in pairs for pair in each)

    def _assemble(self, scheme):
        """A sound charter and our secrets for it, if we have every signature."""
        if (terms := scheme.draft) is None:
            return None
        signatures = self._by_seat(scheme, lambda a: a.signatures) | scheme.keys.sign(terms)
        own = self.stage._recorder.local.signer.sign(Purpose.ENDORSEMENT, terms.match)
        given = {seat: answer.endorsement for seat, answer in scheme.answers.items()}
        endorsements = tuple((given | {self.seat: own}).get(s) for s in scheme.proposal.staying)
        if len(signatures) < len(terms.members) or not all(endorsements):
            return None
        in_order = tuple(signatures[seat] for seat in sorted(signatures))
        charter = Charter(TERMS.encode(terms), in_order, endorsements)
        with suppress(Unsound):
            self.log.examine(charter)
            return charter, scheme.keys.checked(terms)
        return None

    async def _publish(self, charter, secrets):
        log, recorder = self.log, self.stage._recorder
        if charter.terms.continues.match != log.terms.match or not log.has(charter.previous):
            return
        self.simulation.count("charters sprung")
        if self.rng.random() < 0.4:
            junk = signed(recorder.local.seats[self.seat], log.position, b"junk")
            self._send_to_some(Records(0, (junk, charter), False))
        else:
            self._send_to_some(Records(0, (charter,), False))
        if self.rng.random() < 0.7:
            await self.table._node.keys.keep(secrets)
            await recorder.begin(await recorder.examine(charter))

    def _forks(self):
        """Send each neighbour one of two entries for this place, or junk, and leave."""
        position, rng = self.log.position, self.rng
        if not (self._forks_in and position.due.kind is Kind.MOVE):
            return False
        seat = self.stage._recorder.local.seats[position.due.seat]
        view = seat.view(position)
        would_decide = apply(position.state, view.legal_moves[0])[0].hand.phase is Phase.OVER
        is_near_the_end = would_decide or (len(view.cards) == 1 and position.state.hand.trick)
        if not (is_near_the_end if self._forks_in == "deciding" else rng.random() < 0.1):
            return False
        self.simulation.count("forks")
        twins = [
            seat.entry(position, rng.choice(view.legal_moves), by_bot=b) for b in (True, False)
        ]
        for neighbour in self.stage._neighbours:
            entry = rng.choice(twins)
            junk = signed(
                seat, position, b"junk", previous=rng.choice([entry.hash, position.terms.match])
            )
            sent = rng.choice([(entry,), (entry,), (entry, junk), (junk,)])
            neighbour.link.send(Records(self.log.count, sent, False))
        self._leave()
        return True

    def _reuses_vouchers(self):
        """Take a move back with whatever vouchers we last heard, and leave."""
        position = self.log.position
        askers = [seat for seat in range(len(position.terms.members)) if position.undo_for(seat)]
        vouchers = [self._vouchers.get(seat) for seat in position.vouching(Kind.TAKE_BACK)]
        if not (askers and all(vouchers) and self.simulation.is_stormy and self.rng.random() < 0.1):
            return False
        self.simulation.count("vouchers reused")
        seat = self.stage._recorder.local.seats[position.due.seat]
        payload = TakeBack(self.rng.choice(askers), tuple(vouchers))
        entry = seat._entry(position, Kind.TAKE_BACK, payload)
        self._send_to_some(Records(self.log.count, (entry,), False))
        self._leave()
        return True

    def _leave(self):
        self._forks_in, self.is_retired = None, True
        self.table._node.stage = None
        self.simulation.later(1, self.quit)

    def _send_to_some(self, message):
        everyone = self.rng.random() < 0.5
        for neighbour in self.stage._neighbours:
            if everyone or self.rng.random() < 0.5:
                neighbour.link.send(message)
