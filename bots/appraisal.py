"""What a hand is worth before play: so much for each trump, each honour and each short suit.

Worth is in what the game counts: tricks, or fives of points. The weights are a least-squares fit
to hands played out by `steady`: `python -m tools.fit_appraisal` prints them.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import mul
from typing import Literal

from bots import misere
from bots.contract_masks import ContractMasks, masks_for_trump
from bots.masks import ACES, JOKER_BIT, KINGS, LANE, LANES, QUEENS, SUITS, WHOLE_LANE
from engine import Bid, Misere, PointBid, Rules, Suit, TrickBid, TwoHundred

Measure = Callable[[int], float]
"""From a plain mask to its worth."""
Role = Literal["declare", "support"]

TOP_TRUMPS = 5
CERTAINTY = 0.5
"""What is added to tricks that cannot be lost, since a bar allows for some that can."""
NO_EXIT = 5.0
"""At misère, the cost of having no lead that anyone could beat."""

# A base; each card of the kitty; each trump, and more for the top five; in a side suit, the ace,
# a guarded king or queen, a void, a singleton, and length behind an honour.
# fmt: off
WEIGHTS: dict[tuple[str, str, Role], tuple[float, ...]] = {
    # base kitty trump   1st   2nd   3rd   4th   5th   ace  king queen  void   one  long
    ("200", "suit", "declare"):
    ( 5.41, 0.49, 0.87, 2.03, 0.58, 0.37, 0.11, 0.72, 1.52, 0.35, 0.23, 1.18, 0.41, 0.01),
    ("200", "no-trump", "declare"):
    ( 6.55, 0.25, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 2.17, 0.68, 0.43, 0.70, 0.16, 0.53),
    ("500", "suit", "declare"):
    ( 2.32, 0.26, 0.55, 0.71, 0.62, 0.37, 0.26, 0.13, 0.44, 0.18, 0.08, 0.10, 0.04, 0.07),
    ("500", "suit", "support"):
    (-2.48, 0.06, 0.46, 0.90, 0.75, 0.38, 0.30, 0.09, 0.51, 0.28, 0.07, 0.21, 0.09,-0.07),
    ("500", "no-trump", "declare"):
    ( 3.66, 0.13, 0.96, 0.96, 0.00, 0.00, 0.00, 0.00, 0.60, 0.34, 0.25, 0.10, 0.05, 0.13),
    ("500", "no-trump", "support"):
    (-1.13, 0.03, 0.66, 0.66, 0.00, 0.00, 0.00, 0.00, 0.76, 0.58, 0.18,-0.13,-0.09,-0.06),
}
# fmt: on


def trump_features(masks: ContractMasks, held: int) -> tuple[int, ...]:
    """For the trump suit. Like `side_features`, it has a number for each column of `WEIGHTS`."""
    top = masks.trumps.bit_length()
    honours = (held >> top - rank & 1 if top else 0 for rank in range(1, TOP_TRUMPS + 1))
    return (1, masks.kitty_size, held.bit_count(), *honours, 0, 0, 0, 0, 0, 0)


def side_features(held: int) -> tuple[int, ...]:
    """For one suit that is not trump."""
    length = held.bit_count()
    long = max(0, length - 3) * (held & (ACES | KINGS)).bit_count()
    return (0,) * (3 + TOP_TRUMPS) + (*_honours(held), length == 0, length == 1, long)


def _honours(held: int) -> tuple[bool, bool, bool]:
    """One suit's ace, king and queen, each only if it has enough cards to guard it."""
    length = held.bit_count()
    return bool(held & ACES), bool(held & KINGS) and length > 1, bool(held & QUEENS) and length > 2


@lru_cache(maxsize=64)
def _relevant_rules(rules: Rules) -> Rules:
    """The rules less all that no measure depends on, so that few measures are ever made."""
    settings = rules.settings.items()
    return rules.from_settings({k: v for k, v in settings if k in ("kitty", "deck", "no-trump")})


def measure(rules: Rules, trump: Suit | None, role: Role = "declare") -> Measure:
    """What a hand should take as declarer, or in the role "support" add to an average partner.

    The same question always gets the same function, so measures can be keys.
    """
    return _measure(_relevant_rules(rules), trump, role)


@cache
def _measure(rules: Rules, trump: Suit | None, role: Role) -> Measure:
    masks = masks_for_trump(rules, trump)
    weights = WEIGHTS[rules.game, "suit" if trump else "no-trump", role]
    trumps, arrange = masks.trumps, masks.arrange
    trump_shift = max(0, trumps.bit_length() - 1) // LANE * LANE
    side_shifts = [lane.bit_length() - LANE for lane in masks.side_suits]

    counts_tops = rules.game == "500" and trump is None and role == "declare"

    # A suit has few holdings, and a long run of hands meets each often.
    @cache
    def of_trumps(held: int) -> float:
        return float(sum(map(mul, weights, trump_features(masks, held << trump_shift))))

    @cache
    def of_side(held: int) -> float:
        return float(sum(map(mul, weights, side_features(held))))

    def worth(plain: int) -> float:
        hand = arrange(plain)
        total = of_trumps((hand & trumps) >> trump_shift)
        for shift in side_shifts:
            total += of_side(hand >> shift & WHOLE_LANE)
        return max(total, top_tricks(plain) + CERTAINTY) if counts_tops else total

    return worth


@cache
def _misere_measure(rules: Rules) -> Measure:
    """How safe a hand is at misère: 0 if no card can be made to win, and less the more can."""
    deck = masks_for_trump(rules, None).deck

    def worth(plain: int) -> float:
        suits = [(plain & lane, deck & lane & ~plain) for lane in LANES]
        has_exit = any(held and others > held & -held for held, others in suits)
        return -sum(misere.danger(*suit) for suit in suits) - NO_EXIT * (not has_exit)

    return worth


def trump_choices(rules: Rules) -> tuple[Suit | None, ...]:
    """What the declarer of 200 may name."""
    return (*SUITS, None) if isinstance(rules, TwoHundred) and rules.no_trump else SUITS


def best_trump(rules: Rules, plain: int) -> Suit | None:
    return max(trump_choices(rules), key=lambda trump: measure(rules, trump)(plain))


@cache
def _best_trump_measure(rules: Rules) -> Measure:
    measures = [measure(rules, trump) for trump in trump_choices(rules)]
    return lambda plain: max([worth(plain) for worth in measures])


def measures_for(rules: Rules, bid: Bid) -> tuple[Measure, Measure]:
    """How to value a hand for making a bid, and for raising it. Only trumps can be raised."""
    rules = _relevant_rules(rules)
    match bid:
        case TrickBid(trump=trump):
            return measure(rules, trump), measure(rules, trump, "support")
        case PointBid():
            return _best_trump_measure(rules), _best_trump_measure(rules)
        case Misere():
            return _misere_measure(rules), _misere_measure(rules)


def stoppers(plain: int) -> int:
    """How many suits cannot be run against this hand at no-trump. The joker stops one more."""
    stopped = (any(_honours(plain & lane)) for lane in LANES)
    return sum(stopped) + bool(plain & JOKER_BIT)


def top_tricks(plain: int) -> int:
    """At no-trump with the joker: it, and the cards in an unbroken run from an ace."""
    if not plain & JOKER_BIT:
        return 0
    tricks, run = 1, plain & ACES
    while run:
        tricks, run = tricks + run.bit_count(), run >> 1 & plain
    return tricks
