"""Our secrets for the charters that we have signed, kept in step with the saved seat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from p2p.common import limits
from p2p.common.evening import Attendee
from p2p.common.messages import SeatId
from p2p.net.identity import Identity
from p2p.peer.setup import Setup
from p2p.store.seat_file import Saved, SeatFile, SignedCharter
from protocol import Terms


class Keys:
    def __init__(self, setup: Setup, attendee: Attendee) -> None:
        self._home, self._world, self._attendee = setup.home, setup.world, attendee
        self.file: SeatFile | None = None
        """None until we sign a charter, and for a watcher."""
        self.chain: Sequence[Terms] = ()
        """The charters in our log, oldest first."""
        self.listening: tuple[str | None, int] = (None, 0)
        """The table's code and our port, for a new saved seat."""
        self.signed_here: set[bytes] = set()
        """The matches whose charters this very process has signed."""
        self.memo = setup.memo
        self.taken_at = 0
        """When this process resumed the seat, in milliseconds since 1970; 0 if it made it."""

    @property
    def saved(self) -> Saved | None:
        return self.file.saved if self.file else None

    @property
    def signed(self) -> tuple[SignedCharter, ...]:
        """Oldest first."""
        return self.file.saved.charters if self.file else ()

    def find(self, terms: Terms) -> SignedCharter | None:
        return next((each for each in self.signed if each.terms.match == terms.match), None)

    def identity(self) -> Identity:
        signed = list(reversed(self.signed))
        known = {terms.match: terms for terms in (*self.chain, *(each.terms for each in signed))}
        if self.chain:
            signed.sort(key=lambda each: each.terms != self.chain[-1])
        signers = {SeatId(s.terms.match, s.seat): s.signer for s in signed[: limits.CLAIMS]}
        return Identity(signers, known)

    async def keep(self, signed: SignedCharter, **changes: Any) -> None:
        """Sync our secrets for a charter. Only then may we sign it."""
        world, signed_at = self._world, int(self._world.date() * 1000)
        self.signed_here.add(signed.terms.match)
        if self.saved:
            charters = self.saved.charters_with(signed, self.chain[-1] if self.chain else None)
            await self.change(charters=charters, signed_at=signed_at, is_closed=False)
        else:
            saved = Saved((signed,), signed_at, *self.listening, memo=self.memo, **changes)
            if saved.code:
                attendee = self._attendee
                saved = replace(saved, evening=attendee.evening, waiting=attendee.waiting)
            self.file = await world.offload(lambda: SeatFile.create(world.disk, self._home, saved))

    async def change(self, **changes: Any) -> None:
        """Save these fields of `Saved`, if we have a seat and they differ."""
        if (file := self.file) and (saved := replace(file.saved, **changes)) != file.saved:
            await self._world.offload(lambda: file.save(saved))

    async def keep_memo(self, memo: bytes) -> None:
        self.memo = memo
        await self.change(memo=memo)

    async def forget(self, match: bytes) -> None:
        """For a charter under which we will never play, and now never can."""
        if kept := tuple(each for each in self.signed if each.terms.match != match):
            await self.change(charters=kept)
        else:
            await self.destroy()

    async def give_up(self) -> None:
        """The seat is no longer offered to be resumed."""
        await self.change(is_closed=True)
        self.release()

    async def destroy(self) -> None:
        """For a seat in a match that will never start."""
        if self.file:
            await self._world.offload(self.file.destroy)
        self.release()

    def release(self) -> None:
        if self.file:
            self.file.release()
        self.file = None
