"""Chat, nudges, and watchers who wait or ask for a seat."""

from collections import defaultdict
from typing import NamedTuple

from p2p.common import limits
from p2p.common.limits import Allowance, now
from p2p.common.updates import Latecomer, Notice, Nudged, Said, SeatsWanted, Waiting
from p2p.match.notes import ChatLine, Notes, Nudge, Received, SeatWanted
from p2p.peer.peer import Peer
from protocol import MAX_CHAT, MAX_NAME, Terms, is_plain

ASK_EVERY, ASK_LASTS = 2.0, 7.0


class _Waiting(NamedTuple):
    comer: Latecomer
    is_asking: bool
    until: float


class Chat:
    def __init__(self, peer: Peer, terms: Terms, notes: Notes) -> None:
        self._peer, self._names, self._notes = peer, terms.names, notes
        self._name = peer.attendee.name
        self._allowances: dict[int | None, Allowance] = defaultdict(lambda: Allowance(limits.CHAT))
        self._nudges: dict[int | None, Allowance] = defaultdict(lambda: Allowance(limits.NUDGES))
        self._waiting: dict[bytes, _Waiting] = {}
        self._told: tuple[SeatsWanted | Waiting, ...] = (SeatsWanted(()), Waiting(()))
        self._asked_at, self._was_asking = float("-inf"), False

    def say(self, text: str) -> None:
        self._notes.send(ChatLine(self._name, text))

    def nudge(self, seat: int) -> None:
        if self._nudges[None].take():
            self._notes.send(Nudge(seat))
        else:
            self._peer.tell(Notice("You have only just nudged. Give them a moment."))

    def hear(self, note: Received) -> None:
        match note.content:
            case ChatLine(name, text) if is_plain(name, MAX_NAME) and is_plain(text, MAX_CHAT):
                if self._allowances[note.seat].take():
                    name = name if note.seat is None else self._names[note.seat]
                    self._peer.tell(Said(name, note.seat, text))
            case Nudge(seat) if note.seat is not None and seat < len(self._names):
                if self._nudges[note.seat].take():
                    self._peer.tell(Nudged(note.seat, seat))
            case SeatWanted(name, carrier, asks) if note.seat is None and is_plain(name, MAX_NAME):
                has_room = note.author in self._waiting or len(self._waiting) < limits.WATCHERS
                if has_room and (carrier is None or is_plain(carrier, MAX_NAME)):
                    comer = Latecomer(name, note.author, carrier)
                    self._waiting[note.author] = _Waiting(comer, asks, now() + ASK_LASTS)

    def settle(self, is_waiting: bool, is_asking: bool) -> None:
        is_due = now() >= self._asked_at + ASK_EVERY or is_asking != self._was_asking
        if (is_waiting or is_asking) and is_due:
            self._asked_at, self._was_asking = now(), is_asking
            self._notes.send(SeatWanted(self._name, self._peer.setup.carrier, is_asking))
        self._waiting = {key: each for key, each in self._waiting.items() if now() < each.until}
        self._tell()

    @property
    def names_waiting(self) -> list[str]:
        return [each.comer.name for each in self._waiting.values()]

    def stop(self) -> None:
        self._waiting = {}
        self._tell()

    def _tell(self) -> None:
        here, told = self._waiting.values(), self._told
        self._told = (
            SeatsWanted(tuple(each.comer for each in here if each.is_asking)),
            Waiting(tuple(each.comer for each in here if not each.is_asking)),
        )
        for update in self._told:
            if update not in told:
                self._peer.tell(update)
