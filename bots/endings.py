"""The last tricks, in which `strong` tries its likeliest cards on imagined deals.

A network is told only the outline of a position, and late in a hand the detail decides. On each
deal all four seats play on by the network for cards, each seeing only its own.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain, islice
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from bots.deals import imagined
from bots.learned.decision import Decision, stand_in
from bots.learned.hand import OVER, PLAY, HandModel
from bots.learned.network import CARD_SCALE
from bots.position import SearchPosition

TRICKS = 6
"""With more to play, the deals that a move has time for tell less than the network does."""
DEALS, WORK = 96, 720
"""At the usual effort: the most deals, and the most tricks played out before their last."""
ROUND = 8
"""Deals between one look at the results and the next."""
CANDIDATES, REACH = 3, 0.8
"""How many cards are tried, and how far under its best the network may score one."""
DOUBT, LEAST_NOISE = 0.2, 1.0
"""Variances of the difference between two cards: as the network errs in it, and as it is taken to
vary from deal to deal, on top of what the deals so far have shown."""
LAG = 1.25
"""A card is given up when it is this many deviations behind."""


class Estimate(NamedTuple):
    """Of how much better one card is than another, in the units of the networks' scores."""

    mean: float
    deviation: float

    @staticmethod
    def of(guess: float, differences: Sequence[float]) -> "Estimate":
        """The network's guess, moved towards the deals' results by as much as they deserve."""
        count = len(differences)
        mean = sum(differences) / count
        noise = LEAST_NOISE + sum((each - mean) ** 2 for each in differences) / count
        trust = DOUBT / (DOUBT + noise / count)
        return Estimate(guess + trust * (mean - guess), sqrt(DOUBT * (1 - trust)))


def is_ending(model: HandModel) -> bool:
    return model.phase == PLAY and model.position.tricks_left <= TRICKS


class EndingSearch:
    """Good for one question."""

    def __init__(self, decision: Decision, chance: Random, effort: float) -> None:
        self._decision, self._model, self._chance = decision, decision.model, chance
        self._effort, self._work = effort, 0
        self._scores = decision.scores()
        self._choices: dict[tuple[int, int, int], int] = {}
        """The card that a seat plays, by all that it has seen. Many deals look alike to it."""

    def best(self) -> int:
        usual, *others = sorted(self._scores, key=self._scores.__getitem__, reverse=True)
        guesses = {card: self._scores[card] - self._scores[usual] for card in others}
        rivals: dict[int, list[float]] = {
            card: [] for card in others[: CANDIDATES - 1] if guesses[card] > -REACH
        }
        gains, rounds = {usual: Estimate(0.0, 0.0)}, self._rounds()
        while rivals and (deals := next(rounds, None)):
            for deal in deals:
                payoff = self.payoff(deal, usual)
                for card, differences in rivals.items():
                    differences.append(self.payoff(deal, card) - payoff)
            gains |= {card: Estimate.of(guesses[card], rivals[card]) for card in rivals}
            rivals = _still_in_doubt(rivals, gains)
        return max(gains, key=lambda card: gains[card].mean)

    def gain(self, card: int, other: int) -> float:
        """How much better one legal card is than another."""
        deals = chain.from_iterable(self._rounds())
        differences = [self.payoff(deal, card) - self.payoff(deal, other) for deal in deals]
        scores = [self._scores[stand_in(self._model, each, self._scores)] for each in (card, other)]
        return Estimate.of(scores[0] - scores[1], differences).mean

    def _rounds(self) -> Iterator[list[SearchPosition]]:
        """Until the effort is spent. It is not counted in time, so that a seed repeats a move."""
        decision = self._decision
        deals = imagined(decision.view, self._model.position, self._chance, decision.fits())
        for _ in range(ceil(DEALS * self._effort / ROUND)):
            yield list(islice(deals, ROUND))
            if self._work >= WORK * self._effort:
                return

    def payoff(self, deal: SearchPosition, card: int) -> float:
        """To the seat on turn, if it plays this card."""
        self._work += deal.tricks_left - 1
        hand, rules = copy(self._model), self._decision.stakes.rules
        hand.position, hand.memory = deal.copy(), hand.memory.another()
        hand.move(rules, card)
        cards_since = card
        while hand.phase != OVER:
            position = hand.position
            discard = position.discard if position.seat == position.declarer else 0
            seen = cards_since, position.hands[position.seat], discard
            if seen not in self._choices:
                self._choices[seen] = self._decision.choose(hand)
            card = self._choices[seen]
            hand.move(rules, card)
            cards_since = cards_since << 8 | card
        is_defender = (deal.seat ^ deal.declarer) & 1
        return CARD_SCALE * hand.payoffs[hand.position.taken] * (-1 if is_defender else 1)


def _still_in_doubt(
    rivals: dict[int, list[float]], gains: dict[int, Estimate]
) -> dict[int, list[float]]:
    """Not the cards that lag, nor those that have made no difference in two rounds. Nor a last
    one that is clearly ahead."""
    lead = max(gain.mean for gain in gains.values())
    left = {
        card: differences
        for card, differences in rivals.items()
        if lead - gains[card].mean < LAG * gains[card].deviation
        and (len(differences) < 2 * ROUND or any(differences))
    }
    is_won = len(left) == 1 and all(gains[c].mean > LAG * gains[c].deviation for c in left)
    return {} if is_won else left
