"""The rules in full."""

from client import rulebook
from engine import Ranking, Rules, ScoreCard, describe
from tui.dialogs.dialog import Dialog, heading, paragraphs
from tui.glyphs import drawn


def rules_dialog(rules: Rules, ranking: Ranking | None = None) -> Dialog:
    description = describe(rules)
    passages = [rulebook.in_this_hand(rules, ranking)] if ranking else []
    parts = [
        (passage.title, "\n".join("· " * passage.is_list + drawn(p) for p in passage.paragraphs))
        for passage in (*passages, *rulebook.passages(description))
    ]
    if description.score_card:
        parts.append((rulebook.SCORE_CARD, _tabulated(description.score_card)))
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
