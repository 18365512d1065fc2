"""What a description is made of, and the sentences that both games' guides share."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.options import Setting
from engine.rules import Rules

SEATING = "Four play in two teams, and partners sit opposite each other."
DEALING = "The first dealer is chosen at random, and the deal passes left after every hand."
CALLING = (
    "Starting at the dealer's left, each player bids or passes.",
    "A bid must beat the last one, even a partner's, and may jump.",
)
FINAL_PASS = "A pass is final."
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
ENDING_EARLY = "Claiming, conceding and leaving"
CLAIMING = (
    "On lead with two cards or more, you may claim: show them, and take the remaining tricks.",
    "They must be sure to win every one, however the other cards lie and whatever anyone plays, "
    "your partner included, so nobody need agree.",
)
CONCEDING = (
    "On your turn you may concede, which gives the other side every remaining trick.",
    "Unless you are the declarer, your partner must agree.",
)
AS_PLAYED_OUT = "Either way, the hand is scored as if it had been played out so."
LEAVING = (
    "If someone leaves once there is a contract, the others may score the hand as conceded by "
    "that side.",
    "That takes the leaver's own goodbye or their partner's word; without either, the hand is "
    "dealt again.",
)


@dataclass(frozen=True, slots=True)
class Section:
    """One topic, such as the auction."""

    title: str
    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ScoreCard:
    """What each bid is worth, as a table of text."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...]
    """A sentence for each bid that has no place in the table."""


@dataclass(frozen=True, slots=True)
class Difference:
    """One way in which a table departs from the standard rules, or from another preset."""

    key: str
    setting: Setting
    meaning: str
    phrase: str = ""
    """The same in a few words, such as "misère at any time"."""

    def __str__(self) -> str:
        return f"{self.key}={self.setting}: {self.meaning}"


@dataclass(frozen=True, slots=True)
class Description:
    """A rule set in plain text with no markup, as `describe` gives it."""

    title: str
    """The game and the `name`, such as "500, australian rules with 4 hands"."""
    sections: tuple[Section, ...]
    """The whole game, in the order in which a newcomer meets it."""
    score_card: ScoreCard | None
    """None where a bid is its own value."""
    differences: tuple[Difference, ...]
    """From the standard rules."""
    offer: str | None
    """Beside standard rules that few tables use, a sentence on the preset that most do."""
    preset: str = "standard"
    """The nearest: that from which the fewest options differ."""
    changes: tuple[Difference, ...] = ()
    """From that preset."""
    name: str = ""
    """The preset and the changes, in at most 52 characters: too many to tell are counted."""
    summary: str = ""
    """As the title, but with every change told, however long that is."""


def if_changed(rules: Rules, *keys: str) -> Iterator[str]:
    """The sentences of those options that are not standard: the rest only say what is absent."""
    return (rules.meaning(key) for key in keys if key in rules.differences)
