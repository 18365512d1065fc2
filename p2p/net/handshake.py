"""Proving, inside TLS, that both ends belong at this table.

    dialler                              listener
    version                   <->        version
    Knock                     <->        Challenge
    a newcomer:   Share       <->        Share          SPAKE2 on the code
                  Confirm     <->        Confirm
    a seat:       Signatures  <->        Signatures     by the seats' keys

Either proof covers the binding: a hash of the version, the listener's certificate, and the
knock and the challenge with their nonces and claims. The listener may refuse at any step.
"""

import hmac
from collections.abc import Awaitable, Callable
from enum import StrEnum
from typing import Annotated, Protocol, TypeVar

from p2p.common import limits
from p2p.common.code import Code
from p2p.common.messages import SeatId
from p2p.net.identity import Admitted, Identity, Role
from p2p.net.streams import Stream, read_frame, write_frame
from protocol import (
    ED25519,
    Codec,
    Count,
    Entropy,
    Hash,
    Signature,
    Size,
    Unsound,
    derive,
    digest,
    tagged,
)

GREETING = b"cardpeer"
LINK_VERSION = 2
"""Of all that crosses a link. Peers speak only to their own."""

T = TypeVar("T")


class Offload(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


class Why(StrEnum):
    OTHER_TABLE = "other-table"
    WRONG_CODE = "wrong-code"
    TOO_MANY_GUESSES = "too-many-guesses"
    STRANGER = "stranger"


class Refused(Unsound):
    def __init__(self, why: Why) -> None:
        super().__init__(why)
        self.why = why


class OtherVersion(Unsound):
    def __init__(self, theirs: int) -> None:
        super().__init__(f"protocol version {theirs}")
        self.theirs = theirs


Claims = Annotated[tuple[SeatId, ...], Size(limits.CLAIMS)]


@tagged("knock")
class Knock:
    nonce: Hash
    table: Count | None
    """A newcomer gives the table's number, and a seat its claims."""
    claims: Claims


@tagged("challenge")
class Challenge:
    nonce: Hash
    claims: Claims


@tagged("share")
class Share:
    message: Annotated[bytes, Size(33, 33)]


@tagged("confirm")
class Confirm:
    tag: Hash


@tagged("signatures")
class Signatures:
    by_claim: Annotated[tuple[Signature, ...], Size(limits.CLAIMS)]


@tagged("refusal")
class Refusal:
    why: Annotated[str, Size(32)]


Step = Knock | Challenge | Share | Confirm | Signatures | Refusal
STEP: Codec[Step] = Codec(Step, "handshake")


async def exchange_versions(stream: Stream) -> None:
    """The one part of the protocol that no later version may change."""
    write_frame(stream, GREETING + LINK_VERSION.to_bytes(2, "big"))
    frame = await read_frame(stream, limits.HANDSHAKE_FRAME)
    if len(frame) != len(GREETING) + 2 or not frame.startswith(GREETING):
        raise Unsound("not a cardpeer greeting")
    if (theirs := int.from_bytes(frame[-2:], "big")) != LINK_VERSION:
        raise OtherVersion(theirs)


class Handshake:
    """One end of one handshake. Every failure is one of `streams.LOST`."""

    def __init__(self, stream: Stream, role: Role, entropy: Entropy, offload: Offload) -> None:
        self._entropy, self._offload = entropy, offload
        self._stream = stream
        self._role = role
        self._binding = b""

    async def knock_with_code(self, code: Code, may_guess: Callable[[], bool]) -> Admitted:
        await self._knock(code.number, ())
        if not may_guess():
            raise Refused(Why.TOO_MANY_GUESSES)
        return await self._prove_code(code, None)

    async def knock_with_keys(self, identity: Identity) -> Admitted:
        challenge = await self._knock(None, tuple(identity.signers))
        self._send_signatures(identity)
        return await self._check_signatures(identity, challenge.claims)

    async def answer(
        self, code: Code, identity: Identity, may_guess: Callable[[], bool]
    ) -> Admitted:
        await exchange_versions(self._stream)
        knock = await self._receive(Knock)
        if knock.table is not None:
            if knock.table != code.number:
                raise self._refuse(Why.OTHER_TABLE)
            self._challenge(knock, ())
            share = await self._receive(Share)
            if not may_guess():
                raise self._refuse(Why.TOO_MANY_GUESSES)
            return await self._prove_code(code, share)
        if not any(map(identity.recognises, knock.claims)):
            raise self._refuse(Why.STRANGER)
        self._challenge(knock, tuple(identity.signers))
        admitted = await self._check_signatures(identity, knock.claims)
        self._send_signatures(identity)
        return admitted

    async def _knock(self, table: int | None, claims: tuple[SeatId, ...]) -> Challenge:
        await exchange_versions(self._stream)
        knock = Knock(self._entropy(32), table, claims)
        self._send(knock)
        challenge = await self._receive(Challenge)
        self._bind(knock, challenge)
        return challenge

    def _challenge(self, knock: Knock, claims: tuple[SeatId, ...]) -> None:
        challenge = Challenge(self._entropy(32), claims)
        self._send(challenge)
        self._bind(knock, challenge)

    def _bind(self, knock: Knock, challenge: Challenge) -> None:
        certificate = self._stream.certificate
        self._binding = digest(
            "link", LINK_VERSION, certificate, STEP.encode(knock), STEP.encode(challenge)
        )

    async def _prove_code(self, code: Code, theirs: Share | None) -> Admitted:
        """SPAKE2 gives a key whether or not the codes match, so each end confirms it."""
        role, offload = self._role, self._offload
        spake, message = await offload(lambda: self._start_spake(code))
        self._send(Share(message))
        share = (theirs or await self._receive(Share)).message
        if share[:1] == message[:1] or share[:1] not in b"AB" or not ED25519.is_element(share[1:]):
            raise Unsound("a bad SPAKE2 message")
        key = await offload(lambda: spake(share))

        def tag(of: Role) -> bytes:
            return derive(key, 32, "confirm", of, self._binding)

        if role is Role.DIALLER:
            self._send(Confirm(tag(role)))
        if not hmac.compare_digest((await self._receive(Confirm)).tag, tag(role.other)):
            raise self._refuse(Why.WRONG_CODE)
        if role is Role.LISTENER:
            self._send(Confirm(tag(role)))
        return Admitted(self._stream, role, self._binding, frozenset())

    def _start_spake(self, code: Code) -> tuple[Callable[[bytes], bytes], bytes]:
        from spake2 import SPAKE2_A, SPAKE2_B

        side = SPAKE2_A if self._role is Role.DIALLER else SPAKE2_B
        a, b = (role.encode() + self._binding for role in Role)
        spake = side(str(code).encode(), idA=a, idB=b, entropy_f=self._entropy)
        return spake.finish, spake.start()

    def _send_signatures(self, identity: Identity) -> None:
        signed = (identity.sign(claim, self._role, self._binding) for claim in identity.signers)
        self._send(Signatures(tuple(signed)))

    async def _check_signatures(self, identity: Identity, claims: tuple[SeatId, ...]) -> Admitted:
        signatures = (await self._receive(Signatures)).by_claim
        proved = frozenset(
            claim
            for claim, signature in zip(claims, signatures, strict=False)
            if identity.accepts(claim, signature, self._role.other, self._binding)
        )
        if not proved:
            raise self._refuse(Why.STRANGER)
        return Admitted(self._stream, self._role, self._binding, proved)

    def _send(self, step: Step) -> None:
        write_frame(self._stream, STEP.encode(step))

    async def _receive(self, expected: type[T]) -> T:
        step = STEP.decode(await read_frame(self._stream, limits.HANDSHAKE_FRAME))
        if isinstance(step, Refusal) and step.why in tuple(Why):
            raise Refused(Why(step.why))
        if not isinstance(step, expected):
            raise Unsound("a handshake out of order")
        return step

    def _refuse(self, why: Why) -> Refused:
        self._send(Refusal(why.value))
        return Refused(why)
