"""One stay at a table: opening it, lending it bots, and closing it."""

import asyncio
import getpass

from bots import Adviser
from engine import Move, Phase, View
from p2p import Host, Intent, Resume, Setup, Solo, open_table
from protocol import MAX_NAME, made_plain
from tui.seating import Seating
from tui.settings import Preferences, Settings
from tui.table.company import Company

THINKING, READING_A_TRICK = 0.7, 1.3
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


def needs_name(intent: Intent) -> bool:
    """A resumed seat has its name already."""
    return not isinstance(intent, Resume)


class Visit:
    def __init__(
        self, preferences: Preferences, name: str, seating: Seating, pauses: bool = True
    ) -> None:
        """Bots keep to the speed in the settings, or with no `pauses` move at once."""
        self.adviser = Adviser()
        home = preferences.home
        self.setup = Setup(name, home, self._choose, seating.auto, seating.bind, seating.port)
        self._preferences, self._pauses = preferences, pauses
        self.company: Company | None = None
        """Set once a table is open, and kept when it closes."""

    async def open(self, intent: Intent) -> Company:
        """Raises `TableError`, after which it may be tried again."""
        table = await open_table(self.setup, intent)
        chooser = intent if isinstance(intent, Solo | Host) else self._preferences.now
        self.company = Company(table, self.setup.auto, chooser.bot_level)
        if isinstance(intent, Host):
            self._preferences.remember(intent.rules)
        return self.company

    async def close(self) -> None:
        """Call it once."""
        try:
            if self.company:
                await self.company.table.close()
        finally:
            self.adviser.close()

    async def _choose(self, level: str, view: View) -> Move:
        """A bot thinks while it pauses, and lets the last trick be read before it leads."""
        hand = view.state.hand
        follows_a_trick = hand.phase is Phase.PLAY and hand.tricks and hand.trick is None
        pause = THINKING + READING_A_TRICK * bool(follows_a_trick)
        seconds = pause * self._preferences.now.pace if self._pauses else 0
        move, _ = await asyncio.gather(self.adviser.choose(level, view), asyncio.sleep(seconds))
        return move
