"""Who is at the table, and how things stand among them."""

from collections import deque

from engine import SEATS, Scored
from p2p import (
    Awaiting,
    Caught,
    Chartered,
    Ended,
    Happened,
    Latecomer,
    Listening,
    LobbyChanged,
    Presence,
    ProposalDropped,
    Proposed,
    Said,
    SeatsWanted,
    Started,
    Stopped,
    Table,
    Update,
    WentOn,
)
from protocol import MAX_CHAT, Due, Terms, made_plain
from tui.words.voice import Voice

MAX_CHAT_KEPT = 200


class Company:
    """Always up to date, however far behind the screen is with the cards."""

    def __init__(self, table: Table, stand_in: str | None, bot_level: str) -> None:
        self.table, self.bot_level = table, bot_level
        self.stand_in = stand_in
        """The level of the bot that is playing our seat."""
        self.chat: deque[Said] = deque(maxlen=MAX_CHAT_KEPT)
        self.addresses: tuple[str, ...] = ()
        self.lobby: LobbyChanged | None = None
        """Set while the lobby is open."""
        self.latecomers: tuple[Latecomer, ...] = ()
        self.stopped: str | None = None
        self.has_abandoned = False
        self.presence = Presence(frozenset(), frozenset())
        self.terms: Terms | None = None
        self.fingerprint: tuple[str, ...] = ()
        self._begin(Voice(tuple(f"Seat {seat + 1}" for seat in range(SEATS))), {})

    def _begin(self, voice: Voice, runners: dict[int, int]) -> None:
        self.voice, self.seat, self.lobby = voice, voice.seat, None
        self.bots = runners
        """Each bot's seat, with the seat that runs it."""
        self.due: Due | None = None
        self.proposal: Proposed | None = None
        self.went_on: WentOn | None = None
        self.caught: Caught | None = None
        self.ended: Ended | None = None
        self.is_decided = self.has_asked = False

    def _sit_under(self, terms: Terms, seat: int | None, fingerprint: tuple[str, ...]) -> None:
        self.terms, self.fingerprint = terms, fingerprint
        bots = {at: terms.person_for(at) for at in range(SEATS) if at not in terms.people}
        self._begin(Voice(terms.names, seat), bots)

    def take(self, update: Update) -> None:
        match update:
            case Listening():
                self.addresses = update.addresses
            case LobbyChanged():
                self.lobby = update
            case Chartered(terms, seat):
                self.presence, self.latecomers = Presence(frozenset(), frozenset()), ()
                self._sit_under(terms, seat, ())
            case Started(terms, fingerprint, view):
                self._sit_under(terms, view.seat, fingerprint)
            case Happened(Scored(winner=winner)):
                self.is_decided, self.due = winner is not None, None
            case Awaiting():
                self.due = update.due
            case Presence():
                self.presence = update
            case Said():
                self.chat.append(update)
            case SeatsWanted():
                self.latecomers = update.latecomers
            case Proposed():
                self.proposal = update
            case ProposalDropped():
                self.proposal = None
            case WentOn():
                self.went_on, self.proposal = update, None
            case Caught():
                self.caught = update
            case Ended():
                self.ended, self.is_decided = update, True
            case Stopped():
                self.stopped = update.reason

    @property
    def is_alone(self) -> bool:
        """Whether this is solo play, which nobody can join."""
        return self.table.code is None

    @property
    def is_under_way(self) -> bool:
        """Whether we hold a seat in a match that is still to be decided."""
        is_left_behind = self.went_on is not None and self.went_on.is_everyone
        return self.seat is not None and not (self.is_decided or is_left_behind or self.lobby)

    def let_bot_play(self, is_wanted: bool) -> None:
        self.stand_in = self.bot_level if is_wanted else None
        self.table.let_bot_play(self.stand_in)

    def say(self, typed: str) -> None:
        if text := made_plain(typed, MAX_CHAT):
            self.table.say(text)

    def ask_for_seat(self) -> None:
        self.has_asked = True
        self.table.ask_for_seat()

    def abandon(self) -> None:
        self.has_abandoned = True
        self.table.abandon()

    def people(self, seats: frozenset[int] | tuple[int, ...]) -> list[str]:
        """Their names. Bots go unmentioned beside the people who run them."""
        chosen = [seat for seat in sorted(seats) if seat not in self.bots] or sorted(seats)
        return [self.voice.names[seat] for seat in chosen]
