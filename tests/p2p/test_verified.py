"""What a peer verifies as it plays is noted, and nothing else is."""

import pytest

from archive import Home
from archive.verified import VerifiedEntries
from engine import choose_rules
from p2p import Caught, Presence, Resume, Solo, Started, YourTurn
from p2p.store.disk import Files
from p2p.store.judged import Judged
from p2p.store.log import Log
from protocol import ED25519, Entry, framed, read_transcript
from tests.p2p.peeking import let_bots_play, log_of, make_cheat, stall_at
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN
from tests.support.tables import NAMES, fast_world, finish, setup_for

ONE_HAND = choose_rules("200", options=[("hands", 1)])


def unverified(home, data, group=STAND_IN):
    verified = VerifiedEntries(home, group, data)
    entries = [item for item in read_transcript(data) if isinstance(item, Entry)]
    assert entries
    return [entry for entry in entries if entry not in verified]


async def test_a_seat_and_a_watcher_note_every_entry_and_only_for_their_own_group(room):
    host = await room.host(ONE_HAND, bots=3)
    await host.next(YourTurn)
    watcher = await room.join(host, "Wes", watch=True)
    await watcher.next(Started)
    let_bots_play([host])
    data = await finish([host, watcher])
    for peer in (host, watcher):
        assert unverified(peer.setup.home, data) == []
        assert len(unverified(peer.setup.home, data, ED25519)) == log_of(peer).count - 1


async def test_a_match_that_is_left_and_resumed_has_no_gap(room):
    solo = await room.open("North", Solo(ONE_HAND, "modest"))
    await solo.next(YourTurn)
    assert unverified(solo.setup.home, log_of(solo).path.read_bytes()) == []
    await solo.close()
    back = await room.open("North", Resume(), auto="modest")
    assert unverified(back.setup.home, await finish([back])) == []


def test_what_a_resumed_log_takes_on_trust_is_not_noted(room):
    """A signed entry with a false proof, put into the file while the peer was away."""
    home, match = room.setup("North").home, made.new_match().play(made.in_trick(1, 2))
    path = room.folder / "m.cardpeer"
    path.write_bytes(data := match.transcript() + framed(made.play_unproved(match)))
    log = Log(Files(), home, STAND_IN, Judged())
    log.load(path, None, lambda *_: None)
    assert log.count == len(match.referee.records) + 1 == len(unverified(home, data)) + 1


@pytest.mark.long
async def test_a_continuation_is_noted_with_the_match_that_it_continues(room):
    north, east = peers = await room.table(ONE_HAND, people=2)
    await stall_at(peers, north)
    await east.close()
    await north.next(Presence, lambda presence: presence.away == {1})
    north.table.propose({})
    await north.next(Started, lambda started: started.terms.continues)
    let_bots_play([north])
    assert unverified(north.setup.home, await finish([north])) == []


@pytest.mark.long
async def test_a_cheat_s_entry_is_never_noted(room, monkeypatch):
    make_cheat(monkeypatch, "East", "shuffle-swaps-in-a-card")
    north, _ = await room.table(ONE_HAND, people=2, auto="modest")
    caught = await north.next(Caught)
    data = caught.transcript.read_bytes()
    [false] = caught.fault.evidence.entries
    assert unverified(north.setup.home, data) == []
    assert false not in VerifiedEntries(north.setup.home, STAND_IN, data)


@pytest.mark.long
async def test_the_peers_of_one_laptop_share_a_home_and_spoil_nothing(room):
    home = Home.at(room.folder)
    room.setup = lambda name, **changes: setup_for(name, home.data, **changes)
    peers = await room.table(ONE_HAND, world=fast_world(), auto="modest")
    assert unverified(home, await finish(peers)) == []
    [folder] = (home.data / "verified").iterdir()
    assert len({path.read_bytes() for path in folder.iterdir()}) == 1
    assert len(list(folder.iterdir())) == len(NAMES)


async def test_a_match_goes_on_where_nothing_can_be_noted(room):
    (room.folder / "North").mkdir()
    (room.folder / "North" / "verified").write_bytes(b"in the way")
    solo = await room.open("North", Solo(ONE_HAND, "modest"), auto="modest")
    assert len(unverified(solo.setup.home, await finish([solo]))) == log_of(solo).count - 1
