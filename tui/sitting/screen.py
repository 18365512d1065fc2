"""The screen at a table. It shows one pane at a time, under a header and the latest news."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from bots import Adviser
from p2p import Caught, Notice, ProposalDropped, Proposed, Said, Stopped, Update
from tui.screens.dialog import Dialog
from tui.screens.page import Page
from tui.screens.settings import SettingsDialog
from tui.sitting import dialogs
from tui.sitting.chat import Chat
from tui.sitting.header import Header
from tui.sitting.leaving import Leaving, ask_to_leave
from tui.sitting.lobby import Lobby
from tui.sitting.pane import Pane
from tui.sitting.play import Play
from tui.sitting.reckoning import Reckoning, Result
from tui.sitting.story import Stage, Story
from tui.table.company import Company
from tui.table.news import headline, next_step
from tui.table.offers import offers
from tui.widgets.keybar import Key, KeyBar
from tui.widgets.menu import Item
from tui.widgets.sheet import ScoreSheet
from tui.words.lobby import speaker

_IN_THE_BAR = {"s": "scores", "t": "chat", "?": "rules"}


class Waiting(Pane):
    def compose(self) -> ComposeResult:
        yield Static("Taking your seat…")


class Sitting(Page[bool]):
    """Dismissed when the player leaves, with whether the whole app should close too."""

    AUTO_FOCUS = ""

    def __init__(self, company: Company, adviser: Adviser) -> None:
        super().__init__()
        self.company = company
        self.story = story = Story(self.sync_soon, self._pace, self._is_onlooker)
        self.play, self._reckoning = Play(company, story, adviser), Reckoning(company, story)
        self._panes: dict[Stage, Pane] = {
            Stage.WAITING: Waiting(company, story),
            Stage.LOBBY: Lobby(company, story),
            Stage.TABLE: self.play,
            Stage.RECKONING: self._reckoning,
            Stage.RESULT: Result(company, story),
        }
        self._header, self._news, self._keys = Header(company, story), Static(id="news"), KeyBar()
        self._shown: Pane | None = None
        self._is_stale = self._was_wanted = False

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._news
        for pane in self._panes.values():
            pane.display = False
            yield pane
        yield self._keys

    def on_mount(self) -> None:
        self._sync()
        self.run_worker(self._listen())
        self.run_worker(self.story.tell())

    def _pace(self) -> float:
        return self.app.settings.pace

    def _is_onlooker(self) -> bool:
        """Whether nobody need be at the keyboard. A result waits for a player all the same."""
        is_away = bool(self.company.stand_in) and self.story.stage is not Stage.RESULT
        return self.story.voice.seat is None or is_away

    # From the table to the screen

    async def _listen(self) -> None:
        async for update in self.company.table:
            self.company.take(update)
            self.story.take(update)
            self.sync_soon()
            self._announce(update)

    def _announce(self, update: Update) -> None:
        match update:
            case Said() if not self.play.shows_chat and not isinstance(self.app.screen, Chat):
                self.notify(f"{speaker(update)}: {update.text}", timeout=8, markup=False)
            case Notice(text) | ProposalDropped(text):
                self.notify(text, timeout=8, markup=False)
            case Proposed(asks_us=True) if self.app.settings.rings(is_alone=False):
                self.app.bell()
            case Caught() if self.is_active:
                self._open(dialogs.Seats(self.company))
            case Stopped():
                self._leave()

    def sync_soon(self) -> None:
        """A burst of updates is drawn once."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._sync)

    def _sync(self) -> None:
        self._is_stale = False
        pane = self._panes[self.story.stage]
        if pane is not self._shown:
            self._turn_to(pane)
        pane.sync()
        self._header.redraw()
        self._show_news()
        self._keys.show([*pane.keys(), *self._common_keys(), ("escape", "menu")])
        self._ring()
        if isinstance(top := self.app.screen, Chat | dialogs.Seats):
            top.sync()

    def _turn_to(self, pane: Pane) -> None:
        self.set_focus(None)
        if self._shown:
            self._shown.display = False
        self._shown, pane.display = pane, True
        if pane is self._reckoning and self.play.is_guided and self.story.sheet[-1].hand.outcome:
            self._end_guide()

    def _show_news(self) -> None:
        company = self.company
        news = headline(company)
        self._news.display = bool(news)
        if news:
            self._news.update(
                Content.assemble(news, " ", (f"Press g {next_step(company)}.", "bold"))
            )
            self._news.set_class(company.caught is not None, "grave")

    def _ring(self) -> None:
        chooser, stage = self.play.chooser, self.story.stage
        if stage is Stage.RECKONING:
            is_wanted = self._reckoning.is_keeping_others_waiting
        else:
            is_wanted = stage is Stage.TABLE and chooser is not None and chooser.is_live
        rings = self.app.settings.rings(self.company.is_alone)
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
        key = event.character.lower() if event.is_printable and event.character else event.key
        key = "space" if key == " " else key
        commands = {item.key: item.choose for item in self._commands()}
        if self._shown and self._shown.press(key):
            self._sync()
        elif key == "escape":
            self._open(Dialog("Menu", items=[Item("Back to the table"), *self._commands()]))
        elif command := commands.get(key):
            command()
        else:
            return
        event.stop()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._news:
            self._open(dialogs.Seats(self.company))

    def _commands(self) -> list[Item]:
        """Whatever can be done apart from playing. Those with a key work from the table too."""
        company, view = self.company, self.story.view
        is_playing = view is not None and self.story.stage is not Stage.LOBBY
        tricks = view.state.hand.tricks if view and is_playing else ()
        bot = "Take your seat back" if company.stand_in else "Let a bot play for you"
        possible: list[tuple[object, Item]] = [
            (is_playing or company.lobby, Item("Rules and keys", self._show_rules, "?")),
            (is_playing, Item("Score sheet", self._show_scores, "s")),
            (tricks, Item("Last trick", self._show_last_trick, "l")),
            (is_playing, Item("Is it fair?", self._opener(dialogs.fairness_dialog), "f")),
            (not company.is_alone, Item("Chat", self._opener(Chat), "t")),
            (
                (is_playing or headline(company)) and not company.is_alone and not company.lobby,
                Item("Seats: who plays, who is away", self._opener(dialogs.Seats), "g"),
            ),
            (company.is_under_way, Item(bot, self._toggle_bot, "b")),
            (self.play.is_guided, Item("Hide the guide", self._end_guide, "x")),
            (True, Item("Settings", lambda: self._open(SettingsDialog()))),
            (True, Item("Leave", partial(ask_to_leave, self.app, company, self._leave))),
        ]
        return [item for applies, item in possible if applies]

    def _common_keys(self) -> list[Key]:
        keys = {item.key for item in self._commands()}
        is_watching = self.company.terms and self.company.seat is None and "g" in keys
        asking = [("g", "ask for a seat")] if is_watching and offers(self.company) else []
        return asking + [(key, does) for key, does in _IN_THE_BAR.items() if key in keys]

    def _open(self, dialog: Dialog) -> None:
        self.app.push_screen(dialog)

    def _opener(self, dialog: Callable[[Company], Dialog]) -> Callable[[], None]:
        return lambda: self._open(dialog(self.company))

    def _show_rules(self) -> None:
        if self.company.lobby:
            self._open(dialogs.rules_dialog(self.company.lobby.rules))
        elif view := self.story.view:
            self._open(dialogs.rules_dialog(view.state.rules, view.state.hand.ranking))

    def _show_scores(self) -> None:
        sheet = ScoreSheet()
        sheet.show(self.story.sheet, self.story.voice)
        self._open(Dialog("Score sheet", sheet))

    def _show_last_trick(self) -> None:
        if self.story.view and (tricks := self.story.view.state.hand.tricks):
            self._open(Dialog("Last trick", dialogs.LastTrick(tricks[-1], self.story.voice)))

    def _toggle_bot(self) -> None:
        if self.company.stand_in:
            self._let_bot_play(False)
        else:
            self._open(dialogs.stand_in_dialog(partial(self._let_bot_play, True)))

    def _let_bot_play(self, is_wanted: bool) -> None:
        self.company.let_bot_play(is_wanted)
        self.story.reconsider()
        self._sync()

    def _end_guide(self) -> None:
        assert self.story.view is not None
        learnt = {*self.app.settings.learnt, self.story.view.state.rules.game}
        self.app.change_settings(learnt=tuple(sorted(learnt)))
        self.sync_soon()

    def ask_to_quit(self) -> bool:
        """A second Ctrl-C is not asked about."""
        if any(isinstance(screen, Leaving) for screen in self.app.screen_stack):
            return False
        ask_to_leave(self.app, self.company, partial(self.close, True))
        return True

    def on_pane_left(self) -> None:
        self._leave()

    def _leave(self) -> None:
        self.close(False)
