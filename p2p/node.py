"""A node: what one peer keeps through every stage. Its links, its secrets, and its line of work.

What its jobs mean is up to the `Stage` that it is in: hosting a lobby, visiting one, or playing.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from p2p import limits
from p2p.addresses import DEFAULT_PORT, Address, Whereabouts
from p2p.code import Code
from p2p.errors import TableError
from p2p.jobs import Jobs
from p2p.limits import Allowance
from p2p.messages import Dismissal, Message
from p2p.net.advice import about_versions
from p2p.net.dialling import reach
from p2p.net.door import Door
from p2p.net.identity import Admitted, Claim, Identity
from p2p.net.link import Link
from p2p.net.station import Station
from p2p.setup import Setup
from p2p.store.keyring import Holding, Keyring, Saved
from p2p.updates import Listening, Notice, Stopped, Update
from protocol import Terms, Unsound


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
        self.updates: asyncio.Queue[Update | Exception | None] = asyncio.Queue()
        self._jobs = Jobs()
        self.post, self.spawn = self._jobs.post, self._jobs.spawn
        self._links: list[Link] = []
        self._link_tasks: list[asyncio.Task[None]] = []
        self._station: Station | None = None
        self._listening: Listening | None = None
        self._guesses = Allowance(limits.GUESSES_FROM_ONE_ADDRESS)
        self._version_notices = Allowance(limits.VERSION_NOTICES)
        self._worker = asyncio.create_task(self._work())

    def tell(self, update: Update) -> None:
        self.updates.put_nowait(update)

    async def close(self) -> None:
        """Finish the jobs that are queued, then leave."""
        self.post(self._jobs.stop)
        await asyncio.shield(self._worker)

    async def _work(self) -> None:
        last: Update | Exception | None = None
        try:
            await self._jobs.run(self._settle)
        except TableError as error:
            last = Stopped(str(error))
        except Exception as error:
            last = error
        finally:
            await self._shut_down()
            self.updates.put_nowait(last)

    async def _settle(self) -> None:
        if self.stage:
            await self.stage.settle()

    async def _shut_down(self) -> None:
        for link in self.links:
            link.close()
        await self._jobs.cancel_spawned()
        await asyncio.gather(*self._link_tasks, return_exceptions=True)
        if self._station:
            self._station.listener.close()
        if self.keyring:
            self.keyring.release()

    # The network

    async def listen(self, port: int | None = None) -> None:
        """On the port asked for, else on `port`, else on the default; or else on any."""
        wanted = next(p for p in (self.setup.port, port, DEFAULT_PORT) if p is not None)
        self._station = station = await Station.open(self.world, self.setup.bind, wanted)
        self.spawn(Door(self.world, self).run(station.listener))
        self.spawn(station.run())

    @property
    def station(self) -> Station:
        """A node with a code has one. Solo play has neither."""
        assert self._station is not None
        return self._station

    def tell_listening(self, *, as_host: bool, only_if_moved: bool = False) -> None:
        code, addresses = str(self.code) if as_host else None, map(str, self.station.addresses)
        listening = Listening(self.station.port, code, tuple(addresses))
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
            self.station.network,
            addresses,
            lambda handshake: handshake.knock_with_code(code, self._guesses.take),
        )
        self._guesses.give_back()
        return admitted

    async def dial_with_keys(self, addresses: Sequence[Address]) -> tuple[Address, Admitted]:
        """Raises `Unreached`."""
        address, _, admitted = await reach(
            self.world,
            self.station.network,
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
        unseated = [each for each in self.links if not each.claims]
        if self._jobs.is_stopping:
            link.close()
        elif link in unseated and len(unseated) > limits.UNSEATED_LINKS:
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
            code, port = (str(self.code), self.station.port) if self.code else (None, 0)
            saved = Saved((holding,), signed_at, code, port, known)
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
