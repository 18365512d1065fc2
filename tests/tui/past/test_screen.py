import asyncio
import re
from threading import Event

from archive import Home, batch
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN
from tests.tui.replay.viewing import prose, settled
from tui.app import CardpeerApp
from tui.past.screen import PastMatchesScreen


def app_with(folder, **files):
    home = Home.at(folder)
    home.transcripts.mkdir(exist_ok=True)
    for name, data in files.items():
        (home.transcripts / f"{name}.cardpeer").write_bytes(data)
    return CardpeerApp(home, lambda: PastMatchesScreen(home, STAND_IN))


async def test_a_new_home_says_that_there_is_nothing_yet(tmp_path):
    async with app_with(tmp_path).run_test(size=(80, 24)) as pilot:
        await settled(pilot)
        await pilot.press("enter", "down", "left")
        assert "No matches yet" in prose(pilot)


async def test_matches_records_and_damage_are_listed_and_a_match_is_replayed(tmp_path):
    app = app_with(tmp_path, a=made.awkward(), b=made.forked()[0], **{"[b]c": b""})
    async with app.run_test(size=(80, 24)) as pilot:
        await settled(pilot)
        shown = prose(pilot)
        assert "(unfinished) Ann & Cy against Bo & Di, 0 to 0" in shown
        assert "[/bad]" in shown and "rule holds." in shown and "a.cardpeer" in shown

        await pilot.press("enter")
        await settled(pilot)
        assert "Hand 1 of 3" in prose(pilot)
        await pilot.press("escape", "right")
        assert "Robin (bot) 500" in prose(pilot) and "Contracts made" in prose(pilot)
        assert "Won Points Left" in prose(pilot)
        assert re.search(r"\[@click=x\] 500 0 of 1 (0|-\d+) 1 ", prose(pilot))
        await pilot.press("right", "right")
        assert "[b]c.cardpeer" in prose(pilot) and "This is an empty file." in prose(pilot)


async def test_a_newer_file_has_its_own_tab_and_a_carried_cheat_is_told_once(tmp_path):
    cheated = made.caught_and_continued().transcript()
    app = app_with(tmp_path, a=cheated, b=made.from_later_releases()["option"])
    async with app.run_test(size=(80, 24)) as pilot:
        await settled(pilot)
        assert prose(pilot).count("Di (seat 3)") == 1
        await pilot.press("left")
        shown = prose(pilot)
        assert "Newer files (1)" in shown and "upgrade cardpeer" in shown and "amaged" not in shown


async def test_leaving_stops_the_checking(tmp_path, monkeypatch):
    has_begun, has_left, outcome = Event(), Event(), asyncio.Queue()
    loop, audit_file = asyncio.get_running_loop(), batch.audit_file

    def held_up(*arguments):
        has_begun.set()
        has_left.wait(60)
        report = None
        try:
            report = audit_file(*arguments)
            return report
        finally:
            loop.call_soon_threadsafe(outcome.put_nowait, report)

    monkeypatch.setattr(batch, "audit_file", held_up)
    async with app_with(tmp_path, a=made.awkward()).run_test(size=(80, 24)) as pilot:
        assert await asyncio.to_thread(has_begun.wait, 60)
        await pilot.pause()
        assert "Checking new transcripts" in prose(pilot)
        await pilot.press("escape")
    has_left.set()
    assert await outcome.get() is None
