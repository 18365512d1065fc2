"""This machine's addresses, in the order that a guest should try them."""

import errno
import ipaddress
import re
import socket
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import ifaddr

from p2p.common.addresses import IP

OUT_OF_DESCRIPTORS = (errno.EMFILE, errno.ENFILE)

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vnic|vboxnet|lxc|lxd|incus|cni|flannel|podman|bridge"
    r"|tun|tap|utun|wg|ppp|ipsec|gpd|cscotun|nordlynx|proton|zt|ham|awdl|llw|anpi)"
    r"|virtual|vmware|hyper-v|vpn|wsl|wireguard|tailscale|zerotier|tunnel",
    re.IGNORECASE,
)
_HOME_NETWORKS = [
    ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]


@dataclass(frozen=True, slots=True)
class Interface:
    """One address of one network adapter."""

    name: str
    ip: IP
    prefix: int
    zone: int = 0
    """The adapter's index, if the address is link-local IPv6."""

    @property
    def is_virtual(self) -> bool:
        """A guess. A network with room for one machine is the end of a tunnel, by any name."""
        return bool(_VIRTUAL.search(self.name)) or (self.ip.version, self.prefix) == (4, 32)

    @property
    def leads_nowhere(self) -> bool:
        """Each tunnel and container gets a link-local IPv6 address, and a Mac has a dozen."""
        return self.is_virtual and self.ip.version == 6 and self.ip.is_link_local

    def is_on_the_network_of(self, other: IP) -> bool:
        return other in ipaddress.ip_network(f"{self.ip}/{self.prefix}", strict=False)


def own_interfaces() -> list[Interface]:
    """Those that are ready for use, the likeliest first, without loopback. Raises `OSError`."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            host, _, zone = (each.ip, 0, 0) if isinstance(each.ip, str) else each.ip
            ip = ipaddress.ip_address(host)
            found.append(Interface(adapter.nice_name, ip, each.network_prefix, zone))
    return list(filter(_is_ready, likeliest_first(found)))


def likeliest_first(found: Iterable[Interface]) -> list[Interface]:
    """Real before virtual, assigned before link-local, IPv4 before IPv6, homes before the rest."""

    def doubt(interface: Interface) -> tuple[bool, bool, int, int]:
        ip = interface.ip
        home = next((i for i, net in enumerate(_HOME_NETWORKS) if ip in net), len(_HOME_NETWORKS))
        return interface.is_virtual, ip.is_link_local, ip.version, home

    return sorted((each for each in found if not each.ip.is_loopback), key=doubt)


def zones_of(interfaces: Sequence[Interface]) -> list[int]:
    """Where a link-local address may be: first on the adapters whose best address comes first."""
    names = [each.name for each in interfaces]
    in_order = sorted(interfaces, key=lambda each: names.index(each.name))
    return list(dict.fromkeys(each.zone for each in in_order if each.zone))


def _is_ready(interface: Interface) -> bool:
    """Systems also list addresses that are still being checked for twins, or are unplugged."""
    host = str(interface.ip)
    family = socket.AF_INET if interface.ip.version == 4 else socket.AF_INET6
    try:
        with socket.socket(family, socket.SOCK_STREAM) as probe:
            probe.bind((host, 0) if family == socket.AF_INET else (host, 0, 0, interface.zone))
    except OSError as error:
        if error.errno in OUT_OF_DESCRIPTORS:  # That says nothing of the address.
            raise
        return False
    return True
