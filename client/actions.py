"""What a person can ask of a table, as data, and which of it makes sense now."""

from collections.abc import Iterator
from dataclasses import dataclass

from client.lobby_actions import (
    AddBot as AddBot,
    AgreeToStart as AgreeToStart,
    ChangeRules as ChangeRules,
    DrawPartners as DrawPartners,
    LobbyAction as LobbyAction,
    Remove as Remove,
    SeatNext as SeatNext,
    StandBy as StandBy,
    StandDown as StandDown,
    TakeChair as TakeChair,
    about_people as about_people,
    in_lobby,
)
from client.phone_list import PhoneRequest
from client.state import TableState
from engine import ClaimRest, Move, Text, View, forfeit, listed, move_named
from p2p import Latecomer
from protocol import CHOSEN, needs_farewell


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
class ProposeSeats:
    bots: frozenset[int]
    latecomers: tuple[tuple[int, Latecomer], ...] = ()
    leaver: int | None = None
    """Whose side the hand in play is scored against. With none it is dealt again."""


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
class AskToTakeBack: ...


@dataclass(frozen=True)
class AnswerRequest:
    request: bytes
    yes: bool


@dataclass(frozen=True)
class NudgeSeat:
    seat: int


@dataclass(frozen=True)
class LeaveAfterHand: ...


@dataclass(frozen=True)
class SayFarewell:
    """To be done on leaving by choice with the seat kept, and never on being cut off."""


@dataclass(frozen=True)
class ChangeOwnSetting:
    """For someone on a phone, who has no settings file."""

    key: str
    value: str | bool


@dataclass(frozen=True)
class InvitePhones: ...


@dataclass(frozen=True)
class LetPhoneIn:
    request: PhoneRequest
    yes: bool


SeatAction = ProposeSeats | AnswerProposal | AskForSeat | WatchOthers | AskForRematch
HandAction = AskToTakeBack | AnswerRequest | NudgeSeat | LeaveAfterHand | SayFarewell
PhoneAction = InvitePhones | LetPhoneIn | ChangeOwnSetting
TableAction = (
    MakeMove
    | SendChat
    | LetBotPlay
    | AbandonMatch
    | LobbyAction
    | SeatAction
    | HandAction
    | PhoneAction
)
Labelled = tuple[str, TableAction]


def open_now(state: TableState) -> list[TableAction]:
    """All but chat, which always is, and the legal moves of `state.turn`."""
    actions = [action for _, action in (*decisions(state), *about_the_hand(state))]
    if state.is_under_way:
        actions += [LetBotPlay(True), LetBotPlay(False), SayFarewell()]
    if state.has_saved_seat or state.carried_players:
        actions.append(AbandonMatch())
    if state.can_carry:
        actions.append(InvitePhones())
    if state.lobby:
        actions += [action for _, action in about_people(state.lobby)]
    elif state.ended and not (state.wants_rematch or state.searching):
        actions.append(AskForRematch())
    return actions


def offered(state: TableState, kind: type) -> Labelled | None:
    """The offer `about_the_hand` whose action, or whose move, is of this kind."""
    offers = about_the_hand(state)
    return next((o for o in offers if isinstance(getattr(o[1], "move", o[1]), kind)), None)


def about_the_hand(state: TableState) -> list[Labelled]:
    """What can be done besides bidding and playing, each with its label."""
    offers: list[Labelled] = []
    if not state.is_under_way or state.caught:
        return offers
    if (view := state.turn) and not state.request:
        for move in state.may:
            label = "Claim the rest" if isinstance(move, ClaimRest) else "Concede the hand"
            offers.append((label, MakeMove(view, move)))
    if state.undoable and not (state.request or state.auto):
        offers.append((Text("Take back ", move_named(state.undoable)), AskToTakeBack()))
    due = state.due
    if due and due.kind in CHOSEN and due.seat not in (state.seat, *state.bots):
        offers.append((f"Nudge {state.voice.names[due.seat]}", NudgeSeat(due.seat)))
    if not (state.is_alone or state.is_leaving or state.carried_players):
        offers.append(("Leave after this hand", LeaveAfterHand()))
    return offers


def decisions(state: TableState) -> list[Labelled]:
    """The open actions that `status.headline` is about, each with its label."""
    if (request := state.request) and not state.proposal:
        yes, no = (AnswerRequest(request.id, each) for each in (True, False))
        if request.seat == state.seat:
            return [("Withdraw the request", no)]
        return [("Agree", yes), ("Refuse", no)] if request.asks_us else []
    answers: list[Labelled] = []
    for asking in state.phones.requests if state.phones else ():
        phone = f"phone {asking.number}"
        answers.append((f"Give {asking.name}'s seat to {phone}", LetPhoneIn(asking, True)))
        answers.append((f"Refuse {phone}", LetPhoneIn(asking, False)))
    return [*_about_seats(state), *answers]


def _about_seats(state: TableState) -> list[Labelled]:
    if state.lobby:
        return list(in_lobby(state.lobby))
    if state.searching:
        giving_up = "Give up on that match, and look for the lobby"
        return [(giving_up, AskForRematch())] if state.has_saved_seat else []
    proposal = state.proposal
    if state.went_on and not proposal:
        others = _proposals(state) if state.is_under_way else ()
        watch = (
            "Watch them play" if state.seat is None else "Give up this seat, and watch them play"
        )
        return [(watch, WatchOthers()), *others]
    if state.is_decided or state.is_alone:
        return []
    if proposal and proposal.asks_us:
        return [("Agree", AnswerProposal(True)), ("Refuse", AnswerProposal(False))]
    if state.is_deserted:
        return [("Go back to the lobby without them", AskForRematch())]
    if state.seat is None:
        return [] if state.wants_seat or state.takes_no_seat else [("Ask for a seat", AskForSeat())]
    if proposal and state.seat not in dict(proposal.changes):
        is_ours = proposal.by == state.voice.names[state.seat]
        return [("Withdraw the proposal" if is_ours else "Refuse after all", AnswerProposal(False))]
    return list(_proposals(state))


def _proposals(state: TableState) -> Iterator[Labelled]:
    missing, names = state.missing, state.voice.names
    if missing:
        label = f"Go on with a bot for {listed(state.people(missing))}"
        yield label, ProposeSeats(missing)
        for seat in _may_forfeit(state):
            label = f"The same, and score this hand as conceded by {names[seat]}"
            yield label, ProposeSeats(missing, leaver=seat)
    for comer in (*state.latecomers, *state.waiting):
        for seat in sorted(missing or state.bots):
            label = f"Seat {comer.name} in place of {names[seat]}"
            yield label, ProposeSeats(missing - {seat}, ((seat, comer),))
    if state.due and not missing:
        slow = state.bots.get(state.due.seat, state.due.seat)
        if slow != state.seat:
            label = f"{names[slow]} is holding us up: go on with a bot instead"
            yield label, ProposeSeats(frozenset({slow}))


def _may_forfeit(state: TableState) -> list[int]:
    terms, view = state.terms, state.view
    is_forked = state.caught is not None and len(state.caught.fault.evidence.entries) > 1
    if terms is None or view is None or is_forked:
        return []
    staying = set(terms.people) - state.missing
    return [
        seat
        for seat in sorted(state.missing.intersection(terms.people))
        if seat in state.presence.said_farewell or not needs_farewell(seat, staying)
        if forfeit(view.state, seat)
    ]
