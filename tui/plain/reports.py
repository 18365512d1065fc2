"""The table in sentences that read well aloud."""

from collections.abc import Collection, Iterator

from client import Voice, by_suit, call_name, order_of_cards, prompts, rank_in_full, status
from engine import (
    Call,
    Card,
    FaceUp,
    Misere,
    Pass,
    Phase,
    Play,
    Ranking,
    Rules,
    Text,
    Totals,
    Trick,
    View,
    clockwise_from,
    counted,
    describe,
    listed,
    partner_of,
)
from p2p import LobbyChanged
from tui.plain.console import spoken

HELP = """\
To move, type a card or a bid: AS, ace of spades, JK, 7H, seven hearts, 65, misere or pass.
Also: trump H, discard 5C 6C 7D, joker H, or JK H to lead the joker and name a suit.
About the hand: claim, concede, undo (to take a move back), nudge, or leave (after this hand).
To ask: hand, table, last, score, cards (of the last hand), hint, rules, fair or options.
About the evening: standings, people, next (match), save NAME (for these rules).
The host, in the lobby: rules 200 traditional, rules hands=4 clock=30, and so on.
Also: say TEXT, bot (to let one play for you), back, phones, abandon and quit."""


def cards(held: Collection[Card], ranking: Ranking | None, sort: str = "") -> str:
    """Such as "hearts: joker, jack of diamonds, ace, 7; spades: king"."""
    groups = []
    for group in by_suit(held, ranking, sort):
        suit = ranking.suit_of(group[0]) if ranking else group[0].suit
        ranks = (rank_in_full(c) if c.suit == suit else spoken(c) for c in group)
        groups.append(f"{suit.plural}: {', '.join(ranks)}" if suit else "the joker")
    return "; ".join(groups) or "nothing"


def _call(call: Call) -> str:
    return spoken(call_name(call))


def hand(view: View, sort: str = "") -> str:
    return f"You hold {cards(view.cards, view.state.hand.ranking, sort)}"


def trick(played: Trick, voice: Voice) -> str:
    return ", ".join(spoken(Text(voice.whom(seat), " the ", card)) for seat, card in played.plays)


def last_trick(view: View, voice: Voice) -> str:
    tricks = view.state.hand.tricks
    return trick(tricks[-1], voice) if tricks else "No trick yet"


def score(totals: Totals, voice: Voice) -> str:
    return "The score: " + ", ".join(f"{voice.pair(side)} {totals[side]}" for side in voice.sides)


def seating(voice: Voice) -> str:
    if voice.seat is None:
        return f"{voice.pair(0)} play {voice.pair(1)}"
    _, left, *_, right = (voice.names[seat] for seat in clockwise_from(voice.seat))
    partner = voice.names[partner_of(voice.seat)]
    return f"Your partner is {partner}. {left} is on your left and {right} on your right"


def table(view: View, voice: Voice) -> Iterator[str]:
    state, now = view.state, view.state.hand
    if not now.is_played:
        calls = ", ".join(f"{voice.whom(s)} {_call(call)}" for s, call in now.auction.calls)
        yield f"The auction so far: {calls}" if calls else "Nobody has called yet"
    else:
        if now.contract:
            yield f"The contract is {_call(now.contract.bid)} by {voice.whom(now.declarer)}"
        else:
            yield "All four passed, so there are no trumps and each trick is worth 10"
        if now.ranking and now.ranking.trump:
            yield f"Trumps are {now.ranking.trump.plural}"
        for side in voice.sides:
            taken = counted(state.rules.taken(now, side), state.rules.counts[:-1])
            yield f"{voice.pair(side)} have {taken}"
    if now.sitting_out is not None:
        yield f"{voice.does(now.sitting_out, 'sit')} out"
    for seat in range(state.rules.seats):
        if shown := {card for holder, card in now.shown if holder == seat} - now.played:
            yield f"{voice.does(seat, 'show')} {cards(shown, now.ranking)}"
    if now.trick:
        yield f"On the table: {trick(now.trick, voice)}"
    yield prompts.waiting(view, voice)


def turn(view: View, voice: Voice, sort: str) -> Iterator[str]:
    yield prompts.your_turn(view)
    now, legal = view.state.hand, view.legal_moves
    if now.phase is Phase.AUCTION:
        yield prompts.hundred_point_note(view, voice)
        bids = [bid for bid in view.state.rules.ladder if bid in legal]
        lowest = next((bid for bid in bids if not isinstance(bid, Misere)), None)
        miseres = [_call(bid) for bid in bids if isinstance(bid, Misere)]
        yield f"The lowest bid is {_call(lowest)}" if lowest and Pass() in legal else ""
        yield f"You may bid {listed(miseres, 'or')}" if miseres else ""
    elif now.phase is Phase.DISCARD:
        yield f"The kitty was {cards(view.kitty, now.ranking)}"
        yield hand(view, sort)
    else:
        playable = {move.card for move in legal if isinstance(move, Play)}
        yield f"You can play {cards(playable, now.ranking, sort)}"
        if others := [str(move) for move in legal if not isinstance(move, Play)]:
            yield f"Or type {listed(others, 'or')}"


def spread(opened: FaceUp, voice: Voice) -> Iterator[str]:
    ranking = opened.state.hand.ranking
    for seat, dealt in enumerate(opened.dealt):
        yield f"{voice.who(seat)} held {cards(dealt, ranking)}"
    if opened.kitty:
        yield f"The kitty was {cards(opened.kitty, ranking)}"
    if opened.discarded:
        yield f"The discard was {cards(opened.discarded, ranking)}"


def rules_in_full(rules: Rules, ranking: Ranking | None) -> Iterator[tuple[str, ...]]:
    """The sentences of each paragraph. With a ranking, the order of this hand's cards is first."""
    if ranking:
        yield (order_of_cards(rules, ranking),)
    yield from ((section.title, *section.sentences) for section in describe(rules).sections)


def house_rules(rules: Rules) -> Iterator[str]:
    description = describe(rules)
    yield description.title
    yield from (change.meaning for change in description.changes)


def lobby(now: LobbyChanged) -> Iterator[str]:
    names = [chair.name if chair else "an empty chair" for chair in now.chairs]
    if now.seat is not None:
        names[now.seat] = "you"
    sides = (" with ".join(names[seat] for seat in side) for side in now.rules.sides)
    yield f"The seats: {', against '.join(sides)}"
    yield from status.who_knows_cards(now)
    yield status.of_lobby(now)
