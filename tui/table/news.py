"""The company in words: who is away, what is proposed, and how a player leaves things."""

from engine import listed
from p2p import (
    Proposed,
)
from tui.seating import Farewell
from tui.table.company import Company


def headline(company: Company) -> str:
    """The one thing about the company that most needs saying, if any does."""
    if company.lobby:
        return ""
    away, gone = company.presence.away, company.presence.gone
    if company.proposal:
        return _proposal_news(company, company.proposal)
    if company.went_on:
        return f"{listed(company.people(company.went_on.seats))} went on without you."
    if company.caught:
        return f"{company.caught.name} was caught cheating, and the match has stopped."
    if company.is_decided:
        return ""
    if gone:
        return f"{listed(company.people(gone))} left for good."
    if away:
        names = company.people(away)
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'} away."
    if company.latecomers and company.seat is not None and company.bots:
        return f"{listed(comer.name for comer in company.latecomers[:3])} would like a seat."
    if company.has_asked:
        return "You have asked for a seat. The players can give you a bot's, between hands."
    return ""


def _proposal_news(company: Company, proposal: Proposed) -> str:
    swaps = listed(
        f"{'a bot' if chair.bot else chair.name} in place of {company.voice.whom(seat)}"
        for seat, chair in proposal.changes
    )
    if proposal.asks_us:
        return f"{proposal.by} proposes to go on with {swaps}."
    if proposal.undecided:
        return f"Waiting for {listed(proposal.undecided)} to agree to {swaps}."
    return f"Going on with {swaps}{' after this hand' if proposal.between_hands else ''}."


def next_step(company: Company) -> str:
    """To follow the `headline` and "Press g"."""
    if company.proposal:
        return "to answer" if company.proposal.asks_us else "for more"
    presence = company.presence
    if company.went_on or company.caught or not (presence.away and company.is_under_way):
        return "for more"
    return "to go on with a bot" if presence.gone else "to go on with a bot, or just wait"


def details(company: Company) -> list[str]:
    """Paragraphs that explain the `headline`, and what can be done about it."""
    afresh = "The score stands, and a hand in play is dealt again."
    if company.proposal:
        waits = "The score stands, and this hand is played out first."
        return [waits if company.proposal.between_hands else afresh]
    if company.went_on:
        return ["Your seat has been filled. You can watch, and ask for a bot's seat."]
    if caught := company.caught:
        decided = caught.winner is not None
        return [
            f"{caught.name} {caught.fault.reason}. Their own signature is on it, so it is no "
            "network error, and anyone can check it with:",
            f"cardpeer audit {_quoted(str(caught.transcript))}",
            "The result stands." if decided else f"The rest of you can go on. {afresh}",
        ]
    if company.seat is None:
        return ["You are watching. The players can give you a bot's seat, or an empty one."]
    if company.presence.away - company.presence.gone:
        return [
            "Nothing is lost by waiting. They come back by themselves once the network does, "
            "or by typing: cardpeer resume",
            f"Or go on without them, if everyone here agrees. {afresh}",
        ]
    if company.latecomers and company.bots and not company.presence.away:
        return [
            "If everyone else agrees, they take over from a bot once this hand is played out. "
            "The score stands. If a player is replaced instead, the hand is dealt again."
        ]
    return [f"If everyone else agrees, a seat can change hands. {afresh}"]


def farewell(company: Company) -> Farewell:
    if company.stopped:
        return Farewell(company.stopped, has_failed=True)
    if caught := company.caught:
        deed = f"{caught.name} {caught.fault.reason}. The proof is in {caught.transcript}"
        return Farewell(deed, has_failed=True)
    if company.ended:
        return Farewell(f"The transcript is {company.ended.transcript}")
    if company.is_under_way and not company.has_abandoned:
        return Farewell("Your seat is saved. To take it again: cardpeer resume")
    return Farewell()


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path
