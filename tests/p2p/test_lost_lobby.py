"""A machine that sleeps before the match has begun costs nobody their place."""

import asyncio
from dataclasses import replace

import pytest

from engine import choose_rules
from p2p import (
    Host,
    LobbyChanged,
    Notice,
    Resume,
    Searching,
    Started,
    Stopped,
    YourTurn,
    saved_seats,
)
from p2p.common import limits
from p2p.match import charter_search
from p2p.net.tcp import Tcp
from p2p.peer.endpoint import Endpoint
from tests.support.tables import CODE, PATIENCE


@pytest.fixture(autouse=True)
def search_at_once(monkeypatch):
    monkeypatch.setattr(charter_search, "FIRST_PAUSE", 0)


async def asleep_while_signing(room, laptop):
    """A host whose lobby is open again, and a guest who has saved a seat but sent no signature."""
    host = await room.host(bots=2)
    guest = await room.join(host, "East", world=laptop.world)
    seats = guest.setup.home.seats
    earlier = set(seats.glob("*.secret"))
    laptop.is_sleepy = lambda: set(seats.glob("*.secret")) != earlier
    await guest.next(LobbyChanged)
    guest.table.agree()
    await laptop.until_asleep()
    await host.next(LobbyChanged, lambda lobby: lobby.chairs[1])
    await host.next(LobbyChanged, lambda lobby: not lobby.chairs[1])
    return host, guest


async def test_a_guest_who_slept_through_the_signing_is_back_in_the_lobby(room, laptop):
    _, guest = await asleep_while_signing(room, laptop)
    laptop.wake()
    await guest.next(Searching)
    outcome = await guest.next(LobbyChanged | Notice)
    assert isinstance(outcome, LobbyChanged) and outcome.seat == 1
    assert not list(guest.setup.home.seats.glob("*.secret"))
    guest.table.agree()
    start = await guest.next(Started)
    assert [seat.terms for seat in saved_seats(guest.setup.home)] == [start.terms]


async def test_a_match_that_never_started_can_be_abandoned(room, laptop):
    host, guest = await asleep_while_signing(room, laptop)
    await host.close()
    laptop.wake()
    assert await guest.next(Searching) == Searching(has_signed=True)
    guest.table.abandon()
    await guest.close()
    assert saved_seats(guest.setup.home) == []


async def test_resume_prefers_a_real_match_to_a_later_one_that_never_started(room, laptop):
    real = await room.host(bots=3, name="East")
    turn = await real.next(YourTurn)
    await real.close()
    host, guest = await asleep_while_signing(room, laptop)
    await host.close()
    laptop.wake()
    await guest.close()

    first, _ = saved_seats(guest.setup.home)
    assert first.terms == real.all(Started)[0].terms
    assert await (await room.open("East", Resume())).next(YourTurn) == turn


async def test_guests_wait_for_a_host_who_sleeps_and_keep_their_places(room, laptop, monkeypatch):
    host = await room.host(bots=1, world=laptop.world)
    guest = await room.join(host, "East")
    await guest.next(LobbyChanged)
    guest.table.sit(2)
    await guest.next(LobbyChanged, lambda lobby: lobby.seat == 2)
    dial, dial_time, dials = Tcp.dial, limits.DIAL_TIME, []

    async def wake_at_the_third(network, address):
        dials.append(address)
        if len(dials) == 3:
            monkeypatch.setattr(limits, "DIAL_TIME", dial_time)
            laptop.wake()
        return await dial(network, address)

    monkeypatch.setattr(Tcp, "dial", wake_at_the_third)
    monkeypatch.setattr(limits, "DIAL_TIME", 0.05)
    monkeypatch.setattr(limits, "TICK", 0.05)
    laptop.sleep()
    await guest.next(Searching)
    outcome = await guest.next(LobbyChanged | Stopped)
    assert isinstance(outcome, LobbyChanged) and outcome.seat == 2
    assert len(dials) >= 3 and guest.all(Searching) == [Searching(has_signed=False)]

    await room.join(host, "South", unattended=True)
    guest.table.agree()
    host.table.agree()
    assert (await guest.next(Started)).terms.names[:3] == ("North", "South", "East")


async def test_a_program_gives_up_on_a_host_who_never_wakes(room, laptop, monkeypatch):
    host = await room.host(world=laptop.world)
    guest = await room.join(host, "East", unattended=True)
    await guest.next(LobbyChanged)
    for limit in ("HOST_RETURN", "DIAL_TIME", "TICK"):
        monkeypatch.setattr(limits, limit, 0.05)
    laptop.sleep()
    assert "Join again" in (await guest.next(Stopped)).reason


async def test_another_table_of_the_same_number_does_not_use_up_the_guesses_of_a_search(
    room, laptop, monkeypatch
):
    monkeypatch.setattr(limits, "GUESSES_FROM_ONE_ADDRESS", limits.Rate(3, 1e-9))
    code = replace(CODE, words=("some", "other", "words"))
    other = await room.open("Other", Host(choose_rules("200"), "modest", code=code))
    host = await room.host(world=laptop.world)
    guest = await room.join(host, "East", unattended=True)
    await guest.next(LobbyChanged)
    dial, dials = Tcp.dial, asyncio.Queue()

    async def dial_all_but_the_sleeper(network, address):
        if address == other.address:
            dials.put_nowait(address)
        elif laptop.asleep.is_set():
            raise TimeoutError
        return await dial(network, address)

    monkeypatch.setattr(Tcp, "dial", dial_all_but_the_sleeper)
    monkeypatch.setattr(Endpoint, "heard_addresses", (other.address,))
    monkeypatch.setattr(limits, "TICK", 0.01)
    laptop.sleep()
    async with asyncio.timeout(PATIENCE):
        for _ in range(5):
            await dials.get()
    laptop.wake()
    assert (await guest.next(LobbyChanged)).seat == 1
