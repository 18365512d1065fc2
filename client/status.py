"""How a table stands, in words: who is there or away, and what is proposed or asked."""

import math
from collections.abc import Iterator

from client import evening
from client.clock import loop_time
from client.lobby_actions import waits_for_us as waits_for_us
from client.phone_list import PhoneList
from client.state import Departure, TableState
from client.wording import fairness, results
from engine import State, Text, counted, forfeit, listed, move_named
from p2p import LobbyChanged, Nudged, Proposed, Requested, Said, Sighting
from protocol import Kind


def headline(state: TableState) -> str:
    """The one thing about the players that most needs saying, and then any wish for a seat."""
    news = _news(state)
    wishes = list(_wishes_for_seats(state))
    return (
        Text(news, *(f" {wish}" for wish in wishes))
        if news and wishes
        else news or " ".join(wishes)
    )


def _wishes_for_seats(state: TableState) -> Iterator[str]:
    if state.phones and state.phones.requests:
        yield f"Another phone asks for {state.phones.requests[0].name}'s seat."
    proposed = {chair.name for _, chair in state.proposal.changes} if state.proposal else ()
    asking = [comer.name for comer in state.latecomers if comer.name not in proposed]
    if asking and state.is_under_way and (state.bots or state.missing):
        yield f"{listed(asking[:3])} would like a seat."


def _news(state: TableState) -> str:
    if state.lobby:
        return ""
    if state.searching:
        return "Looking for the table." if state.has_saved_seat else "Looking for the lobby."
    away, gone = state.presence.away, state.presence.gone
    if state.proposal:
        return _about_proposal(state, state.proposal)
    if state.request:
        return _about_request(state, state.request)
    if state.went_on:
        return f"{listed(state.people(state.went_on.seats))} went on without you."
    if state.caught:
        return f"{state.caught.name} was caught cheating, and the match has stopped."
    if state.is_decided:
        return ""
    if gone:
        return f"{listed(state.people(gone))} left for good."
    if away:
        names = state.people(away)
        return f"{listed(names)} {'is' if len(names) == 1 else 'are'} away."
    if state.wants_seat:
        sooner = "The players can give you a bot's, between hands."
        later = "You wait for the next match."
        return f"You have asked for a seat. {sooner if state.bots else later}"
    if state.seat is None and state.terms and state.plays:
        return "You are waiting for the next match."
    return ""


def _about_proposal(state: TableState, proposal: Proposed) -> str:
    swaps = listed(
        f"{'a bot' if chair.bot else chair.name} in place of {state.voice.whom(seat)}"
        for seat, chair in proposal.changes
    )
    if proposal.leaver is not None:
        swaps += f", and this hand conceded by {state.voice.whom(proposal.leaver)}"
    if proposal.asks_us:
        return f"{proposal.by} proposes to go on with {swaps}."
    if proposal.undecided:
        return f"Waiting for {listed(proposal.undecided)} to agree to {swaps}."
    return f"Going on with {swaps}{' after this hand' if proposal.between_hands else ''}."


def _about_request(state: TableState, request: Requested) -> str:
    voice, is_concession = state.voice, request.kind is Kind.CONCEDE
    wish = (
        "concede the hand" if is_concession else Text("take back ", move_named(request.moves[0][1]))
    )
    asks = Text(voice.does(request.seat, "ask"), " to ", wish, ".")
    if request.asks_us or not request.undecided:
        return asks
    return Text(asks, f" Waiting for {listed(state.people(request.undecided))}.")


def _forfeit_details(state: TableState, seat: int) -> str:
    scored, voice = forfeit(state.view.state, seat) if state.view else None, state.voice
    if scored is None or scored.hand.outcome is None:
        return "This hand is scored as conceded."
    changes = listed(f"{voice.side(s)} {scored.hand.outcome.change[s]:+}" for s in voice.sides)
    ends = " That ends the match." * (scored.winner is not None)
    return f"This hand is scored as conceded by {voice.whom(seat)}: {changes}.{ends}"


def next_step(state: TableState) -> str:
    """What opening the `details` is good for, such as "to answer"."""
    if state.proposal:
        return "to answer" if state.proposal.asks_us else "for more"
    if state.request:
        return "to answer" if state.request.asks_us else "for more"
    if state.phones and state.phones.requests:
        return "to answer"
    presence = state.presence
    if state.went_on or state.caught or not (presence.away and state.is_under_way):
        return "for more"
    return "to go on with a bot" if presence.gone else "to go on with a bot, or just wait"


def details(state: TableState) -> list[str]:
    """Paragraphs that explain the `headline`, and what can be done about it."""
    return [
        *_explanation(state),
        *([] if state.searching or state.request else evening.bystanders(state)),
    ]


def _explanation(state: TableState) -> list[str]:
    afresh = "The score stands, and a hand in play is dealt again."
    if state.searching and state.carrier:
        return ["The laptop has lost the table, and is looking for it. You need do nothing."]
    if state.searching and state.has_saved_seat:
        return [
            "You signed for a match, but have not seen it start. You return to it, or to its "
            "lobby, by yourself as soon as the others are in reach.",
            "If they have gone on without it, give it up and look for their lobby.",
        ]
    if state.searching:
        return [
            "The host may be asleep, or have gone home. You need do nothing: if it is not back "
            "within a minute, another laptop takes over."
        ]
    if state.proposal:
        waits = "The score stands, and this hand is played out first."
        newcomers = ((chair.name, chair.carrier) for _, chair in state.proposal.changes)
        fate = waits if state.proposal.between_hands else afresh
        if (leaver := state.proposal.leaver) is not None:
            fate = _forfeit_details(state, leaver)
        return [fate, *fairness.carried(newcomers)]
    if (request := state.request) and request.kind is Kind.CONCEDE:
        return ["The other side gets every trick that is left. It takes partner's consent."]
    if request:
        since = counted(len(request.moves) - 1, "move")
        also = f"The {since} made since would be undone too. " * (len(request.moves) > 1)
        return [f"{also}It takes everyone's consent. A card that has been seen stays known."]
    if state.phones and state.phones.requests:
        return [
            "That phone will see the seat's cards, so check that the right person holds it: its "
            "screen shows the number below. Everyone at the table is told."
        ]
    if state.went_on:
        theirs = (
            "At their table your seat has been filled. You can watch, and ask for a bot's seat."
        )
        ours = f"That gives up your seat here. Those who are left can go on instead. {afresh}"
        return [theirs, ours] if state.is_under_way else [theirs]
    if caught := state.caught:
        decided = caught.winner is not None
        return [
            f"{caught.name} {caught.fault.reason}. Their own signature is on it, so it is no "
            "network error, and anyone can check it with:",
            f"cardpeer audit {'FILE' if state.carrier else _quoted(str(caught.transcript))}",
            "The result stands." if decided else f"The rest of you can go on. {afresh}",
        ]
    if state.takes_no_seat:
        return ["This screen shows only what is public. The players decide who sits where."]
    if state.is_deserted:
        return ["They come back by themselves if the network does. Or go on without them."]
    if state.seat is None:
        next_match = "You come to the lobby with everyone when this match ends."
        return [
            f"{next_match} Before then, the players can give you a bot's seat, or an empty one."
        ]
    if away := state.presence.away - state.presence.gone:
        are_on_phones = state.terms and all(state.terms.members[seat].carrier for seat in away)
        how = (
            "once they open the page again, and their laptop is in reach."
            if are_on_phones
            else "by themselves once the network does, or by typing: cardpeer resume"
        )
        return [
            f"Nothing is lost by waiting. They come back {how}",
            f"Or go on without them, if everyone here agrees. {afresh}",
        ]
    if (state.latecomers or state.waiting) and state.bots and not state.presence.away:
        return [
            "If everyone else agrees, they take over from a bot once this hand is played out. "
            "The score stands. If a player is replaced instead, the hand is dealt again."
        ]
    return [f"If everyone else agrees, a seat can change hands. {afresh}"]


def of_departure(departure: Departure) -> str:
    fate = "scored as conceded" if departure.is_forfeit else "dealt again"
    return f"{departure.name} left in hand {departure.hand}, which was {fate}."


def under_sheet(state: TableState) -> list[str]:
    """Sentences to follow the hands of the score sheet."""
    return [results.NOTHING_SCORED] * (not state.sheet) + list(map(of_departure, state.departures))


def of_hands_left(state: State) -> str:
    """Where there is a limit. Hands that are thrown in do not count towards it."""
    left = state.rules.hands - state.scored + (state.hand.outcome is not None)
    if not state.rules.hands:
        return ""
    return f"{left} left" if left > 1 else "the last" if left == 1 else "tie-break"


def of_clock(state: TableState) -> str:
    """How long the person who is due still has, if there is a clock."""
    if state.clock_ends is None or state.due is None or state.caught:
        return ""
    seconds = math.ceil(state.clock_ends - loop_time())
    return f"{seconds} s left" if seconds > 0 else ""


def against_hint(state: TableState, is_our_turn: bool) -> str:
    """Empty if there is nothing against it."""
    if not state.options.hints:
        return "This table plays without hints."
    return "" if is_our_turn else "Hints are for your own turn."


def of_nudge(state: TableState, nudged: Nudged) -> str:
    voice = state.voice
    return f"{voice.does(nudged.by, 'nudge')} {voice.whom(nudged.seat)}."


def sighted(table: Sighting) -> tuple[str, ...]:
    seats = "playing now" if table.is_playing else f"{table.taken} of {table.seats} seats taken"
    return f"Table {table.number}", table.host, table.game, seats


def speaker(said: Said) -> str:
    """A watcher's name is only their own word, so it must never pass for a player's."""
    return said.name if said.seat is not None else f"(watching) {said.name}"


def spaced_pin(phones: PhoneList) -> str:
    return f"{phones.pin[:3]} {phones.pin[3:]}"


def of_phones(phones: PhoneList) -> str:
    names = (phone.name + " (away)" * (not phone.is_here) for phone in phones.phones)
    return f"On phones here: {listed(names)}." if phones.phones else "No phone has come yet."


def who_knows_cards(lobby: LobbyChanged) -> list[str]:
    """Whose machine will know cards that are not its owner's."""
    chairs = [chair for chair in lobby.chairs if chair]
    runner = None if lobby.runner is None else lobby.chairs[lobby.runner]
    lines = fairness.carried((chair.name, chair.carrier) for chair in chairs)
    if runner and any(chair.bot for chair in chairs):
        machine = f"{runner.carrier}'s laptop" if runner.carrier else f"{runner.name}'s machine"
        lines.append(f"The bots run on {machine}, which knows their cards.")
    return lines


def of_lobby(lobby: LobbyChanged) -> str:
    if waits_for_us(lobby):
        return "The match waits for you."
    if empty := lobby.chairs.count(None):
        return f"Waiting for {counted(empty, 'more player')}."
    chairs = (*lobby.chairs, lobby.seatless_host)
    unready = [chair.name for chair in chairs if chair and not (chair.agreed or chair.bot)]
    return f"Waiting for {listed(unready)} to agree." if unready else "Starting the match."


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path
