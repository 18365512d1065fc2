"""Between the engine and the model: one seat's view as a `HandModel`, and moves each way."""

from bots.learned.auction import PASS
from bots.learned.flat_rules import NO_TRUMP, FlatRules, flat_rules, with_joker_in
from bots.learned.hand import DISCARD, TRUMP, HandModel
from bots.learned.stakes import MatchStakes
from bots.masks import SUITS, mask_of
from bots.position import exposed_in, places_in
from engine import Bid, Call, Pass, Phase, Rules, State, Suit, View


def stakes_of(state: State) -> MatchStakes:
    return MatchStakes(flat_rules(state.rules), *state.totals, state.scored, state.hand.dealer)


def model_of(view: View) -> HandModel:
    """For the seat on turn. The other seats hold only the cards that they have shown."""
    assert view.seat is not None
    hand, rules = view.state.hand, flat_rules(view.state.rules)
    model = HandModel(rules, hand.dealer)
    model.cards[view.seat] = mask_of(view.cards)
    model.cards[hand.first_leader] |= exposed_in(view)

    for _, call in hand.auction.calls:
        model.move(rules, rung_of(view.state.rules, call))
    if hand.phase is Phase.PLAY and model.phase in (TRUMP, DISCARD):
        _skip_kitty(model, rules, view)
    for trick in hand.all_tricks:
        for place in places_in(trick, model.position.masks):
            model.move(rules, place)
    return model


def _skip_kitty(model: HandModel, rules: FlatRules, view: View) -> None:
    """The discard is made, and trump or the joker's suit may have been named."""
    ranking = view.state.hand.ranking
    model.discard, model.to_discard, model.phase = mask_of(view.discarded), 0, TRUMP
    if any(view.objection(move) is None for move in view.state.declarations):
        return
    assert ranking is not None
    if ranking.joker_suit:
        model.move(rules, with_joker_in(model.strain, SUITS.index(ranking.joker_suit)))
    else:
        model.move(rules, strain_of(ranking.trump) if rules.is_200 else model.strain)


def rung_of(rules: Rules, call: Call) -> int:
    return rules.rungs[call] if isinstance(call, Bid) else PASS


def call_at(rules: Rules, rung: int) -> Call:
    return Pass() if rung == PASS else rules.ladder[rung]


def strain_of(trump: Suit | None) -> int:
    return SUITS.index(trump) if trump else NO_TRUMP
