"""No cut file, backup, sync tool or sleep makes an honest seat sign twice."""

import asyncio
import shutil
import time

import pytest

from engine import Moved, choose_rules
from p2p import (
    Caught,
    Chartered,
    Ended,
    Happened,
    Notice,
    Presence,
    Resume,
    Solo,
    Started,
    Stopped,
    TableError,
    WentOn,
    YourTurn,
    saved_seats,
)
from p2p.common import limits
from p2p.match.gossip import Gossip
from p2p.match.roll_call import RollCall
from p2p.net.link import Link
from protocol import Kind, audit, write_transcript
from tests.p2p.peeking import (
    catch_up,
    consent,
    hear_out,
    hold_when,
    let_bots_play,
    links_of,
    log_of,
    match_of,
    node_of,
    play_until,
    reach,
    stall_at,
    within,
)
from tests.support.stand_in import STAND_IN
from tests.support.tables import PATIENCE, fast_world, finish


def calls_of(seat, peer):
    events = (update.event for update in peer.all(Happened))
    return [event.move for event in events if isinstance(event, Moved) and event.seat == seat]


@pytest.mark.parametrize("loss", ["a torn record", "a restored backup"])
@pytest.mark.long
async def test_a_seat_that_lost_its_call_is_not_asked_again_but_gets_it_back(room, loss):
    north, east, south = peers = await room.table(people=3)
    view = (await stall_at(peers, north)).view
    await south.close()
    east.table.let_bot_play(None)
    home, backup = room.folder / "North", room.folder / "backup"
    shutil.copytree(home, backup)
    count = log_of(north).count
    north.table.play(view, call := view.legal_moves[0])
    await east.until(lambda: calls_of(0, east))
    await north.close()
    await east.close()
    if loss == "a torn record":
        log = log_of(north)
        whole = log.path.read_bytes()
        log.path.write_bytes(whole[: whole.index(log.records[count].signature)])
    else:
        shutil.rmtree(home)
        backup.rename(home)

    north = await room.open("North", Resume())
    south = await room.open("South", Resume(at=(north.address,)))
    await north.next(Presence, lambda presence: presence.away == {1})
    await hear_out(north, south)
    assert not north.all(YourTurn) and not calls_of(0, north)

    east = await room.open("East", Resume(at=(north.address,)))
    await north.until(lambda: calls_of(0, north))
    assert calls_of(0, north) == [call] and YourTurn(view) not in north.updates
    let_bots_play(peers := [north, east, south])
    assert audit(await finish(peers), STAND_IN).verdict == "valid"


async def test_a_solo_transcript_that_lost_a_scored_hand_is_kept_aside_with_a_notice(room):
    player = await room.open("North", Solo(choose_rules("500", options=[("hands", 2)]), "modest"))
    await play_until(player, lambda state: state.scored)
    await player.close()
    path = log_of(player).path
    path.write_bytes(cut := path.read_bytes()[: path.stat().st_size // 3])

    back = await room.open("North", Resume())
    assert not (await back.next(YourTurn)).view.state.scored
    kept = list(path.parent.glob("*.damaged"))
    assert [aside.read_bytes() for aside in kept] == [cut]
    assert [str(kept[0]) in notice.text for notice in back.all(Notice)] == [True]


async def test_a_copy_of_a_seat_in_use_is_in_use_whatever_it_is_called(room):
    host = await room.host(bots=3)
    await host.next(YourTurn)
    (path,) = host.setup.home.seats.glob("*.secret")
    shutil.copy(path, path.with_stem(f"{path.stem} (conflicted copy)"))
    with pytest.raises(TableError, match="That seat is in use"):
        await room.open("North", Resume())
    assert [seat.in_use for seat in saved_seats(host.setup.home)] == [True]


@pytest.mark.parametrize("has_stored", [False, True], ids=["about to shuffle", "about to send"])
@pytest.mark.long
async def test_a_laptop_that_wakes_to_find_its_seat_played_elsewhere_stands_down(
    room, laptop, monkeypatch, has_stored
):
    is_held = True
    hold_when(monkeypatch, lambda position: is_held and position.due == (1, Kind.SHUFFLE))
    north = await room.host(bots=2, auto="modest")
    east = await room.join(north, "East", unattended=True, world=laptop.world)
    await reach([north, east], lambda position: position.due == (1, Kind.SHUFFLE))

    def sync():
        shutil.copytree(room.folder / "East", room.folder / "Desktop")

    await within(east, sync)
    count, is_held = log_of(east).count, False
    laptop.is_sleepy = lambda: log_of(east).count == count + has_stored
    await laptop.until_asleep()

    desktop = await room.open("Desktop", Resume())
    await desktop.next(YourTurn)
    laptop.wake()
    outcome = await east.next(Stopped | Caught)
    assert isinstance(outcome, Stopped) and "played from another copy" in outcome.reason
    let_bots_play([desktop])
    assert audit(await finish([north, desktop]), STAND_IN).verdict == "valid"


async def test_someone_alone_with_bots_who_lost_entries_is_not_blamed_by_a_watcher(room):
    north = await room.host(bots=3)
    await north.next(YourTurn)
    watcher = await room.join(north, "Television", watch=True)
    await catch_up([watcher], north)
    await north.close()
    path = log_of(north).path
    path.write_bytes(write_transcript(log_of(north).records[:10]))

    back = await room.open("North", Resume(), auto="modest")
    await back.next(Ended)
    for link in links_of(watcher):
        link.drop()
    await within(watcher, lambda: node_of(watcher).dial_host([back.address]))
    ended = await watcher.next(Ended)
    assert audit(ended.transcript.read_bytes(), STAND_IN).verdict == "valid"
    assert not watcher.all(Caught) and not back.all(Caught)
    assert list(ended.transcript.parent.glob("*.damaged"))


async def test_of_two_copies_that_both_dial_the_earlier_stops_and_the_later_keeps_its_link(room):
    north, east = peers = await room.table(people=2)
    await stall_at(peers, east)
    await east.close()
    shutil.copytree(room.folder / "East", room.folder / "Copy")
    earlier = await room.open("East", Resume())
    await earlier.next(YourTurn)
    assert match_of(earlier).roll_call.is_done
    world = fast_world(date=lambda: time.time() + 60)
    later = await room.open("Copy", Resume(), world=world)
    assert "another copy" in (await earlier.next(Stopped)).reason
    let_bots_play([north, later])
    await finish([north, later])


@pytest.mark.long
async def test_a_seat_that_lost_the_whole_file_of_its_continuation_returns_to_it(room):
    north, east, south = peers = await room.table(people=3)
    await stall_at(peers, east)
    north.table.propose({1: "modest"})
    await consent([south])
    south.table.let_bot_play(None)
    await south.next(Started)
    await south.close()
    log_of(south).path.unlink()
    await finish([north, await room.open("South", Resume(), auto="modest")])


@pytest.mark.long
async def test_an_earlier_copy_that_goes_on_alone_is_not_blamed_for_what_it_never_sent(
    room, monkeypatch
):
    north, east = peers = await room.table(people=2)
    view = (await stall_at(peers, east)).view
    shutil.copytree(room.folder / "East", room.folder / "Copy")
    count, (first, second, *_) = log_of(east).count, view.legal_moves
    with monkeypatch.context() as cut_off:
        cut_off.setattr(Link, "_write", lambda link, data: None)
        east.table.play(view, first)
        await east.until(lambda: calls_of(1, east))
        await north.close()
        await east.next(Presence, lambda presence: 0 in presence.away)
    unsent = log_of(east).records[count]
    east.table.propose({})
    await east.next(Started)
    await east.close()

    north = await room.open("North", Resume())
    copy = await room.open("Copy", Resume(at=(north.address,)))
    copy.table.play((await copy.next(YourTurn)).view, second)
    await north.until(lambda: calls_of(1, north))
    await north.close()
    await copy.close()
    take_batch, was_shown = Gossip._take_batch, asyncio.Event()

    async def noting(gossip, neighbour, batch):
        await take_batch(gossip, neighbour, batch)
        if unsent in batch.records:
            was_shown.set()

    monkeypatch.setattr(Gossip, "_take_batch", noting)
    east = await room.open("East", Resume())
    north = await room.open("North", Resume(at=(east.address,)))
    await asyncio.wait_for(was_shown.wait(), PATIENCE)
    assert log_of(north).fault is None
    await east.close()
    copy = await room.open("Copy", Resume(at=(north.address,)))
    let_bots_play([north, copy])
    assert audit(await finish([north, copy]), STAND_IN).verdict == "valid"


@pytest.mark.parametrize("is_watching", [False, True], ids=["plays on", "goes to watch"])
@pytest.mark.long
async def test_a_player_who_meets_the_earlier_copy_first_keeps_its_unsent_entry_out_of_the_log(
    room, monkeypatch, is_watching
):
    north, east = peers = await room.table(people=2)
    view = (await stall_at(peers, east)).view
    shutil.copytree(room.folder / "East", room.folder / "Copy")
    count, (first, second, *_) = log_of(east).count, view.legal_moves
    await north.close()
    with monkeypatch.context() as unaware:
        unaware.setattr(RollCall, "is_done", True)
        east.table.play(view, first)
        await east.until(lambda: calls_of(1, east))
    await east.next(Presence, lambda presence: 0 in presence.away)
    unsent = log_of(east).records[count]
    east.table.propose({})
    await east.next(Started)

    north = await room.open("North", Resume(at=(east.address,)))
    await north.next(WentOn)
    assert log_of(north).count == count
    if is_watching:
        north.table.follow()
        await north.next(Chartered, lambda chartered: chartered.terms.continues)
        assert log_of(north).has(unsent.hash)
        return
    await east.close()
    copy = await room.open("Copy", Resume(at=(north.address,)))
    copy.table.play((await copy.next(YourTurn)).view, second)
    let_bots_play([north, copy])
    assert audit(await finish([north, copy]), STAND_IN).verdict == "valid"


@pytest.mark.long
async def test_an_earlier_copy_that_agrees_to_a_change_of_seats_still_hides_what_it_never_sent(
    room, monkeypatch
):
    north, east = peers = await room.table(people=2)
    view = (await stall_at(peers, east)).view
    shutil.copytree(room.folder / "East", room.folder / "Copy")
    first, second, *_ = view.legal_moves
    with monkeypatch.context() as cut_off:
        cut_off.setattr(Link, "_write", lambda link, data: None)
        east.table.play(view, first)
        await east.until(lambda: calls_of(1, east))
        await east.close()
    copy = await room.open("Copy", Resume(at=(north.address,)))
    copy.table.play((await copy.next(YourTurn)).view, second)
    await north.until(lambda: calls_of(1, north))
    await copy.close()

    east = await room.open("East", Resume(at=(north.address,)))
    east.table.propose({2: "modest"})
    await east.until(lambda: east.all(Caught) or second in calls_of(1, east))
    assert not east.all(Caught) and log_of(north).fault is None


@pytest.mark.long
async def test_a_copy_that_is_resumed_dials_the_earlier_one_with_nobody_between_them(room):
    north, east = peers = await room.table(people=2)
    await stall_at(peers, east)
    await north.close()
    await east.next(Presence, lambda presence: 0 in presence.away)
    shutil.copytree(room.folder / "East", room.folder / "Copy")
    later = await room.open("Copy", Resume())
    async with asyncio.timeout(PATIENCE):
        while not links_of(later):
            await within(later, lambda: None)
    assert [link.remote for link in links_of(later)] == [east.address]


@pytest.mark.long
async def test_a_third_copy_is_not_answered_while_the_first_may_not_know_that_it_lost_its_link(
    room, laptop, monkeypatch
):
    monkeypatch.setattr(limits, "SILENCE", 3600)
    north = await room.host(bots=2)
    east = await room.join(north, "East", unattended=True, world=laptop.world)
    await stall_at([north, east], east)
    for name in ("Second", "Third"):
        shutil.copytree(room.folder / "East", room.folder / name)
    laptop.awake.clear()  # It hears nothing, and its link stays open.

    second = await room.open("Second", Resume(at=(north.address,)))
    async with asyncio.timeout(PATIENCE):
        while not any(link.taken_at for link in links_of(north)):
            await within(north, lambda: None)
    world = fast_world(date=lambda: time.time() + 60)
    third = await room.open("Third", Resume(at=(north.address,)), world=world)
    await second.next(Stopped)
    taken_at = node_of(third).stage._keys.taken_at
    async with asyncio.timeout(PATIENCE):
        while {link.taken_at for link in links_of(north)} != {taken_at}:
            await within(north, lambda: None)
    await hear_out(north, third)
    await hear_out(third, north)
    assert not match_of(third).roll_call.is_done
