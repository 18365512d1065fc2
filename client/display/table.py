"""The table during a hand: the seats, the trick and the corners."""

from client import status
from client.display.parts import (
    ContractShown,
    PlayedCard,
    SeatShown,
    SideTotal,
    TableShown,
    TopLine,
)
from client.playback import Playback
from client.state import TableState
from client.wording import labels
from client.wording.cards import as_held, shown_by
from client.wording.voice import Voice
from engine import State, Trick, View, side_of


def from_our_seat(seat: int | None, seats: int) -> list[int]:
    """Every seat, clockwise. A watcher looks on from behind the first."""
    return [((seat or 0) + step) % seats for step in range(seats)]


def top_line(shown: TableState, view: View, clock: str) -> TopLine:
    rules, voice = view.state.rules, shown.voice
    totals = tuple(SideTotal(voice.side(side), shown.totals[side]) for side in voice.sides)
    limit = clock or status.of_hands_left(view.state) or f"to {rules.target}"
    detail = f"hand {view.state.number} · {limit}"
    return TopLine(rules.game, detail, totals)


def table_shown(now: TableState, playback: Playback, view: View) -> TableShown:
    state, hand, voice = view.state, view.state.hand, playback.state.voice
    order = from_our_seat(view.seat, state.rules.seats)
    tags = labels.seat_tags(now.voice, now.bots, now.helped)
    caption, dealing = labels.caption(view, voice, now.due, bool(now.caught))
    awaited = state.turn if dealing is None else dealing

    def seat_shown(seat: int) -> SeatShown:
        shown, is_away = as_held(shown_by(view, seat), hand.ranking), seat in now.presence.away
        return SeatShown(
            name=voice.names[seat],
            is_our_side=side_of(seat) == voice.sides[0],
            is_awaited=seat == awaited and not now.caught,
            is_out=is_away or seat == hand.sitting_out,
            notes=tuple(labels.of_seat(hand, seat, is_away, tags.get(seat))),
            hidden=0 if seat == view.seat else state.cards_held(seat) - len(shown),
            shown=shown,
        )

    return TableShown(
        seats=tuple(map(seat_shown, order)),
        trick=played_cards(None if now.caught else playback.trick, order, voice),
        last_trick=played_cards(hand.tricks[-1] if hand.tricks else None, order, voice),
        contract=contract_shown(state, voice),
        tallies=tuple(labels.tally(state, side) for side in voice.sides if hand.is_played),
        caption=caption,
    )


def played_cards(trick: Trick | None, order: list[int], voice: Voice) -> tuple[PlayedCard, ...]:
    if trick is None:
        return ()
    return tuple(
        PlayedCard(
            card,
            order.index(seat),
            voice.who(seat),
            seat == trick.winner,
            labels.part_in(trick, seat),
        )
        for seat, card in trick.plays
    )


def contract_shown(state: State, voice: Voice) -> ContractShown | None:
    ranking = state.hand.ranking
    if not state.hand.is_played:
        return None
    stakes = labels.stakes(state, lambda seat: f"by {voice.whom(seat)}")
    return ContractShown(
        bid=stakes.name,
        worth=stakes.worth,
        declarer=stakes.by,
        trumps=labels.trumps(ranking),
        trump=ranking.trump if ranking else None,
    )
