"""What people are told when they cannot get in."""

import asyncio

import pytest

from tests.lan.namespaces import PORT

pytestmark = pytest.mark.long


async def complaint(guest):
    status, error = await (await guest).exit()
    assert status == 1 and error.count("\n") == 1
    return error


async def test_advice_differs_for_refused_timed_out_and_unreachable(lan):
    guest = lan.machine("Guest", "192.168.7.9")
    lan.machine("Idle", "192.168.7.1")
    walled = lan.machine("Walled", "192.168.7.2")
    lan.machine("Isolated", "192.168.7.3", switch="apart")
    lan.machine("Neighbour", "10.4.4.4", switch="nextdoor")
    for machine in (guest, walled):
        machine.plug_in("docker0", f"in{machine.name}", "172.17.0.1")
    walled.firewall(f"tcp dport {PORT} drop")
    await walled.host()
    # Give up on an address that nobody answers for long before a dial times out, however busy.
    guest.ip("ntable change name arp_cache dev eth0 retrans 100")

    at = [f"--at={host}" for host in ("192.168.7.1", "192.168.7.3", "10.4.4.4")]
    refused, timed_out, unreachable, (status, report) = await asyncio.gather(
        complaint(guest.join(at[0], "--port", 0)),
        complaint(guest.join()),
        complaint(guest.join(at[1], "--port", 0)),
        guest.doctor(*at),
    )

    assert f"192.168.7.1:{PORT} refused the connection" in refused
    assert f"192.168.7.2:{PORT} did not answer in time. The host's firewall" in timed_out
    assert f"192.168.7.3:{PORT} is unreachable" in unreachable
    assert status == 1
    _, heard, idle, isolated, neighbour = report.replace("Table 7", "Dialling").split("Dialling")
    for section, advice in ((heard, timed_out), (idle, refused), (isolated, unreachable)):
        assert advice.strip() in section
        assert f"sudo ufw allow {PORT}/tcp" in section
    assert "on none of this machine's networks" in neighbour and "ufw" not in neighbour


async def test_where_multicast_is_blocked_the_advice_is_an_address_and_the_address_works(lan):
    ana, bo = lan.machine("Ana", "192.168.7.1"), lan.machine("Bo", "192.168.7.2")
    bo.firewall("meta pkttype multicast drop")
    host = await ana.host("--bots", 2)

    unheard, (status, report), (_, offline) = await asyncio.gather(
        complaint(bo.join()), bo.doctor(), lan.machine("Offline").doctor()
    )

    assert "Table 7 was not heard" in unheard and "--at" in unheard
    assert status == 0 and "None heard" in report and "--at" in report
    assert "It is on no network" in offline and "It is on no network" not in report
    status, report = await bo.doctor("--bind", "192.168.7.1")
    assert status == 1 and "No port can be opened" in report and "None heard" not in report
    guest = await bo.join("--at", host.all("listening")[0]["addresses"][0])
    assert (await guest.next("start"))["names"][:2] == ["Ana", "Bo"]
