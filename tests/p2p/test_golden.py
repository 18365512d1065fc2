"""Homes saved in mid-hand, in format 1. Every release must resume them: never make them anew."""

import shutil
from pathlib import Path

import pytest

from engine import spell
from p2p import Resume, World, YourTurn
from protocol import audit
from tests.support.tables import finish

GOLDEN = Path(__file__).parent / "format-1"


@pytest.mark.parametrize(
    ("game", "guests", "cards"),
    [
        ("200", [], "AC QC 9C 7C KD 10D 9D 8D"),
        ("200-second-hand", [], "QS JS 9S AC QC JC 10C 7C 7H"),
        ("500", ["East"], "10S 9S JC KD 5D KH JH 8H 7H"),
    ],
)
async def test_a_seat_saved_in_format_1_has_its_cards_and_finishes(room, game, guests, cards):
    shutil.copytree(GOLDEN / game, room.folder, dirs_exist_ok=True)
    north = await room.open("North", Resume(), world=World())
    others = [
        await room.open(name, Resume(at=(north.address,)), world=World(), auto="modest")
        for name in guests
    ]
    assert spell((await north.next(YourTurn)).view.cards) == cards
    north.table.let_bot_play("modest")
    assert audit(await finish([north, *others])).verdict == "valid"
