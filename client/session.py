"""One person's time at a table: it opens the table, follows it, acts on it and closes it."""

import asyncio
import getpass
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import client.actions as actions
import client.evening as evening
import client.status as status
from archive import Home
from bots import DEFAULT_LEVEL, LEVELS, Advice, Adviser
from client.catching_up import CatchingUp
from client.clock import loop_time
from client.forced import READING_A_TRICK, Pauses, only_card
from client.seating import Seating
from client.settings.preferences import Preferences
from client.settings.values import Settings
from client.standings import Scorekeeper, Standings
from client.state import TableState
from engine import ClaimRest, IllegalMove, Move, Phase, Rules, View
from p2p import (
    Awaiting,
    Ended,
    Host,
    Intent,
    Join,
    Latecomer,
    LobbyChanged,
    RequestEnded,
    Setup,
    Solo,
    Table,
    Tonight,
    TookBack,
    Update,
    YourTurn,
    open_table,
)
from protocol import CHOSEN, MAX_CHAT, MAX_NAME, made_plain

THINKING = 0.7
"""Seconds, at normal speed."""


def login_name() -> str:
    """A name to suggest."""
    try:
        name = made_plain(getpass.getuser(), MAX_NAME).capitalize()
    except (OSError, KeyError, ImportError):
        name = ""
    return name[:MAX_NAME] or "Player"


def remembered_name(settings: Settings) -> str:
    """Empty if there is none. The file may have been edited by hand."""
    return made_plain(settings.name, MAX_NAME)


class Session:
    def __init__(
        self, name: str, seating: Seating, home: Preferences | Home, pauses: bool = True
    ) -> None:
        """A person comes with their `Preferences`, and with `pauses` bots keep to their speed.

        A program comes with a bare `Home`. It has no settings, and agrees to whatever it is asked.
        """
        self.state = TableState()
        """Up to date with the updates that have been yielded. It is kept when the table closes."""
        self.changed: Callable[[], object] = lambda: None
        """Called when `state` changes other than by an update or an action."""
        self.catching_up = CatchingUp(lambda: self.changed())
        """Also while the table is being opened. `changed` is called for it too."""
        self._preferences = None if isinstance(home, Home) else home
        self._adviser, self._pauses = Adviser(), pauses
        self._scorekeeper = Scorekeeper()
        self._table: Table | None = None
        self._own_settings: dict[str, Any] = {}
        self._forced, self._asked_at = Pauses(), 0.0
        self._forcing: asyncio.TimerHandle | None = None
        self._ticking: asyncio.TimerHandle | None = None
        self._undone_to: View | None = None
        folders = home if isinstance(home, Home) else home.home
        setup = Setup(name, folders, self._choose, seating.auto, seating.bind, seating.port)
        setup = replace(setup, catching_up=self.catching_up.tell)
        self.setup = replace(setup, unattended=not self._preferences, spare_level=DEFAULT_LEVEL)

    @property
    def settings(self) -> Settings:
        saved = self._preferences.now if self._preferences else Settings(speed="instant")
        return replace(saved, **self._own_settings) if self._own_settings else saved

    @property
    def table(self) -> Table:
        """There is none until it has been opened."""
        assert self._table is not None
        return self._table

    def for_phone(self, name: str, carrier: str, memo: bytes, port: int | None) -> "Session":
        """One for a seat that this machine carries. They share discovery, proofs and bots."""
        preferences = self._preferences or Preferences(self.setup.home)
        other = Session(name, Seating(bind=self.setup.bind, port=port), preferences)
        other.setup = replace(other.setup, world=self.setup.world, carrier=carrier, memo=memo)
        other.setup = replace(
            other.setup, laptop_at=lambda: self._table.entrance if self._table else ()
        )
        other._adviser, other._scorekeeper = self._adviser, self._scorekeeper
        other._own_settings = {"sort": Settings.sort, "play_forced": Settings.play_forced}
        return other

    async def open(self, intent: Intent) -> None:
        """Raises `TableError`, after which it may be tried again."""
        self.catching_up.start()
        self._table = await open_table(self.setup, intent)
        level = (intent if isinstance(intent, Solo | Host) else self.settings).bot_level
        auto, carrier = self.setup.auto, self.setup.carrier
        state = TableState(code=self._table.code, bot_level=level, auto=auto, carrier=carrier)
        takes_no_seat = isinstance(intent, Host) and not intent.has_seat
        plays = not (takes_no_seat or (isinstance(intent, Join) and intent.watch))
        state = replace(state, called=made_plain(self.setup.name, MAX_NAME), plays=plays)
        standings = self._scorekeeper.standings
        self.state = replace(state, takes_no_seat=takes_no_seat, standings=standings)
        self._scorekeeper.listeners.append(self._show_standings)
        if isinstance(intent, Host) and self._preferences:
            self._preferences.remember(intent.rules)

    async def close(self) -> None:
        """Call it once. A phone's may be closed again, which only waits."""
        self.catching_up.stop()
        for timer in filter(None, (self._forcing, self._ticking)):
            timer.cancel()
        try:
            if self._table:
                with suppress(ValueError):
                    self._scorekeeper.listeners.remove(self._show_standings)
                await self._table.close()
        finally:
            if self.setup.carrier is None:
                self._adviser.close()
                await self._scorekeeper.close()

    async def updates(self) -> AsyncIterator[Update]:
        """Each comes just after `state` has taken it in. Only one reader may follow them."""
        async for update in self.table:
            before, self.state = self.state, self.state.after(update)
            if self._preferences and (news := evening.news(before, self.state)):
                self.table.notify(news)
            self._react(update)
            yield update

    @property
    def has_updates(self) -> bool:
        """Whether the next is there without waiting."""
        return self._table is not None and self._table.has_updates

    def act(self, action: actions.TableAction) -> None:
        """Returns at once. Raises `IllegalMove`; what else makes no sense by now is ignored."""
        table, state = self.table, self.state
        match action:
            case actions.MakeMove(view, move):
                table.play(view, move)
                self._forced.note(view, loop_time() - self._asked_at)
                self.state = replace(state, is_asked=state.is_asked and view != state.view)
            case actions.SendChat(typed) if text := made_plain(typed, MAX_CHAT):
                table.say(text)
            case actions.LetBotPlay(yes):
                auto = state.bot_level if yes else None
                self.state = replace(state, auto=auto, is_leaving=state.is_leaving and yes)
                table.let_bot_play(self.state.auto)
            case actions.ProposeSeats(bots, latecomers, leaver):
                wishes: dict[int, str | Latecomer] = dict.fromkeys(sorted(bots), state.bot_level)
                table.propose(wishes | dict(latecomers), leaver)
            case actions.AnswerProposal(yes):
                table.answer(yes)
            case actions.AskForSeat():
                self.state = replace(state, wants_seat=True, plays=True)
                table.ask_for_seat()
            case actions.WatchOthers():
                table.follow()
            case actions.AskForRematch():
                self.state = replace(state, wants_rematch=True)
                table.rematch()
            case actions.AskToTakeBack():
                table.ask_to_take_back()
            case actions.AnswerRequest(request, yes):
                table.answer_request(request, yes)
            case actions.NudgeSeat(seat):
                table.nudge(seat)
            case actions.LeaveAfterHand() if state.is_under_way:
                self.act(actions.LetBotPlay(True))
                self.state = replace(self.state, is_leaving=True)
                self._leave_if_done()
            case actions.ChangeOwnSetting(key, value):
                self._own_settings[key] = value
            case actions.SayFarewell() if not state.is_alone:
                table.say_farewell()
            case actions.AbandonMatch():
                self.state = replace(state, has_abandoned=True)
                table.abandon()
            case _ if isinstance(action, actions.LobbyAction):
                self._act_in_lobby(action)

    def _act_in_lobby(self, action: actions.LobbyAction) -> None:
        table = self.table
        match action:
            case actions.AgreeToStart(yes):
                table.agree(yes)
            case actions.TakeChair(seat):
                table.sit(seat)
            case actions.StandBy(waits):
                table.stand(waits)
            case actions.SeatNext(rotation):
                table.rotate(rotation)
            case actions.AddBot():
                table.add_bot(self.state.bot_level)
            case actions.DrawPartners():
                table.draw_partners()
            case actions.StandDown(whom):
                table.stand_down(whom)
            case actions.Remove(whom):
                table.remove(whom)
            case actions.ChangeRules(rules, options):
                table.change_rules(rules, options)
                if self._preferences and self.state.lobby and self.state.lobby.is_host:
                    self._preferences.remember(rules)

    def save_rules(self, name: str, rules: Rules) -> str:
        """As `Preferences.save_rules`. Not for a program."""
        assert self._preferences is not None
        return self._preferences.save_rules(name, rules)

    async def hint(self, view: View) -> Advice:
        """Raises `IllegalMove` at a table that allows none."""
        if objection := status.against_hint(self.state, is_our_turn=True):
            raise IllegalMove(objection)
        return await self._adviser.advise(DEFAULT_LEVEL, view)

    def _react(self, update: Update) -> None:
        match update:
            case Awaiting(due):
                state, seconds = self.state, self.state.options.clock
                is_timed = seconds and due.kind in CHOSEN and due.seat not in state.bots
                self.state = replace(state, clock_ends=loop_time() + seconds if is_timed else None)
                self._tick()
            case TookBack(view=view):
                self._undone_to = view
            case YourTurn():
                self._asked_at = loop_time()
            case Ended() | LobbyChanged() if self.state.auto and not self.setup.auto:
                if not self.state.is_leaving:  # Someone who stepped out asked it of one match.
                    self.act(actions.LetBotPlay(False))
            case Tonight():
                self._scorekeeper.follow(update, self.setup.home, self.setup.world.group)
        if isinstance(update, YourTurn | RequestEnded):
            self._plan_forced_card()
        if self.state.is_leaving:
            self._leave_if_done()

    def _show_standings(self, standings: Standings) -> None:
        self.state = replace(self.state, standings=standings)
        self.changed()

    def _tick(self) -> None:
        """Each second of the clock is a change to show."""
        if self._ticking:
            self._ticking.cancel()
        if (ends := self.state.clock_ends) and ends > loop_time():
            self._ticking = asyncio.get_running_loop().call_later(1, self._tick)
        if ends:
            self.changed()

    def _plan_forced_card(self) -> None:
        """Not for lines written beforehand, nor where a take-back has just led."""
        state, settings, view = self.state, self.settings, self.state.turn
        if not (view and self._preferences and self._pauses) or view == self._undone_to:
            return
        if (move := only_card(view)) is None or not (settings.play_forced or len(view.cards) == 1):
            return

        def play() -> None:
            if self.state.turn is view and not self.state.request:
                self.act(actions.MakeMove(view, move))
                self.changed()

        if self._forcing:
            self._forcing.cancel()
        seconds = self._forced.before(view, settings.pace, state.is_alone)
        self._forcing = asyncio.get_running_loop().call_later(seconds, play)

    def _leave_if_done(self) -> None:
        """Once the hand has been opened, so that nobody is left short of a key."""
        state = self.state
        phase = state.view.state.hand.phase if state.view else Phase.DEAL
        is_opened = state.view and state.opened and state.opened.state == state.view.state
        is_over = state.ended or (not state.is_decided and (phase is Phase.DEAL or is_opened))
        if is_over and not state.has_left:
            if not state.ended:
                self.act(actions.AbandonMatch())
            self.state = replace(self.state, has_left=True)
            self.changed()

    async def _choose(self, level: str, view: View) -> Move:
        """A bot thinks while it pauses, and lets the last trick be read before it leads."""
        level = level if level in LEVELS else DEFAULT_LEVEL  # Another host may have named it.
        hand = view.state.hand
        follows_a_trick = hand.phase is Phase.PLAY and hand.tricks and hand.trick is None
        pause = THINKING + READING_A_TRICK * bool(follows_a_trick)
        seconds = pause * self.settings.pace if self._pauses and not self.state.is_leaving else 0
        terms = self.state.terms
        # A program's bots play on, since the program may not expect a hand to end early.
        if self._preferences and terms and terms.version > 1 and not view.objection(ClaimRest()):
            await asyncio.sleep(seconds)
            return ClaimRest()
        if not self.state.is_alone and (terms is None or len(terms.people) > 1):
            return await self._adviser.choose_in_set_time(level, view, seconds)
        move, _ = await asyncio.gather(self._adviser.choose(level, view), asyncio.sleep(seconds))
        return move
