import asyncio
from dataclasses import replace

import pytest

from engine import choose_rules
from p2p import Address, Code, Host, Join, LobbyChanged, Sighting, TableError, opening
from p2p.common import limits
from p2p.discovery.sightings import by_table
from p2p.net.handshake import Handshake
from p2p.net.tcp import Tcp
from tests.support.tables import CODE, PATIENCE, fast_world

OTHER_CODE = Code.parse("7-tiger-onion-cloud")


def sighting(*addresses, **changes):
    return replace(Sighting(7, "Ana", "500", 1, 4, False, addresses, "abc"), **changes)


def test_a_match_is_one_table_and_the_last_seat_is_not_crowded_out_by_the_first():
    seats = [
        sighting(*(Address(f"10.0.{seat}.{n}", 1) for n in range(limits.ADDRESSES)), seat=seat)
        for seat in range(4)
    ]
    [table] = by_table([*reversed(seats), *seats])
    assert table.addresses[:4] == tuple(seat.addresses[0] for seat in seats)
    assert len(set(table.addresses)) == len(table.addresses) == 2 * limits.ADDRESSES


def test_tables_that_share_a_number_stay_apart_and_lobbies_come_first():
    tables = (sighting(), sighting(series="def"), sighting(number=3, is_playing=True))
    assert by_table(reversed(tables)) == tables


class Rumours(Tcp):
    """Loopback, where one more table is heard each time that the last has been dialled."""

    def __init__(self, *tables):
        super().__init__("127.0.0.1")
        self._tables = tables
        self._dialled = asyncio.Event()

    def beacon(self):
        return self

    async def dial(self, address):
        self._dialled.set()
        return await super().dial(address)

    async def run(self, heard, unlisted):
        for count in range(1, len(self._tables) + 1):
            heard(self._tables[:count])
            await self._dialled.wait()
            self._dialled.clear()


async def test_a_guest_finds_their_table_though_another_with_its_number_is_heard_first(
    room, monkeypatch
):
    monkeypatch.setattr(opening, "LOOKING_TIME", PATIENCE)
    other = await room.open("Other", Host(choose_rules("200"), "modest", 0, OTHER_CODE))
    ours = await room.host()
    lan = Rumours(sighting(other.address), sighting(ours.address, series="def"))
    guest = await room.open("East", Join(CODE), world=fast_world(network=lambda bind: lan))
    assert (await guest.next(LobbyChanged)).chairs[0].name == "North"


async def test_a_wrong_code_is_tried_once_however_many_ways_lead_to_the_table(room, monkeypatch):
    knocks, knock = [], Handshake.knock_with_code
    monkeypatch.setattr(Handshake, "knock_with_code", lambda *a: knocks.append(a) or knock(*a))
    monkeypatch.setattr(opening, "LOOKING_TIME", 2 * limits.TICK)
    host = await room.host()
    lan = Rumours(sighting(host.address, Address("localhost", host.address.port)))
    with pytest.raises(TableError, match="not this table's code"):
        await room.open("East", Join(OTHER_CODE), world=fast_world(network=lambda bind: lan))
    assert len(knocks) == 1
