"""After a hand: how the score came about, and every card. After the last: the result."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from client import Playback, Session, Tone, actions, evening, fairness, results
from tui.dialogs.dialog import heading, muted, paragraphs
from tui.glyphs import drawn
from tui.table.pane import Pane
from tui.table.standings import StandingsTable
from tui.widgets.canvas import Drawn
from tui.widgets.keybar import Key
from tui.widgets.lettering import Lettering
from tui.widgets.menu import Item, Menu
from tui.widgets.sheet import ScoreSheet
from tui.widgets.spread import draw_spread


class ScorePane(Pane):
    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self._spread, self._sheet = Drawn(id="spread"), ScoreSheet()
        self._scoring, self._next = Static(id="scoring"), Static(id="next")

    def compose(self) -> ComposeResult:
        yield self._scoring
        yield Horizontal(self._spread, self._sheet)
        yield self._next

    def sync(self) -> None:
        playback = self.playback
        state, voice = playback.state.sheet[-1], playback.state.voice
        title = heading(f"{drawn(voice.result(state))}  ")
        for change in results.changes(state, voice):
            style = "bold $success" if change.tone is Tone.GOOD else "bold $error"
            title += Content.styled(f"  {change.text}", style)
        self._scoring.update(paragraphs(title, drawn(voice.scoring(state)), between="\n"))
        self._spread.draw(
            partial(draw_spread, playback.opened, voice, results.why_not_opened(state))
        )
        self._sheet.show(playback.state)
        if self.session.state.keeps_others_waiting:
            self._next.update(heading(f"{results.NEXT_IS_OURS}: press Enter."))
        else:
            follows = results.what_follows(state)
            others = evening.bystanders(self.session.state)
            self._next.update(muted(" ".join([f"Press Enter, or click, for {follows}.", *others])))

    def keys(self) -> list[Key]:
        return [("enter", "go on")]

    def press(self, key: str) -> bool:
        if key in ("enter", "space"):
            self.playback.go_on()
        return key in ("enter", "space")

    def on_click(self) -> None:
        self.press("enter")


class ResultPane(Pane):
    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self.menu, self._lettering = Menu(cursor=None), Lettering()
        self._outcome, self._record = Static(id="outcome"), Static(id="record")
        self._sheet, self._standings = ScoreSheet(), StandingsTable()
        self._tables = Horizontal(self._sheet, self._standings, id="tables")

    def compose(self) -> ComposeResult:
        yield self._lettering
        yield self._outcome
        yield self._tables
        yield self._record
        yield self.menu

    def sync(self) -> None:
        now, playback = self.session.state, self.playback
        voice, winner = playback.state.voice, playback.state.sheet[-1].winner
        assert winner is not None
        self._lettering.show(results.banner(winner, voice).text.upper())
        self._outcome.update(Content.styled(voice.victory(playback.state.sheet[-1]), "bold"))
        self._sheet.show(playback.state)
        self._standings.show(now)
        self._standings.display = bool(now.standings.matches or now.standings.pending)
        self._tables.set_class(self._standings.display, "tonight")
        self._record.update(self._transcript())
        items = []
        if evening.has_gone_on(now, playback.state):
            items.append(Item(evening.next_match(now), playback.go_on, "r"))
        elif actions.AskForRematch() in actions.open_now(playback.state):
            items.append(Item(evening.next_match(now), self._rematch, "r"))
        leave = Item("Leave", lambda: self.post_message(self.Left()), "q")
        self.menu.show([*items, leave], is_wary=True)
        self.menu.focus()

    def _transcript(self) -> Content:
        caught, ended = self.session.state.caught, self.playback.state.ended
        if caught:
            words = Content.styled(f"✗ {results.CHEATED}", "$error")
            return paragraphs(words, muted(str(caught.transcript)), between="\n")
        if ended is None:
            return muted(results.OPENING)
        mark, style = ("✓ ", "$success") if ended.is_opened else ("", "$warning")
        words = Content.styled(mark + fairness.verdict(ended.is_opened), style)
        return paragraphs(words, muted(str(ended.transcript)), between="\n")

    def _rematch(self) -> None:
        self.session.act(actions.AskForRematch())
        self.playback.go_on()

    def keys(self) -> list[Key]:
        return [("↑↓", "move"), ("enter", "choose")]
