from dataclasses import replace

import pytest

from engine import choose_rules
from p2p import (
    Code,
    Ended,
    Join,
    Listening,
    LobbyChanged,
    Said,
    Solo,
    Started,
    Stopped,
    TableError,
)
from p2p.common import limits
from p2p.common.messages import Draft, Signed
from p2p.lobby import signing
from p2p.lobby.guest import GuestLobby
from p2p.peer.drafting import Plan
from protocol import Member, WrittenRules
from tests.support.tables import CODE, NAMES, finish


def names(lobby):
    return [chair and chair.name for chair in lobby.chairs]


async def seen(peer, *expected):
    return await peer.next(LobbyChanged, lambda lobby: names(lobby) == list(expected))


async def test_seats_go_by_arrival_bots_fill_the_rest_and_namesakes_are_told_apart(room):
    host = await room.host(bots=1, name="Sam")
    first = await room.join(host, "sam")
    assert (await seen(first, "Sam", "sam 2", None, "Bot Alfa")).seat == 1


async def test_someone_who_leaves_frees_the_seat(room):
    host = await room.host()
    guest = await room.join(host, "East")
    await seen(host, "North", "East", None, None)
    await guest.close()
    await seen(host, "North", None, None, None)


async def test_a_wrong_code_and_a_full_table_disturb_nobody(room):
    host = await room.host(bots=2, auto="modest")
    guest = await room.join(host, "East", auto="modest")
    await guest.next(LobbyChanged)
    for wrong, message in [
        ("7-maple-otter-lemon", "not this table's code"),
        ("8-maple-otter-lamp", "No table with this code"),
    ]:
        with pytest.raises(TableError, match=message):
            await room.open("Stranger", Join(Code.parse(wrong), (host.address,)))
    fifth = await room.join(host, "Fifth", unattended=True)
    assert "table is full" in (await fifth.next(Stopped)).reason
    guest.table.agree()
    await finish([host, guest])


async def test_changing_places_needs_everyone_to_agree_again(room):
    host = await room.host(bots=2)
    guest = await room.join(host, "East")
    await guest.next(LobbyChanged)
    guest.table.sit(2)
    guest.table.agree()  # To the places as they were.
    lobby = await seen(guest, "North", "Bot Alfa", "East", "Bot Bravo")
    assert [chair.agreed for chair in lobby.chairs] == [False, True, False, True]
    guest.table.agree()
    host.table.agree()
    start = await guest.next(Started)
    assert (start.view.seat, [m.runner for m in start.terms.members]) == (2, [None, 0, None, 0])


async def test_partners_can_be_drawn(room):
    host = await room.host(bots=2)
    seatings = {tuple(names(await host.next(LobbyChanged)))}
    for _ in range(30):
        host.table.draw_partners()
        seatings.add(tuple(names(await host.next(LobbyChanged))))
    assert len(seatings) > 4
    assert {frozenset(seating) for seating in seatings} == {
        frozenset({"North", "Bot Alfa", "Bot Bravo", None})
    }


async def test_the_host_removes_a_stranger_and_then_must_agree_again(room):
    host = await room.host(bots=2)
    stranger = await room.join(host, "Stranger")
    await seen(host, "North", "Stranger", "Bot Alfa", "Bot Bravo")
    host.table.remove(1)
    assert "removed you" in (await stranger.next(Stopped)).reason
    host.table.add_bot("modest")
    lobby = await seen(host, "North", "Bot Charlie", "Bot Alfa", "Bot Bravo")
    assert not lobby.chairs[0].agreed
    host.table.agree()
    await host.next(Started)


async def test_a_program_hears_that_the_host_has_closed_the_table(room):
    host = await room.host()
    guest = await room.join(host, "East", unattended=True)
    await guest.next(LobbyChanged)
    await host.close()
    assert "host closed the table" in (await guest.next(Stopped)).reason


async def test_a_watcher_chats_in_the_lobby_and_follows_the_match(room):
    host = await room.host(bots=2, auto="modest")
    watcher = await room.join(host, "Television", watch=True)
    assert (await watcher.next(LobbyChanged)).seat is None
    watcher.table.say("hello")
    assert await host.next(Said) == Said("Television", None, "hello")
    guest = await room.join(host, "East", unattended=True, auto="modest")
    await finish([host, guest, watcher])


async def test_a_second_table_on_the_machine_takes_another_port(room):
    first = await room.host()
    second = await room.host(name="East", port=first.address.port)
    assert second.all(Listening)[0].port not in (0, first.address.port)
    await (await room.join(second, "South")).next(LobbyChanged)


def other_rules(terms):
    return replace(terms, written_rules=WrittenRules.of(choose_rules("500", "australian")))


def other_places(terms):
    north, east, south, west = terms.members
    return replace(terms, members=(north, south, east, west))


def a_bot_passed_off_as_a_person(terms):
    return replace(terms, members=(*terms.members[:3], replace(terms.members[3], runner=None)))


def another_key_in_our_seat(terms):
    north, east, south, west = terms.members
    return replace(
        terms, members=(north, Member(east.name, south.key), replace(south, key=east.key), west)
    )


def our_seat_carried_elsewhere(terms):
    north, east, *rest = terms.members
    return replace(terms, members=(north, replace(east, carrier="North"), *rest))


@pytest.mark.parametrize(
    "alter",
    [
        our_seat_carried_elsewhere,
        other_rules,
        other_places,
        a_bot_passed_off_as_a_person,
        another_key_in_our_seat,
    ],
)
async def test_a_guest_signs_nothing_but_what_it_was_shown(room, monkeypatch, alter):
    class CrookedPlan(Plan):
        def terms(self, *args):
            return alter(super().terms(*args))

    monkeypatch.setattr(signing, "Plan", CrookedPlan)
    _, guest = await room.table(people=2)
    assert "other than the one agreed, so nothing was signed" in (await guest.next(Stopped)).reason
    assert not guest.setup.home.seats.exists()


async def test_a_guest_who_does_not_sign_is_let_go_and_leaves_no_seat_behind(room, monkeypatch):
    handle, hear = GuestLobby._handle, signing.Signing.hear

    async def ignore_drafts(lobby, message):
        if not (isinstance(message, Draft) and lobby._peer.setup.name == "South"):
            await handle(lobby, message)

    def run_out_of_time_once_east_has_signed(attempt, seat, message):
        hear(attempt, seat, message)
        if isinstance(message, Signed):
            attempt._deadline = 0

    monkeypatch.setattr(GuestLobby, "_handle", ignore_drafts)
    monkeypatch.setattr(signing.Signing, "hear", run_out_of_time_once_east_has_signed)
    _, east, south = await room.table(people=3)
    await seen(east, "North", "East", "South", "Bot Alfa")
    await seen(east, "North", "East", None, "Bot Alfa")
    assert not list(east.setup.home.seats.glob("*.secret"))
    back = await seen(east, "North", "East", "South", "Bot Alfa")
    assert not back.chairs[2].agreed and not south.all(Stopped)


@pytest.mark.long
async def test_a_rematch_reopens_the_lobby_with_everyone_in_it(room):
    peers = await room.table(people=3, auto="modest")
    watcher = await room.open("Television", Join(CODE, (peers[0].address,), watch=True))
    first = await finish([*peers, watcher])
    peers[2].table.rematch()
    for peer in peers:
        lobby = await seen(peer, *NAMES[:3], "Bot Alfa")
        assert not lobby.chairs[lobby.seat].agreed
        peer.table.agree()
    assert await finish([*peers, watcher]) != first


async def test_a_solo_rematch_starts_at_once(room):
    player = await room.open(
        "North", Solo(choose_rules("200", options=[("hands", 1)]), "modest"), auto="modest"
    )
    first = await player.next(Ended)
    player.table.rematch()
    assert (await player.next(Ended)).transcript != first.transcript
    assert not player.all(LobbyChanged) and not player.all(Listening)


async def test_the_line_to_type_follows_the_hosts_address(room, monkeypatch):
    monkeypatch.setattr(limits, "ADDRESS_CHECKS", limits.Rate(1, 100))
    host = await room.host()
    monkeypatch.setattr(
        host.table._node._connector.endpoint.network, "hosts", lambda: ["127.0.0.2"]
    )
    assert (await host.next(Listening)).addresses == (f"127.0.0.2:{host.address.port}",)
