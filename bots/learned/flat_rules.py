"""A rule set as plain numbers. A bid is its *rung* on the ladder, and is played in a *strain*."""

from functools import lru_cache

from bots.contract_masks import contract_masks, masks_for_trump
from bots.masks import POINT_STEP, SUITS
from engine import Bid, Misere, PointBid, Ranking, Rules, TrickBid, TwoHundred

NO_TRUMP, MISERE = 4, 5
"""Strains. The suits are 0 to 3."""
STRAINS = 6
"""As many as can be bid. Eight more follow, in which the joker has been given a suit."""
NONE = -1
"""No rung, no seat or no side."""
MOST_RUNGS = 27

HOUSE_RULES = {
    "200": (
        *("set-costs=bid", "must-bid-at-100=defenders", "must-bid-at-100=off"),
        *("lose=if-other-not-negative", "kitty=on", "no-trump=on", "dealer-must-bid=on"),
        *("auction=one-round", *(f"least-bid={points}" for points in range(55, 80, 5))),
    ),
    "500": (
        *("defenders-score=on", "slam=on", "win=by-bid", "misere=after-seven", "misere=any-time"),
        *("open-misere=on", "joker=names-suit", "joker=leads-freely", "no-trump-needs-joker=on"),
        *("must-beat=on", "auction=one-round", "auction=re-entry", "six=inkle", "deck=45"),
        *("all-pass=no-trump", "set=to-defenders", "defence-cap=on"),
    ),
}
"""What the networks are told of, in the order that they were trained on. The rest reaches them
through the ladder and the stakes."""
MOST_HOUSE_RULES = 17


class FlatRules:
    """Get one from `flat_rules`, which keeps them. Each flag is false in the other game."""

    def __init__(self, rules: Rules) -> None:
        chosen = {f"{key}={value}" for key, value in rules.settings.items()}
        self.house = sum(1 << n for n, rule in enumerate(HOUSE_RULES[rules.game]) if rule in chosen)
        self.is_200 = isinstance(rules, TwoHundred)
        self.target, self.hands = rules.target, rules.hands

        self.rungs = len(rules.ladder)
        self.values = [rules.value(bid) for bid in rules.ladder]
        self.needs = [_need(bid) for bid in rules.ladder]
        """What each bid must take: tricks, or fives of points."""
        self.strains = [_strain(bid) for bid in rules.ladder]
        self.misere = rules.rungs.get(Misere(), NONE)
        self.open_misere = rules.rungs.get(Misere(open=True), NONE)

        rankings = [Ranking(None), *(Ranking(None, joker_suit=suit) for suit in SUITS)]
        self.masks = [masks_for_trump(rules, trump) for trump in (*SUITS, None)]
        """By strain."""
        self.masks.append(contract_masks(rules, rankings[0], True))
        self.masks += [contract_masks(rules, r, m) for m in (False, True) for r in rankings[1:]]

        self.one_round = "auction=one-round" in chosen
        self.re_entry = "auction=re-entry" in chosen
        self.dealer_must_bid = "dealer-must-bid=on" in chosen
        self.names_no_trump = "no-trump=on" in chosen
        self.after_seven = "misere=after-seven" in chosen
        self.inkle = "six=inkle" in chosen
        self.shows_joker = "no-trump-needs-joker=on" in chosen
        self.plays_all_pass = rules.plays_all_pass

        self.set_costs_bid = "set-costs=bid" in chosen
        self.watches_bidders = "must-bid-at-100=bidders" in chosen
        self.watches_defenders = "must-bid-at-100=defenders" in chosen
        self.spares = "lose=if-other-not-negative" in chosen
        self.defenders_score = "defenders-score=on" in chosen
        self.slam = "slam=on" in chosen
        self.wins_by_bid = "win=by-bid" in chosen
        self.set_to_defenders = "set=to-defenders" in chosen
        self.defence_cap = "defence-cap=on" in chosen


@lru_cache(maxsize=16)
def flat_rules(rules: Rules) -> FlatRules:
    return FlatRules(rules)


def with_joker_in(strain: int, suit: int) -> int:
    """The strain that no-trump or misère becomes when the joker is given a suit."""
    return STRAINS + 4 * (strain - NO_TRUMP) + suit


def _need(bid: Bid) -> int:
    if isinstance(bid, PointBid):
        return bid.points // POINT_STEP
    return bid.tricks if isinstance(bid, TrickBid) else 0


def _strain(bid: Bid) -> int:
    """A bid in 200 names none, and counts as no-trump until its declarer does."""
    if isinstance(bid, Misere):
        return MISERE
    return SUITS.index(bid.trump) if isinstance(bid, TrickBid) and bid.trump else NO_TRUMP
