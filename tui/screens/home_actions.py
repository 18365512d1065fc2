"""Where each line of the home screen leads."""

from collections.abc import Callable
from functools import partial

from archive import local_time
from client import LESSONS, Seating
from engine import listed
from p2p import Host, Intent, Join, Resume, SavedSeat, Solo, saved_seats
from tui.app import AppScreen
from tui.dialogs.dialog import Dialog
from tui.dialogs.rules_picker import RulesPicker
from tui.dialogs.settings import SettingsDialog
from tui.lesson.screen import LessonScreen
from tui.past.screen import PastMatchesScreen
from tui.screens.connect import ConnectScreen
from tui.widgets.menu import Item


class HomeActions:
    def __init__(
        self, home: AppScreen[None], seating: Seating, returned: Callable[[None], None]
    ) -> None:
        """`returned` is called whenever the player is back from a table."""
        self._home, self._app, self._seating, self._returned = home, home.app, seating, returned
        self._saved: list[SavedSeat] = []

    def look_for_seats(self) -> str:
        """The latest match that can be resumed, in words, if there is one. Blocks on the disk."""
        free = [seat for seat in saved_seats(self._app.home) if not seat.in_use]
        # The seats of phones come back together, and with the laptop's own if it has one.
        firsts = {seat.match: seat for seat in sorted(free, key=lambda seat: not seat.carrier)}
        self._saved = saved = [s for s in free if not s.carrier or s is firsts[s.match]]
        return _described(saved[0]) if saved else ""

    def play(self, game: str) -> None:
        settings = self._app.settings
        intent = Solo(settings.rules_for(game), settings.bot_level)
        self._sit(intent, asks_rules=not settings.has_played(game))

    def pick_rules(self) -> None:
        self._pick(Solo)

    def host(self) -> None:
        self._pick(Host)

    def _pick(self, kind: type[Solo | Host]) -> None:
        settings = self._app.settings
        intent = kind(settings.rules_for(settings.game), settings.bot_level)
        self._home.open(RulesPicker(settings, intent, may_ask=kind is Host), self._sit)

    def join(self) -> None:
        self._sit(Join(None))

    def watch(self) -> None:
        self._sit(Join(None, watch=True))

    def resume(self) -> None:
        items = [
            Item(_described(saved), partial(self._sit, _resuming(saved))) for saved in self._saved
        ]
        self._app.push_screen(Dialog("Resume a match", items=items))

    def past(self) -> None:
        self._app.push_screen(PastMatchesScreen(self._app.home))

    def learn(self) -> None:
        words = "One prepared hand, with each idea explained as it comes up."
        self._app.push_screen(Dialog("Learn", words, [self._lesson(game) for game in LESSONS]))

    def _lesson(self, game: str) -> Item:
        def begin() -> None:
            self._home.open(LessonScreen(game), partial(self._after_lesson, game))

        return Item(f"Learn {game}", begin, game[0])

    def _after_lesson(self, game: str, is_finished: bool | None) -> None:
        if is_finished:
            play = Item(f"Play {game} with three bots", partial(self.play, game), "p")
            others = [self._lesson(other) for other in LESSONS if other != game]
            # With no cursor, one Enter too many at the end of the lesson starts nothing.
            items = [play, *others, Item("Back to the home screen")]
            self._app.push_screen(Dialog("What next?", items=items, cursor=None))

    def settings(self) -> None:
        self._app.push_screen(SettingsDialog())

    def _sit(self, intent: Intent | None, asks_rules: bool = False) -> None:
        if intent and self._home.is_active:
            self._home.open(ConnectScreen(intent, self._seating, asks_rules), self._returned)


def _resuming(saved: SavedSeat) -> Resume:
    return Resume(saved.match, None if saved.carrier else saved.seat)


def _described(saved: SavedSeat) -> str:
    terms = saved.terms
    others = [terms.names[seat] for seat in terms.people if seat != saved.seat or saved.carrier]
    when = local_time(terms.started)
    return f"{terms.rules.game} with {listed(others) or 'bots'}, {when.day} {when:%b %H:%M}"
