"""Our place in a match: the log, the seats that we run, and telling the player what happens."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from engine import Discard, Moved, View
from p2p.messages import Have, Reach, Seated
from p2p.net.link import Link
from p2p.node import Node
from p2p.store.keyring import Holding
from p2p.store.ledger import Checkpoint, Ledger, transcript_path
from p2p.updates import Chartered, HandOpened, Happened, Notice, Started, Update
from protocol import Begun, Charter, Entry, Happening, Opened, Position, Referee, Seat, Terms


@dataclass(eq=False)
class Neighbour:
    """What we last heard over one link, and last said."""

    link: Link
    have: Have | None = None
    reach: Reach | None = None
    seated: Seated | None = None
    """Kept until we know the charter that it is to be checked against."""
    told: dict[str, object] = field(default_factory=dict)

    def is_news(self, topic: str, value: object) -> bool:
        """Whether this differs from what we last told them on the topic. It then counts as told."""
        old, self.told[topic] = self.told.get(topic), value
        return old != value

    def seat_in(self, terms: Terms) -> int | None:
        return min((c.seat for c in self.link.claims if c.match == terms.match), default=None)

    def leads_to_any(self, terms: Terms, seats: Collection[int]) -> bool:
        """Whether it is one of these seats, or says that it is next to one."""
        hops = self.reach.hops if self.reach and self.reach.match == terms.match else ()
        beside = {seat for seat, distance in enumerate(hops) if distance == 1}
        return not {self.seat_in(terms), *beside}.isdisjoint(seats)


class Sitting:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.ledger = Ledger(node.world)
        self.rivals: list[Charter] = []
        """Continuations that others have signed without us."""
        self.holding: Holding | None = None
        self.seats: dict[int, Seat] = {}
        self.was_damaged = False
        """Whether our log, as we found it, may have lost entries that we had signed."""
        self._neighbours: dict[Link, Neighbour] = {}
        self._watcher_tag = node.world.entropy(3).hex()

    @property
    def position(self) -> Position:
        return self.ledger.referee.position

    @property
    def seat(self) -> int | None:
        """Our own, or None if we only watch."""
        return self.holding.seat if self.holding else None

    @property
    def neighbours(self) -> list[Neighbour]:
        self._neighbours = {link: self.neighbour(link) for link in self.node.links}
        return list(self._neighbours.values())

    def neighbour(self, link: Link) -> Neighbour:
        return self._neighbours.get(link) or self._neighbours.setdefault(link, Neighbour(link))

    def holding_in(self, terms: Terms) -> Holding | None:
        return self.node.keyring.saved.holding(terms.match) if self.node.keyring else None

    def could_go_on_from(self, head: bytes) -> bool:
        """Whether a continuation that cites this hash would undo no more than entries in flight.

        Otherwise someone could gather the signatures, play on, and publish them once losing.
        """
        referee, count = self.ledger.referee, self.ledger.referee.count_at(head)
        if count is None or referee.standing_at(count) != referee.standing_at(self.ledger.count):
            return False
        since = self.ledger.count - count
        return referee.fault is not None or since < len(self.position.terms.members)

    async def begin(self, referee: Referee) -> None:
        """Go over to the match whose charter this referee has just accepted."""
        self._take_seats(referee.position.terms)
        keeper = f"watch-{self._watcher_tag}" if self.seat is None else f"seat{self.seat}"
        path = transcript_path(self.node.setup.home, referee.position.terms, keeper)
        await self.node.world.offload(lambda: self.ledger.begin(referee, path))
        self.node.charters, self.rivals = self.ledger.charters, []
        self.node.tell(Chartered(referee.position.terms, self.seat))

    async def add(self, entry: Entry, *, is_own: bool = False, is_replayed: bool = False) -> None:
        """Check, store and tell. Raises `Unsound`."""

        def add() -> list[Update]:
            happenings = self.ledger.add_own(entry) if is_own else self.ledger.add(entry)
            return self._narrate(self.position, happenings, is_replayed)

        updates = await self.node.world.offload(add)
        self._tell(updates)
        if (keyring := self.node.keyring) and any(isinstance(u, HandOpened) for u in updates):
            await self.node.save(replace(keyring.saved, checkpoint=self.ledger.checkpoint))

    async def resume(self, holding: Holding, checkpoint: Checkpoint | None) -> None:
        """Load our transcript of that match, and tell it all again.

        Of the hands that were opened only the last is shown face up, since each costs a replay.
        """
        updates: list[Update] = []
        last_opened: tuple[int, Opened] | None = None

        def replay(referee: Referee, happenings: Sequence[Happening]) -> None:
            nonlocal last_opened
            position = referee.position
            if happenings and isinstance(happenings[0], Opened):
                last_opened = (len(updates), happenings[0])
                return
            if position.index == 0:
                self._take_seats(position.terms)
                if self.node.setup.unattended:
                    updates.clear()  # A program expects a continuation to start afresh.
                    last_opened = None
                updates.append(Chartered(position.terms, self.seat))
            updates.extend(self._narrate(position, happenings, is_replayed=True))

        path = transcript_path(self.node.setup.home, holding.terms, f"seat{holding.seat}")
        if aside := await self.node.world.offload(
            lambda: self.ledger.load(path, checkpoint, replay)
        ):
            self.was_damaged = True
            mended = "The saved transcript was damaged, and is taken up from its last sound entry."
            updates.append(Notice(f"{mended} The file as it was is {aside}."))
        if last_opened:
            updates.insert(last_opened[0], HandOpened(last_opened[1].hand, is_replayed=True))
        self.node.charters = self.ledger.charters
        self._tell(updates)

    def _take_seats(self, terms: Terms) -> None:
        self.holding, entropy = self.holding_in(terms), self.node.world.entropy
        secrets = self.holding.secrets if self.holding else ()
        self.seats = {secret.seat: Seat(secret.seat, secret.seed, entropy) for secret in secrets}

    def _narrate(
        self, position: Position, happenings: Sequence[Happening], is_replayed: bool
    ) -> list[Update]:
        if not happenings:
            return []
        seat = self.seat
        view = View(position.state, None) if seat is None else self.seats[seat].view(position)
        updates: list[Update] = []
        for happening in happenings:
            match happening:
                case Begun(terms, fingerprint):
                    updates.append(Started(terms, fingerprint, view))
                case Opened():
                    updates.append(HandOpened(happening.hand, is_replayed))
                case Moved(mover, Discard()) if mover == seat:
                    own = replace(happening, move=Discard(view.discarded))
                    updates.append(Happened(own, view, is_replayed))
                case _:
                    updates.append(Happened(happening, view, is_replayed))
        return updates

    def _tell(self, updates: Iterable[Update]) -> None:
        for update in updates:
            self.node.tell(update)
