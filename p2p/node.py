"""A node puts a peer's parts together, and takes it from stage to stage.

Host's or guest's lobby, then playing, then the search for the next lobby. Each message goes to the
present stage, which after every job also gets to `settle`: to act on how things now stand.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from p2p.common.addresses import Address
from p2p.common.code import Code
from p2p.common.errors import Removed, TableError
from p2p.common.messages import FilePart, FileWanted, JoinRequest, Message, Roster, Where, Wish
from p2p.common.updates import Stopped, Update
from p2p.lobby.guest import GuestLobby
from p2p.lobby.host import HostLobby
from p2p.lobby.search import Lead, LobbySearch
from p2p.match.playing import Playing
from p2p.match.recorder import Recorder
from p2p.match.roll_call import Attendance
from p2p.net.advice import explain
from p2p.net.dialling import Unreached
from p2p.net.link import Link
from p2p.peer.connector import Connector
from p2p.peer.endpoint import Endpoint
from p2p.peer.keys import Keys
from p2p.peer.links import Links
from p2p.peer.lobby_plan import LobbyPlan
from p2p.peer.peer import Peer
from p2p.peer.setup import Setup
from p2p.peer.transcripts import Transcripts
from protocol import Charter

Stage = HostLobby | GuestLobby | LobbySearch | Playing


class Node:
    def __init__(self, setup: Setup) -> None:
        self.updates: asyncio.Queue[Update | Exception | None] = asyncio.Queue()
        self.peer = Peer(setup, self.updates.put_nowait)
        self.keys = Keys(setup, self.peer.attendee)
        self.stage: Stage | None = None
        self._connector: Connector | None = None
        """None in solo play."""
        self._plan: LobbyPlan | None = None
        """The lobby that we would open, should it fall to us."""
        self._token = setup.world.entropy(8)
        self._links = Links(self.peer, self._receive)
        self._transcripts = Transcripts(self.peer, self._links)
        self._running = asyncio.create_task(self._run())

    @property
    def code(self) -> Code | None:
        return self._connector.endpoint.code if self._connector else None

    async def listen(self, code: Code, last_port: int | None = None) -> Connector:
        endpoint = await Endpoint.open(self.peer.setup, code, last_port)
        self._connector = Connector(self.peer, endpoint, self.keys, self._links)
        return self._connector

    @property
    def entrance(self) -> tuple[Address, ...]:
        """Where another peer on this machine can join the table."""
        if isinstance(self.stage, GuestLobby):
            return self.stage.dialled
        return (self._connector.endpoint.local_address,) if self._connector else ()

    async def close(self) -> None:
        """Finish the jobs that are queued, then leave."""
        self.peer.post(self.peer.stop)
        await asyncio.shield(self._running)

    def host(self, plan: LobbyPlan) -> None:
        async def start(charter: Charter) -> None:
            recorder = Recorder(self.peer, self.keys)
            await recorder.begin(await recorder.examine(charter))
            self.play(recorder)

        def give_way(plan: LobbyPlan, better: Address) -> None:
            self._search(plan, Lead((better,)))

        parts = (self.peer, self.keys, self._links, self._connector)
        self._enter(lambda: HostLobby(*parts, plan, start, give_way))

    async def dial_host(self, addresses: Sequence[Address]) -> Link:
        assert self._connector is not None
        try:
            return await self._connector.dial_with_code(addresses)
        except Unreached as unreached:
            raise TableError(explain(unreached.failures)) from unreached

    def join(self, link: Link) -> None:
        def start(link: Link) -> None:
            # A seat has saved the host's address with its secrets; a watcher knows no other.
            self.play(Recorder(self.peer, self.keys), () if self.keys.signed else [link.remote])

        connector = self._connector
        assert connector is not None
        parts = (self.peer, self.keys, connector, link, self.join_request())
        self._enter(lambda: GuestLobby(*parts, start, self._search))

    def join_request(self) -> JoinRequest:
        assert self._connector is not None
        setup, attendee = self.peer.setup, self.peer.attendee
        has_waited = self._plan is not None and attendee.seat is None
        wish = (Wish.WAIT if has_waited else Wish.SIT) if attendee.plays else Wish.WATCH
        endpoint = self._connector.endpoint
        at = tuple(each.for_stranger() for each in endpoint.addresses or [endpoint.local_address])
        who = (self._token, setup.carrier, setup.unattended)
        return JoinRequest(attendee.name, wish.value, attendee.seat, *who, at)

    async def back_to_lobby(self, link: Link, roster: Roster) -> None:
        self._close_links_but(link)
        self.join(link)
        await self._receive(link, roster)

    def play(
        self, recorder: Recorder, hints: Iterable[Address] = (), *, has_restarted: bool = False
    ) -> None:
        attendance = Attendance.RESUMING if has_restarted else Attendance.PRESENT
        parts = (self.peer, self.keys, self._links, self._connector)
        self._enter(lambda: Playing(*parts, recorder, hints, attendance, self))

    async def leave_match(self, plan: LobbyPlan | None, table: Address | None) -> None:
        """For the next lobby, or for a `table` that is known to have gone on."""
        await self.keys.give_up()
        self.keys.chain, self.peer.attendee.waiting = (), ()
        if self._connector:
            self._search(plan, Lead((table,) if table else ()))
        elif plan:
            self.host(plan)

    def _search(self, plan: LobbyPlan | None, lead: Lead) -> None:
        connector = self._connector
        assert connector is not None
        self._close_links_but(None)
        self._plan = plan = plan or self._plan
        setup, attendee = self.peer.setup, self.peer.attendee
        may_host = not (setup.unattended or (setup.carrier and attendee.evening.machines))
        host = partial(self.host, plan) if plan and may_host else None
        self._enter(lambda: LobbySearch(self.peer, connector, lead, self.join, host))

    def _close_links_but(self, kept: Link | None) -> None:
        for link in self._links:
            if link is not kept:
                link.close()

    def _enter(self, make: Callable[[], Stage]) -> None:
        if self.stage:
            self.stage.stop()
        self.stage = make()
        self.peer.post()

    async def _receive(self, link: Link, message: Message) -> None:
        if self.stage is None:
            return
        if isinstance(message, FileWanted | FilePart):
            await self._transcripts.receive(link, message)
            return
        await self.stage.receive(link, message)
        if isinstance(message, Where):
            link.send(self.stage.doing)
            link.close()

    async def _settle(self) -> None:
        if self.stage:
            await self.stage.settle()
        if self._connector:
            await self._transcripts.settle()

    async def _run(self) -> None:
        last: Update | Exception | None = None
        try:
            await self.peer.run(self._settle)
        except TableError as error:
            last = Stopped(str(error), isinstance(error, Removed))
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
