"""Homes saved in mid-hand. Every release must resume them: never make them anew.

`format-2` is from an evening. North has played a match with bots, which East has fetched. In the
second, West was waiting, South has left, and North and East have gone on with a bot.
"""

import shutil
from pathlib import Path

import pytest

from archive import Home, VerifiedEntries, verified
from engine import spell
from p2p import Address, LobbyChanged, Presence, Resume, Started, Tonight, World, YourTurn
from p2p.common.evening import Machine
from p2p.store.disk import Files
from p2p.store.seat_file import SeatFile, read_saved
from protocol import ED25519, audit
from tests.support.tables import finish

FORMAT_1, FORMAT_2 = (Path(__file__).parent / f"format-{n}" for n in (1, 2))


@pytest.mark.parametrize(
    ("game", "guests", "cards"),
    [
        ("200", [], "AC QC 9C 7C KD 10D 9D 8D"),
        ("200-second-hand", [], "QS JS 9S AC QC JC 10C 7C 7H"),
        ("500", ["East"], "10S 9S JC KD 5D KH JH 8H 7H"),
    ],
)
async def test_a_seat_saved_in_format_1_has_its_cards_and_finishes(room, game, guests, cards):
    shutil.copytree(FORMAT_1 / game, room.folder, dirs_exist_ok=True)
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
    shutil.copytree(FORMAT_1 / "500", room.folder, dirs_exist_ok=True)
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


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=lambda folder: folder.name)
def test_a_seat_that_is_saved_again_keeps_every_byte_and_its_format(folder, tmp_path):
    paths = list(folder.rglob("*.secret"))
    for path in paths:
        SeatFile(Files(), tmp_path / "again", None, None).save(read_saved(Files(), path))
        assert (tmp_path / "again").read_bytes() == path.read_bytes()
    assert len(paths) >= 3


def test_a_seat_saved_in_format_2_opens_whole():
    saved = read_saved(Files(), FORMAT_2 / "North/seats/d2e15f53bc68-seat0.secret")
    first, second = saved.charters
    assert second.terms.continues.match == first.terms.match
    assert [(each.seat, each.bot) for each in second.secrets] == [
        (0, None),
        (2, "strong"),
        (3, "modest"),
    ]
    assert (saved.code, saved.port, saved.is_closed) == ("7-maple-otter-lamp", 25591, False)
    assert (saved.evening.host, saved.waiting) == ("North", ("West",))
    assert saved.evening.machines[1] == Machine("East", 2, (Address("127.0.0.1", 25592),))
    (played,) = saved.evening.matches
    assert (played.players, played.size) == (("North", None, None, None), 48065)


def test_the_digests_of_verified_entries_hold_for_as_long_as_the_checks_do(monkeypatch):
    for name, then in {"CHECKS": 1, "VERSION": 2, "REVISION": 1}.items():
        monkeypatch.setattr(verified, name, then)
    home = Home.at(FORMAT_2 / "North")
    transcripts = [path.read_bytes() for path in home.transcripts.iterdir()]
    lacking = [VerifiedEntries(home, ED25519, each).bytes_lacking(each) for each in transcripts]
    assert lacking == [0, 0, 0]


@pytest.mark.long
async def test_an_evening_saved_in_format_2_finishes_its_match_and_goes_on(room):
    shutil.copytree(FORMAT_2, room.folder, dirs_exist_ok=True)
    north = await room.open("North", Resume(), world=World())
    east = await room.open("East", Resume(at=(north.address,)), world=World(), auto="modest")
    assert spell((await north.next(YourTurn)).view.cards) == "KS AC KC 10C 7C 8D 5D KH QH"
    (fetched,) = (east.setup.home.data / "tonight").iterdir()
    await east.until(lambda: east.all(Tonight))
    assert east.all(Tonight) == [Tonight((fetched,), lacking=0)]
    assert audit(fetched.read_bytes()).verdict == "valid"

    north.table.let_bot_play("modest")
    report = audit(await finish([north, east]))
    assert (report.verdict, len(report.continuations)) == ("valid", 1)
    east.table.rematch()
    lobby = await east.next(LobbyChanged)
    assert (lobby.matches_played, lobby.seat) == (2, 1)
