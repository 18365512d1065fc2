"""The sentences that both games' guides share."""

from collections.abc import Iterator

from engine.rules import Rules

SEATING = "Four play in two teams, and partners sit opposite each other."
DEALING = "The first dealer is chosen at random, and the deal passes left after every hand."
CALLING = (
    "Starting at the dealer's left, each player bids or passes.",
    "A bid must beat the last one, even a partner's, and may jump. A pass is final.",
)
DECLARING = "The highest bidder is the declarer; that team are the bidders, and the others defend."
FOLLOWING = (
    "The declarer leads to the first trick, and the winner of each trick leads to the next.",
    "Going left, each player follows with a card of the suit led.",
    "If you have none, you may play another suit, trumps included.",
)
WINNING_A_TRICK = (
    "The highest trump wins the trick; with no trump in it, the highest card of the suit led does.",
    "Played tricks lie face down.",
)


def if_changed(rules: Rules, *keys: str) -> Iterator[str]:
    """The sentences of those options that are not standard: the rest only say what is absent."""
    return (rules.meaning(key) for key in keys if key in rules.differences)
