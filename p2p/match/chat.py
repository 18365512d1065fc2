"""Chat, nudges, and watchers asking for a seat."""

from collections import defaultdict

from p2p.common import limits
from p2p.common.limits import Allowance, now
from p2p.common.updates import Latecomer, Notice, Nudged, Said, SeatsWanted
from p2p.match.notes import ChatLine, Notes, Nudge, Received, SeatWanted
from p2p.peer.peer import Peer
from protocol import MAX_CHAT, MAX_NAME, Terms, is_plain, made_plain

ASK_EVERY, ASK_LASTS = 2.0, 7.0


class Chat:
    def __init__(self, peer: Peer, terms: Terms, notes: Notes) -> None:
        self._peer, self._names, self._notes = peer, terms.names, notes
        self._name = made_plain(peer.setup.name, MAX_NAME) or "Player"
        self._allowances: dict[int | None, Allowance] = defaultdict(lambda: Allowance(limits.CHAT))
        self._nudges: dict[int | None, Allowance] = defaultdict(lambda: Allowance(limits.NUDGES))
        self._waiting: dict[bytes, tuple[Latecomer, float]] = {}
        self._told: tuple[Latecomer, ...] = ()
        self._asked_at = float("-inf")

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
            case SeatWanted(name, carrier) if note.seat is None and is_plain(name, MAX_NAME):
                has_room = note.author in self._waiting or len(self._waiting) < limits.WATCHERS
                if has_room and (carrier is None or is_plain(carrier, MAX_NAME)):
                    self._waiting[note.author] = (Latecomer(name, note.author, carrier), now())

    def settle(self, wants_seat: bool) -> None:
        if wants_seat and now() >= self._asked_at + ASK_EVERY:
            self._asked_at = now()
            self._notes.send(SeatWanted(self._name, self._peer.setup.carrier))
        self._waiting = {k: v for k, v in self._waiting.items() if now() < v[1] + ASK_LASTS}
        latecomers = tuple(latecomer for latecomer, _ in self._waiting.values())
        if latecomers != self._told:
            self._told = latecomers
            self._peer.tell(SeatsWanted(latecomers))

    def stop(self) -> None:
        if self._told:
            self._peer.tell(SeatsWanted(()))
