"""The session of whoever runs this machine, which can also carry the seats of people on phones."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Protocol

import client.actions as actions
from archive import Home
from client.last_code import remember_code
from client.phone_list import PhoneList
from client.phones.carrier import Carrier
from client.seating import Seating
from client.session import Session
from client.settings.preferences import Preferences
from p2p import Address, Code, Intent, Join, Resume, TableError, Update, seats_to_resume

PHONES_PORT = 5200
TICK, TICKS_BETWEEN_LOOKS = 0.5, 6


class PageServer(Protocol):
    port: int

    async def close(self) -> None: ...


Serve = Callable[[Carrier, str, Sequence[int]], Awaitable[PageServer]]
"""Serves the page at an address, on the first of these ports that is free. Raises `OSError`."""


class Laptop(Session):
    def __init__(
        self,
        name: str,
        seating: Seating,
        home: Preferences | Home,
        serve: Serve,
        pauses: bool = True,
    ) -> None:
        super().__init__(name, seating, home, pauses)
        self._seating, self._serve = seating, serve
        self._carrier = Carrier(self, self._show_phones)
        self._server: PageServer | None = None
        self._addresses: tuple[str, ...] = ()
        self._code_saved_for: object = None
        self._serving: asyncio.Task[None] | None = None

    async def open(self, intent: Intent) -> None:
        if isinstance(intent, Resume):
            await self._resume(intent)
        else:
            await super().open(intent)
        self.state = replace(self.state, can_carry=not self.state.is_alone)
        if self._seating.phones or self._carrier.phones:
            await self._start_server()
            self._serving = asyncio.create_task(self._keep_serving())

    async def close(self) -> None:
        try:
            if self._serving:
                self._serving.cancel()
                await asyncio.wait([self._serving])
            await self._carrier.close()
            if self._server:
                await self._server.close()
        finally:
            await super().close()

    async def updates(self) -> AsyncIterator[Update]:
        async for update in super().updates():
            self._remember_code()
            yield update
            self._follow_the_phones()

    def act(self, action: actions.TableAction) -> None:
        match action:
            case actions.InvitePhones() if self.state.can_carry:
                if self._serving is None or self._serving.done():
                    self._serving = asyncio.create_task(self._keep_serving())
            case actions.LetPhoneIn(request, yes):
                self._carrier.answer(request, yes)
            case actions.AbandonMatch() if not self.state.is_leaving:
                self._carrier.abandon()
        super().act(action)

    def _remember_code(self) -> None:
        """Anew for each match, so that it does not lapse in a long evening."""
        state = self.state
        occasion = (state.code, state.terms and state.terms.match)
        if state.code and not self.setup.unattended and occasion != self._code_saved_for:
            self._code_saved_for = occasion
            remember_code(self.setup.home, state.code)

    async def _resume(self, resume: Resume) -> None:
        """With no seat of its own, the laptop watches by way of one that it carries."""
        home, world = self.setup.home, self.setup.world
        seats = await world.offload(lambda: seats_to_resume(home, resume.match, world))
        free = [saved for saved in seats if not saved.in_use]
        carried = [saved for saved in free if saved.carrier]
        if not carried or len(carried) < len(free) or resume.seat is not None:
            await super().open(resume)
            await self._carrier.resume(carried, (*resume.at, *self.table.entrance))
            return
        await self._carrier.resume(carried, resume.at)
        first = self._carrier.phones[0].session
        assert first.state.code and first.setup.carrier
        self.setup = replace(self.setup, name=first.setup.carrier)
        watches = self.setup.unattended or not carried[0].is_carrier_waiting
        await super().open(Join(Code.parse(first.state.code), first.table.entrance, watches))
        self.state = replace(self.state, takes_no_seat=watches)

    async def _start_server(self) -> None:
        """Raises `TableError`."""
        bind, earlier = self.setup.bind, self._carrier.port
        wanted = (self._seating.phones_port, earlier, PHONES_PORT)
        port = next(each for each in wanted if each is not None)
        host = "0.0.0.0" if bind in (None, "::") else str(bind)
        try:
            self._server = server = await self._serve(self._carrier, host, (port, 0))
        except OSError as error:
            raise TableError(
                f"Cannot serve the phones' page on {bind or 'this machine'}: {error.strerror}. "
                "Give --bind one of this machine's addresses, or leave it out."
            ) from error
        if earlier and server.port != earlier:
            self.table.notify(
                f"The phones' page has moved from port {earlier}. They must scan the QR code again."
            )
        self._carrier.serve_on(server.port)
        self._look_at_addresses()

    async def _keep_serving(self) -> None:
        try:
            if self._server is None:
                await self._start_server()
        except TableError as error:
            self.table.notify(str(error))
            return
        while True:
            for _ in range(TICKS_BETWEEN_LOOKS):
                await asyncio.sleep(TICK)
                self._carrier.tick()
            self._look_at_addresses()

    def _look_at_addresses(self) -> None:
        """A laptop often joins the Wi-Fi, or a phone's hotspot, after the code is on show."""
        assert self._server is not None
        bind, port = self.setup.bind, self._server.port
        hosts = self.setup.world.network(bind).hosts()
        served = [host for host in hosts if ":" not in host or bind not in (None, "::")]
        self._addresses = tuple(str(Address(host, port)) for host in served or ["127.0.0.1"])
        self._show_phones()

    def _show_phones(self) -> None:
        carrier, admission = self._carrier, self._carrier.admission
        if not self._addresses:
            return
        requests = tuple(carrier.requests)
        phones = PhoneList(self._addresses, admission.key, admission.pin, carrier.listed, requests)
        if phones != self.state.phones:
            self.state = replace(self.state, phones=phones)
            self.changed()
        self._follow_the_phones()

    def _follow_the_phones(self) -> None:
        """A watcher trusts no continuation by itself, but it can trust the seats that it holds."""
        state = self.state
        if state.went_on and state.seat is None and state.terms:
            theirs = (phone.session.state.terms for phone in self._carrier.phones)
            if any(t and t.continues and t.continues.match == state.terms.match for t in theirs):
                self.table.follow()
