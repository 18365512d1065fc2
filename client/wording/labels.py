"""The few words that stand beside each seat, in the corners of the table and in its middle."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from client.wording.cards import call_name
from client.wording.prompts import DEALING
from client.wording.tone import Remark, Tone
from client.wording.voice import Voice
from engine import (
    Bid,
    Hand,
    Misere,
    NameJoker,
    Pass,
    Phase,
    Ranking,
    Rules,
    State,
    Text,
    Trick,
    TrickBid,
    View,
    counted,
)
from p2p import BOT_NAMES, LobbyChanged
from protocol import Due


@dataclass(frozen=True, slots=True)
class SideCount:
    """What a side has taken, and a row of pips that measures it against what the side needs."""

    text: str
    filled: int
    needed: int
    is_bidding: bool


class Stakes(NamedTuple):
    """What a hand is played for: the contract, or what stands in its place."""

    name: str
    worth: str
    by: str


def of_chair(lobby: LobbyChanged, seat: int) -> Remark:
    chair = lobby.chairs[seat]
    assert chair is not None
    if chair.bot:
        return Remark(f"{chair.bot} bot", Tone.GOOD)
    role = "you, " if seat == lobby.seat else "host, " if seat == lobby.host else ""
    role = role or "phone, " * bool(chair.carrier)
    if chair.agreed:
        return Remark(f"{role}ready", Tone.GOOD)
    return Remark(f"{role}not ready", Tone.MUTED)


def seat_tags(voice: Voice, bots: Iterable[int], played_by_bot: Iterable[int]) -> dict[int, str]:
    """A word for each seat that a bot plays, unless its name says so."""
    tags = {seat: "bot" for seat in bots if voice.names[seat] not in BOT_NAMES}
    return tags | dict.fromkeys(played_by_bot, "a bot is playing")


def of_seat(hand: Hand, seat: int, is_away: bool, tag: str | None) -> list[Remark]:
    """Their part in the auction, then whatever else is worth knowing."""
    calls = [call for caller, call in hand.auction.calls if caller == seat]
    bids = [call for call in calls if not isinstance(call, Pass)]
    standing, is_bidding = hand.auction.standing, hand.phase is Phase.AUCTION
    notes = []
    if bids:
        is_highest = standing is not None and standing.declarer == seat
        tone = Tone.STRONG if is_highest else Tone.MUTED
        notes.append(Remark(Text("bid ", call_name(bids[-1])), tone))
    if is_bidding and seat in hand.auction.passed:
        notes.append(Remark("passed"))
    elif is_bidding and calls[-1:] == [Pass()]:
        notes.append(Remark("may bid again", Tone.MUTED))
    elif calls and not bids and not hand.is_all_pass:
        notes.append(Remark("passed", Tone.MUTED))
    if seat == hand.sitting_out:
        notes = [Remark("sits out")]
    if seat == hand.dealer:
        notes.append(Remark("dealer", Tone.MUTED))
    if is_away:
        notes.append(Remark("away", Tone.BAD))
    elif tag:
        notes.append(Remark(tag, Tone.MUTED))
    return notes


def worth(rules: Rules, bid: Bid) -> str:
    """Empty for a bid that is its own value."""
    value = str(rules.value(bid))
    return "" if value == bid.name else value


def stakes(state: State, by: Callable[[int], str]) -> Stakes:
    """Only once the hand is played. `by` words who the declarer is."""
    contract = state.hand.contract
    if contract is None:
        return Stakes("All passed", "", "10 a trick")
    bid = contract.bid
    return Stakes(call_name(bid), worth(state.rules, bid), by(contract.declarer))


def trumps(ranking: Ranking | None) -> str:
    if ranking is None:
        return "trump not yet set"
    if ranking.trump:
        return f"{ranking.trump.plural} trump"
    return f"joker: {ranking.joker_suit.plural}" if ranking.joker_suit else "no trumps"


def tally(state: State, side: int) -> SideCount:
    """Only once the hand is played."""
    rules, contract = state.rules, state.hand.contract
    taken, is_bidding = rules.taken(state.hand, side), bool(contract and side == contract.side)
    match state.hand.bid:
        case Misere() | None:
            needed, each = 0, 1
        case TrickBid(tricks):
            needed, each = tricks if is_bidding else rules.hand_size + 1 - tricks, 1
        case bid:
            needed, each = bid.points if is_bidding else 105 - bid.points, 10
    text = f"{taken} of {needed}" if is_bidding and needed else counted(taken, rules.counts[:-1])
    return SideCount(text, taken // each, -(-needed // each), is_bidding)


def caption(
    view: View, voice: Voice, due: Due | None, has_stopped: bool
) -> tuple[tuple[str, ...], int | None]:
    """Lines for an empty table while the protocol is at work, and whose part it waits for."""
    phase = view.state.hand.phase
    if has_stopped:
        return ("The match has stopped",), None
    if phase not in (Phase.DEAL, Phase.KITTY):
        return (), None
    title = "Dealing" if phase is Phase.DEAL else "The kitty"
    if due is None or due.kind not in DEALING:
        return (title, ""), None
    who = "You are" if due.seat == voice.seat else f"{voice.who(due.seat)} is"
    return (title, f"{who} {DEALING[due.kind]}"), due.seat


def of_declaration(move: object) -> str:
    return "Name the joker's suit" if isinstance(move, NameJoker) else "Name trump"


def part_in(trick: Trick, seat: int) -> str:
    """Such as "led and won"."""
    return " and ".join(["led"] * (seat == trick.plays[0][0]) + ["won"] * (seat == trick.winner))
