import errno

import pytest

from engine import choose_rules
from p2p import (
    Ended,
    Happened,
    Notice,
    Presence,
    Resume,
    Started,
    Stopped,
    TableError,
    YourTurn,
    saved_seats,
)
from p2p.store.disk import Files
from protocol import Purpose, audit, records, referee
from tests.p2p.peeking import let_bots_play, log_of, stall_at
from tests.support.stand_in import STAND_IN
from tests.support.tables import NAMES, fast_world, finish


async def test_a_player_comes_back_to_the_same_seat_and_cards_and_is_told_it_all_again(room):
    peers = await room.table()
    turn = await stall_at(peers, peers[2])
    await peers[2].close()
    assert (await peers[0].next(Presence)).away == {2}

    back = await room.open("South", Resume())
    assert (await back.next(YourTurn)).view == turn.view
    assert [u.event for u in back.all(Happened)] == [u.event for u in peers[2].all(Happened)]
    assert back.all(Started) == peers[2].all(Started)
    assert (await peers[0].next(Presence)).away == set()
    peers[2] = back
    let_bots_play(peers)
    assert audit(await finish(peers), STAND_IN).verdict == "valid"
    assert saved_seats(back.setup.home) == []


@pytest.mark.long
async def test_all_stop_and_come_back_on_new_ports_with_one_address_between_them(room):
    peers = await room.table()
    await stall_at(peers, peers[1])
    for peer in peers:
        await peer.close()
    first = await room.open("West", Resume(), auto="modest")
    assert (await first.next(Presence)).away == {0, 1, 2}
    rest = [await room.open(name, Resume(at=(first.address,)), auto="modest") for name in NAMES[:3]]
    await finish([first, *rest])


async def test_one_process_holds_a_seat(room):
    host = await room.host(bots=3)
    await host.next(YourTurn)
    assert [seat.in_use for seat in saved_seats(host.setup.home)] == [True]
    with pytest.raises(TableError, match="in use"):
        await room.open("North", Resume())


@pytest.mark.parametrize("resume", [Resume(), Resume("abc"), Resume(seat=2)])
async def test_having_nothing_to_resume_is_said_plainly(room, resume):
    with pytest.raises(TableError, match="There is no saved seat"):
        await room.open("North", resume)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-20],
        lambda data: data[:-20] + bytes(20),
        lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:],
        lambda data: b"",
    ],
    ids=["torn", "torn and padded", "a flipped bit", "emptied"],
)
@pytest.mark.long
async def test_a_damaged_log_is_mended_from_the_others_before_anything_is_signed(room, damage):
    peers = await room.table(people=2)
    await stall_at(peers, peers[1])
    await peers[0].close()
    path = log_of(peers[0]).path
    path.write_bytes(damaged := damage(path.read_bytes()))
    peers[0] = await room.open("North", Resume())
    let_bots_play(peers)
    assert audit(await finish(peers), STAND_IN).verdict == "valid"
    kept = list(path.parent.glob("*.damaged"))
    told = [
        notice for notice in peers[0].all(Notice) for aside in kept if str(aside) in notice.text
    ]
    assert len(told) == len(kept) == (not path.read_bytes().startswith(damaged) or not damaged)
    assert all(aside.read_bytes() == damaged for aside in kept)


async def left_in_the_second_hand(room):
    """A host with three bots who has gone away; and the turn that was waiting."""
    host = await room.host(choose_rules("500", options=[("hands", 2)]), bots=3)
    while (turn := await host.next(YourTurn)).view.state.number < 2:
        host.table.play(turn.view, turn.view.legal_moves[0])
    await host.close()
    return host, turn


async def test_resuming_checks_no_proof_and_only_the_signatures_since_the_last_hand(
    room, monkeypatch
):
    host, turn = await left_in_the_second_hand(room)
    log, signed, is_signed = log_of(host).referee, [], records.is_signed
    this_hand = log.records[log.count_at(log.position.dealing.anchor) :]
    monkeypatch.setattr(records, "is_signed", lambda *a: signed.append(a) or is_signed(*a))
    monkeypatch.delattr(referee, "check_payload")

    back = await room.open("North", Resume())
    assert (await back.next(YourTurn)).view == turn.view
    assert [a[-1] for a in signed if Purpose.ENTRY in a] == [entry.body for entry in this_hand]


async def test_a_signature_that_rots_in_an_earlier_hand_is_still_found(room):
    host, _ = await left_in_the_second_hand(room)
    ledger = log_of(host)
    signature = ledger.records[20].signature
    ledger.path.write_bytes(ledger.path.read_bytes().replace(signature, bytes(64)))

    back = await room.open("North", Resume())
    assert "was damaged" in (await back.next(Notice)).text
    assert bytes(64) not in ledger.path.read_bytes()


async def test_a_damaged_or_newer_secret_is_never_used(room):
    host = await room.host(bots=3)
    await host.next(YourTurn)
    await host.close()
    (path,) = host.setup.home.seats.glob("*.secret")
    sound = path.read_bytes()
    for at, message in [(len(sound) // 2, "is damaged"), (20, "newer cardpeer")]:
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        with pytest.raises(TableError, match=message):
            await room.open("North", Resume())


async def test_resuming_a_decided_match_hands_round_what_a_peer_lacks(room):
    peers = await room.table(people=2, auto="modest")
    whole = await finish(peers)
    for peer in peers:
        await peer.close()
    peers[1].all(Ended)[0].transcript.write_bytes(whole[: len(whole) // 2])
    match = peers[0].all(Started)[0].terms.match.hex()[:8]
    host = await room.open("North", Resume(match))
    guest = await room.open("East", Resume(match, at=(host.address,)))
    assert await finish([host, guest]) == whole


async def test_an_abandoned_match_is_not_offered_again_and_the_others_know(room):
    peers = await room.table(people=2)
    await stall_at(peers, peers[0])
    peers[1].table.abandon()
    await peers[1].close()
    assert (await peers[0].next(Presence)).gone == {1}
    assert saved_seats(peers[1].setup.home) == []


class FailingFiles(Files):
    error = None

    def sync(self, path):
        if self.error:
            raise OSError(self.error, errno.errorcode[self.error])
        super().sync(path)


@pytest.mark.parametrize("error", [errno.ENOSPC, errno.EROFS])
@pytest.mark.long
async def test_a_disk_that_fails_stops_the_seat_before_it_sends(room, error):
    disk = FailingFiles()
    host = await room.host(bots=2)
    guest = await room.join(host, "East", unattended=True, world=fast_world(disk=disk))
    turn = await stall_at([host, guest], guest)
    count, disk.error = log_of(host).count, error
    guest.table.play(turn.view, turn.view.legal_moves[0])

    reason = (await guest.next(Stopped)).reason
    assert "Cannot write" in reason and "Nothing unsaved was sent" in reason
    await host.next(Presence)
    assert log_of(host).count == count
    await finish([host, await room.open("East", Resume(), auto="modest")])


async def test_a_home_that_cannot_be_written_stops_a_match_before_it_is_signed(room):
    (room.folder / "North").write_text("a file, where the folder should be", encoding="utf-8")
    host = await room.host(bots=3)
    assert "Cannot write" in (await host.next(Stopped)).reason
