"""Seats that a laptop carries for phones, and a host with no seat."""

import pytest

from engine import Dealt, choose_rules
from p2p import (
    Chair,
    Chartered,
    Happened,
    Host,
    Join,
    LobbyChanged,
    Notice,
    Presence,
    ProposalDropped,
    Proposed,
    Resume,
    SeatsWanted,
    Started,
    Stopped,
    TableError,
    seats_to_resume,
)
from p2p.lobby.room import Occupant
from protocol import audit, referee
from tests.p2p.peeking import stall_at
from tests.support.stand_in import STAND_IN
from tests.support.tables import CODE, NAMES, fast_world, finish

ONE_HAND = choose_rules("200", options=[("hands", 1)])


async def seatless(room, bots=0, **changes):
    return await room.open("Sam", Host(ONE_HAND, "modest", bots, CODE, has_seat=False), **changes)


async def sit(room, laptop, name, **changes):
    peer = await room.open(name, Join(CODE, laptop.table.entrance), **changes)
    await peer.next(LobbyChanged)
    peer.table.agree()
    return peer


async def test_a_laptop_with_no_seat_sees_no_card_and_each_proof_is_checked_once(room, monkeypatch):
    checked, check = [], referee.check_payload
    monkeypatch.setattr(referee, "check_payload", lambda *a: checked.append(1) or check(*a))
    shared = {"world": fast_world(), "auto": "modest"}
    laptop = await seatless(room, **shared)
    phones = [await sit(room, laptop, name, carrier="Sam", **shared) for name in NAMES]
    transcript = await finish([laptop, *phones])
    checks, report = len(checked), audit(transcript, STAND_IN)

    assert report.verdict == "valid" and checks == len(report.chain) - 1
    assert [member.carrier for member in report.terms.members] == ["Sam"] * 4
    assert not any(update.view.cards for update in laptop.all(Happened))
    assert not laptop.setup.home.seats.exists() or not list(laptop.setup.home.seats.iterdir())
    dealt = [next(u for u in p.all(Happened) if isinstance(u.event, Dealt)) for p in phones]
    assert len({card for update in dealt for card in update.view.cards}) == len(ONE_HAND.cards)


@pytest.mark.parametrize("carrier", ["Sam", None], ids=["on its laptop", "with no phone"])
async def test_the_bots_of_a_host_with_no_seat_run_where_the_lobby_says(room, carrier):
    laptop = await seatless(room, bots=2)
    north = await sit(room, laptop, "North", auto="modest")
    east = await sit(room, laptop, "East", auto="modest", carrier=carrier)
    terms = audit(await finish([laptop, north, east]), STAND_IN).terms
    assert terms.machine_of(3) == (carrier or "North")
    assert north.all(LobbyChanged)[-1].runner == terms.person_for(3)


async def test_a_host_with_no_seat_can_hold_the_start_and_keeps_a_seat_for_a_person(room):
    laptop = await seatless(room, bots=3)
    laptop.table.agree(False)
    laptop.table.add_bot("modest")
    assert "for a person" in (await laptop.next(Notice)).text
    sam = await sit(room, laptop, "Sam", carrier="Sam")
    lobby = await sam.next(LobbyChanged, lambda lobby: lobby.own.agreed)
    assert (lobby.own.name, lobby.seatless_host) == ("Sam", Chair("Sam"))
    assert not lobby.is_host and laptop.all(LobbyChanged)[-1].is_host
    laptop.table.agree(True)
    await sam.next(Chartered)


async def test_a_carried_seat_signs_no_charter_that_hides_its_carrier(room, monkeypatch):
    monkeypatch.setattr(Occupant, "chair", property(lambda o: Chair(o.name, o.bot)))
    host = await room.host(bots=2)
    phone = await room.join(host, "East", carrier="Sam")
    assert "makes no sense" in (await phone.next(Stopped)).reason


async def test_a_phone_that_is_away_can_be_replaced_only_until_it_is_back(room):
    north = await room.host(bots=1)
    east, south = await sit(room, north, "East", carrier="North"), await sit(room, north, "South")
    await stall_at([north, east, south], east)
    east.table.say_phone_is_away(True)
    for peer in (north, south):
        await peer.next(Presence, lambda presence: presence.away == {1})
    north.table.propose({})
    assert [seat for seat, _ in (await south.next(Proposed)).changes] == [1]
    east.table.say_phone_is_away(False)
    assert (await south.next(ProposalDropped)).reason == "East is back."
    east.table.say_phone_is_new()
    assert "another phone into East's seat" in (await south.next(Notice)).text


async def test_a_latecomer_on_a_phone_is_proposed_and_seated_with_its_carrier(room):
    north = await room.host(bots=2)
    east = await sit(room, north, "East")
    await stall_at([north, east], north)
    comer = await room.join(north, "Ana", carrier="East")
    await comer.next(Started)
    comer.table.ask_for_seat()
    (latecomer,) = (await north.next(SeatsWanted, lambda wanted: wanted.latecomers)).latecomers
    north.table.propose({1: latecomer})
    assert (await comer.next(Proposed)).changes == ((1, Chair("Ana", carrier="East")),)
    assert (await comer.next(Started)).terms.members[1].carrier == "East"


async def test_a_carried_seat_is_resumed_with_its_memo_and_never_on_the_laptops_screen(room):
    laptop = await seatless(room, bots=3)
    phone = await sit(room, laptop, "Ana", carrier="Sam", memo=b"first")
    await phone.next(Started)
    phone.table.keep_memo(b"second")
    await phone.close()
    (saved,) = seats_to_resume(phone.setup.home, None)
    assert (saved.carrier, saved.memo) == ("Sam", b"second")
    with pytest.raises(TableError, match="played from a phone"):
        await room.open("Ana", Resume(seat=0))
    await finish([await room.open("Ana", Resume(), carrier="Sam", auto="modest")])


@pytest.mark.parametrize("waits", [True, False])
async def test_a_carried_seat_is_saved_with_whether_its_laptops_owner_waits(room, waits):
    laptop = await seatless(room, bots=3)
    laptop.table.stand(waits)
    await laptop.next(LobbyChanged, lambda lobby: lobby.plays == waits)
    phone = await room.open("Ana", Join(CODE, laptop.table.entrance), carrier="Sam")
    if (await phone.next(LobbyChanged)).seat is None:  # Nobody goes ahead of one who waits.
        phone.table.sit(0)
        await phone.next(LobbyChanged, lambda lobby: lobby.seat == 0)
    phone.table.agree()
    await phone.next(Started)
    (saved,) = seats_to_resume(phone.setup.home, None)
    assert saved.is_carrier_waiting == waits
