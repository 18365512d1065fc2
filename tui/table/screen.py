"""The screen at a table. It shows one pane at a time, under a header and a headline."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVarTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from client import Playback, Session, Showing, actions, leaving, status
from engine import ClaimRest, Concede
from p2p import (
    Caught,
    Notice,
    Nudged,
    ProposalDropped,
    Proposed,
    Requested,
    RequestEnded,
    Said,
    Stopped,
    Update,
)
from tui.app import AppScreen
from tui.dialogs.dialog import Dialog, paragraphs
from tui.dialogs.rules import rules_dialog
from tui.dialogs.save_rules import SaveRulesDialog
from tui.dialogs.settings import SettingsDialog
from tui.glyphs import drawn
from tui.table import dialogs
from tui.table.chat import ChatDialog
from tui.table.header import draw_header
from tui.table.lobby import ChairsPane
from tui.table.pane import Pane
from tui.table.phones import PhonesDialog, PhonesPane
from tui.table.play import PlayPane
from tui.table.results import ResultPane, ScorePane
from tui.table.standings import StandingsDialog
from tui.widgets.canvas import Drawn
from tui.widgets.keybar import Key, KeyBar, key_of
from tui.widgets.menu import Item

Ts = TypeVarTuple("Ts")
PHONES_FIRST = 0.1
"""Seconds. Sliding a card across this screen would hold up the same card on its way to phones."""
_OFFERS = {"c": ClaimRest, "r": Concede, "u": actions.AskToTakeBack, "w": actions.NudgeSeat}
_LiveDialog = ChatDialog | dialogs.SeatsDialog | PhonesDialog | StandingsDialog
_IN_THE_BAR = {"u": "take back", "s": "scores", "t": "chat", "?": "rules"}


class WaitingPane(Pane):
    def compose(self) -> ComposeResult:
        yield Static()

    def sync(self) -> None:
        state = self.session.state
        words = status.details(state) if state.searching else ["Taking your seat…"]
        self.query_one(Static).update(paragraphs(*words))


class TableScreen(AppScreen[bool]):
    """Dismissed when the player leaves, with whether the whole app should close too."""

    AUTO_FOCUS = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.playback = playback = Playback(session, self.sync_soon)
        self.play = PlayPane(session, playback)
        self._panes: dict[Showing, Pane] = {
            Showing.NOTHING: WaitingPane(session, playback),
            Showing.LOBBY: ChairsPane(session, playback),
            Showing.TABLE: self.play,
            Showing.SCORE: ScorePane(session, playback),
            Showing.RESULT: ResultPane(session, playback),
        }
        self._phones_pane, self._shows_chairs = PhonesPane(session, playback), False
        self._header = Drawn(id="header").draw(partial(draw_header, session, playback))
        self._headline, self._keys = Static(id="headline"), KeyBar()
        self._shown: Pane | None = None
        self._is_stale = self._was_wanted = False

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._headline
        for pane in (*self._panes.values(), self._phones_pane):
            pane.display = False
            yield pane
        yield self._keys

    def on_mount(self) -> None:
        self.session.changed = self.sync_soon
        self._sync()
        self.run_worker(self._listen())
        self.run_worker(self.playback.run())

    # From the table to the screen

    async def _listen(self) -> None:
        async for update in self.session.updates():
            self.playback.take(update)
            self.sync_soon()
            self._announce(update)

    def _announce(self, update: Update) -> None:
        match update:
            case Said() if not self.play.shows_chat and not isinstance(self.app.screen, ChatDialog):
                self.notify(f"{status.speaker(update)}: {update.text}", timeout=8, markup=False)
            case Notice(text) | ProposalDropped(text) | RequestEnded(text) if text:
                self.notify(text, timeout=8, markup=False)
            case Nudged(seat=seat):
                self.notify(status.of_nudge(self.session.state, update), markup=False)
                if seat == self.session.state.seat:
                    self.app.bell()
            case Proposed(asks_us=True) | Requested(asks_us=True):
                if self.app.settings.rings(is_alone=False):
                    self.app.bell()
            case Caught() if self.is_active:
                self._show_seats()
            case Stopped():
                self._leave()

    def sync_soon(self) -> None:
        """A burst of updates is drawn once."""
        if self._is_stale:
            return
        self._is_stale = True
        if self.session.state.carried_players and self.session.settings.pace:
            self.set_timer(PHONES_FIRST, self._sync)
        else:
            self.call_later(self._sync)

    def _sync(self) -> None:
        self._is_stale = False
        if self.session.state.has_left:
            self._leave()
            return
        pane = self._phones_pane if self._shows_qr_code else self._panes[self.playback.showing]
        if pane is not self._shown:
            self._turn_to(pane)
        pane.sync()
        self._header.redraw()
        self._show_headline()
        self._keys.show([*pane.keys(), *self._common_keys(), ("escape", "menu")])
        self._ring()
        if isinstance(top := self.app.screen, _LiveDialog):
            top.sync()

    @property
    def _shows_qr_code(self) -> bool:
        is_wanted = self.session.state.phones is not None and not self._shows_chairs
        return is_wanted and self.playback.showing is Showing.LOBBY

    def _turn_to(self, pane: Pane) -> None:
        self.set_focus(None)
        if self._shown:
            self._shown.display = False
        self._shown, pane.display = pane, True
        is_played = isinstance(pane, ScorePane) and self.playback.state.sheet[-1].hand.outcome
        if is_played and self.play.is_guided:
            self._end_guide()

    def _show_headline(self) -> None:
        state, catching_up = self.session.state, self.session.catching_up.words
        headline = status.headline(state)
        self._headline.display = bool(headline or catching_up)
        if catching_up:
            self._headline.update(Content.assemble(f"{catching_up}. ", drawn(headline)))
        elif headline:
            next_step = f"Press g {status.next_step(state)}."
            if state.searching and not state.has_saved_seat:
                next_step = "Press esc for the menu."
            self._headline.update(Content.assemble(drawn(headline), " ", (next_step, "bold")))
            self._headline.set_class(state.caught is not None, "grave")

    def _ring(self) -> None:
        is_wanted = self.playback.wants_us
        rings = self.app.settings.rings(self.session.state.is_alone)
        if is_wanted and not self._was_wanted and rings:
            self.app.bell()
        self._was_wanted = is_wanted

    def on_pane_changed(self) -> None:
        self._sync()

    def on_screen_resume(self) -> None:
        self.sync_soon()

    def on_resize(self) -> None:
        self.sync_soon()

    # From the player

    def on_key(self, event: events.Key) -> None:
        if self._is_stale:
            self._sync()
        key = key_of(event)
        commands = {item.key: item.choose for item in self._commands()}
        if self._shown and self._shown.press(key):
            self._sync()
        elif key == "escape":
            items = [Item("Back to the table"), *self._commands()]
            self.app.push_screen(Dialog("Menu", items=items))
        elif command := commands.get(key):
            command()
        else:
            return
        event.stop()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._headline:
            self._show_seats()

    def on_drawn_clicked(self, event: Drawn.Clicked) -> None:
        if isinstance(event.target, str):
            self.app.simulate_key(event.target)

    def _commands(self) -> Iterator[Item]:
        """Whatever can be done apart from playing. Those with a key work from the table too."""
        state, shown, opens = self.session.state, self.playback.state, self._opening
        is_before_play = self.playback.showing in (Showing.NOTHING, Showing.LOBBY)
        view = None if is_before_play else self.playback.view
        if state.lobby:
            yield Item("Rules and keys", opens(rules_dialog, state.lobby.rules), "?")
            yield Item("Save these rules under a name", opens(SaveRulesDialog, state.lobby.rules))
        elif view:
            rules, ranking = view.state.rules, view.state.hand.ranking
            yield Item("Rules and keys", opens(rules_dialog, rules, ranking), "?")
        if view:
            yield from self._about_the_hand()
            yield Item("Score sheet", opens(dialogs.sheet_dialog, shown), "s")
            for trick in view.state.hand.tricks[-1:]:
                yield Item("Last trick", opens(dialogs.last_trick_dialog, trick, shown.voice), "l")
            yield Item("Is it fair?", opens(dialogs.fairness_dialog, state), "f")
        if state.standings.matches or state.standings.pending:
            yield Item("Tonight's standings", opens(StandingsDialog, self.session), "n")
        if not (state.is_alone or state.searching):
            yield Item("Chat", opens(ChatDialog, self.session), "t")
        if status.headline(state) or (view and not (state.is_alone or state.lobby)):
            yield Item("Seats: who plays, waits or is away", self._show_seats, "g")
        if state.can_carry and not state.searching:
            label = "Show the chairs" if self._shows_qr_code else "Invite phones"
            yield Item(label, self._invite_phones, "i")
        if state.is_under_way and state.auto:
            yield Item("Take your seat back", partial(self._let_bot_play, False), "b")
        elif state.is_under_way:
            let_it = partial(self._let_bot_play, True)
            yield Item("Let a bot play for you", opens(dialogs.bot_dialog, let_it), "b")
        if self.play.is_guided:
            yield Item("Hide the guide", self._end_guide, "x")
        yield Item("Settings", opens(SettingsDialog))
        yield Item("Leave", partial(dialogs.ask_to_leave, self.app, self.session, self._leave))

    def _about_the_hand(self) -> Iterator[Item]:
        """A claim or a concession is for the turn on show, and not one behind the score."""
        is_on_show = self.playback.showing is Showing.TABLE and self.playback.is_our_turn
        for key, kind in _OFFERS.items():
            offer = actions.offered(self.session.state, kind)
            if offer and (is_on_show or not isinstance(offer[1], actions.MakeMove)):
                act = partial(self._act, offer[1])
                choose = self._opening(dialogs.concede_dialog, act) if kind is Concede else act
                yield Item(drawn(offer[0]), choose, key)

    def _act(self, action: actions.TableAction) -> None:
        self.session.act(action)
        self._sync()

    def _common_keys(self) -> list[Key]:
        keys = {item.key for item in self._commands()}
        state = self.session.state
        is_watching = state.terms and state.seat is None and "g" in keys
        may_ask = is_watching and actions.AskForSeat() in actions.open_now(state)
        asking = [("g", "ask for a seat")] if may_ask else []
        if "i" in keys and (state.lobby or state.takes_no_seat):
            shows = "QR code" if state.phones else "invite phones"
            asking.append(("i", "chairs" if self._shows_qr_code else shows))
        if "n" in keys and self._shows_qr_code:
            asking.append(("n", "standings"))
        return asking + [(key, does) for key, does in _IN_THE_BAR.items() if key in keys]

    def _opening(self, dialog: Callable[[*Ts], Dialog], *values: *Ts) -> Callable[[], object]:
        return lambda: self.app.push_screen(dialog(*values))

    def _show_seats(self) -> None:
        self.app.push_screen(dialogs.SeatsDialog(self.session))

    def _invite_phones(self) -> None:
        self.session.act(actions.InvitePhones())
        if self.playback.showing is Showing.LOBBY:
            self._shows_chairs = self._shows_qr_code
            self._sync()
        else:
            self.app.push_screen(PhonesDialog(self.session))

    def _let_bot_play(self, is_wanted: bool) -> None:
        self.session.act(actions.LetBotPlay(is_wanted))
        self.playback.reconsider()
        self._sync()

    def _end_guide(self) -> None:
        assert self.playback.view is not None
        learnt = {*self.app.settings.learnt, self.playback.view.state.rules.game}
        self.app.change_settings(learnt=tuple(sorted(learnt)))
        self.sync_soon()

    def ask_to_quit(self) -> bool:
        """A second Ctrl-C is not asked about."""
        if any(isinstance(screen, dialogs.LeaveDialog) for screen in self.app.screen_stack):
            return False
        dialogs.ask_to_leave(self.app, self.session, partial(self.close, True))
        return True

    def on_pane_left(self) -> None:
        """After a match it costs us nothing, but phones may still need this laptop."""
        if leaving.cost_to_phones(self.session.state):
            dialogs.ask_to_leave(self.app, self.session, self._leave)
        else:
            self._leave()

    def _leave(self) -> None:
        self.close(False)
