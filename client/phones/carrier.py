"""All the phones of one laptop: letting them in, letting them back, and resuming their seats."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated

from client import actions
from client.clock import loop_time
from client.phone_list import ListedPhone, PhoneRequest
from client.phones.admission import Admission, TurnedAway
from client.phones.phone import FILE_TROUBLE, Phone
from client.session import Session
from p2p import Address, Allowance, Code, Join, Rate, Resume, SavedSeat, TableError
from protocol import MAX_NAME, Codec, Hash, Size, made_plain

MAX_PHONES = 10
ARRIVALS = Rate(12, 1 / 2)
MAX_REQUESTS = 4
REQUESTS = Rate(8, 1 / 10)
LAST_WORDS = 2.0
"""Seconds that the phones' seats get, at the end of a match, to finish as the laptop's has."""
CLOSED = "The laptop has closed the table."


@dataclass(frozen=True, slots=True)
class Memo:
    """Saved with each carried seat, so that its phone finds everything as it was."""

    token_hash: Hash
    key: str
    pin: str
    port: Annotated[int, Size(65535)]


MEMO: Codec[Memo] = Codec(Memo, "saved phone")
Granted = Callable[[str | None], None]
"""Told the new token, or None if the answer is no."""


class Carrier:
    def __init__(self, laptop: Session, changed: Callable[[], None]) -> None:
        self._laptop, self._changed = laptop, changed
        self.admission = Admission()
        self.port: int | None = None
        """The page's, or after `resume` the one that it had."""
        self.phones: list[Phone] = []
        self.requests: dict[PhoneRequest, Granted] = {}
        self._tasks: dict[asyncio.Task[None], Phone] = {}
        self._arrivals, self._asking = Allowance(ARRIVALS), Allowance(REQUESTS)
        self._arriving = 0
        self._is_closed = False

    @property
    def name(self) -> str:
        state = self._laptop.state
        return state.name or state.called or made_plain(self._laptop.setup.name, MAX_NAME)

    @property
    def listed(self) -> tuple[ListedPhone, ...]:
        return tuple(ListedPhone(p.name, p.is_here, p.has_saved_seat) for p in self.phones)

    @property
    def claimable(self) -> dict[str, Phone]:
        """By name, the seats that a phone with no token may ask for, if there is anyone to ask."""
        if self._laptop.setup.unattended:
            return {}
        away = (phone for phone in self.phones if not phone.is_here)
        return {p.name: p for p in away if p.session.state.name and not p.session.state.stopped}

    def find(self, token: str) -> Phone | None:
        wanted = _hash(token)
        return next((phone for phone in self.phones if phone.token_hash == wanted), None)

    async def enter(self, typed_name: str, watches: bool) -> str:
        """Gives the new phone's token. Raises `TurnedAway`."""
        laptop, name = self._laptop, made_plain(typed_name, len(typed_name))
        if not 0 < len(name) <= MAX_NAME:
            raise TurnedAway(f"Give a name of 1 to {MAX_NAME} characters.")
        if len(self.phones) + self._arriving >= MAX_PHONES:
            raise TurnedAway(
                f"This laptop serves {MAX_PHONES} phones already. Use another's QR code."
            )
        if self._is_closed:
            raise TurnedAway(CLOSED)
        if not (laptop.state.code and laptop.table.entrance and self._arrivals.take()):
            raise TurnedAway("The table cannot take you just now. Try again in a moment.")
        token = secrets.token_urlsafe(24)
        session = laptop.for_phone(name, self.name, self._memo(_hash(token)), port=0)
        self._arriving += 1
        try:
            await session.open(Join(Code.parse(laptop.state.code), laptop.table.entrance, watches))
        except TableError as error:
            laptop.table.notify(f"{name}'s phone could not join. {error}")
            raise TurnedAway("The laptop cannot reach the table. Its screen says why.") from error
        finally:
            self._arriving -= 1
        if self._is_closed:
            await session.close()
            raise TurnedAway(CLOSED)
        self._add(session, _hash(token), wants_seat=not (watches or laptop.state.lobby))
        return token

    async def resume(self, seats: Sequence[SavedSeat], at: tuple[Address, ...]) -> None:
        """Raises `TableError`."""
        for saved in seats:
            assert saved.carrier is not None
            memo = MEMO.decode(saved.memo)
            self.admission, self.port = Admission(memo.key, memo.pin), memo.port
            name = saved.terms.names[saved.seat]
            session = self._laptop.for_phone(name, saved.carrier, saved.memo, port=None)
            await session.open(Resume(saved.match, saved.seat, at))
            self._add(session, memo.token_hash, wants_seat=False)
            at = (*at, *session.table.entrance)

    def serve_on(self, port: int) -> None:
        self.port = port
        for phone in self.phones:
            phone.session.table.keep_memo(self._memo(phone.token_hash))

    def ask_for_seat(self, name: str, granted: Granted) -> PhoneRequest:
        """Raises `TurnedAway`."""
        if name not in self.claimable:
            raise TurnedAway("That seat's phone is here. Close the page on it first.")
        if len(self.requests) >= MAX_REQUESTS or not self._asking.take():
            raise TurnedAway("Too many phones are asking. Try again in a moment.")
        taken = {request.number for request in self.requests}
        request = PhoneRequest(name, secrets.choice([n for n in range(10, 100) if n not in taken]))
        self.requests[request] = granted
        self._changed()
        return request

    def answer(self, request: PhoneRequest, yes: bool) -> None:
        """A yes makes the earlier phone's token worthless."""
        if (granted := self.requests.pop(request, None)) is None:
            return
        token = None
        if yes and (phone := self.claimable.get(request.name)):
            token = secrets.token_urlsafe(24)
            phone.token_hash = _hash(token)
            phone.session.table.keep_memo(self._memo(phone.token_hash))
            phone.session.table.say_phone_is_new()
        granted(token)
        self._changed()

    def withdraw(self, request: PhoneRequest) -> None:
        if self.requests.pop(request, None):
            self._changed()

    def tick(self) -> None:
        for phone in self.phones:
            phone.tick()
        for request in [each for each in self.requests if each.name not in self.claimable]:
            self.answer(request, False)

    def fail(self, error: BaseException) -> None:
        """A fault in this program stops the laptop, as any other would. Every seat is saved."""
        self._laptop.table.fail(error)

    def abandon(self) -> None:
        for phone in self.phones:
            if phone.has_saved_seat:
                phone.session.act(actions.AbandonMatch())

    async def close(self) -> None:
        self._is_closed = True
        deadline = loop_time() + LAST_WORDS
        while self._is_ending() and loop_time() < deadline:
            await asyncio.sleep(0.02)
        for phone in self.phones:
            if phone.has_saved_seat:
                why = "The laptop has left. Your seat is saved, and comes back when it does."
            elif phone.session.state.is_decided and not phone.session.state.lobby:
                phone.presenter.skip_to_result()
                why = "The match is over, and the laptop has left. It keeps the transcript."
            else:
                why = CLOSED
            phone.send_page_off(why, may_return=True)
        # One that has just left is no longer listed, but may still be giving up its seat.
        tasks, phones = list(self._tasks), {*self.phones, *self._tasks.values()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(phone.session.close() for phone in phones))

    def _is_ending(self) -> bool:
        states = (phone.session.state for phone in self.phones)
        is_behind = any(each.view and not (each.ended or each.lobby) for each in states)
        return is_behind and self._laptop.state.ended is not None

    def _memo(self, token_hash: bytes) -> bytes:
        return MEMO.encode(Memo(token_hash, self.admission.key, self.admission.pin, self.port or 0))

    def _add(self, session: Session, token_hash: bytes, wants_seat: bool) -> None:
        self.phones.append(phone := Phone(session, token_hash, wants_seat, self._changed))
        task = asyncio.create_task(self._run(phone))
        self._tasks[task] = phone
        task.add_done_callback(self._reap)
        self._changed()

    async def _run(self, phone: Phone) -> None:
        await phone.run()
        why = phone.session.state.stopped or ""
        if phone.session.state.is_removed:  # They know the key and the PIN.
            self.admission = Admission()
            self.serve_on(self.port or 0)
        phone.send_page_off(phone.why_stopped or "You have left the table.", phone.has_saved_seat)
        if phone.has_saved_seat or phone.why_stopped == FILE_TROUBLE:
            self._laptop.table.notify(f"{phone.name}'s seat has stopped. {why}")
        if not phone.has_saved_seat:
            self.phones.remove(phone)
        self._changed()
        await phone.session.close()

    def _reap(self, task: asyncio.Task[None]) -> None:
        del self._tasks[task]
        if not task.cancelled() and (error := task.exception()):
            self.fail(error)


def _hash(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()
