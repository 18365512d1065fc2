"""Where a peer listens."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Annotated

from engine import quoted
from p2p.common import limits
from p2p.common.errors import TableError
from protocol import Size, Small, tagged

DEFAULT_PORT = 25500

Port = Annotated[int, Size(65535)]
IP = ipaddress.IPv4Address | ipaddress.IPv6Address

_WITH_PORT = re.compile(
    r"(?:\[(?P<bracketed>[^]]+)\]|(?P<host>[^:]+|[^%]+%[^:]+))(?::(?P<port>[0-9]{1,5}))?"
)
_NAME = re.compile(r"([A-Za-z0-9_-]{1,63}\.)*(?![0-9]+\.?$)[A-Za-z0-9_-]{1,63}\.?")
"""It cannot end in a number: resolvers would read the slip 192.168.1 as 192.168.0.1."""


def ip_of(host: str) -> IP | None:
    """None for a host name. An IPv4 address in IPv6 clothing comes out as IPv4."""
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return None
    if isinstance(ip, ipaddress.IPv6Address):
        return ip.ipv4_mapped or (ip if host.isprintable() else None)
    return ip


def is_loopback(host: str | None) -> bool:
    ip = ip_of(host or "")
    return ip.is_loopback if ip else (host or "").lower() == "localhost"


@dataclass(frozen=True, slots=True)
class Address:
    host: Annotated[str, Size(253)]
    port: Port

    @classmethod
    def parse(cls, text: str) -> "Address":
        """HOST, HOST:PORT, a bare IPv6 address, or [IPV6%ZONE]:PORT."""
        text = text.strip()
        if "%" not in text and ip_of(text):
            return cls(text, DEFAULT_PORT)
        if len(text) <= 253 and (found := _WITH_PORT.fullmatch(text)):
            host, port = found["bracketed"] or found["host"], int(found["port"] or DEFAULT_PORT)
            if 0 < port < 65536 and (ip_of(host) or _NAME.fullmatch(host)):
                return cls(host, port)
        raise TableError(
            f"{quoted(text)} is not an address. Write it as the host's screen does, "
            f"like 192.168.1.20:{DEFAULT_PORT}."
        )

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def for_stranger(self) -> "Address":
        """Without its IPv6 zone, which names an interface of this machine alone."""
        return Address(self.host.partition("%")[0], self.port)

    def as_heard_from(self, neighbour: "Address") -> "Address | None":
        """What a neighbour's address for some peer means here, if it can be dialled at all."""
        ip, zone = ip_of(self.for_stranger().host), neighbour.host.partition("%")[2]
        if ip is None or ip.is_multicast or ip.is_unspecified or not self.port:
            return None
        if ip.is_loopback and not is_loopback(neighbour.host):
            return None
        if ip.version == 6 and ip.is_link_local:
            return Address(f"{ip}%{zone}", self.port) if zone else None
        return Address(str(ip), self.port)


@tagged("whereabouts")
class Whereabouts:
    seat: Small
    addresses: Annotated[tuple[Address, ...], Size(limits.ADDRESSES)]
