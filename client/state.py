"""How a table stands for one person, and how each update changes that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import p2p
from client.phone_list import PhoneList
from client.standings import Standings
from client.wording.voice import Voice
from engine import SEATS, FaceUp, Move, Moved, Phase, Scored, State, Totals, View
from protocol import CHOSEN, Due, HandFate, TableOptions, Terms

MAX_CHAT_KEPT = 200
_ALL_PRESENT = p2p.Presence(frozenset(), frozenset())
_NO_STANDINGS = Standings()


@dataclass(frozen=True, slots=True)
class Departure:
    """Someone whose seat was filled while a hand was in play."""

    hand: int
    name: str
    is_forfeit: bool
    """Whether the hand was scored as conceded. If not, it was dealt again."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TableState:
    """It holds no card that is hidden from this person."""

    code: str | None = None
    """None in solo play, which nobody can join."""
    bot_level: str = ""
    """Of any bot that this person adds, proposes or lets play."""
    auto: str | None = None
    """The level of the bot that is playing our seat."""
    addresses: tuple[str, ...] = ()
    chat: tuple[p2p.Said, ...] = ()
    lobby: p2p.LobbyChanged | None = None
    """Set while the lobby is open."""
    searching: p2p.Searching | None = None
    terms: Terms | None = None
    seat: int | None = None
    fingerprint: tuple[str, ...] = ()
    view: View | None = None
    is_asked: bool = False
    """Whether a move from `view` was asked for, and not yet made."""
    due: Due | None = None
    totals: Totals = (0, 0)
    sheet: tuple[State, ...] = ()
    """The last state of each hand that has been scored."""
    names_by_hand: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """Who sat where as each of those was scored."""
    opened: FaceUp | None = None
    """The hand last opened."""
    presence: p2p.Presence = _ALL_PRESENT
    latecomers: tuple[p2p.Latecomer, ...] = ()
    """The watchers who ask for a seat in this match."""
    waiting: tuple[p2p.Latecomer, ...] = ()
    """Those who wait for the next."""
    last_lobby: p2p.LobbyChanged | None = None
    """Kept through the match that it led to."""
    called: str = ""
    """Our name at this table, with a seat or without."""
    plays: bool = True
    """Whether we wait for a seat when we have none."""
    standings: Standings = _NO_STANDINGS
    proposal: p2p.Proposed | None = None
    went_on: p2p.WentOn | None = None
    caught: p2p.Caught | None = None
    ended: p2p.Ended | None = None
    stopped: str | None = None
    is_removed: bool = False
    is_decided: bool = False
    wants_seat: bool = False
    wants_rematch: bool = False
    has_abandoned: bool = False
    carrier: str | None = None
    """For someone on a phone, whose laptop holds their seat."""
    can_carry: bool = False
    phones: PhoneList | None = None
    """Set once this machine serves the page."""
    takes_no_seat: bool = False
    """Set for a laptop that is the table in the middle of the room."""
    undoable: Move | None = None
    """Our last move, while we may ask to take it back."""
    request: p2p.Requested | None = None
    played_by_bot: frozenset[int] = frozenset()
    """The people whose last move a bot made."""
    departures: tuple[Departure, ...] = ()
    is_leaving: bool = False
    """Set while a bot finishes our last hand."""
    has_left: bool = False
    """Set once it has. Whatever shows this table should then close it."""
    clock_ends: float | None = None
    """By the event loop's time, when a bot will move for the person who is due."""

    def after(self, update: p2p.Update) -> "TableState":
        match update:
            case p2p.Listening():
                return replace(self, addresses=update.addresses)
            case p2p.LobbyChanged():
                return self._in_lobby(update)
            case p2p.Searching():
                return replace(self, lobby=None, searching=update)
            case p2p.Chartered(terms, seat):
                state = replace(self._under(terms, seat), presence=_ALL_PRESENT, latecomers=())
                return replace(state, departures=self._departures_by(terms))
            case p2p.Forfeited(seat) if self.view:
                left = Departure(self.view.state.number, self.voice.names[seat], is_forfeit=True)
                return replace(
                    self, departures=(*self.departures, left), proposal=None, presence=_ALL_PRESENT
                )
            case p2p.Started(terms, fingerprint, view):
                sheet = self._sheet_before(view.state) if terms.continues else ()
                begun = replace(self._under(terms, view.seat), fingerprint=fingerprint, view=view)
                return replace(begun, totals=view.state.totals, sheet=sheet)
            case p2p.Happened(Scored(totals=totals, winner=winner), view):
                sheet = (*self._sheet_before(view.state), view.state)
                scored = replace(self, view=view, is_asked=False, totals=totals, sheet=sheet)
                names = {**self.names_by_hand, view.state.number: self.voice.names}
                scored = replace(scored, names_by_hand=names)
                return replace(scored, is_decided=winner is not None, due=None, undoable=None)
            case p2p.Happened(Moved(seat), view, by_bot=by_bot):
                helped = self.played_by_bot | {seat} if by_bot else self.played_by_bot - {seat}
                return replace(self, view=view, is_asked=False, played_by_bot=helped)
            case p2p.Happened(view=view) | p2p.TookBack(view=view) | p2p.YourTurn(view):
                return replace(self, view=view, is_asked=isinstance(update, p2p.YourTurn))
            case p2p.Awaiting(due, undoable):
                return replace(self, due=due, undoable=undoable)
            case p2p.Requested():
                return replace(self, request=update)
            case p2p.RequestEnded():
                return replace(self, request=None)
            case p2p.HandOpened(hand):
                return replace(self, opened=hand)
            case p2p.Presence():
                return replace(self, presence=update)
            case p2p.Said():
                return replace(self, chat=(*self.chat, update)[-MAX_CHAT_KEPT:])
            case p2p.SeatsWanted(latecomers):
                return replace(self, latecomers=latecomers)
            case p2p.Waiting(people):
                return replace(self, waiting=people)
            case p2p.Proposed():
                return replace(self, proposal=update)
            case p2p.ProposalDropped():
                return replace(self, proposal=None)
            case p2p.WentOn():
                return replace(self, went_on=update, proposal=self._proposal_that_needs_us)
            case p2p.Caught():
                return replace(self, caught=update)
            case p2p.Ended():
                return replace(self, ended=update, is_decided=True)
            case p2p.Stopped(reason, is_removed):
                return replace(self, stopped=reason, is_removed=is_removed)
        return self

    def _in_lobby(self, lobby: p2p.LobbyChanged) -> "TableState":
        """The last match stays on show for whoever still reads it, but asks nothing more."""
        state = replace(self, lobby=lobby, searching=None, code=lobby.code, called=lobby.name)
        state = replace(state, went_on=None, proposal=None, request=None, clock_ends=None)
        return replace(
            state,
            plays=lobby.plays,
            takes_no_seat=self.takes_no_seat and not lobby.plays,
            last_lobby=lobby,
        )

    def _under(self, terms: Terms, seat: int | None) -> "TableState":
        """New terms settle every question about the old ones."""
        state = replace(self, terms=terms, seat=seat, fingerprint=(), lobby=None, due=None)
        state = replace(state, searching=None, proposal=None, went_on=None, caught=None, ended=None)
        state = replace(state, undoable=None, request=None, played_by_bot=frozenset())
        return replace(
            state, is_asked=False, is_decided=False, wants_seat=False, wants_rematch=False
        )

    def _departures_by(self, terms: Terms) -> tuple[Departure, ...]:
        """A match that is told again from its first charter starts with none."""
        cited, before, view = terms.continues, self.terms, self.view
        if cited is None:
            return ()
        is_void = cited.hand == HandFate.VOID and view and view.state.hand.phase is not Phase.OVER
        if not (before and view and is_void and before.match == cited.match):
            return self.departures
        left = (before.names[seat] for seat in before.people if seat not in cited.endorsers)
        return (*self.departures, *(Departure(view.state.number, name, False) for name in left))

    def _sheet_before(self, hand: State) -> tuple[State, ...]:
        return tuple(scored for scored in self.sheet if scored.number < hand.number)

    @property
    def turn(self) -> View | None:
        """The view from which this person may move now."""
        is_free = self.is_under_way and not (self.auto or self.caught)
        return self.view if self.is_asked and is_free else None

    @property
    def asks_us(self) -> bool:
        """Whether the table waits for our answer to a proposal or a request."""
        question = self.proposal or self.request
        return question is not None and question.asks_us

    @property
    def _proposal_that_needs_us(self) -> p2p.Proposed | None:
        """Those who are left behind may be arranging to go on too, and would wait for ever."""
        if (proposal := self.proposal) is None:
            return None
        is_staying = self.seat is not None and self.seat not in dict(proposal.changes)
        return proposal if is_staying or proposal.asks_us else None

    @property
    def helped(self) -> frozenset[int]:
        """The people for whom a bot is playing. Of ourselves we know it before it has moved."""
        own = {self.seat} if self.seat is not None else set()
        return self.played_by_bot | own if self.auto else self.played_by_bot - own

    @property
    def may(self) -> tuple[Move, ...]:
        """The claim and the concession, if we could make them now."""
        is_allowed = self.terms is not None and self.terms.version > 1
        return self.turn.may if self.turn and is_allowed else ()

    @property
    def options(self) -> TableOptions:
        if self.lobby:
            return self.lobby.options
        return self.terms.options if self.terms else TableOptions()

    @property
    def name(self) -> str | None:
        """What the table calls us. None for a watcher."""
        if self.lobby:
            return self.lobby.own.name if self.lobby.own else None
        return self.terms.names[self.seat] if self.terms and self.seat is not None else None

    @property
    def is_alone(self) -> bool:
        return self.code is None

    @property
    def is_under_way(self) -> bool:
        """Whether we hold a seat in a match that is still to be decided."""
        is_left_behind = self.went_on is not None and self.went_on.is_everyone
        is_between = self.lobby is not None or self.searching is not None
        return self.seat is not None and not (self.is_decided or is_left_behind or is_between)

    @property
    def is_deserted(self) -> bool:
        """Whether we watch a match of which no player is in reach."""
        terms = self.terms
        return self.seat is None and terms is not None and self.presence.away >= set(terms.people)

    @property
    def has_saved_seat(self) -> bool:
        """Whether `cardpeer resume` would bring us back here."""
        return self.searching.has_signed if self.searching else self.is_under_way

    @property
    def carried_players(self) -> list[str]:
        """Those on phones whose seats go, and come back, with this machine."""
        return self.phones.players if self.phones else []

    @property
    def keeps_others_waiting(self) -> bool:
        is_ours = self.due is not None and self.due.seat == self.seat and self.due.kind in CHOSEN
        return is_ours and not (self.is_alone or self.auto or self.is_decided)

    @property
    def voice(self) -> Voice:
        names = self.terms.names if self.terms else (f"Seat {n + 1}" for n in range(SEATS))
        return Voice(tuple(names), self.seat)

    def voice_of(self, hand: State) -> Voice:
        """With the names of those who played that hand of the sheet."""
        return Voice(self.names_by_hand.get(hand.number, self.voice.names), self.seat)

    @property
    def bots(self) -> dict[int, int]:
        """Each bot's seat, with the seat that runs it."""
        members = enumerate(self.terms.members if self.terms else ())
        return {seat: member.runner for seat, member in members if member.runner is not None}

    @property
    def missing(self) -> frozenset[int]:
        """The other seats that cannot sign: away, caught, or running a bot that was caught."""
        cheats = {self.caught.fault.seat} if self.caught else set()
        runners = {self.bots.get(seat, seat) for seat in cheats}
        return (self.presence.away | cheats | runners) - {self.seat}

    def people(self, seats: frozenset[int] | tuple[int, ...]) -> list[str]:
        """Their names. Bots go unmentioned beside the people who run them."""
        chosen = [seat for seat in sorted(seats) if seat not in self.bots] or sorted(seats)
        return [self.voice.names[seat] for seat in chosen]
