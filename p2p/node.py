"""A node puts a peer's parts together, and takes it from stage to stage.

Host's or guest's lobby, then playing, and by a rematch the lobby again. Each message goes to the
present stage, which after every job also gets to `settle`: to act on how things now stand.
"""

import asyncio
from collections.abc import Iterable, Mapping, Sequence

from engine import Rules
from p2p.common.addresses import Address
from p2p.common.code import Code
from p2p.common.errors import TableError
from p2p.common.messages import JoinRequest, Message, Roster
from p2p.common.updates import Stopped, Update
from p2p.lobby.guest import GuestLobby
from p2p.lobby.host import HostLobby
from p2p.match.playing import Playing, RematchPlan
from p2p.match.recorder import Recorder
from p2p.match.roll_call import Attendance
from p2p.net.advice import explain
from p2p.net.dialling import Unreached
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.endpoint import Endpoint
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.peer import Peer
from p2p.peer.setup import Setup
from protocol import MAX_NAME, Charter, TableOptions, made_plain


class Node:
    def __init__(self, setup: Setup) -> None:
        self.updates: asyncio.Queue[Update | Exception | None] = asyncio.Queue()
        self.peer = Peer(setup, self.updates.put_nowait)
        self.keys = Keys(setup)
        self.stage: HostLobby | GuestLobby | Playing | None = None
        self.code: Code | None = None
        """None in solo play, which has no connector either."""
        self._connector: Connector | None = None
        self._rematch_at: Sequence[Address] = ()
        self._token = setup.world.entropy(8)
        self._links = Links(self.peer, self._receive)
        self._running = asyncio.create_task(self._run())

    async def listen(self, code: Code, last_port: int | None = None) -> Connector:
        endpoint = await Endpoint.open(self.peer.setup, code, last_port)
        self.code, self.keys.listening = code, (str(code), endpoint.port)
        self._connector = Connector(self.peer, endpoint, self.keys, self._links)
        return self._connector

    @property
    def entrance(self) -> tuple[Address, ...]:
        """Where another peer on this machine can join the table."""
        if isinstance(self.stage, GuestLobby):
            return self.stage.dialled or tuple(self._rematch_at)
        return (self._connector.endpoint.local_address,) if self._connector else ()

    async def close(self) -> None:
        """Finish the jobs that are queued, then leave."""
        self.peer.post(self.peer.stop)
        await asyncio.shield(self._running)

    def host(
        self, rules: Rules, options: TableOptions, seat: int | None, bots: Mapping[int, str]
    ) -> HostLobby:
        async def start(charter: Charter) -> None:
            recorder = Recorder(self.peer, self.keys)
            await recorder.begin(await recorder.examine(charter))
            self.play(recorder)

        endpoint = self._connector.endpoint if self._connector else None
        parts = (self.peer, self.keys, self._links, endpoint)
        lobby = HostLobby(*parts, rules, options, seat, bots, start)
        self._enter(lobby)
        return lobby

    async def dial_host(self, addresses: Sequence[Address]) -> Link:
        assert self._connector is not None
        try:
            return await self._connector.dial_with_code(addresses)
        except Unreached as unreached:
            raise TableError(explain(unreached.failures)) from unreached

    def join(self, link: Link, watches: bool, seat: int | None = None) -> None:
        def start(link: Link) -> None:
            # A seat has saved the host's address with its secrets; a watcher knows no other.
            self.play(Recorder(self.peer, self.keys), () if self.keys.signed else [link.remote])

        assert self._connector is not None
        request = self.join_request(watches, seat)
        self._enter(GuestLobby(self.peer, self.keys, self._connector, link, request, start))

    def join_request(self, watches: bool, seat: int | None) -> JoinRequest:
        name, carrier = made_plain(self.peer.setup.name, MAX_NAME), self.peer.setup.carrier
        return JoinRequest(name, watches, seat, self._token, carrier)

    async def back_to_lobby(self, link: Link, roster: Roster) -> None:
        self._close_links_but(link)
        self.join(link, False, roster.seat)
        await self._receive(link, roster)

    def play(
        self, recorder: Recorder, hints: Iterable[Address] = (), *, has_restarted: bool = False
    ) -> None:
        attendance = Attendance.RESUMING if has_restarted else Attendance.PRESENT
        parts = (self.peer, self.keys, self._links, self._connector)
        self._enter(Playing(*parts, recorder, hints, attendance, self))

    async def rematch(self, plan: RematchPlan) -> None:
        """The same code, rules and places, over the links that are already up where that can be."""
        await self.keys.give_up()
        self.keys.chain = ()
        if plan.seat == plan.host:
            lobby = self.host(plan.rules, plan.options, plan.host, plan.bots)
            if self.code:
                lobby.agree(False)
            return
        self._close_links_but(plan.link)
        self._rematch_at = plan.addresses
        if not plan.link and not plan.addresses:
            raise TableError("The rematch is out of reach from here. Join it with cardpeer join.")
        self.join(plan.link or await self.dial_host(plan.addresses), plan.seat is None, plan.seat)

    def _close_links_but(self, kept: Link | None) -> None:
        for link in self._links:
            if link is not kept:
                link.close()

    def _enter(self, stage: HostLobby | GuestLobby | Playing) -> None:
        self.stage = stage
        if self._connector:
            self._connector.admits_newcomers = not isinstance(stage, GuestLobby)
        self.peer.post()

    async def _receive(self, link: Link, message: Message) -> None:
        if self.stage:
            await self.stage.receive(link, message)

    async def _settle(self) -> None:
        if self.stage:
            await self.stage.settle()

    async def _run(self) -> None:
        last: Update | Exception | None = None
        try:
            await self.peer.run(self._settle)
        except TableError as error:
            last = Stopped(str(error))
        except Exception as error:
            last = error
        finally:
            self._close_links_but(None)
            await self.peer.cancel_spawned()
            await self._links.wait_closed()
            if self._connector:
                self._connector.endpoint.server.close()
            self.keys.release()
            self.updates.put_nowait(last)
