"""What can be looked up during a match."""

from collections.abc import Callable

from rich.cells import chop_cells
from textual.content import Content

from engine import Ranking, Rules, ScoreCard, Trick, describe
from tui.screens.dialog import Dialog, heading, muted, paragraphs
from tui.table.company import Company
from tui.table.news import details, headline
from tui.table.offers import offers
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.cards import MEDIUM, Face, draw_card
from tui.widgets.menu import Item
from tui.words import fairness
from tui.words.cards import order_of_cards, with_glyphs
from tui.words.voice import Voice


def rules_dialog(rules: Rules, ranking: Ranking | None = None) -> Dialog:
    description = describe(rules)
    parts: list[tuple[str, str]] = []
    if ranking:
        parts.append(("In this hand", order_of_cards(rules, ranking)))
    if description.differences:
        changes = (f"· {with_glyphs(each.meaning)}" for each in description.differences)
        parts.append(("Not standard at this table", "\n".join(changes)))
    parts += [(s.title, with_glyphs(" ".join(s.sentences))) for s in description.sections]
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


def fairness_dialog(company: Company) -> Dialog:
    assert company.terms is not None
    promised = [Content.styled("✓ ", "$success") + line for line in fairness.PROMISED]
    open_ = [Content.styled("✗ ", "$error") + line for line in fairness.not_promised(company.terms)]
    words = heading("  ".join(company.fingerprint))
    code = (
        muted("To watch or join, the code is ") + company.table.code if company.table.code else ""
    )
    body = paragraphs(
        paragraphs(words, muted(fairness.READ_ALOUD), between="\n"),
        paragraphs(heading("Guaranteed"), *promised, between="\n"),
        paragraphs(heading("Not guaranteed"), *open_, between="\n"),
        code,
    )
    return Dialog(fairness.standing(company.caught is not None), body)


def stand_in_dialog(let_it: Callable[[], None]) -> Dialog:
    """Its moves cannot be taken back, and "b" is easily typed as the start of "bid"."""
    words = "It makes your moves until you press b again."
    items = [Item("No", key="n"), Item("Yes, play for me", let_it, "y")]
    return Dialog("Let a bot play for you?", words, items)


class Seats(Dialog):
    """Who is missing or would like to play, and what can be done. It keeps up with the news."""

    def __init__(self, company: Company) -> None:
        self._company, self._news = company, headline(company)
        items = [Item(offer.label, offer.act, offer.key) for offer in offers(company)]
        items.append(Item("Not now" if items else "Back"))
        body = paragraphs(Content.styled(self._news, "bold"), *details(company))
        super().__init__("Cheating" if company.caught else "Seats", body, items, cursor=None)

    def sync(self) -> None:
        """An answer must never go to a question other than the one that was read."""
        if headline(self._company) != self._news:
            self.action_close()


class LastTrick(Drawn):
    DEFAULT_CSS = "LastTrick { height: 9; }"

    def __init__(self, trick: Trick, voice: Voice) -> None:
        super().__init__()
        self._trick, self._voice = trick, voice

    def paint(self, canvas: Canvas) -> None:
        trick, palette = self._trick, canvas.look.palette
        pitch = canvas.width // len(trick.plays)
        for index, (seat, card) in enumerate(trick.plays):
            x, has_won = index * pitch + pitch // 2, seat == trick.winner
            for y, part in enumerate(chop_cells(self._voice.who(seat), pitch - 1)):
                canvas.line(x, y, [(part, Ink(palette.text, bold=True))], 0.5)
            face = Face.CHOSEN if has_won else Face.PLAIN
            draw_card(canvas, x - MEDIUM.width // 2, 2, card, MEDIUM, face)
            deeds = " and ".join(["led"] * (index == 0) + ["won"] * has_won)
            canvas.line(x, 8, [(deeds, Ink(palette.accent if has_won else palette.muted))], 0.5)
