"""What a person can ask of a lobby, and which of it makes sense now."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import Rules, partner_of
from p2p import LobbyChanged, Onlooker, Rotation
from protocol import TableOptions


@dataclass(frozen=True)
class AgreeToStart:
    yes: bool


@dataclass(frozen=True)
class TakeChair:
    seat: int


@dataclass(frozen=True)
class StandBy:
    waits: bool
    """For another seat. If not, we only watch."""


@dataclass(frozen=True)
class SeatNext:
    rotation: Rotation


@dataclass(frozen=True)
class AddBot: ...


@dataclass(frozen=True)
class DrawPartners: ...


@dataclass(frozen=True)
class StandDown:
    """From a chair to waiting, or from waiting to only watching."""

    whom: int | Onlooker


@dataclass(frozen=True)
class Remove:
    whom: int | Onlooker


@dataclass(frozen=True)
class ChangeRules:
    rules: Rules
    options: TableOptions


LobbyAction = (
    AgreeToStart
    | TakeChair
    | StandBy
    | SeatNext
    | AddBot
    | DrawPartners
    | StandDown
    | Remove
    | ChangeRules
)
Offer = tuple[str, LobbyAction]


def is_full(lobby: LobbyChanged) -> bool:
    return None not in lobby.chairs


def waits_for_us(lobby: LobbyChanged) -> bool:
    """A guest is asked only at a full table, so that they know whom they agree to play with."""
    return lobby.own is not None and not lobby.own.agreed and (lobby.is_host or is_full(lobby))


def in_lobby(lobby: LobbyChanged) -> Iterator[Offer]:
    own, is_host = lobby.own, lobby.is_host
    if waits_for_us(lobby):
        yield "Ready to start" if is_host else "Agree and play", AgreeToStart(True)
    yield from _chairs_to_take(lobby)
    if lobby.matches_played and (lobby.plays or is_host):
        yield from _rotations(lobby)
    if is_host and not is_full(lobby):
        yield "Add a bot", AddBot()
    yield from _partners(lobby)
    if own and own.agreed:
        yield "Hold the start", AgreeToStart(False)
    if lobby.seat is not None:
        yield "Stand up", StandBy(waits=True)
    elif lobby.plays:
        yield "Only watch", StandBy(waits=False)
    else:
        yield "Wait for a seat", StandBy(waits=True)


def about_people(lobby: LobbyChanged) -> Iterator[Offer]:
    """What the host can do with each of the others. It is seldom wanted, and a long list."""
    if not lobby.is_host:
        return
    seated = [(at, chair) for at, chair in enumerate(lobby.chairs) if chair and at != lobby.seat]
    standing = [each for at, each in enumerate(lobby.onlookers) if at != lobby.onlooker]
    yield from ((f"Take {c.name} away", Remove(at)) for at, c in seated if c.bot)
    yield from ((f"Have {c.name} stand up", StandDown(at)) for at, c in seated if not c.bot)
    yield from ((f"Have {o.name} only watch", StandDown(o)) for o in standing if o.is_waiting)
    yield from ((f"Remove {c.name}", Remove(at)) for at, c in seated if not c.bot)
    yield from ((f"Remove {each.name}", Remove(each)) for each in standing)


def _chairs_to_take(lobby: LobbyChanged) -> Iterator[Offer]:
    if lobby.seat is not None:
        return
    if not is_full(lobby):
        yield "Sit down", TakeChair(lobby.chairs.index(None))
    elif bots := [(at, chair) for at, chair in enumerate(lobby.chairs) if chair and chair.bot]:
        yield f"Sit down for {bots[0][1].name}", TakeChair(bots[0][0])


def _rotations(lobby: LobbyChanged) -> Iterator[Offer]:
    if lobby.waiting:
        yield "Everyone in turn", SeatNext(Rotation.IN_TURN)
        yield "Losers sit out", SeatNext(Rotation.LOSERS_OUT)
    yield "New partners", SeatNext(Rotation.NEW_PARTNERS)
    yield "The same again", SeatNext(Rotation.SAME)


def _partners(lobby: LobbyChanged) -> Iterator[Offer]:
    seat = lobby.seat
    others = [(at, chair) for at, chair in enumerate(lobby.chairs) if chair and at != seat]
    for at, chair in others:
        if seat is not None and at != partner_of(seat):
            yield f"Partner {chair.name}", TakeChair(partner_of(at))
    if lobby.is_host and others:
        yield "Draw for partners", DrawPartners()
