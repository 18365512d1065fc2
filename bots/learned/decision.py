"""One turn of the engine's, which may be several of the model's: a discard goes card by card."""

from collections.abc import Iterable
from math import exp

from bots.learned.choice import offer, pick, score
from bots.learned.flat_rules import STRAINS, with_joker_in
from bots.learned.hand import AUCTION, PLAY, TRUMP, HandModel
from bots.learned.holders import ROLES, describe_holder
from bots.learned.inputs import Inputs
from bots.learned.network import HOLDERS, OUTLOOK, networks
from bots.learned.reading import call_at, model_of, rung_of, stakes_of, strain_of
from bots.masks import BIT, mask_of, place_of
from engine import Bid, Call, Discard, Move, NameJoker, NameTrump, Phase, Play, View

SEARCH_ODDS = {"200": 0.25, "500": 0.0}
"""Added to the log odds of a bid, which were learnt without the search of the ending. With that
search, more contracts of 200 are made than they say."""


class Decision:
    """Good for one question. Its `model` starts where the view stands."""

    def __init__(self, view: View) -> None:
        self.view, self.stakes = view, stakes_of(view.state)
        self._networks = networks(view.state.rules.game)
        self.model = model_of(view)

    def best(self) -> Move:
        """The move that the networks score highest. Ask once: it may move the `model` on, through
        the discard or as far as the first lead."""
        view, rules, model = self.view, self.stakes.rules, self.model
        if model.phase == AUCTION:
            return call_at(view.state.rules, self.choose(model))
        if view.state.hand.phase is Phase.DISCARD:
            while model.to_discard:
                model.move(rules, self.choose(model))
            return Discard(frozenset(c for c in view.cards if mask_of([c]) & model.discard))
        if model.phase == TRUMP:
            ranking = rules.masks[strain := self.choose(model)].ranking
            if rules.is_200:
                return NameTrump(ranking.trump)
            if strain >= STRAINS and ranking.joker_suit:
                return NameJoker(ranking.joker_suit)
            model.move(rules, strain)
        return model.position.masks.play_at(self.choose(model))

    def loss(self, move: Move) -> float:
        """By how much the networks score a legal move below their best, if at all."""
        rules, model = self.stakes.rules, model_of(self.view)
        match move:
            case Discard(cards):
                if model.phase == TRUMP:
                    model.move(rules, self.choose(model))
                left = set(map(place_of, cards))
                return sum(self._take_best_of(model, left) for _ in cards)
            case NameTrump(trump):
                return self._take_best_of(model, {strain_of(trump)})
            case NameJoker(suit):
                return self._take_best_of(model, {with_joker_in(model.strain, strain_of(suit))})
            case Play(card):
                loss = 0.0
                if model.phase == TRUMP:  # To lead is to make that suit trump, or to name none.
                    strain = strain_of(card.suit) if rules.is_200 else model.strain
                    loss = self._take_best_of(model, {strain})
                return loss + self._take_best_of(model, {model.position.masks.place(move)})
        assert isinstance(move, Call)
        return self._take_best_of(model, {rung_of(self.view.state.rules, move)})

    def chance(self, bid: Bid) -> float:
        """How often a bid would be made, of the times that the seat is left to play it."""
        inputs = Inputs()
        inputs.offer(rung_of(self.view.state.rules, bid))
        self._score(inputs, self.model)
        return 1 / (1 + exp(-inputs.odds[0] - SEARCH_ODDS[self.view.state.rules.game]))

    def scores(self) -> dict[int, float]:
        """What the networks make of each move that they consider, where the model stands."""
        offer(inputs := Inputs(), self.model, self.stakes)
        self._score(inputs, self.model)
        return dict(zip(inputs.moves[: inputs.size], inputs.scores, strict=False))

    def fits(self) -> list[dict[int, float]]:
        """In an ending: how well each unseen card's bit would fit each holder."""
        inputs, fits = Inputs(), []
        for holder in range(ROLES):
            describe_holder(inputs, self.model, self.stakes.rules, holder)
            self._networks[HOLDERS].answer(inputs)
            fits.append({BIT[inputs.moves[i]]: inputs.scores[i] for i in range(inputs.size)})
        return fits

    def choose(self, model: HandModel) -> int:
        """The networks' move for the seat on turn, in this hand or one imagined from it."""
        offer(inputs := Inputs(), model, self.stakes)
        if inputs.size > 1:
            self._score(inputs, model)
        return inputs.moves[pick(inputs, model, self.stakes)]

    def _score(self, inputs: Inputs, model: HandModel) -> None:
        score(inputs, model, self.stakes, self._networks[OUTLOOK], self._networks)

    def _take_best_of(self, model: HandModel, moves: set[int]) -> float:
        """Make the best of these moves, which leaves the set, and say what it gives up."""
        offer(inputs := Inputs(), model, self.stakes)
        offered = inputs.moves[: inputs.size]
        stand_ins = {move: stand_in(model, move, offered) for move in sorted(moves)}
        for move in set(stand_ins.values()).difference(offered):
            inputs.offer(move)
        self._score(inputs, model)
        scores = dict(zip(inputs.moves[: inputs.size], inputs.scores, strict=False))
        inputs.size = len(offered)
        best = inputs.scores[pick(inputs, model, self.stakes)]
        made = max(stand_ins, key=lambda move: scores[stand_ins[move]])
        moves.remove(made)
        model.move(self.stakes.rules, made)
        return max(0.0, best - scores[stand_ins[made]])


def stand_in(model: HandModel, move: int, offered: Iterable[int]) -> int:
    """A card is scored as the one of its run that is offered."""
    if model.phase != PLAY:
        return move
    return next((card for card in offered if model.position.are_alike(card, move)), move)
