"""What we last heard over each link, and last said."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from p2p.common.messages import Have, Reach, Seated
from p2p.net.link import Link
from p2p.peer.links import Links
from protocol import Charter, Entry, Terms


@dataclass(eq=False)
class Neighbour:
    link: Link
    have: Have | None = None
    reach: Reach | None = None
    seated: Seated | None = None
    """Kept until we know the charter that it is to be checked against."""
    rival: Charter | None = None
    """The charter, other than ours, that its log goes on with."""
    held: tuple[Entry, ...] = ()
    """What its log has next after our head, and we dare not take from it: see `copies`."""
    told: dict[str, object] = field(default_factory=dict)

    def is_news(self, topic: str, value: object) -> bool:
        """Whether this differs from what we last told them on the topic. It then counts as told."""
        old, self.told[topic] = self.told.get(topic), value
        return old != value

    def holds_last(self, head: bytes | None) -> bool:
        return bool(self.held) and self.held[-1].hash == head

    def seat_in(self, terms: Terms) -> int | None:
        return min((c.seat for c in self.link.claims if c.match == terms.match), default=None)

    def is_in(self, terms: Terms) -> bool:
        return self.reach is not None and self.reach.match == terms.match

    def is_linked_to_all(self, terms: Terms) -> bool:
        """If so, each entry is pushed to it by its author."""
        hops = self.reach.hops if self.reach and self.is_in(terms) else ()
        return all(seat < len(hops) and hops[seat] <= 1 for seat in terms.people)


class Neighbours:
    def __init__(self, links: Links) -> None:
        self._links = links
        self._known: dict[Link, Neighbour] = {}

    def __iter__(self) -> Iterator[Neighbour]:
        """Oldest first."""
        present = [self.at(link) for link in self._links]
        if len(present) < len(self._known):
            self._known = {neighbour.link: neighbour for neighbour in present}
        return iter(present)

    def at(self, link: Link) -> Neighbour:
        return self._known.get(link) or self._known.setdefault(link, Neighbour(link))
