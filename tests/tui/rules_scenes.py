"""Adds to `SCENES` those in which rules are asked for, changed in a lobby or saved."""

from contextlib import asynccontextmanager

from client import Settings
from engine import choose_rules
from protocol import TableOptions
from tests.tui.player import running
from tests.tui.scenes import SCENES, from_home
from tui.dialogs.rules_picker import LobbyRulesPicker

CLUB = choose_rules("500", "australian", [("misere", "any-time")])
SAVED = {"Friday club": CLUB}
LONGEST = {
    letter * 24: choose_rules("500", "american", [("target", 5000), ("hands", 100)])
    for letter in "UVW"
}


def from_lobby(*keys, **settings):
    @asynccontextmanager
    async def scene(folder):
        def first():
            return LobbyRulesPicker(Settings(), CLUB, TableOptions(clock=30))

        async with running(folder, first, **settings) as player:
            await player.press(*keys)
            yield player

    return scene


SCENES |= {
    "first-game-200": from_home("2", learnt=()),
    "first-game-500": from_home("5", learnt=(), saved_rules=LONGEST),
    "rules-picker-lobby": from_lobby(),
    "rules-picker-saved": from_lobby("down", "down", saved_rules=SAVED),
    "save-rules": from_lobby(
        *["down"] * 6, "enter", *"friday club", saved_rules={"Friday club": choose_rules("200")}
    ),
    "delete-rules": from_lobby(*["down"] * 7, "enter", saved_rules=SAVED),
}
