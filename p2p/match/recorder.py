"""Every change to the log: made off the event loop, and then told to the player."""

from collections.abc import Sequence
from pathlib import Path

from p2p.common.errors import disk_trouble
from p2p.common.updates import Chartered, HandOpened, Notice, Update
from p2p.match.local_seats import LocalSeats
from p2p.peer.keys import Keys
from p2p.peer.peer import Peer
from p2p.store.log import Checkpoint, Log, transcript_path
from protocol import Charter, Entry, Evidence, Happening, Opened, Referee, Terms


class Recorder:
    def __init__(self, peer: Peer, keys: Keys) -> None:
        self._peer, self._keys, self._offload = peer, keys, peer.world.offload
        self.log = Log(peer.world.disk, peer.setup.home, peer.world.group, peer.world.judged)
        self.local = LocalSeats(None, peer.world.entropy)
        self.catching_up = peer.setup.catching_up
        self._watcher_tag = peer.world.entropy(3).hex()

    async def examine(self, charter: Charter, held: Sequence[Entry] = ()) -> Referee:
        """The referee that we would have under this charter. Raises `Unsound`.

        `held` lead to it from our log, which does not take them.
        """
        if held:
            return await self._offload(lambda: self.log.referee.trying(held).branch(charter))
        return await self._offload(lambda: self.log.examine(charter))

    async def has_sat_in(self, terms: Terms) -> bool:
        """If so, and our log lacks its charter, then our file has lost it."""
        if self._keys.find(terms) is None:
            return False
        return await self._offload(lambda: self.log.is_on_disk(self._path_of(terms)))

    async def begin(self, referee: Referee) -> None:
        """Go over to the match whose charter this referee has just accepted."""
        terms = referee.position.terms
        forfeit = self.local.about_forfeit(referee.position, is_replayed=False)
        own, path = self._take_seats(terms), self._path_of(terms)
        await self._offload(lambda: self.log.begin(referee, path))
        self._keys.chain = self.log.charters
        for update in (*forfeit, Chartered(terms, own)):
            self._peer.tell(update)
        if own is not None:
            await self._keys.change(checkpoint=self.log.checkpoint)

    async def drop_continuation(self) -> None:
        """Forget a provisional continuation, and go back to the match that it cites."""
        log, disk = self.log, self._peer.world.disk
        dropped, path, earlier = log.terms, log.path, log.charters[-2]
        count = log.count - log.position.index - 1
        await self._offload(lambda: log.write_start(count, self._path_of(earlier)))
        await self._keys.change(checkpoint=None)
        await self._keys.forget(dropped.match)
        with disk_trouble("write", path):
            await self._offload(lambda: disk.remove(path))
        await self.resume(earlier, None)
        self._peer.tell(Notice("The change of seats did not take place. The match goes on."))

    async def go_back_to(self, count: int) -> None:
        """Drop what follows so many records, to take another copy's entries in its place."""
        await self._keys.change(checkpoint=None)
        aside = await self._offload(lambda: self.log.cut_file(count))
        await self.resume(self.log.terms, None)
        replaced = "The last entries give way to those from another copy of the seat."
        self._peer.tell(Notice(f"{replaced} The file as it was is {aside}."))

    async def add(self, entry: Entry, *, is_own: bool = False, is_replayed: bool = False) -> None:
        """Check, store and tell. Raises `Unsound`."""

        def add() -> list[Update]:
            happenings = self.log.add_own(entry) if is_own else self.log.add(entry)
            return self.local.updates(self.log.position, happenings, is_replayed)

        updates = await self._offload(add)
        for update in updates:
            self._peer.tell(update)
        if any(isinstance(update, HandOpened) for update in updates):
            await self._keys.change(checkpoint=self.log.checkpoint)

    async def add_evidence(self, evidence: Evidence) -> None:
        await self._offload(lambda: self.log.add_evidence(evidence))

    async def resume(self, terms: Terms, checkpoint: Checkpoint | None) -> None:
        """Load our transcript of that match, and tell it all again.

        Of the hands that were opened only the last is shown face up, since each costs a replay.
        """
        updates: list[Update] = []
        last_opened: tuple[int, Opened] | None = None

        def replay(referee: Referee, happenings: Sequence[Happening]) -> None:
            nonlocal last_opened
            position = referee.position
            if checkpoint:
                self.catching_up(len(referee.records), checkpoint.records)
            if happenings and isinstance(happenings[0], Opened):
                last_opened = (len(updates), happenings[0])
                return
            if position.index == 0:
                updates.extend(self.local.about_forfeit(position, is_replayed=True))
                if self._peer.setup.unattended and position.state.winner is None:
                    updates.clear()  # A program expects a continuation to start afresh.
                    last_opened = None
                updates.append(Chartered(position.terms, self._take_seats(position.terms)))
            updates.extend(self.local.updates(position, happenings, is_replayed=True))

        path = self._path_of(terms)
        if aside := await self._offload(lambda: self.log.load(path, checkpoint, replay)):
            mended = "The saved transcript was damaged, and is taken up from its last sound entry."
            updates.append(Notice(f"{mended} The file as it was is {aside}."))
            if self.log.count:
                await self._keys.change(checkpoint=self.log.checkpoint)
        if last_opened:
            updates.insert(last_opened[0], HandOpened(last_opened[1].hand, is_replayed=True))
        self._keys.chain = self.log.charters
        for update in updates:
            self._peer.tell(update)

    def _path_of(self, terms: Terms) -> Path:
        signed = self._keys.find(terms)
        keeper = f"seat{signed.seat}" if signed else f"watch-{self._watcher_tag}"
        return transcript_path(self._peer.setup.home, terms, keeper)

    def _take_seats(self, terms: Terms) -> int | None:
        self.local = LocalSeats(self._keys.find(terms), self._peer.world.entropy)
        return self.local.own
