"""Random keys, clicks, sizes and updates at a scripted table: `python -m tools.soak_screens [N]`.

Nothing may crash or hang. The last seed printed is the one that failed: add it after N.
"""

import asyncio
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine import GAMES
from p2p import (
    Caught,
    Chair,
    Latecomer,
    Notice,
    Presence,
    ProposalDropped,
    Proposed,
    Said,
    SeatsWanted,
    WentOn,
)
from tests.client.scripted import CHEAT, TRANSCRIPT, table
from tests.tui.player import seated
from tests.tui.scenes import LONG_NAMES

STEPS = 150
KEYS = [
    *["left", "right", "enter"] * 6,
    *["escape", "up", "down"] * 2,
    "tab",
    *"akj0567scdhnplftgbx?",
]
SIZES = [(80, 24), (80, 24), (97, 31), (120, 40), (50, 10)]
UPDATES = [
    Presence(frozenset({1, 3}), frozenset({3})),
    Presence(frozenset(), frozenset()),
    SeatsWanted((Latecomer(LONG_NAMES[1], b""),)),
    Proposed(LONG_NAMES[2], ((1, Chair(LONG_NAMES[3])),), True, LONG_NAMES, True),
    ProposalDropped("[/no]"),
    Said(LONG_NAMES[3], None, "👩‍👩‍👧 é́ " * 20),
    Notice("[/x]"),
]
ENDING_UPDATES = [WentOn((1, 2), False), Caught(CHEAT, LONG_NAMES[1], None, TRANSCRIPT)]


async def soak(seed, folder):
    chance = Random(seed)
    game = chance.choice(list(GAMES))
    preset, seat = chance.choice(list(GAMES[game].presets)), chance.choice([0, 0, 1, None])
    it = table(game, preset, {"hands": 2}, seed=seed, seat=seat, names=LONG_NAMES).deal()
    async with seated(folder, it, learnt=(), bot_level="easy") as player:
        for _ in range(STEPS):
            roll, state = chance.random(), it.hand.state
            if roll < 0.45:
                await player.press(*chance.choices(KEYS, k=chance.randint(1, 4)))
            elif roll < 0.6:
                await player.click_at(*map(chance.randrange, player.app.size))
            elif roll < 0.63:
                await player.pilot.resize_terminal(*chance.choice(SIZES))
            elif roll < 0.68:
                it.send(chance.choice(UPDATES if roll > 0.632 else ENDING_UPDATES))
            elif state.turn is not None:
                move = chance.choice(it.hand.view(state.turn).legal_moves[:8])
                it.moves(str(move)).until(lambda _: chance.random() < 0.5)
            elif state.winner is None:
                it.deal()
            if player.app.has_exited.is_set():
                return


async def main(count=20, first=0):
    for seed in range(first, first + count):
        print(f"seed {seed}", flush=True)
        with TemporaryDirectory() as folder:
            async with asyncio.timeout(300):
                await soak(seed, Path(folder))


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
