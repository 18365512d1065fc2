"""Reading out what happens at the table."""

from collections.abc import Iterable

import p2p
from client import (
    PhoneList,
    Session,
    TableState,
    Voice,
    actions,
    evening,
    fairness,
    narration,
    prompts,
    status,
)
from engine import ClaimRest, Dealt, Event, Moved, Scored, Shown, View, describe
from tui.plain import reports
from tui.plain.console import Console


class Announcer:
    """Keeps what it has said, for that is what the player's next line answers."""

    def __init__(self, console: Console, session: Session) -> None:
        self.console, self._session = console, session
        self.decisions: list[actions.Labelled] = []
        """As they were last read out: a number always means what was heard."""
        self._headline, self._was_in_lobby = "", False
        self._seats: list[str] = []
        self._phones: PhoneList | None = None
        self._lobby: p2p.LobbyChanged | None = None
        self._standings = session.state.standings

    def take(self, update: p2p.Update) -> None:
        state = self._session.state
        if isinstance(update, p2p.LobbyChanged):
            self._tell_lobby(update, state.addresses)
        else:
            self._tell(update, state)
        self._was_in_lobby = state.lobby is not None
        self.take_change()

    def take_change(self) -> None:
        """Of the phones, or of anything else that the headline tells."""
        state, told = self._session.state, self._phones
        phones = self._phones = state.phones
        self.console.say_progress(
            self._session.catching_up.words, self._session.catching_up.percent
        )
        if phones and (told is None or told.url != phones.url):
            self.tell_phones(phones)
        if not state.standings.pending and state.standings != self._standings:
            self.tell_standings()
        if (headline := status.headline(state)) != self._headline:
            self._headline = headline
            is_playing = not (state.is_decided or state.lobby)
            self.console.say(headline or ("Play goes on" if is_playing else ""))
            if state.searching or (headline and state.went_on):
                self.console.say(*status.details(state))
            if headline:
                self.list_decisions()

    def tell_standings(self) -> None:
        self._standings = self._session.state.standings
        sentences = evening.in_sentences(self._session.state)
        self.console.say("Tonight so far" if sentences else "No match is over yet", *sentences)

    def tell_people(self) -> None:
        state = self._session.state
        self.console.say(*evening.bystanders(state) or ["Nobody is waiting"])
        if state.lobby and (offers := list(actions.about_people(state.lobby))):
            self.console.say(evening.REMOVING)
            self._list(offers)

    def tell_phones(self, phones: PhoneList) -> None:
        pin = " ".join(phones.pin)
        self.console.write(
            f"Phones on this Wi-Fi open {phones.addresses[0]} and give the PIN {pin}."
        )
        self.console.say(status.of_phones(phones), "Type qr for a code to scan")

    def _tell_lobby(self, lobby: p2p.LobbyChanged, addresses: tuple[str, ...]) -> None:
        told, self._lobby = self._lobby if self._was_in_lobby else None, lobby
        if told is None or (told.code, told.is_host) != (lobby.code, lobby.is_host):
            self._seats = []
            self.console.say(f"The code is {lobby.code}")
            if lobby.is_host and addresses:
                line = f"cardpeer join --at {addresses[0]}"
                self.console.write(f"Friends type cardpeer join, or if that fails: {line}")
        if told is None or (told.rules, told.options) != (lobby.rules, lobby.options):
            self.console.say(*reports.house_rules(lobby.rules), *evening.of_options(lobby.options))
        seats = [*reports.lobby(lobby), *evening.bystanders(self._session.state)]
        if seats != self._seats or self.decisions != actions.decisions(self._session.state):
            self._seats = seats
            self.console.say(*seats)
            self.list_decisions()

    def _tell(self, update: p2p.Update, state: TableState) -> None:
        say, voice = self.console.say, state.voice
        match update:
            case p2p.Started(terms):
                say(describe(terms.rules).title, reports.seating(voice), "Type help at any time")
            case p2p.Happened(event, view, is_replayed=False):
                self._narrate(event, view, voice, update.by_bot)
            case p2p.TookBack(undone, is_replayed=False):
                say(narration.taken_back(undone, voice))
            case p2p.Forfeited():
                say(status.of_departure(state.departures[-1]))
            case p2p.Nudged(seat=seat):
                say(status.of_nudge(state, update))
                if seat == state.seat and self.console.is_terminal:
                    self.console.write("\a")
            case p2p.YourTurn(view):
                claim = actions.offered(state, ClaimRest)
                told = reports.turn(view, voice, self._session.settings.sort)
                say(*told, f"{prompts.MAY_CLAIM}: type claim" if claim else "")
                if self._session.settings.rings(state.is_alone) and self.console.is_terminal:
                    self.console.write("\a")
            case p2p.Said():
                self.console.write(f"{status.speaker(update)} says: {update.text}")
            case p2p.Notice(text) | p2p.ProposalDropped(text) | p2p.RequestEnded(text):
                say(text)
            case p2p.Caught():
                for paragraph in status.details(state):
                    self.console.write(paragraph)
            case p2p.Ended(winner, _, _, transcript, is_opened):
                say(f"{voice.pair(winner)} win the match")
                self.console.write(f"The verdict is {fairness.verdict(is_opened)} {transcript}")
                say(
                    "Type rematch or quit" if state.is_alone else "Type next for the lobby, or quit"
                )

    def _narrate(self, event: Event, view: View, voice: Voice, by_bot: bool) -> None:
        more = ["A bot chose that"] * by_bot
        match event:
            case Dealt() if view.seat is not None:
                more = [reports.hand(view, self._session.settings.sort)]
            case Shown(_, cards):
                more = [f"The cards are {reports.cards(cards, view.state.hand.ranking)}"]
            case Moved(move=ClaimRest(claimed)):
                more.append(f"The cards are {reports.cards(claimed, view.state.hand.ranking)}")
            case Scored(_, totals):
                more = [voice.scoring(view.state), reports.score(totals, voice)]
        self.console.say(narration.narrate(event, view, voice), *more)

    def list_decisions(self) -> None:
        self._list(actions.decisions(self._session.state))

    def _list(self, offers: Iterable[actions.Labelled]) -> None:
        self.decisions = list(offers)
        numbered = enumerate(self.decisions, 1)
        self.console.say(*(f"Type {number} for: {label}" for number, (label, _) in numbered))
