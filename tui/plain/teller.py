"""Reading out what happens at the table."""

from engine import (
    Dealt,
    FaceUp,
    Scored,
    Shown,
    View,
    describe,
)
from p2p import (
    Caught,
    Ended,
    HandOpened,
    Happened,
    LobbyChanged,
    Notice,
    ProposalDropped,
    Said,
    Started,
    Update,
    YourTurn,
)
from tui.plain import reports
from tui.plain.console import Console
from tui.table.company import Company
from tui.table.news import details, headline
from tui.table.offers import Offer, offers
from tui.words.fairness import verdict
from tui.words.lobby import speaker
from tui.words.narration import narrate


class Teller:
    """Keeps what it has told, for that is what the player's next line answers."""

    def __init__(self, console: Console, company: Company, rings: bool) -> None:
        self.console, self.company, self._rings = console, company, rings
        self.view: View | None = None
        self.opened: FaceUp | None = None
        self.is_our_turn = False
        self.offers: list[Offer] = []
        """As they were last read out: a number always means what was heard."""
        self._news = self._seats = ""

    def take(self, update: Update) -> None:
        company = self.company
        is_new_lobby = company.lobby is None
        company.take(update)
        if isinstance(update, LobbyChanged):
            self._tell_lobby(update, is_new_lobby)
        else:
            self._tell(update)
        if (news := headline(company)) != self._news:
            self._news = news
            self.console.say(news or ("" if company.is_decided else "Play goes on"))
            if news:
                self.list_offers()

    def _tell_lobby(self, lobby: LobbyChanged, is_new: bool) -> None:
        if is_new:
            self.console.say(f"The code is {lobby.code}")
            if lobby.seat == lobby.host and self.company.addresses:
                line = f"cardpeer join --at {self.company.addresses[0]}"
                self.console.write(f"Friends type cardpeer join, or if that fails: {line}")
            self.console.say(*reports.house_rules(lobby.rules))
        if (seats := str(list(reports.lobby(lobby)))) != self._seats:
            self._seats = seats
            self.console.say(*reports.lobby(lobby))
            self.list_offers()

    def _tell(self, update: Update) -> None:
        say, voice = self.console.say, self.company.voice
        match update:
            case Started(terms, _, view):
                self.view, self.is_our_turn = view, False
                say(describe(terms.rules).title, reports.seating(voice), "Type help at any time")
            case Happened(_, view, is_replayed):
                self.view, self.is_our_turn = view, False
                if not is_replayed:
                    self._narrate(update)
            case YourTurn(view):
                self.view, self.is_our_turn = view, True
                say(*reports.turn(view, voice))
                if self._rings and self.console.is_terminal:
                    self.console.write("\a")
            case HandOpened(hand):
                self.opened = hand
            case Said():
                self.console.write(f"{speaker(update)} says: {update.text}")
            case Notice(text) | ProposalDropped(text):
                say(text)
            case Caught():
                for paragraph in details(self.company):
                    self.console.write(paragraph)
            case Ended(winner, _, _, transcript, is_opened):
                say(f"{voice.pair(winner)} win the match")
                self.console.write(f"The verdict is {verdict(is_opened)} {transcript}")
                say("Type quit" if voice.seat is None else "Type rematch or quit")

    def _narrate(self, happened: Happened) -> None:
        event, view, voice = happened.event, happened.view, self.company.voice
        more: list[str] = []
        match event:
            case Dealt() if view.seat is not None:
                more = [reports.hand(view)]
            case Shown(_, cards):
                more = [reports.cards(cards, view.state.hand.ranking)]
            case Scored(_, totals):
                more = [voice.reckoning(view.state), reports.score(totals, voice)]
        self.console.say(narrate(event, view, voice), *more)

    def list_offers(self) -> None:
        self.offers = offers(self.company)
        self.console.say(*(f"Type {n} for: {o.label}" for n, o in enumerate(self.offers, 1)))
