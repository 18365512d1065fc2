"""`apply`: the one way from a state to the next."""

from dataclasses import replace

from engine.cards import Card, in_order
from engine.early_ends import forfeited
from engine.errors import IllegalMove
from engine.events import (
    AllPassed,
    ContractSet,
    Dealt,
    Event,
    KittyTaken,
    Moved,
    Scored,
    Shown,
    TrickWon,
)
from engine.hand import Hand, Phase
from engine.moves import Call, ClaimRest, Concede, Discard, Move, NameJoker, NameTrump, Play
from engine.rules import Rules
from engine.state import State
from engine.steps import Expose, Exposed, Give, Given, Hide, Turn
from engine.tricks import Ranking, Trick

Action = Move | Given | Exposed
"""Anything that answers a `State.step`."""


def apply(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """Answer the step that `state` is waiting for. Raises `IllegalMove` if this is no answer.

    The engine cannot see anyone's cards: the caller must check `state.claim(move)` against them.
    """
    hand, event = _act(state, action)
    events = [event]
    if hand.ranking and not state.hand.ranking:
        contract, trump = hand.contract, hand.ranking.trump
        events.append(ContractSet(contract, trump) if contract else AllPassed(hand.first_leader))
    if len(hand.tricks) > len(state.hand.tricks):
        events.append(TrickWon(hand.tricks[-1]))
    state = State(state.rules, hand, state.totals, state.number, state.scored)
    if hand.phase is Phase.OVER:
        state = _score(state)
        events.append(Scored(state.number, state.totals, state.winner))
    return state, tuple(events)


def forfeit(state: State, seat: int) -> State | None:
    """The hand scored as conceded by a seat that has left, if it can be."""
    if (end := forfeited(state.rules, state.hand, seat)) is None:
        return None
    return _score(replace(state, hand=replace(state.hand, phase=Phase.OVER, early_end=end)))


def _act(state: State, action: Action) -> tuple[Hand, Event]:
    hand = state.hand
    match state.step, action:
        case Turn(seat), move if isinstance(move, Move):
            return _move(state, seat, move), Moved(seat, move)
        case Hide(seat), Concede() as move:
            return _move(state, seat, move), Moved(seat, move)
        case Give(), Given() if hand.phase is Phase.DEAL:
            return replace(hand, phase=Phase.AUCTION), Dealt(state.number, hand.dealer)
        case Give(), Given():
            return replace(hand, phase=Phase.DISCARD), KittyTaken(hand.declarer)
        case Hide(seat), Discard():
            return replace(hand, phase=Phase.PLAY), Moved(seat, Discard())
        case Expose(seat), Exposed(held):
            cards = in_order(held)
            return replace(_show(hand, seat, cards), phase=Phase.PLAY), Shown(seat, cards)
    if isinstance(action, Move):
        state.claim(action)  # Raises, saying what the table is waiting for.
    raise IllegalMove("The table did not ask for that.")


def _show(hand: Hand, seat: int, cards: tuple[Card, ...]) -> Hand:
    return replace(hand, shown=hand.shown + tuple((seat, card) for card in cards))


def _move(state: State, seat: int, move: Move) -> Hand:
    hand, claim = state.hand, state.claim(move)
    if claim.shows and not claim.spends:
        hand = _show(hand, seat, claim.shows)
    match move:
        case Play():
            return _play(state.rules, hand, seat, move)
        case ClaimRest() | Concede():
            return replace(hand, phase=Phase.OVER, early_end=state.early_end(move))
        case NameTrump(trump):
            return replace(hand, ranking=Ranking(trump))
        case NameJoker(suit):
            return replace(hand, ranking=Ranking(None, joker_suit=suit))
    assert isinstance(move, Call)
    return _call(state.rules, hand, move)


def _call(rules: Rules, hand: Hand, call: Call) -> Hand:
    hand = replace(hand, auction=hand.auction.after(call))
    if not rules.auction_is_over(hand.auction):
        return hand
    contract = rules.contract_from(hand.auction)
    if hand.auction.standing is None and rules.plays_all_pass:
        return replace(hand, phase=Phase.PLAY, ranking=Ranking(None))
    if contract is None:
        return replace(hand, phase=Phase.OVER)
    return replace(
        hand,
        phase=Phase.KITTY if rules.kitty_size else Phase.PLAY,
        contract=contract,
        ranking=rules.ranking_for(contract.bid),
        sitting_out=rules.sits_out(contract),
    )


def _play(rules: Rules, hand: Hand, seat: int, play: Play) -> Hand:
    card = play.card
    ranking = hand.ranking or Ranking(card.suit)  # A lead with no trump named makes its suit trump.
    if hand.trick is None:
        trick = Trick.lead(seat, card, play.names or ranking.suit_of(card))
    else:
        trick = hand.trick.after(seat, card, ranking)
    played = hand.played | {card}
    if len(trick.plays) < hand.players:
        return replace(hand, ranking=ranking, trick=trick, played=played)
    hand = replace(hand, trick=None, tricks=(*hand.tricks, trick), played=played)
    if rules.play_is_over(hand):
        return replace(hand, phase=Phase.OVER)
    return replace(hand, phase=Phase.EXPOSE) if rules.exposes_declarer(hand) else hand


def _score(state: State) -> State:
    rules, hand = state.rules, state.hand
    if not hand.is_played:
        return state
    outcome = rules.score(hand, state.totals)
    totals = (state.totals[0] + outcome.change[0], state.totals[1] + outcome.change[1])
    scored = state.scored + 1
    winner = rules.winner(
        totals, scored, hand.contract.side if hand.contract else None, outcome.made
    )
    return State(rules, replace(hand, outcome=outcome), totals, state.number, scored, winner)
