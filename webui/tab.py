"""One browser tab: from its greeting, by a PIN and a name if need be, to a phone's seat."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

from client import Carrier, Display, Phone, PhoneRequest, TurnedAway, fairness, until_first_ends
from p2p import Allowance
from webui import limits
from webui.encoding import encode
from webui.messages import (
    Enter,
    Greeting,
    Message,
    Ping,
    Press,
    Return,
    Say,
    TypedPin,
    read_message,
)


class Tab:
    """Only the phone whose token it gave is ever shown to it, or acted for."""

    def __init__(
        self,
        socket: web.WebSocketResponse,
        carrier: Carrier,
        address: str,
        on_seated: Callable[[bool], None],
    ) -> None:
        self._socket, self._carrier, self._address = socket, carrier, address
        self._on_seated = on_seated
        self._is_stale = self._is_ending = False
        self._admitted_under: str | None = None
        """The QR code's key at the time. It changes when the host removes a phone."""
        self._phone: Phone | None = None
        self._request: PhoneRequest | None = None
        self._offered: list[str] | None = None
        """The seats that it was last told it could ask for, while it is asked for a name."""
        self._shown: Display | None = None
        self._redrawing: asyncio.TimerHandle | None = None
        self._unsent: deque[dict[str, object]] = deque(maxlen=limits.MESSAGES.burst)
        self._has_news = asyncio.Event()

    async def run(self) -> None:
        """Until either end has hung up."""
        try:
            with suppress(ConnectionError):
                await until_first_ends(self._read(), self._write())
        finally:
            if self._phone:
                self._phone.detach(self)
            if self._request:
                self._carrier.withdraw(self._request)

    # As a phone's page

    def redraw(self) -> None:
        """Each step of the deal that goes on behind a score is not worth a display of its own."""
        if self._shown and self._shown.score:
            self._redraw_within(limits.SCORE_REDRAWN_WITHIN)
        else:
            self._redraw_now()

    def give_way(self) -> None:
        self._end("replaced")

    def pause(self, why: str) -> None:
        self._end("closed", text=why, changes=self._take_changes())

    def dismiss(self, why: str, is_welcome: bool) -> None:
        self._phone = None
        self._on_seated(False)
        if is_welcome:
            self._admit(why)
        else:
            self._admitted_under = None
            self._ask_for_name(why)

    # From the browser

    async def _read(self) -> None:
        allowance = Allowance(limits.MESSAGES)
        async for frame in self._socket:
            message = read_message(frame.data) if frame.type is WSMsgType.TEXT else None
            if message is None:
                return
            await allowance.wait()
            try:
                await self._obey(message)
            except TurnedAway as refusal:
                self._ask_for_name(str(refusal))

    async def _obey(self, message: Message) -> None:
        carrier, phone = self._carrier, self._phone
        is_outside = not (phone or self._request or self._is_ending)
        if phone:
            phone.hear()
        match message:
            case Ping():
                self._send("pong")
                if self._offered not in (None, list(carrier.claimable)):
                    self._ask_for_name()
            case Press(button) if phone:
                self._press(phone, button)
            case Say(text) if phone:
                phone.presenter.say(text)
            case Greeting(token, key) if is_outside:
                if known := carrier.find(token):
                    self._sit(known)
                elif carrier.admission.is_key(key):
                    self._admit()
                else:
                    self._send("pin", error="")
            case TypedPin(pin) if is_outside and not self._is_admitted:
                carrier.admission.check_pin(pin, self._address)
                self._admit()
            case Enter(name, watches) if is_outside and self._is_admitted:
                self._take_token(await carrier.enter(name, watches))
            case Return(name) if is_outside and self._is_admitted:
                self._request, self._offered = carrier.ask_for_seat(name, self._hear_answer), None
                text = f"Ask {carrier.name} to give {name}'s seat to phone {self._request.number}."
                self._send("waiting", text=text)
            case Enter() | Return() if is_outside and self._offered is not None:
                self._ask_for_name("The table has a new QR code and PIN. The laptop shows them.")

    def _press(self, phone: Phone, button: str) -> None:
        """A move is shown once the table has it, or its card would first sink into the hand."""
        turn = phone.session.state.turn
        phone.presenter.press(button)
        if turn and not phone.session.state.turn:
            self._is_stale = False
            self._redraw_within(limits.MOVE_AWAITED)
        else:
            self._redraw_now()

    def _hear_answer(self, token: str | None) -> None:
        self._request = None
        if token:
            self._take_token(token)
        else:
            self._ask_for_name("The laptop did not give you that seat.")

    def _take_token(self, token: str) -> None:
        if phone := self._carrier.find(token):
            self._send("token", token=token)
            self._sit(phone)

    def _sit(self, phone: Phone) -> None:
        self._phone, self._offered, self._shown = phone, None, None
        self._on_seated(True)
        phone.attach(self)

    # To the browser

    @property
    def _is_admitted(self) -> bool:
        return self._admitted_under == self._carrier.admission.key

    def _admit(self, error: str = "") -> None:
        self._admitted_under = self._carrier.admission.key
        self._ask_for_name(error)

    def _ask_for_name(self, error: str = "") -> None:
        """Or for the PIN, if it has not been admitted."""
        carrier = self._carrier
        if not self._is_admitted:
            self._offered = None
            self._send("pin", error=error)
            return
        self._offered = list(carrier.claimable)
        key, trust = carrier.admission.key, fairness.trust(carrier.name)
        self._send(
            "name", key=key, carrier=carrier.name, trust=trust, away=self._offered, error=error
        )

    def _redraw_within(self, seconds: float) -> None:
        if self._redrawing is None:
            self._redrawing = asyncio.get_running_loop().call_later(seconds, self._redraw_now)

    def _redraw_now(self) -> None:
        if self._redrawing:
            self._redrawing.cancel()
        self._is_stale, self._redrawing = True, None
        self._has_news.set()

    def _end(self, kind: str, **fields: object) -> None:
        self._phone, self._is_ending = None, True
        self._send(kind, **fields)

    def _send(self, kind: str, **fields: object) -> None:
        self._unsent.append({"type": kind, **fields})
        self._has_news.set()

    def _take_changes(self) -> dict[str, object]:
        """Only what differs from the last: the rules, say, are long and seldom do."""
        self._is_stale = False
        if self._phone is None:
            return {}
        shown, self._shown = self._shown, self._phone.presenter.display()
        return encode(self._shown, shown)

    async def _write(self) -> None:
        """A slow phone skips displays, and holds up nobody."""
        while self._unsent or not self._is_ending:
            if self._unsent:
                await self._socket.send_json(self._unsent.popleft())
            elif self._is_stale:
                if changes := self._take_changes():
                    self._send("display", changes=changes)
            else:
                self._has_news.clear()
                await self._has_news.wait()
