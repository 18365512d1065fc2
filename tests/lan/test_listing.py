"""The list of tables on the LAN, as they come, change and go."""

import signal
from pathlib import Path

import pytest

from tests.lan.namespaces import PORT

pytestmark = pytest.mark.long

OTHER_CODE = "7-tiger-onion-cloud"
MDNS_GROUP = "FB0000E0"
"""224.0.0.251, as Linux lists it."""


async def until(listing, test):
    while not test(tables := (await listing.next("tables"))["tables"]):
        pass
    return tables


def seats_taken(**expected):
    return lambda tables: (
        sorted((t["host"], t["taken"]) for t in tables) == sorted(expected.items())
    )


async def test_a_table_on_several_interfaces_is_listed_once_with_its_likeliest_address_first(lan):
    ana, bo = lan.machine("Ana"), lan.machine("Bo")
    ana.plug_in("docker0", "containers", "172.17.0.1")
    ana.plug_in("tun0", "tunnel", "192.168.200.2")
    ana.plug_in("eth0", "wired", "10.0.0.1", "fe80::1")
    ana.plug_in("wlan0", "wireless", "192.168.7.1")
    ana.ip("link add name eth1 type bridge", "address add fd00::1/64 dev eth1")  # Never ready.
    bo.plug_in("docker0", "others", "172.17.0.1")
    bo.plug_in("eth0", "wired", "10.0.0.2", "fe80::2")
    bo.plug_in("wlan0", "wireless", "192.168.7.2")
    listing, host = await bo.browse(), await ana.host()

    hosts = ["192.168.7.1", "10.0.0.1", "[fe80::1]", "192.168.200.2", "172.17.0.1"]
    addresses = [f"{each}:{PORT}" for each in hosts]
    assert host.all("listening")[0]["addresses"] == addresses
    [table] = await until(listing, bool)
    assert table["addresses"] == addresses[:-1], "Bo's own Docker address leads back to Bo"

    status, report = await ana.doctor()
    assert status == 0 and report.count("Table 7") == 1
    assert "This machine 192.168.7.1/24 on wlan0 10.0.0.1/24 on eth0" in report
    assert "172.17.0.1/24 on docker0, probably a VPN, container or virtual machine" in report
    assert f"Port {PORT} is in use" in report

    ana.readdress("192.168.7.50", interface="wlan0")
    await until(listing, lambda tables: tables and "192.168.7.50" in tables[0]["addresses"][0])
    assert max(len(event["tables"]) for event in listing.all("tables")) == 1


async def test_of_forty_interfaces_the_likeliest_are_those_that_carry_the_table(lan):
    ana, bo = lan.machine("Ana"), lan.machine("Bo", "192.168.7.2")
    ana.add_dead_ends({f"br-{n}": f"172.18.{n}.1" for n in range(39)})
    ana.plug_in("wlan0", "home", "192.168.7.1")
    listing, host = await bo.browse(), await ana.host()
    [table] = await until(listing, bool)
    assert table["addresses"][0] == f"192.168.7.1:{PORT}"
    # Linux would allow 20, and left to itself zeroconf takes them at random.
    assert Path(f"/proc/{host.process.pid}/net/igmp").read_text().count(MDNS_GROUP) < 20


HOLDING_THE_PORT = """
import socket
held = socket.socket(type=socket.SOCK_DGRAM)
held.bind(("", 5353))
print('{"event": "held"}', flush=True)
input()
"""


async def test_a_host_is_told_that_another_program_has_the_port_and_is_listed_once_it_goes(lan):
    ana, bo = lan.machine("Ana", "192.168.7.1"), lan.machine("Bo", "192.168.7.2")
    await (other_program := await ana.python(HOLDING_THE_PORT)).next("held")
    listing, host = await bo.browse(), await ana.host()
    notice = (await host.next("notice"))["text"]
    assert "5353" in notice and "--at" in notice
    await other_program.kill()
    await until(listing, seats_taken(Ana=1))


OVERHEARING = """
import json, socket
ear = socket.socket(type=socket.SOCK_DGRAM)
ear.bind(("", 5353))
group = socket.inet_aton("224.0.0.251") + socket.inet_aton("192.168.7.2")
ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
print('{"event": "ready"}', flush=True)
while True:
    print(json.dumps({"event": "answer" if ear.recv(9000)[2] & 128 else "question"}), flush=True)
"""


async def test_a_table_that_hears_no_question_falls_silent_and_answers_once_it_does(lan):
    ana, bo = lan.machine("Ana", "192.168.7.1"), lan.machine("Bo", "192.168.7.2")
    ana.firewall("udp dport 5353 drop")
    await (ear := await bo.python(OVERHEARING)).next("ready")
    await ana.host()
    await ear.next("answer")  # It announces that it has opened, a few times.
    # Its own questions are the clock. Hearing no table, it asks every three seconds.
    for _ in range(30):
        await ear.read()
        if [event["event"] for event in ear.events[-3:]] == ["question"] * 3:
            break
    else:
        raise AssertionError("the table keeps announcing itself")
    ana.firewall()
    await ear.next("answer")


async def test_two_tables_with_one_number_on_one_machine_fill_empty_close_and_crash(lan):
    ana, bo = lan.machine("Ana", "192.168.7.1"), lan.machine("Bo", "192.168.7.2")
    first = await ana.host("--bots", 1)
    second = await ana.host("--name", "Abe", code=OTHER_CODE)
    ports = [host.all("listening")[0]["port"] for host in (first, second)]
    assert ports[0] == PORT != ports[1]
    listing = await bo.browse()
    await until(listing, seats_taken(Ana=2, Abe=1))

    guest = await bo.join(code=OTHER_CODE)
    await until(listing, seats_taken(Ana=2, Abe=2))
    await guest.kill()
    await until(listing, seats_taken(Ana=2, Abe=1))

    second.process.send_signal(signal.SIGINT)
    assert (await second.exit())[0] == 130
    await until(listing, seats_taken(Ana=2))
    await first.kill()
    await until(listing, seats_taken())
