"""Whole matches between real processes, on networks that go wrong."""

import time

import pytest

from tests.lan.four_players import (
    AUTO,
    all_end_alike,
    answer,
    four_machines,
    play_out,
    seats_of,
    start_match,
    until_its_card,
)
from tests.lan.namespaces import PORT
from tests.support.processes import CODE

pytestmark = pytest.mark.long


async def test_guests_who_refuse_all_connections_find_the_table_and_play_it_out_watched(lan):
    machines = _, bo, cy, di = four_machines(lan)
    bo.firewall("tcp flags & (syn | ack) == syn reject with tcp reset")
    cy.firewall("tcp flags & (syn | ack) == syn reject with icmpx admin-prohibited")
    di.firewall("tcp flags & (syn | ack) == syn drop")
    players = await start_match(machines)
    turn = await until_its_card(players[-1])

    television = lan.machine("Television", "192.168.7.9")
    watcher = await television.start("watch", CODE)
    status, report = await television.doctor()
    assert (await watcher.next("start"))["seat"] is None
    assert status == 0 and report.count("Table 7") == 1
    assert f"Table 7: Ana, 200, playing 192.168.7.1:{PORT} answers" in report
    assert bo.connected_to() | cy.connected_to() | di.connected_to() == {"192.168.7.1"}

    answer(players[-1], turn)
    await play_out(players[-1])
    await all_end_alike([*players, watcher])


async def test_one_hand_outlasts_a_new_address_a_partition_and_a_move_to_another_house(
    lan, record_property
):
    machines = _, _, cy, di = four_machines(lan)
    players = host, _, _, paced = await start_match(machines)
    seats = await seats_of(players)

    # Di's sockets are left half open, and the card that she plays goes into one.
    turn = await until_its_card(paced)
    di.readdress("192.168.7.44")
    began, move = time.monotonic(), answer(paced, turn)
    for player in players:
        await player.next("move", seat=seats[3], move=move)
    record_property("seconds to return with a new address", time.monotonic() - began)

    # Two and two. Di plays on meanwhile.
    turn = await until_its_card(paced)
    for machine in (cy, di):
        machine.move_to("attic")
    began, move = time.monotonic(), answer(paced, turn)
    await host.next("away", seat=seats[2])
    record_property("seconds to be seen away", time.monotonic() - began)
    assert move not in [event["move"] for event in host.all("move")]
    for machine in (cy, di):
        machine.move_to("home")
    began = time.monotonic()
    await host.next("back", seat=seats[2])
    record_property("seconds to be back after a partition", time.monotonic() - began)

    # No address that anyone has saved is any good now.
    turn = await until_its_card(paced)
    for n, (player, machine) in enumerate(zip(players, machines, strict=True), 1):
        await player.kill()
        machine.move_to("cottage")
        machine.readdress(f"10.4.4.{n}")
    players = [await machine.start("resume", *AUTO) for machine in machines[:3]]
    players.append(paced := await di.start("resume"))
    assert await seats_of(players) == seats
    assert await paced.next("turn") == turn
    answer(paced, turn)
    await play_out(paced)
    await all_end_alike(players)


async def test_link_local_ipv6_is_enough_by_discovery_and_by_address(lan):
    ana, bo, cy, di = (lan.machine(name) for name in ("Ana", "Bo", "Cy", "Di"))
    for n, machine in enumerate((ana, bo, cy, di), 1):
        # An interface that leads nowhere comes first, and has the machine's only IPv4 address.
        machine.plug_in("docker0", f"inside{n}", "172.17.0.1", f"fe80::d:{n}")
        machine.plug_in("wlan0", "home", f"fe80::{n}")
    host = await ana.host(*AUTO)
    shown = host.all("listening")[0]["addresses"][0]
    assert shown == f"[fe80::1]:{PORT}"

    status, report = await bo.doctor("--at", "[fe80::1%wlan9]", "--at", shown)
    assert status == 1 and "No router has given it an address" in report
    assert f"Table 7: Ana, 200, 1 of 4 seats taken {shown} answers" in report
    assert "%wlan9]:25500 is not an interface of this machine" in report
    assert f"Dialling {shown} {shown} answers" in report

    guests = [
        await bo.join(*AUTO, "--at", f"[fe80::1%wlan0]:{PORT}"),
        await cy.join(*AUTO, "--at", shown, "--bind", "fe80::3"),
        paced := await di.join(),
    ]
    turn = await until_its_card(paced)
    await host.kill()
    host = await ana.start("resume", *AUTO)
    answer(paced, turn)
    await play_out(paced)
    await all_end_alike([host, *guests])
