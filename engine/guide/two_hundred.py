"""200, explained to a newcomer."""

from collections.abc import Iterator

from engine.cards import RANK_NAMES, Suit
from engine.guide import parts
from engine.guide.parts import Section, if_changed
from engine.two_hundred import ALL_POINTS, TwoHundred
from engine.words import Text


def sections(rules: TwoHundred) -> Iterator[Section]:
    ranks = " ".join(RANK_NAMES[card.rank] for card in rules.cards if card.suit is Suit.SPADES)
    bids = Text.of("{} to {}", rules.ladder[0], rules.ladder[-1])
    yield Section(
        "The aim",
        (
            parts.SEATING,
            "A trick is one card from each player, and the teams compete for the points in them.",
            f"An ace or a ten is worth 10 points and a five 5, which makes {ALL_POINTS} in a hand.",
            "One team promises to take so many, and chooses the trump suit, which beats the rest.",
        ),
    )
    yield Section(
        "The deal",
        (
            f"There are {len(rules.cards)} cards. Each suit ranks {ranks}.",
            parts.DEALING,
            "The player on the dealer's right cuts, and everyone gets nine cards, three at a time.",
        ),
    )
    yield Section(
        "The auction",
        (
            Text.of("A bid is the points that your team will take: {}, in steps of 5.", bids),
            *parts.CALLING,
            parts.FINAL_PASS,
            rules.meaning("auction"),
            Text.of("A bid of {} ends it at once.", rules.ladder[-1]),
            rules.meaning("dealer-must-bid"),
            parts.DECLARING,
        ),
    )
    yield Section(
        "Trump",
        (
            *if_changed(rules, "kitty"),
            "The declarer may name trump and then lead any card, "
            "or simply lead: that card's suit is then trump.",
            *if_changed(rules, "no-trump"),
        ),
    )
    yield Section(
        "The play",
        (
            *parts.FOLLOWING,
            "You never have to beat the trick.",
            *parts.WINNING_A_TRICK,
            "All nine tricks are played.",
        ),
    )
    yield Section(
        "The score",
        (
            "Bidders who take at least their bid add all the points they took.",
            rules.meaning("set-costs"),
            "Defenders add the points they took"
            + ("." if rules.must_bid_at_100 == "off" else ", with one exception."),
            rules.meaning("must-bid-at-100"),
        ),
    )
    yield Section(parts.ENDING_EARLY, tuple(_ending_early(rules)))
    yield Section(
        "The match",
        (
            rules.meaning("target"),
            "A team that reaches the target wins; if both do, the bidders win.",
            rules.meaning("lose"),
            *if_changed(rules, "hands"),
        ),
    )


def _ending_early(rules: TwoHundred) -> Iterator[str]:
    yield "Once trump is settled, a hand can end early."
    yield from (*parts.CLAIMING, *parts.CONCEDING, parts.AS_PLAYED_OUT, *parts.LEAVING)
    if not rules.bidders_may_concede:
        yield (
            "Under these rules the bidders may not concede, since taking nothing would pay, "
            "and leaving costs them their bid."
        )
    if rules.kitty:
        yield (
            "While points may lie in the discard, only the declarer can give the bidders the rest, "
            "by a claim that shows the discard too."
        )
        yield (
            "So until every point is seen, the declarer's partner may not claim, "
            "the defenders may not concede, and a hand that a defender leaves is dealt again."
        )
