"""The rules in full."""

from client import order_of_cards
from engine import Ranking, Rules, ScoreCard, Text, describe
from tui.dialogs.dialog import Dialog, heading, paragraphs
from tui.glyphs import drawn


def rules_dialog(rules: Rules, ranking: Ranking | None = None) -> Dialog:
    description = describe(rules)
    parts: list[tuple[str, str]] = []
    if ranking:
        parts.append(("In this hand", drawn(order_of_cards(rules, ranking))))
    if description.differences:
        changes = (f"· {drawn(each.meaning)}" for each in description.differences)
        parts.append(("Not standard at this table", "\n".join(changes)))
    parts += [(s.title, drawn(Text(" ").join(s.sentences))) for s in description.sections]
    if description.score_card:
        parts.append(("The score card", _tabulated(description.score_card)))
    parts.append(("Keys", _KEYS))
    body = paragraphs(*(heading(f"{title}\n") + text for title, text in parts))
    return Dialog(description.title, body)


_KEYS = (
    "Choose with the arrows, by a click, or by typing: as is the ace of spades, 0h the ten of "
    "hearts, jk the joker, 7h or 65 a bid, p a pass, nh names hearts. Enter or a second click "
    "makes the move. Escape lists everything else."
)


def _tabulated(card: ScoreCard) -> str:
    rows = ("".join(f"{cell:>10}" for cell in row)[4:] for row in (card.columns, *card.rows))
    return "\n".join([*rows, *card.notes])
