"""After a hand: how the score came about, and every card. After the last: the result."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from engine import side_of
from protocol import CHOSEN
from tui.screens.dialog import heading, muted, paragraphs
from tui.sitting.pane import Pane
from tui.sitting.story import Story
from tui.table.company import Company
from tui.widgets.keybar import Key
from tui.widgets.lettering import Lettering
from tui.widgets.menu import Item, Menu
from tui.widgets.sheet import ScoreSheet
from tui.widgets.spread import Spread
from tui.words.fairness import verdict


class Reckoning(Pane):
    def __init__(self, company: Company, story: Story) -> None:
        super().__init__(company, story)
        self._spread, self._sheet = Spread(), ScoreSheet()
        self._account, self._next = Static(id="account"), Static(id="next")

    def compose(self) -> ComposeResult:
        yield self._account
        yield Horizontal(self._spread, self._sheet)
        yield self._next

    @property
    def is_keeping_others_waiting(self) -> bool:
        company, due = self.company, self.company.due
        is_ours = due is not None and due.seat == company.seat and due.kind in CHOSEN
        return is_ours and not (company.is_alone or company.stand_in or company.is_decided)

    def sync(self) -> None:
        story = self.story
        state, voice = story.sheet[-1], story.voice
        title = heading(f"{voice.result(state)}  ")
        if outcome := state.hand.outcome:
            for side in voice.sides:
                if change := outcome.change[side]:
                    style = "bold $success" if change > 0 else "bold $error"
                    title += Content.styled(f"  {voice.side(side)} {change:+}", style)
        self._account.update(paragraphs(title, voice.reckoning(state), between="\n"))
        self._spread.show(story.opened, voice)
        self._sheet.show(story.sheet, voice)
        if self.is_keeping_others_waiting:
            self._next.update(heading("It is your turn in the next hand: press Enter."))
        else:
            follows = "the next hand" if state.winner is None else "the result"
            self._next.update(muted(f"Press Enter, or click, for {follows}."))

    def keys(self) -> list[Key]:
        return [("enter", "go on")]

    def press(self, key: str) -> bool:
        if key in ("enter", "space"):
            self.story.go_on()
        return key in ("enter", "space")

    def on_click(self) -> None:
        self.press("enter")


class Result(Pane):
    def __init__(self, company: Company, story: Story) -> None:
        super().__init__(company, story)
        self.menu, self._lettering = Menu(cursor=None), Lettering()
        self._outcome, self._record = Static(id="outcome"), Static(id="record")
        self._sheet = ScoreSheet()

    def compose(self) -> ComposeResult:
        yield self._lettering
        yield self._outcome
        yield self._sheet
        yield self._record
        yield self.menu

    def sync(self) -> None:
        company, story = self.company, self.story
        voice, winner = story.voice, story.sheet[-1].winner
        assert winner is not None
        if voice.seat is None:
            self._lettering.show("GAME OVER")
        else:
            self._lettering.show("YOU WIN" if side_of(voice.seat) == winner else "THEY WIN")
        self._outcome.update(Content.styled(voice.victory(story.sheet[-1]), "bold"))
        self._sheet.show(story.sheet, voice)
        self._record.update(self._transcript())
        items = []
        if company.lobby:
            items.append(Item("Join the rematch", story.go_on, "r"))
        elif story.ended and voice.seat is not None:
            items.append(Item("Rematch", self._rematch, "r"))
        leave = Item("Leave", lambda: self.post_message(self.Left()), "q")
        self.menu.show([*items, leave], is_wary=True)
        self.menu.focus()

    def _transcript(self) -> Content:
        caught, ended = self.company.caught, self.story.ended
        if caught:
            words = Content.styled("✗ cheated, but the result stands. The transcript:", "$error")
            return paragraphs(words, muted(str(caught.transcript)), between="\n")
        if ended is None:
            return muted("Waiting for everyone to open the last hand…")
        mark, style = ("✓ ", "$success") if ended.is_opened else ("", "$warning")
        words = Content.styled(mark + verdict(ended.is_opened), style)
        return paragraphs(words, muted(str(ended.transcript)), between="\n")

    def _rematch(self) -> None:
        self.company.table.rematch()
        self.story.go_on()

    def keys(self) -> list[Key]:
        return [("↑↓", "move"), ("enter", "choose")]
