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
    """What differs from the nearest preset comes first, and then what else is not standard."""
    preset, changes = description.preset, description.changes
    rest = tuple(each for each in description.differences if each not in changes)
    lists = {
        f"Changed from the {preset} rules": changes,
        "Also not standard" if changes else "Not standard at this table": rest,
    }
    unusual = [
        Passage(title, tuple(each.meaning for each in differences), is_list=True)
        for title, differences in lists.items()
        if differences
    ]
    return unusual + [
        Passage(s.title, (Text(" ").join(s.sentences),)) for s in description.sections
    ]
