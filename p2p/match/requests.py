"""Asking to concede or to take a move back, and gathering the vouchers that the entry needs.

Every peer follows the one request that is open. Whichever runs the seat that is due writes the
entry, once it holds everyone's voucher for the present hash. Bots, and people who have agreed,
make no move meanwhile, so that the hash stands still.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from engine import Concede, IllegalMove
from p2p.common import limits
from p2p.common.consent import Consent
from p2p.common.limits import Allowance, now
from p2p.common.updates import Requested, RequestEnded
from p2p.continuation.proposal import LAPSE
from p2p.match.notes import Ask, Deny, SeatVoucher, Vouch
from p2p.match.recorder import Recorder
from p2p.peer.peer import Peer
from protocol import Entry, Kind, Vouched


@dataclass
class _Request:
    ask: Ask
    seat: int
    count: int
    """Of our log when we first heard it."""
    heard_at: float = field(default_factory=now)
    opened_at: float = field(default_factory=now)
    repeated_at: float = float("-inf")
    consent: Consent = field(default_factory=Consent)
    yeses: dict[int, Vouch] = field(default_factory=dict)
    told: Requested | None = None

    @property
    def kind(self) -> Kind:
        return Kind(self.ask.kind)


class Requests:
    def __init__(
        self, peer: Peer, recorder: Recorder, send: Callable[[Ask | Vouch | Deny], None]
    ) -> None:
        self._peer, self._log, self._local, self._send = peer, recorder.log, recorder.local, send
        self._terms, self._own = recorder.log.terms, recorder.local.own
        self._open: _Request | None = None
        self._ended: dict[int, bytes] = {}
        """By asker, the id of their last request that is over."""
        self._refused: dict[int, bytes] = {}
        """By asker, what we last said no to. Asking again gets the same answer."""
        self._asking: dict[int, Allowance] = defaultdict(lambda: Allowance(limits.REQUESTS))

    @property
    def is_ours(self) -> bool:
        return self._open is not None and self._open.seat == self._own

    def holds(self, seat: int) -> bool:
        """Whether one of our seats must make no move for now."""
        request = self._open
        return request is not None and (request.consent.is_given or seat != self._own)

    def ask(self, kind: Kind) -> None:
        own, position = self._own, self._log.position
        if own is None or self.is_ours:
            return
        undo = position.undo_for(own) if kind is Kind.TAKE_BACK else None
        ask = Ask(self._peer.world.entropy(8), kind.value, undo.entry if undo else position.head)
        if self._open:
            self._peer.tell(RequestEnded("Someone else is asking the table. Answer them first."))
            self._open.told = None
        elif not self._is_possible(own, ask):
            self._peer.tell(RequestEnded("It is too late for that."))
        elif len(self._terms.people) > 1 and not self._asking[own].take():
            self._peer.tell(RequestEnded("You have asked a good deal. Wait a little."))
        else:
            self._open = _Request(ask, own, self._log.count)
            self._open.consent.agree()

    def answer(self, request_id: bytes | None, yes: bool) -> None:
        """A no from the asker withdraws it. None stands for a request of our own."""
        request = self._open
        if request is None or not self._has_say(request):
            return
        if request_id != request.ask.id and not (request_id is None and self.is_ours):
            return
        if yes:
            request.consent.agree()
        else:
            self._refuse(request)

    def hear(self, seat: int, heard: Ask | Vouch | Deny) -> None:
        request = self._open
        if request is None or heard.id != request.ask.id:
            if isinstance(heard, Ask) and seat != self._own:
                self._consider(seat, heard)
        elif isinstance(heard, Ask):
            if seat == request.seat:
                request.heard_at = now()
        elif seat in self._deciders(request):
            if isinstance(heard, Vouch):
                request.yeses[seat] = heard
            else:
                self._end(request, self._why_denied(request, seat))

    def settle(self) -> None:
        if (request := self._open) is None:
            return
        if not self._is_possible(request.seat, request.ask):
            self._end(request, "" if self._was_granted(request) else "Play has moved on.")
        elif now() > request.opened_at + limits.ANSWER_TIME:
            names = " or ".join(self._terms.names[seat] for seat in self._undecided(request))
            self._end(request, f"No answer came{f' from {names}' if names else ''}.")
        elif now() > request.heard_at + LAPSE:
            self._end(request, f"{self._terms.names[request.seat]} is out of reach.")
        else:
            self._speak(request)
            self._show(request)

    def entry(self) -> Callable[[], Entry] | None:
        """How to make the entry, if one of our seats is due and all have vouched for it."""
        request, position = self._open, self._log.position
        if request is None or not request.consent.is_given or position.due is None:
            return None
        seat = self._local.seats.get(position.due.seat)
        if seat is None or not self._is_possible(request.seat, request.ask):
            return None
        vouched, vouchers = Vouched(request.ask.kind, position.head, request.seat), []
        for other in position.vouching(request.kind):
            yes = request.yeses.get(self._terms.person_for(other))
            given = (each.voucher for each in yes.vouchers if each.seat == other) if yes else ()
            voucher = next(iter(given), None)
            if voucher is None or not vouched.is_signed_by(self._terms, other, voucher):
                return None
            vouchers.append(voucher)
        if request.kind is Kind.CONCEDE:
            return partial(seat.concede, position, vouchers)
        return partial(seat.take_back, position, request.seat, vouchers)

    def stop(self) -> None:
        if self._open:
            self._end(self._open, "")

    def _is_possible(self, seat: int, ask: Ask) -> bool:
        """Whether it means here what it meant to the asker. A yes lasts only while it does."""
        position = self._log.position
        if self._log.fault or position.due is None or not position.allows(ask.kind):
            return False
        if ask.kind == Kind.TAKE_BACK:
            return (undo := position.undo_for(seat)) is not None and undo.entry == ask.about
        if ask.kind != Kind.CONCEDE or (position.due.seat, position.head) != (seat, ask.about):
            return False
        try:
            position.state.claim(Concede())
        except IllegalMove:
            return False
        return True

    def _consider(self, seat: int, ask: Ask) -> None:
        """Where requests cross, all attend to the lower seat's."""
        old, request = self._open, _Request(ask, seat, self._log.count)
        if (old and old.seat < seat) or not self._is_possible(seat, ask):
            return
        has_say = self._has_say(request)
        is_program = self._peer.setup.unattended and request.kind is Kind.TAKE_BACK
        if has_say and (is_program or self._refused.get(seat) == ask.about):
            self._send(Deny(ask.id))
        elif self._ended.get(seat) != ask.id and self._asking[seat].take():
            if old:
                self._end(old, "Another request has taken that one's place.")
            self._open = request
            if has_say and self._needs_no_answer(request):
                request.consent.agree()

    def _deciders(self, request: _Request) -> set[int]:
        """The people who speak for the seats that must agree, the asker among them."""
        terms, is_concession = self._terms, request.kind is Kind.CONCEDE
        if is_concession and self._is_possible(request.seat, request.ask):
            seats = self._log.position.vouching(Kind.CONCEDE)
            return {request.seat, *map(terms.person_for, seats)}
        return {request.seat} if is_concession else set(terms.people)

    def _has_say(self, request: _Request) -> bool:
        return self._own in self._deciders(request)

    def _needs_no_answer(self, request: _Request) -> bool:
        """Bots agree, one that plays for a person too, and a program agrees to a concession."""
        is_for_our_bot = request.kind is Kind.CONCEDE and (
            self._own not in self._log.position.vouching(Kind.CONCEDE)
        )
        return is_for_our_bot or self._peer.auto is not None or self._peer.setup.unattended

    def _undecided(self, request: _Request) -> list[int]:
        return sorted(self._deciders(request) - {request.seat, *request.yeses})

    def _speak(self, request: _Request) -> None:
        position, consent = self._log.position, request.consent
        consent.follow(position.head)
        if not (consent.sign(position.head) or now() >= request.repeated_at + limits.TICK):
            return
        request.repeated_at = now()
        if self.is_ours:
            self._send(request.ask)
        if consent.is_given:
            vouched = Vouched(request.ask.kind, position.head, request.seat)
            seats = self._local.seats
            ours = (seat for seat in position.vouching(request.kind) if seat in seats)
            signed = (SeatVoucher(s, vouched.sign(self._terms, seats[s].signer)) for s in ours)
            self._send(Vouch(request.ask.id, position.head, tuple(signed)))

    def _show(self, request: _Request) -> None:
        position = self._log.position
        undo = position.undo_for(request.seat) if request.kind is Kind.TAKE_BACK else None
        requested = Requested(
            request.ask.id,
            request.kind,
            request.seat,
            position.dealing.moves[undo.after :] if undo else (),
            tuple(self._undecided(request)),
            asks_us=self._has_say(request) and not request.consent.is_given,
        )
        if requested != request.told:
            request.told = requested
            self._peer.tell(requested)

    def _refuse(self, request: _Request) -> None:
        assert self._own is not None
        if not self.is_ours:
            self._refused[request.seat] = request.ask.about
            self._send(Deny(request.ask.id))
        self._end(request, self._why_denied(request, self._own))

    def _why_denied(self, request: _Request, seat: int) -> str:
        who = "You" if seat == self._own else self._terms.names[seat]
        return f"{who} {'withdrew the request' if seat == request.seat else 'said no'}."

    def _was_granted(self, request: _Request) -> bool:
        since = self._log.records[request.count :]
        return any(isinstance(each, Entry) and each.content.kind == request.kind for each in since)

    def _end(self, request: _Request, reason: str) -> None:
        if reason and self.is_ours:
            self._send(Deny(request.ask.id))
        request.consent.close()
        self._open, self._ended[request.seat] = None, request.ask.id
        self._peer.tell(RequestEnded(reason))
