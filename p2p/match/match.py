"""All that lasts for one charter, and is made anew for a continuation."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from p2p.common import limits
from p2p.common.limits import Allowance
from p2p.common.updates import Latecomer, Notice
from p2p.continuation.meaning import can_forfeit, is_overtaken
from p2p.continuation.proposal import Answer, Offer, Proposal, Withdrawn
from p2p.continuation.proposer import Proposer
from p2p.continuation.voter import Voter
from p2p.match import copies
from p2p.match.chat import Chat
from p2p.match.ending import Ending
from p2p.match.neighbours import Neighbour, Neighbours
from p2p.match.notes import (
    Ask,
    Deny,
    Goodbye,
    Here,
    LeftOut,
    NewPhone,
    Notes,
    PhoneAway,
    Received,
    Rematch,
    Roll,
    SeatWanted,
    Vouch,
)
from p2p.match.presence import PresenceTracker
from p2p.match.recorder import Recorder
from p2p.match.requests import Requests
from p2p.match.roll_call import Attendance, RollCall
from p2p.match.turns import Turns
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer
from protocol import Entry, SignedFarewell, Signer, Superseded, Terms


class Match:
    def __init__(
        self,
        peer: Peer,
        keys: Keys,
        recorder: Recorder,
        neighbours: Neighbours,
        watcher: Signer,
        push: Callable[[Entry], None],
        attendance: Attendance,
    ) -> None:
        self._peer, self._recorder = peer, recorder
        self._log = log = recorder.log
        self.terms, self.seat = log.terms, recorder.local.own
        self.presence = PresenceTracker(
            peer, log, self.seat, neighbours, attendance is Attendance.RESUMING
        )
        self.ending = Ending(peer, keys, log, neighbours)
        self.notes = Notes(peer, log.terms, recorder.local.signer or watcher, neighbours)
        self.requests = Requests(peer, recorder, self.notes.send)
        self.turns = Turns(peer, recorder, self.requests, push)
        self.chat = Chat(peer, log.terms, self.notes)
        self.voter = Voter(peer, keys, log, self.notes.key, self.notes.send)
        self.roll_call = RollCall(peer, keys, log, neighbours, self.notes.send, attendance)
        self._proposer: Proposer | None = None
        self._reminders = Allowance(limits.REMINDERS)
        self._was_phone_away = False
        self.is_rematch_wanted = False

    @property
    def is_paused(self) -> bool:
        """For a continuation that is about to be signed."""
        return self.voter.has_signed or (self._proposer is not None and self._proposer.is_holding)

    @property
    def head(self) -> bytes:
        return self._log.position.head

    def may_sign(self) -> bool:
        return self.roll_call.is_done and not self.is_paused

    def count_shown(self) -> int:
        """Those who go on without someone need one log, and can hear only from each other."""
        staying = self.voter.agreed_with
        is_ready = staying is not None and self.roll_call.has_heard_from(staying)
        return self._log.count if is_ready else self.roll_call.count_sent()

    async def expect(self, entry: Entry, source: Neighbour, is_followed: bool) -> None:
        """Before an entry that we lack is judged. Raises `Superseded` if it is not to be."""
        if copies.is_left_over(entry, self._recorder, source):
            raise Superseded("an entry that an earlier copy never sent")
        await copies.make_way(
            entry, self._recorder, self.roll_call, self.count_shown(), is_followed
        )

    @property
    def _is_decided(self) -> bool:
        return self._log.position.state.winner is not None

    @property
    def is_over(self) -> bool:
        """For a watcher it is also over once every player has gone."""
        is_deserted = self.seat is None and self.presence.away >= set(self.terms.people)
        return self._is_decided or is_deserted

    def propose(
        self, wishes: Mapping[int, str | Latecomer], seen: bytes | None, leaver: int | None
    ) -> None:
        """`seen` was our head when the person asked, which may be a few jobs ago."""
        peer, cheat = self._peer, self._log.cheat
        if self.seat is None or self._is_decided:
            peer.tell(Notice("Only a player in a match under way can propose a change of seats."))
            return
        absent = self.presence.away | ({cheat} if cheat is not None else set())
        proposal = Proposal.drawn_up(self.terms, self.seat, wishes, absent, peer.setup.spare_level)
        proposal = replace(proposal, leaver=leaver)
        farewell = None if leaver is None else self.presence.farewells.get(leaver)
        if not proposal.is_coherent:
            peer.tell(Notice("Choose a seat other than your own, and one player for each seat."))
        elif is_overtaken(proposal, self._log, seen):
            peer.tell(Notice("The match has just moved on. Propose it again if you still want to."))
        elif leaver is not None and not can_forfeit(proposal, self._log, farewell):
            peer.tell(Notice("This hand cannot be scored as conceded. It can be dealt again."))
        elif self.voter.has_signed:
            peer.tell(Notice("Another change of seats is being signed. Wait a moment."))
        else:
            self._proposer = Proposer(peer.world, self._log, self.notes.send, proposal, farewell)

    def say_farewell(self, is_for_good: bool) -> None:
        if self.seat is not None and (signer := self._recorder.local.signer):
            farewell = SignedFarewell.of(self.terms, self.seat, self.head, signer)
            self.notes.send(Goodbye(farewell, is_for_good))

    async def read_notes(self, wants_seat: bool) -> None:
        """And move any proposal along, so the charter may change."""
        wants_seat &= self.seat is None
        await self.voter.follow(self.presence.away, self.presence.farewells.keys(), wants_seat)
        while self.notes.unread:
            await self._read(self.notes.unread.pop(0))
        is_waiting = self.seat is None and self._peer.attendee.plays
        self.chat.settle(is_waiting, wants_seat)
        self.requests.settle()
        if proposer := self._proposer:
            if referee := await proposer.settle(self.presence.away, self.voter.offer_id):
                await self._recorder.begin(referee)
            if proposer.is_over:
                self._proposer = None

    def settle_presence(self, rivals: Iterable[Terms]) -> None:
        presence = self.presence
        presence.settle(rivals, self.roll_call.silent)
        self.roll_call.settle(presence.in_reach)
        if presence.have_any_gone_on and self._peer.setup.unattended and self._reminders.take():
            self.notes.send(LeftOut())
        is_away = self._peer.is_phone_away and self.seat is not None
        if is_away != self._was_phone_away or (is_away and self._reminders.take()):
            self._was_phone_away = is_away
            self.notes.send(PhoneAway(is_away))

    def stop(self) -> None:
        self.turns.stop()
        self.requests.stop()
        self.chat.stop()
        self.presence.stop()

    async def _read(self, note: Received) -> None:
        seat = note.seat
        match note.content:
            case Answer() as answer if self._proposer:
                self._proposer.hear(note.author, answer)
            case Offer() as offer if seat is not None:
                await self.voter.hear_offer(seat, offer)
            case Withdrawn() as withdrawn:
                if self._proposer:
                    self._proposer.hear(note.author, withdrawn)
                if seat is not None:
                    await self.voter.hear_withdrawal(seat, withdrawn)
            case Roll() | Here() as heard if seat is not None:
                self.roll_call.hear(seat, heard)
            case LeftOut() if seat is not None:
                self.presence.left_out.add(seat)
            case PhoneAway(is_away) if seat is not None:
                self.presence.hear_of_phone(seat, is_away)
            case NewPhone() if seat is not None and (laptop := self.terms.members[seat].carrier):
                name = self.terms.names[seat]
                self._peer.tell(Notice(f"{laptop}'s laptop let another phone into {name}'s seat."))
            case Goodbye(farewell, is_for_good) if seat is not None:
                self.presence.hear_farewell(seat, farewell, is_for_good)
            case Ask() | Vouch() | Deny() as heard if seat is not None:
                self.requests.hear(seat, heard)
            case Rematch():
                self.is_rematch_wanted |= self.is_over
            case SeatWanted(is_asking=False) if seat is None and self._proposer:
                self._proposer.hear_waiting(note.author)
                self.chat.hear(note)
            case _:
                self.chat.hear(note)
