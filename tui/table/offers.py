"""What a player can do about the company: in the lobby, and when a seat should change hands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from engine import listed, partner_of
from p2p import (
    Latecomer,
    LobbyChanged,
)
from tui.table.company import Company


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that a player could do now."""

    label: str
    act: Callable[[], None]
    key: str = ""


def offers(company: Company) -> list[Offer]:
    if company.lobby:
        return list(_lobby_offers(company, company.lobby))
    table, proposal = company.table, company.proposal
    if company.went_on and not proposal:
        others = _proposals(company) if company.is_under_way else ()
        return [Offer("Watch them play", table.follow, "w"), *others]
    if company.is_decided or company.is_alone:
        return []
    if company.seat is None:
        return [] if company.has_asked else [Offer("Ask for a seat", company.ask_for_seat, "a")]
    if proposal and proposal.asks_us:
        yes, no = partial(table.answer, True), partial(table.answer, False)
        return [Offer("Agree", yes, "y"), Offer("Refuse", no, "n")]
    if proposal:
        is_ours = proposal.by == company.voice.names[company.seat]
        return [Offer("Withdraw the proposal", partial(table.answer, False), "w")] * is_ours
    return list(_proposals(company))


def _proposals(company: Company) -> Iterator[Offer]:
    def offer(label: str, changes: dict[int, str | Latecomer], key: str = "") -> Offer:
        return Offer(label, partial(company.table.propose, changes), key)

    cheats = {company.caught.fault.seat} if company.caught else set()
    cheats |= {company.bots.get(seat, seat) for seat in cheats}
    missing = (company.presence.away | cheats) - {company.seat}
    filled: dict[int, str | Latecomer] = dict.fromkeys(sorted(missing), company.bot_level)
    if missing:
        yield offer(f"Go on with a bot for {listed(company.people(missing))}", filled, "b")
    for comer in company.latecomers:
        for seat in sorted(missing or company.bots):
            label = f"Seat {comer.name} in place of {company.voice.names[seat]}"
            yield offer(label, filled | {seat: comer})
    if company.due and not missing:
        slow = company.bots.get(company.due.seat, company.due.seat)
        if slow != company.seat:
            label = f"{company.voice.names[slow]} is holding us up: go on with a bot instead"
            yield offer(label, {slow: company.bot_level})


def _lobby_offers(company: Company, lobby: LobbyChanged) -> Iterator[Offer]:
    table, chairs, seat = company.table, lobby.chairs, lobby.seat
    if seat is None or (own := chairs[seat]) is None:
        return
    is_host = seat == lobby.host
    if not own.agreed:
        yield Offer("Ready to start" if is_host else "Agree and play", table.agree, "a")
    if is_host and None in chairs:
        yield Offer("Add a bot", partial(table.add_bot, company.bot_level), "b")
    others = [(at, chair) for at, chair in enumerate(chairs) if chair and at != seat]
    for at, chair in others:
        if at != partner_of(seat):
            yield Offer(f"Partner {chair.name}", partial(table.sit, partner_of(at)))
    if is_host and others:
        yield Offer("Draw for partners", table.draw_partners, "d")
    if own.agreed:
        yield Offer("Hold the start", partial(table.agree, False), "w")
    if is_host:
        for at, chair in others:
            yield Offer(f"Remove {chair.name}", partial(table.remove, at))
