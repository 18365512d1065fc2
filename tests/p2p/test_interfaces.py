import errno
import ipaddress
import itertools
import socket

import pytest

from p2p.net import interfaces
from p2p.net.interfaces import Interface, likeliest_first, zones_of
from p2p.net.tcp import Tcp


def interface(name, address, zone=0):
    parsed = ipaddress.ip_interface(address)
    return Interface(name, parsed.ip, parsed.network.prefixlen, zone)


def test_the_order_is_the_same_however_the_system_lists_them():
    expected = [
        interface("wlan0", "192.168.1.20/24"),
        interface("eth0", "10.0.0.5/8"),
        interface("eth0", "fd00::5/64"),
        interface("eth1", "169.254.3.4/16"),
        interface("wlan0", "fe80::1/64"),
        interface("virbr0", "192.168.122.1/24"),
    ]
    loopback = [interface("lo", "127.0.0.1/8"), interface("lo", "::1/128")]
    for listed in itertools.permutations(expected):
        assert likeliest_first([*loopback, *listed]) == expected


@pytest.mark.parametrize(
    "name",
    [
        *("docker0", "br-5d1c0a", "tun0", "wg0", "tailscale0", "utun3", "bridge100", "vboxnet0"),
        *("Hyper-V Virtual Ethernet Adapter", "TAP-Windows Adapter V9", "WireGuard Tunnel"),
    ],
)
def test_a_vpn_container_or_virtual_machine_is_known_by_its_name(name):
    assert interface(name, "192.168.56.1/24").is_virtual


@pytest.mark.parametrize("name", ["eth0", "wlp3s0", "en0", "br0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_any_other_is_real_unless_its_network_has_room_for_nobody_else(name):
    assert not interface(name, "192.168.1.20/24").is_virtual
    assert interface(name, "192.168.1.20/32").is_virtual


MAC = [
    interface("en0", "192.168.1.20/24"),
    interface("en5", "fe80::5/64", zone=4),
    interface("en0", "fe80::1/64", zone=11),
    interface("utun3", "100.64.0.7/32"),
    interface("utun3", "fe80::3/64", zone=20),
    interface("awdl0", "fe80::4/64", zone=12),
]


def test_a_tunnels_link_local_address_is_given_to_nobody(monkeypatch):
    monkeypatch.setattr("p2p.net.tcp.own_interfaces", lambda: MAC)
    assert Tcp(None).hosts() == ["192.168.1.20", "fe80::5", "fe80::1", "100.64.0.7"]


def test_a_link_local_address_is_looked_for_first_on_the_adapter_that_has_the_lan():
    assert zones_of(MAC[:3]) == [11, 4]


@pytest.mark.parametrize("failing", [(interfaces.ifaddr, "get_adapters"), (socket, "socket")])
def test_with_no_descriptor_left_the_addresses_are_taken_to_be_as_they_were(failing, monkeypatch):
    def fail(*_):
        raise OSError(errno.EMFILE, "Too many open files")

    network = Tcp(None)
    with monkeypatch.context() as patch:
        patch.setattr("p2p.net.tcp.own_interfaces", lambda: MAC[:1])
        assert network.hosts() == ["192.168.1.20"]
    monkeypatch.setattr(interfaces.ifaddr, "get_adapters", list)
    monkeypatch.setattr(interfaces, "likeliest_first", lambda _: MAC[:1])
    monkeypatch.setattr(*failing, fail)
    assert network.hosts() == ["192.168.1.20"]
