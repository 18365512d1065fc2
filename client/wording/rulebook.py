"""The rules in full, as passages with titles."""

from dataclasses import dataclass

from client.wording.cards import order_of_cards
from engine import Description, Ranking, Rules, Text

SCORE_CARD = "The score card"


@dataclass(frozen=True, slots=True)
class Passage:
    title: str
    paragraphs: tuple[str, ...]
    is_list: bool = False


def in_this_hand(rules: Rules, ranking: Ranking) -> Passage:
    return Passage("In this hand", (order_of_cards(rules, ranking),))


def passages(description: Description) -> list[Passage]:
    """What is not standard comes first."""
    changes = tuple(each.meaning for each in description.differences)
    unusual = [Passage("Not standard at this table", changes, is_list=True)] if changes else []
    return unusual + [
        Passage(s.title, (Text(" ").join(s.sentences),)) for s in description.sections
    ]
