"""A node: one peer's links, and the single line of work in which everything happens to it.

Messages, commands and ticks queue up as jobs and run one at a time, so a job may await a proof or
the disk without finding the world changed. What the jobs mean is up to the `Stage` that the node
is in: hosting a lobby, visiting one, or playing.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import replace
from typing import Any, Protocol

from p2p import limits
from p2p.addresses import DEFAULT_PORT, Address, Whereabouts
from p2p.code import Code
from p2p.errors import TableError
from p2p.limits import Allowance
from p2p.messages import Dismissal, Message
from p2p.net.advice import about_versions
from p2p.net.dialling import reach
from p2p.net.door import Door
from p2p.net.handshake import Admitted, Claim, Identity
from p2p.net.link import Link
from p2p.setup import Setup
from p2p.sightings import Sighting
from p2p.store.keyring import Holding, Keyring, Saved
from p2p.updates import Listening, Notice, Stopped, Update
from p2p.world import Beacon, Listener
from protocol import Terms, Unsound

Job = Callable[[], Awaitable[None] | None]


class Stage(Protocol):
    admits_newcomers: bool

    async def receive(self, link: Link, message: Message) -> None:
        """Raises `Unsound` to cost the sender its link. Ignores messages for other stages."""

    async def settle(self) -> None:
        """Act on how things now stand. Called after every job, and every tick."""


class Node:
    def __init__(self, setup: Setup, code: Code | None) -> None:
        self.setup = setup
        self.world = setup.world
        self.code = code
        self.auto = setup.auto
        self.stage: Stage | None = None
        self.keyring: Keyring | None = None
        self.charters: Sequence[Terms] = ()
        """Those in our chain, oldest first."""
        self.sightings: Sequence[Sighting] = ()
        self.updates: asyncio.Queue[Update | Exception | None] = asyncio.Queue()
        self.port = 0
        self._links: list[Link] = []
        self._link_tasks: list[asyncio.Task[None]] = []
        self._tasks: list[asyncio.Task[Any]] = []
        self._jobs: asyncio.Queue[tuple[Job, asyncio.Event]] = asyncio.Queue()
        self._listener: Listener | None = None
        self._listening: Listening | None = None
        self._beacon: Beacon | None = None
        self._guesses = Allowance(limits.GUESSES_FROM_ONE_ADDRESS)
        self._version_notices = Allowance(limits.VERSION_NOTICES)
        self._is_closing = False
        self._worker = asyncio.create_task(self._work())

    # Work

    def post(self, job: Job = lambda: None) -> asyncio.Event:
        """Queue a job. The event is set when it is done, or never will be."""
        done = asyncio.Event()
        if self._is_closing:
            done.set()
        else:
            self._jobs.put_nowait((job, done))
        return done

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something beside the jobs. If it fails, so does the node."""
        task = asyncio.create_task(work)
        self._tasks.append(task)
        task.add_done_callback(self._reap)
        return task

    def tell(self, update: Update) -> None:
        self.updates.put_nowait(update)

    async def close(self) -> None:
        """Finish the jobs that are queued, then leave."""
        self.post(self._stop_working)
        await asyncio.shield(self._worker)

    def _stop_working(self) -> None:
        self._is_closing = True

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and task.exception():
            self.post(task.result)

    async def _work(self) -> None:
        last: Update | Exception | None = None
        self.spawn(self._tick())
        try:
            while not self._is_closing:
                job, done = await self._jobs.get()
                try:
                    if work := job():
                        await work
                    if self.stage and not self._is_closing:
                        await self.stage.settle()
                finally:
                    done.set()
        except TableError as error:
            last = Stopped(str(error))
        except Exception as error:
            last = error
        finally:
            await self._shut_down()
            self.updates.put_nowait(last)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(limits.TICK)
            await self.post().wait()

    async def _shut_down(self) -> None:
        self._is_closing = True
        while not self._jobs.empty():
            self._jobs.get_nowait()[1].set()
        for link in self.links:
            link.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, *self._link_tasks, return_exceptions=True)
        if self._listener:
            self._listener.close()
        if self.keyring:
            self.keyring.release()

    # The network

    async def listen(self, port: int | None = None) -> None:
        """On the port asked for, else on `port`, else on the default; or else on any."""
        self.network = self.world.network(self.setup.bind)
        wanted = next(p for p in (self.setup.port, port, DEFAULT_PORT) if p is not None)
        try:
            self._listener = await self.world.offload(lambda: self._listen_near(wanted))
        except OSError as error:
            raise TableError(
                f"Cannot listen on {self.setup.bind or 'this machine'}: {error.strerror}. "
                "Give --bind one of this machine's addresses, or leave it out."
            ) from error
        self.port = self._listener.port
        self.spawn(Door(self.world, self).run(self._listener))
        self._beacon = self.network.beacon()
        if self._beacon:
            self.spawn(self._beacon.run(self._heard))

    def _listen_near(self, port: int) -> Listener:
        with contextlib.suppress(OSError):
            return self.network.listen(port)
        return self.network.listen(0)

    def _heard(self, sightings: Sequence[Sighting]) -> None:
        self.sightings = sightings

    @property
    def has_lan(self) -> bool:
        return self._beacon is not None

    def announce(self, sighting: Sighting | None) -> None:
        if self._beacon:
            at = (Address("", self.port),)
            self._beacon.announce(sighting and replace(sighting, addresses=at))

    def own_addresses(self) -> tuple[Address, ...]:
        return tuple(Address(host, self.port) for host in self.network.hosts()[: limits.ADDRESSES])

    def tell_listening(self, *, as_host: bool, only_if_moved: bool = False) -> None:
        addresses = tuple(map(str, self.own_addresses()))
        listening = Listening(self.port, str(self.code) if as_host else None, addresses)
        if not (only_if_moved and listening == self._listening):
            self._listening = listening
            self.tell(listening)

    @property
    def links(self) -> list[Link]:
        """Oldest first."""
        return [link for link in self._links if link.is_open]

    async def dial_with_code(self, addresses: Sequence[Address]) -> Admitted:
        """Raises `Unreached`."""
        code = self.code
        assert code is not None
        *_, admitted = await reach(
            self.world,
            self.network,
            addresses,
            lambda handshake: handshake.knock_with_code(code, self._guesses.take),
        )
        self._guesses.give_back()
        return admitted

    async def dial_with_keys(self, addresses: Sequence[Address]) -> tuple[Address, Admitted]:
        """Raises `Unreached`."""
        address, _, admitted = await reach(
            self.world,
            self.network,
            addresses,
            lambda handshake: handshake.knock_with_keys(self.identity()),
        )
        return address, admitted

    def code_for_newcomers(self) -> Code | None:
        return self.code if self.stage and self.stage.admits_newcomers else None

    def identity(self) -> Identity:
        holdings = list(reversed(self.keyring.saved.holdings)) if self.keyring else []
        known = {terms.match: terms for terms in (*self.charters, *(h.terms for h in holdings))}
        if self.charters:
            holdings.sort(key=lambda held: held.terms != self.charters[-1])
        signers = {Claim(h.terms.match, h.seat): h.signer for h in holdings[: limits.CLAIMS]}
        return Identity(signers, known)

    def admit(self, admitted: Admitted) -> Link:
        link = Link(admitted)
        self._links.append(link)
        self._link_tasks.append(task := asyncio.create_task(self._serve(link)))
        task.add_done_callback(self._link_tasks.remove)
        self.evict_ghosts_of(link)
        if self._is_closing:
            link.close()
        elif (
            not link.claims and sum(not each.claims for each in self.links) > limits.UNSEATED_LINKS
        ):
            link.dismiss(Dismissal.CROWDED)
        self.post()
        return link

    def evict_ghosts_of(self, link: Link) -> None:
        """A seat that dials again, or is dialled again, has given up on the link before."""
        twins = [t for t in self.links if t.role is link.role and t.claims & link.claims]
        for ghost in twins[:-1]:
            ghost.drop()

    def met_other_version(self, theirs: int) -> None:
        if self._version_notices.take():
            self.tell(Notice(about_versions(theirs, "Someone who tried to connect")))

    async def _serve(self, link: Link) -> None:
        await link.run(self._deliver)
        self._links.remove(link)
        self.post()

    async def _deliver(self, link: Link, message: Message) -> None:
        async def receive() -> None:
            try:
                if self.stage:
                    await self.stage.receive(link, message)
            except Unsound:
                link.drop()

        await self.post(receive).wait()

    # Secrets

    async def keep(self, holding: Holding, known: tuple[Whereabouts, ...] = ()) -> None:
        """Sync our secrets for a charter. Only then may we sign it."""
        signed_at = int(self.world.date() * 1000)
        if self.keyring:
            current = self.charters[-1].match if self.charters else None
            saved = self.keyring.saved.adding(holding, current)
            await self.save(replace(saved, signed_at=signed_at))
        else:
            saved = Saved(
                (holding,), signed_at, str(self.code) if self.code else None, self.port, known
            )
            disk, home = self.world.disk, self.setup.home
            self.keyring = await self.world.offload(lambda: Keyring.create(disk, home, saved))

    async def save(self, saved: Saved) -> None:
        keyring = self.keyring
        if keyring and saved != keyring.saved:
            await self.world.offload(lambda: keyring.save(saved))

    async def close_seat(self) -> None:
        """Stop offering this seat to be resumed."""
        if self.keyring:
            await self.save(replace(self.keyring.saved, is_closed=True))

    async def give_up_seat(self, *, never_started: bool = False) -> None:
        keyring = self.keyring
        if keyring and never_started:
            await self.world.offload(keyring.destroy)
        elif keyring:
            await self.close_seat()
            keyring.release()
        self.keyring = None
