"""What a person can ask of a table, as data, and which of it makes sense now."""

from collections.abc import Iterator
from dataclasses import dataclass

from client.phone_list import PhoneRequest
from client.state import TableState
from engine import Move, View, listed, partner_of
from p2p import Latecomer, LobbyChanged


@dataclass(frozen=True)
class MakeMove:
    view: View
    """The `TableState.turn` that it answers. Once that has passed, the move is ignored."""
    move: Move


@dataclass(frozen=True)
class SendChat:
    text: str


@dataclass(frozen=True)
class LetBotPlay:
    yes: bool


@dataclass(frozen=True)
class AgreeToStart:
    yes: bool


@dataclass(frozen=True)
class TakeChair:
    seat: int


@dataclass(frozen=True)
class EmptyChair:
    seat: int


@dataclass(frozen=True)
class AddBot: ...


@dataclass(frozen=True)
class DrawPartners: ...


@dataclass(frozen=True)
class ProposeSeats:
    bots: frozenset[int]
    latecomers: tuple[tuple[int, Latecomer], ...] = ()


@dataclass(frozen=True)
class AnswerProposal:
    yes: bool


@dataclass(frozen=True)
class AskForSeat: ...


@dataclass(frozen=True)
class WatchOthers: ...


@dataclass(frozen=True)
class AskForRematch: ...


@dataclass(frozen=True)
class AbandonMatch: ...


@dataclass(frozen=True)
class InvitePhones: ...


@dataclass(frozen=True)
class LetPhoneIn:
    request: PhoneRequest
    yes: bool


LobbyAction = AgreeToStart | TakeChair | EmptyChair | AddBot | DrawPartners
SeatAction = ProposeSeats | AnswerProposal | AskForSeat | WatchOthers | AskForRematch
PhoneAction = InvitePhones | LetPhoneIn
TableAction = (
    MakeMove | SendChat | LetBotPlay | AbandonMatch | LobbyAction | SeatAction | PhoneAction
)
Labelled = tuple[str, TableAction]


def open_now(state: TableState) -> list[TableAction]:
    """All but chat, which always is, and moves, which are the legal ones of `state.turn`."""
    actions = [action for _, action in decisions(state)]
    if state.is_under_way:
        actions += [LetBotPlay(True), LetBotPlay(False)]
    if state.has_saved_seat or state.carried_players:
        actions.append(AbandonMatch())
    if state.can_carry:
        actions.append(InvitePhones())
    if state.ended and state.seat is not None and not state.wants_rematch:
        actions.append(AskForRematch())
    return actions


def decisions(state: TableState) -> list[Labelled]:
    """The open actions about who sits where, each with its label."""
    answers: list[Labelled] = []
    for request in state.phones.requests if state.phones else ():
        phone = f"phone {request.number}"
        answers.append((f"Give {request.name}'s seat to {phone}", LetPhoneIn(request, True)))
        answers.append((f"Refuse {phone}", LetPhoneIn(request, False)))
    return [*_about_seats(state), *answers]


def _about_seats(state: TableState) -> list[Labelled]:
    if state.lobby:
        return list(_in_lobby(state.lobby))
    if state.searching:
        return []
    proposal = state.proposal
    if state.went_on and not proposal:
        others = _proposals(state) if state.is_under_way else ()
        watch = (
            "Watch them play" if state.seat is None else "Give up this seat, and watch them play"
        )
        return [(watch, WatchOthers()), *others]
    if state.is_decided or state.is_alone:
        return []
    if state.seat is None:
        return [] if state.wants_seat or state.takes_no_seat else [("Ask for a seat", AskForSeat())]
    if proposal and proposal.asks_us:
        return [("Agree", AnswerProposal(True)), ("Refuse", AnswerProposal(False))]
    if proposal and state.seat not in dict(proposal.changes):
        is_ours = proposal.by == state.voice.names[state.seat]
        return [("Withdraw the proposal" if is_ours else "Refuse after all", AnswerProposal(False))]
    return list(_proposals(state))


def _proposals(state: TableState) -> Iterator[Labelled]:
    missing, names = state.missing, state.voice.names
    if missing:
        yield f"Go on with a bot for {listed(state.people(missing))}", ProposeSeats(missing)
    for comer in state.latecomers:
        for seat in sorted(missing or state.bots):
            label = f"Seat {comer.name} in place of {names[seat]}"
            yield label, ProposeSeats(missing - {seat}, ((seat, comer),))
    if state.due and not missing:
        slow = state.bots.get(state.due.seat, state.due.seat)
        if slow != state.seat:
            label = f"{names[slow]} is holding us up: go on with a bot instead"
            yield label, ProposeSeats(frozenset({slow}))


def _in_lobby(lobby: LobbyChanged) -> Iterator[Labelled]:
    chairs, seat, is_host = lobby.chairs, lobby.seat, lobby.is_host
    if (own := lobby.own) is None:
        return
    if not own.agreed:
        yield "Ready to start" if is_host else "Agree and play", AgreeToStart(True)
    if is_host and None in chairs:
        yield "Add a bot", AddBot()
    others = [(at, chair) for at, chair in enumerate(chairs) if chair and at != seat]
    for at, chair in others:
        if seat is not None and at != partner_of(seat):
            yield f"Partner {chair.name}", TakeChair(partner_of(at))
    if is_host and others:
        yield "Draw for partners", DrawPartners()
    if own.agreed:
        yield "Hold the start", AgreeToStart(False)
    if is_host:
        yield from ((f"Remove {chair.name}", EmptyChair(at)) for at, chair in others)
