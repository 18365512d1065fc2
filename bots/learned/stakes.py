"""What each result of a hand would mean for the match: the new totals, and the chance of winning.

A result is the bidders' side, their rung, and what they took. In an all-pass hand the rung is
`NONE`, and in a hand thrown in the side is too.
"""

from math import exp, sqrt

from bots.learned.flat_rules import MISERE, MOST_HOUSE_RULES, NONE, FlatRules
from bots.learned.hand import HandModel
from bots.learned.inputs import Inputs
from bots.learned.network import Weights
from bots.masks import POINT_STEP

POINTS_WEIGHT = 0.02
"""What a whole `swing` of points is worth for its own sake, as a chance of winning. It keeps a bot
trying when the match is all but decided."""
TRICK_WEIGHT = 0.015
"""The same for a trick that does not score, as a share of the contract."""
KEPT = 256
_UNUSED = 1 << 40


class MatchStakes:
    """Of one hand. Each method that takes the `outlook` network must get the same one."""

    def __init__(self, rules: FlatRules, own: int, other: int, scored: int, dealer: int) -> None:
        """`own` is the total of side 0."""
        self.rules, self.totals, self.inputs = rules, [0, 0], Inputs()
        self.keys, self.chances = [0] * KEPT, [0.0] * KEPT
        """Many results lead to the same totals, so their chances are kept, by a hash."""
        self.stand_at(own, other, scored, dealer)

    def stand_at(self, own: int, other: int, scored: int, dealer: int) -> None:
        self.totals[0], self.totals[1], self.scored, self.dealer = own, other, scored, dealer
        self.swing = 85.0 if self.rules.is_200 else 290.0
        """The spread of one hand's effect on the lead."""
        for index in range(KEPT):
            self.keys[index] = _UNUSED

    # The rules

    def must_bid(self, side: int) -> bool:
        """Whether a side scores in defence only if it has bid."""
        if self.rules.watches_bidders:
            return self.totals[1 - side] >= 100
        return self.rules.watches_defenders and self.totals[side] >= 100

    def is_made(self, rung: int, taken: int) -> bool:
        if rung == NONE:
            return False
        return taken == 0 if self.rules.strains[rung] == MISERE else taken >= self.rules.needs[rung]

    def totals_after(self, side: int, rung: int, taken: int, opposed: bool) -> tuple[int, int]:
        """`opposed` says whether the defenders made a bid."""
        if side == NONE:
            return self.totals[0], self.totals[1]
        gain, defence = self._changes(side, rung, taken, opposed)
        bidders, defenders = self.totals[side] + gain, self.totals[1 - side] + defence
        return (defenders, bidders) if side else (bidders, defenders)

    def _changes(self, side: int, rung: int, taken: int, opposed: bool) -> tuple[int, int]:
        rules = self.rules
        if rung == NONE:
            return self._for_tricks(taken, side), self._for_tricks(10 - taken, 1 - side)
        value, is_made = rules.values[rung], self.is_made(rung, taken)
        if rules.is_200:
            points = taken * POINT_STEP
            defence = 0 if self.must_bid(1 - side) and not opposed else 100 - points
            return points if is_made else -value if rules.set_costs_bid else -points, defence
        is_paid = rules.defenders_score and rules.strains[rung] != MISERE
        defence = self._for_tricks(10 - taken, 1 - side) if is_paid else 0
        if is_made:
            return max(value, 250) if rules.slam and taken == 10 else value, defence
        return (0, defence + value) if rules.set_to_defenders else (-value, defence)

    def _for_tricks(self, tricks: int, side: int) -> int:
        room = max(0, self.rules.target - 10 - self.totals[side])
        return min(10 * tricks, room) if self.rules.defence_cap else 10 * tricks

    def match_winner(self, side: int, rung: int, taken: int, opposed: bool) -> int:
        """The side that this result gives the match to, if any."""
        rules, totals = self.rules, self.totals_after(side, rung, taken, opposed)
        if side == NONE or (rung == NONE and totals[0] == totals[1]):
            return NONE
        higher = int(totals[1] > totals[0])
        first = higher if rung == NONE else side
        for each in (first, 1 - first):
            may_win = not rules.wins_by_bid or (each == side and self.is_made(rung, taken))
            if may_win and totals[each] >= rules.target:
                return each
        for each in (first, 1 - first):
            if totals[each] <= -rules.target and not (rules.spares and totals[1 - each] < 0):
                return 1 - each
        return higher if 0 < rules.hands <= self.scored + 1 and totals[0] != totals[1] else NONE

    # The outlook

    def hands_to_come(self, own: int, other: int, scored: int) -> float:
        """Roughly, by how near either total is to an end."""
        rules = self.rules
        pace = 55.0 if rules.is_200 else 155.0 if rules.set_to_defenders else 70.0
        hands = 0.7 + max(0, rules.target - max(abs(own), abs(other))) / pace
        return min(hands, max(1, rules.hands - scored)) if rules.hands else hands

    def describe(self, inputs: Inputs, own: int, other: int, scored: int, step: int) -> float:
        """State the rules and a score, on scales marked every `step` points.

        Returns the log odds of winning, were the lead a random walk.
        """
        rules, target = self.rules, self.rules.target
        reach = (400 if rules.is_200 else 1000) // step + 1
        for total in (own, other):
            inputs.between((target - total) / step, reach)
            inputs.between((target + total) / step / 2, reach // 3)
        inputs.two(int(own >= 0) + int(own >= 100), 3, int(other >= 0) + int(other >= 100), 3)
        inputs.one(max(1, rules.hands - scored) if rules.hands else 6, 7)
        inputs.each(rules.house, MOST_HOUSE_RULES)
        lead = min(own, target) - min(other, target)
        odds = 1.6 * lead / (self.swing * sqrt(self.hands_to_come(own, other, scored)))
        inputs.between(2 * odds + 8, 17)
        return odds

    def ask(self, outlook: Weights, own: int, other: int, scored: int) -> float:
        """The chance of the side that is about to deal, whose total is `own`."""
        inputs = self.inputs
        inputs.size = 1
        inputs.begin_position()
        guess = self.describe(inputs, own, other, scored, 10 if self.rules.is_200 else 20)
        inputs.end_position()
        inputs.end_move(0)
        outlook.answer(inputs)
        return 1 / (1 + exp(-min(max(guess, -6.0), 6.0) - inputs.scores[0]))

    def chance(self, outlook: Weights, side: int, rung: int, taken: int, opposed: bool) -> float:
        """Side 0's chance of winning the match, after this result."""
        winner = self.match_winner(side, rung, taken, opposed)
        if winner != NONE:
            return 1.0 - winner
        totals, dealers = self.totals_after(side, rung, taken, opposed), (self.dealer + 1) % 2
        scored = self.scored + (side != NONE)
        key = (totals[0] * 20_011 + totals[1]) * 2 + (side != NONE)
        slot = key % (KEPT - 5)
        if self.keys[slot] != key:
            chance = self.ask(outlook, totals[dealers], totals[1 - dealers], scored)
            self.keys[slot], self.chances[slot] = key, 1 - chance if dealers else chance
        return self.chances[slot]

    def value(self, outlook: Weights, side: int, rung: int, taken: int, opposed: bool) -> float:
        """What a result is worth to side 0. To side 1 it is worth the negative."""
        totals = self.totals_after(side, rung, taken, opposed)
        points = POINTS_WEIGHT * (totals[0] - totals[1]) / self.swing
        return self.chance(outlook, side, rung, taken, opposed) - 0.5 + points

    def unit(self, outlook: Weights) -> float:
        """About how much this hand can change the `value`. Calls are scored in this unit."""
        chance = self.chance(outlook, NONE, NONE, 0, False)
        hands = self.hands_to_come(self.totals[0], self.totals[1], self.scored)
        return (0.05 + 1.3 * chance * (1 - chance)) / sqrt(hands)

    def weigh(self, outlook: Weights, hand: HandModel) -> None:
        """Fill in the payoffs of a hand whose auction is over."""
        side, rung, payoffs = hand.declarer % 2, hand.auction.standing, hand.payoffs
        masks, opposed = self.rules.masks[hand.strain], hand.auction.has_bid(1 - side)
        least, most = 9.0, -9.0
        for taken in range(masks.most + 1):
            value = self.value(
                outlook, side, rung, min(taken, 1) if masks.misere else taken, opposed
            )
            payoffs[taken] = -value if side else value
            least, most = min(least, payoffs[taken]), max(most, payoffs[taken])
        extra = 0.0 if masks.misere or masks.counters else TRICK_WEIGHT
        need, largest = 0 if rung == NONE else self.rules.needs[rung], -1.0
        for taken in range(masks.most + 1):
            payoffs[taken] = (payoffs[taken] - least) / max(most - least, 1e-6) + extra * taken
            if (
                taken
                and taken != need
                and abs(payoffs[taken] - payoffs[taken - 1]) > largest + 1e-4
            ):
                largest, hand.second_step = abs(payoffs[taken] - payoffs[taken - 1]), taken
        hand.is_weighed = True
