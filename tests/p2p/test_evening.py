"""A lobby that lasts: waiting, sitting and standing, new rules, and a host who comes and goes."""

import asyncio

import pytest

from engine import choose_rules
from p2p import (
    Chartered,
    Code,
    Ended,
    Join,
    LobbyChanged,
    Onlooker,
    Presence,
    ProposalDropped,
    Proposed,
    Resume,
    Rotation,
    Said,
    Started,
    Stopped,
    TableError,
    Tonight,
    Waiting,
    WentOn,
    YourTurn,
    saved_seats,
)
from p2p.common import limits
from p2p.common.messages import FilePart
from p2p.lobby.room import Room
from p2p.peer.transcripts import Transcripts
from protocol import TableOptions
from tests.p2p.peeking import let_bots_play, node_of
from tests.support.tables import CODE, PATIENCE, finish

SHORT = choose_rules("200", options=[("hands", 1)])


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(limits, "TICK", 0.05)
    monkeypatch.setattr(limits, "ASKING_AROUND", 0.1)


def names(lobby):
    return " ".join(chair.name.split()[0] if chair else "-" for chair in lobby.chairs)


async def seen(peer, chairs, *waiters):
    def is_so(lobby):
        return names(lobby) == chairs and sorted(lobby.waiting) == sorted(waiters)

    return await peer.next(LobbyChanged, is_so)


async def gather(room, *guests, bots=0, **changes):
    peers = [await room.host(SHORT, bots, **changes)]
    for name in guests:
        peers.append(await room.join(peers[0], name, **changes))
        await peers[-1].next(LobbyChanged)
    return peers


async def play(peers):
    """Everyone agrees to what they last saw. Gives the transcript."""
    for peer in peers:
        peer.table.agree()
    return await finish(peers)


async def test_a_fifth_person_waits_chats_and_sits_when_someone_stands(room):
    north, east, fifth = await gather(room, "East", "Fifth", bots=2)
    assert (await seen(east, "North East Bot Bot", "Fifth")).onlookers == (
        Onlooker("Fifth", None, True),
    )
    fifth.table.say("room for one?")
    assert await east.next(Said) == Said("Fifth", None, "room for one?")
    fifth.table.sit(1)  # A person's chair is not to be had.
    fifth.table.say("no?")
    await east.next(Said)
    east.table.stand(waits=False)
    await seen(fifth, "North - Bot Bot", "Fifth")
    sixth = await room.join(north, "Sixth")
    await seen(sixth, "North - Bot Bot", "Fifth", "Sixth")
    fifth.table.sit(1)
    await seen(east, "North Fifth Bot Bot", "Sixth")
    east.table.sit(2)
    assert (await seen(east, "North Fifth East Bot", "Sixth")).seat == 2


async def test_those_who_agreed_are_asked_again_when_a_chair_changes_hands(room):
    north, east, south = await gather(room, "East", "South", bots=1)
    east.table.agree()
    await east.next(LobbyChanged, lambda lobby: lobby.own.agreed)
    north.table.stand_down(2)
    assert (await seen(east, "North East - Bot", "South")).own.agreed
    north.table.add_bot("modest")
    assert not (await seen(east, "North East Bot Bot", "South")).own.agreed
    assert not east.all(Chartered) and not south.all(Stopped)


async def test_a_host_who_does_not_ask_again_gets_no_key(room, monkeypatch):
    monkeypatch.setattr(Room, "ask_again", lambda room: None)
    north, east, _ = await gather(room, "East", "South", bots=1)
    await seen(east, "North East South Bot")  # A yes to an empty chair would cover the bot.
    monkeypatch.setattr(limits, "SIGNING_TIME", 0.3)
    east.table.agree()
    await north.next(LobbyChanged, lambda lobby: lobby.chairs[1] and lobby.chairs[1].agreed)
    north.table.stand_down(2)
    north.table.add_bot("modest")
    await seen(north, "North - Bot Bot", "South")
    assert not north.all(Chartered) and not east.setup.home.seats.exists()


async def test_new_rules_need_everyones_yes_and_are_the_ones_played(room):
    north, east, _ = peers = await gather(room, "East", "South", bots=1, auto="modest")
    east.table.agree()
    await east.next(LobbyChanged, lambda lobby: lobby.own.agreed)
    rules, options = choose_rules("500", options=[("hands", 1)]), TableOptions(hints=False)
    east.table.change_rules(choose_rules("200", "kitty"), options)
    north.table.change_rules(rules, options)
    for peer in peers:
        lobby = await peer.next(LobbyChanged, lambda lobby: lobby.rules != SHORT)
        assert (lobby.rules, lobby.options, lobby.own.agreed) == (rules, options, False)
        peer.table.agree()
    terms = (await east.next(Started)).terms
    assert (terms.rules, terms.options) == (rules, options)


async def test_someone_removed_cannot_come_back_with_the_code_nor_can_their_phones(room):
    north, east, stranger = await gather(room, "East", "Stranger")
    phone = await room.join(north, "Sly", watch=True, carrier="Stranger")
    await north.next(LobbyChanged, lambda lobby: lobby.onlookers)
    north.table.remove(2)
    for peer in (stranger, phone):
        assert "removed you" in (await peer.next(Stopped)).reason
        assert {lobby.code for lobby in peer.all(LobbyChanged)} == {str(CODE)}
    code = Code.parse((await east.next(LobbyChanged, lambda it: it.code != str(CODE))).code)
    assert code.number == CODE.number and east.table.code == north.table.code == str(code)
    for peer in (north, east):
        with pytest.raises(TableError, match="not this table's code"):
            await room.join(peer, "Stranger")
    await seen(await room.open("South", Join(code, (north.address,))), "North East South -")


async def test_the_host_can_remove_someone_who_only_watches(room):
    north = await room.host()
    stranger = await room.join(north, "Stranger", watch=True)
    (onlooker,) = (await north.next(LobbyChanged, lambda lobby: lobby.onlookers)).onlookers
    north.table.remove(onlooker)
    assert "removed you" in (await stranger.next(Stopped)).reason


async def test_when_the_host_goes_home_the_next_laptop_takes_over(room):
    north = await room.host(SHORT, bots=1)
    phone = await room.join(north, "Phone", carrier="South")
    await phone.next(LobbyChanged)
    east, south = await room.join(north, "East"), await room.join(north, "South")
    for peer in (east, south, phone):
        await seen(peer, "North Phone East Bot", "South")
    await north.close()
    assert (lobby := await seen(east, "- Phone East Bot", "South")).is_host
    assert (lobby.rules, lobby.code) == (SHORT, str(CODE))
    await seen(await room.join(south, "West"), "- Phone East Bot", "South", "West")


async def test_a_host_who_slept_through_being_replaced_comes_back_as_a_guest(
    room, laptop, monkeypatch
):
    north = await room.host(SHORT, world=laptop.world)
    east = await room.join(north, "East")
    await east.next(LobbyChanged)
    south = await room.join(north, "South")
    await seen(east, "North East South -")
    await seen(south, "North East South -")
    monkeypatch.setattr(limits, "HOST_WAIT", 0.1)
    monkeypatch.setattr(limits, "DIAL_TIME", 0.5)
    laptop.sleep()
    assert (await seen(east, "- East South -")).is_host
    laptop.wake()
    lobby = await north.next(LobbyChanged, lambda lobby: not lobby.is_host)
    assert (lobby.seat, lobby.host) == (0, 1)


@pytest.mark.long
async def test_someone_waiting_is_listed_in_the_match_and_is_given_time_to_accept_a_seat(
    room, monkeypatch
):
    monkeypatch.setattr("p2p.match.chat.ASK_EVERY", 0.05)
    monkeypatch.setattr("p2p.continuation.proposer.LAPSE", 1.0)
    monkeypatch.setattr(limits, "ANSWER_TIME", 1.5)
    north, east, fifth = await gather(room, "East", "Fifth", bots=2)
    east.table.agree()
    (comer,) = (await north.next(Waiting)).people
    await east.close()
    await north.next(Presence, lambda presence: 1 in presence.away)
    north.table.propose({1: comer})
    assert (await north.next(ProposalDropped)).reason == "Fifth did not answer in time."
    await fifth.next(ProposalDropped)
    monkeypatch.setattr("p2p.continuation.proposer.LAPSE", PATIENCE)
    monkeypatch.setattr(limits, "ANSWER_TIME", PATIENCE)
    north.table.propose({1: comer})
    assert (await fifth.next(Proposed)).asks_us
    fifth.table.answer(True)
    assert (await fifth.next(Started)).view.seat == 1


async def test_the_host_sits_out_and_still_hosts_and_a_latecomer_gets_the_transcripts(
    room, monkeypatch
):
    monkeypatch.setattr(limits, "FILE_PART", 5000)
    north, east, _ = peers = await gather(room, "East", "South", bots=2, auto="modest")
    north.table.stand(waits=True)
    await seen(peers[2], "- East Bot Bot", "North", "South")
    peers[2].table.sit(0)
    for peer in peers:
        await seen(peer, "South East Bot Bot", "North")
    first = await play(peers)
    east.table.rematch()
    assert (await seen(north, "South East Bot Bot", "North")).is_host
    late = await room.join(north, "West")
    tonight = await late.next(Tonight, lambda tonight: not tonight.lacking)
    assert [path.read_bytes() for path in tonight.transcripts] == [first]
    assert not late.setup.home.transcripts.exists()
    late.table.rotate(Rotation.IN_TURN)
    lobby = await north.next(LobbyChanged, lambda lobby: lobby.seat is not None)
    assert sorted(names(lobby).split()) == ["East", "North", "South", "West"]


async def test_those_who_wait_keep_their_order_from_one_lobby_to_the_next(room):
    north, *guests = await gather(room, "Quin", "Dee", "Rae", bots=2, auto="modest")
    north.table.stand_down(1)
    north.table.add_bot("modest")
    await seen(guests[2], "North Bot Bot Bot", "Quin", "Dee", "Rae")
    await play([north, *guests])
    await guests[0].close()
    north.table.rematch()
    await seen(north, "North Bot Bot Bot", "Dee", "Rae")
    await room.join(north, "Quin")
    lobby = await seen(north, "North Bot Bot Bot", "Quin", "Dee", "Rae")
    assert lobby.waiting == ("Quin", "Dee", "Rae")


async def test_a_false_transcript_is_not_kept_and_another_is_asked_for(room, monkeypatch):
    north = await room.host(SHORT, bots=3, auto="modest")
    first = await finish([north])
    receive, lies = Transcripts.receive, [bytes(len(first))]

    async def spoil(transcripts, link, message):
        if isinstance(message, FilePart) and lies:
            message = FilePart(message.checksum, 0, lies.pop())
        await receive(transcripts, link, message)

    monkeypatch.setattr(Transcripts, "receive", spoil)
    monkeypatch.setattr("p2p.peer.transcripts.PAUSE", 0)
    late = await room.join(north, "East")
    (path,) = (await late.next(Tonight, lambda tonight: tonight.transcripts)).transcripts
    assert not lies and list(path.parent.iterdir()) == [path] and path.read_bytes() == first


async def test_a_resumed_seat_remembers_the_evening(room):
    north = await room.host(SHORT, bots=3, auto="modest")
    await north.next(Ended)
    north.table.let_bot_play(None)
    north.table.rematch()
    await north.next(LobbyChanged)
    north.table.agree()
    await north.next(YourTurn)
    await north.close()
    again = await room.open("North", Resume(), auto="modest")
    assert len((await again.next(Tonight)).transcripts) == 1
    await again.next(Ended)
    again.table.rematch()
    assert (await again.next(LobbyChanged)).matches_played == 2


async def test_a_resumed_seat_remembers_who_was_waiting(room):
    north, east = await gather(room, "East", bots=2)
    north.table.stand_down(1)
    north.table.add_bot("modest")
    await seen(north, "North Bot Bot Bot", "East")
    north.table.agree()
    await north.next(YourTurn)
    await east.close()
    await north.close()
    again = await room.open("North", Resume(), auto="modest")
    await again.next(Ended)
    again.table.rematch()
    await again.next(LobbyChanged)
    assert node_of(again).peer.attendee.evening.matches[-1].waiting == ("East",)


@pytest.mark.long
async def test_a_seat_that_missed_the_end_is_told_and_rejoins_with_nothing_typed(room):
    north, east = peers = await gather(room, "East", bots=2)
    east.table.agree()
    await asyncio.gather(*(peer.next(Started) for peer in peers))
    await east.close()
    await north.next(Presence, lambda presence: 1 in presence.away)
    north.table.propose({})
    let_bots_play([north])
    await north.next(Ended)
    north.table.rematch()
    await north.next(LobbyChanged)
    east = await room.open("East", Resume())
    assert await east.next(WentOn) == WentOn((0,), is_everyone=True)
    assert saved_seats(east.setup.home)
    east.table.follow()
    assert (await seen(east, "North Bot Bot Bot", "East")).matches_played == 1
    assert not saved_seats(east.setup.home)
