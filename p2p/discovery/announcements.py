"""What a table says of itself on the LAN, and what a listener believes.

DNS caches keep a service for up to 75 minutes, which is no way to list tables whose hosts close
their lids. So a listener keeps asking, and believes a table's latest answer, all of which is in one
TXT record, until the table falls silent.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from p2p.common import limits
from p2p.common.addresses import Address, ip_of
from p2p.discovery.sightings import Sighting
from protocol import MAX_NAME, made_plain

FORGET = 10
"""A table that has been silent for this many seconds is gone."""
ASKING = 3.0
"""Seconds between a listener's questions, so that a table must miss three before it is gone."""


@dataclass(frozen=True, slots=True)
class Announcement:
    revision: int
    """Rises with every change, because packets are repeated and overtake each other."""
    table: Sighting

    def as_text(self) -> dict[str, str]:
        table = self.table
        text = {
            "revision": self.revision,
            "port": table.addresses[0].port,
            "table": table.number,
            "taken": table.taken,
            "seats": table.seats,
            "playing": int(table.is_playing),
            "seat": table.seat,
            "host": table.host,
            "game": table.game,
            "series": table.series,
            **{f"at{rank}": address.host for rank, address in enumerate(table.addresses)},
        }
        return {key: str(value) for key, value in text.items()}

    @classmethod
    def read(cls, text: Mapping[str, str | None], own: Sequence[str]) -> "Announcement | None":
        """Anyone on the LAN can announce anything, so take only what is well formed."""

        def words(key: str) -> str:
            return made_plain(text.get(key) or "", MAX_NAME)

        keys = ("revision", "port", "table", "taken", "seats", "playing", "seat")
        numbers = list(map(words, keys))
        if not all(n.isascii() and n.isdigit() and len(n) < 10 for n in numbers):
            return None
        revision, port, number, taken, seats, playing, seat = map(int, numbers)
        hosts = _worth_dialling([text.get(f"at{i}") or "" for i in range(limits.ADDRESSES)], own)
        if not (hosts and 0 < port < 65536):
            return None
        addresses = tuple(Address(host, port) for host in hosts)
        host, game, series = words("host"), words("game"), words("series")
        table = Sighting(number, host, game, taken, seats, bool(playing), addresses, series, seat)
        return cls(revision, table)


def _worth_dialling(hosts: Sequence[str], own: Sequence[str]) -> list[str]:
    """Every machine with Docker is 172.17.0.1: an address that we share leads back to us.

    That is where we want to go only if we share them all, and so the table is on this machine.
    """
    ips = filter(None, (ip_of(host.partition("%")[0]) for host in hosts))
    usable = [ip for ip in dict.fromkeys(ips) if not (ip.is_multicast or ip.is_unspecified)]
    foreign = [str(ip) for ip in usable if str(ip) not in own and not ip.is_loopback]
    return foreign or [str(ip) for ip in usable if str(ip) in own]


@dataclass(frozen=True, slots=True)
class _Latest:
    """What one announcer last said."""

    revision: int
    table: Sighting | None
    heard_at: float


class HeardTables:
    """Who is announcing what."""

    def __init__(self) -> None:
        self._latest: dict[str, _Latest] = {}

    @property
    def tables(self) -> list[Sighting]:
        return [each.table for each in self._latest.values() if each.table]

    def hear(self, name: str, news: Announcement, time: float, *, is_goodbye: bool) -> None:
        last = self._latest.get(name)
        if news.revision >= last.revision if last else len(self._latest) < limits.SIGHTINGS:
            # A goodbye outranks late echoes of the revision that it withdraws.
            table = None if is_goodbye else news.table
            self._latest[name] = _Latest(news.revision + is_goodbye, table, time)

    def should_ask(self, time: float) -> bool:
        """Not if all have just answered someone else: one question serves the whole room."""
        ages = (time - each.heard_at for each in self._latest.values() if each.table)
        return max(ages, default=ASKING) > ASKING / 2

    def forget_the_silent(self, time: float) -> None:
        self._latest = {name: w for name, w in self._latest.items() if time < w.heard_at + FORGET}
