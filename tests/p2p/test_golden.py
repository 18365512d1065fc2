"""Homes saved in mid-hand, in format 1. Every release must resume them: never make them anew."""

import shutil
from pathlib import Path

import pytest

from engine import spell
from p2p import Presence, Resume, Started, World, YourTurn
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


@pytest.mark.long
async def test_a_match_of_version_1_goes_on_in_version_2_with_a_bot_for_one_seat(room):
    shutil.copytree(GOLDEN / "500", room.folder, dirs_exist_ok=True)
    north = await room.open("North", Resume(), world=World())
    east = await room.open("East", Resume(at=(north.address,)), world=World())
    view = (await north.next(YourTurn)).view
    north.table.play(view, view.legal_moves[0])
    await east.next(YourTurn)
    await east.close()
    await north.next(Presence, lambda presence: 1 in presence.away)
    north.table.propose({1: "modest"})
    assert (await north.next(Started)).terms.people == (0,)
    north.table.let_bot_play("modest")

    report = audit(await finish([north]))
    assert report.verdict == "valid"
    assert [terms.version for terms in report.charters] == [1, 2]
    assert [(hand.terms.version, hand.is_void) for hand in report.hands][:2] == [
        (1, True),
        (2, False),
    ]
