"""Making up one's mind: from arrows, clicks and typed letters to a move.

A turn starts with nothing chosen, and Enter acts only on what is chosen. That is why a key
pressed early, or twice, never makes a move.
"""

from functools import cached_property

from engine import (
    Card,
    Discard,
    Misere,
    Move,
    NameJoker,
    NameTrump,
    Pass,
    Phase,
    Play,
    PointBid,
    TrickBid,
    View,
)
from tui.sitting.options import Answer, Option, Question, calls_in_rows, spellings
from tui.words.cards import call_name, card_name, with_glyphs
from tui.words.sorting import as_held

_BACK = Answer("n", "No", None)
_NOT_NOW = "It is not your turn."
_CHOOSE_FIRST = "Choose first: use the arrows, type it, or click it."


class Chooser:
    """One turn's worth of choosing. Its methods return a move once one is settled."""

    def __init__(self, view: View, is_live: bool = True) -> None:
        """While it is not live, every choice is met with "It is not your turn"."""
        self.view, self.is_live = view, is_live
        self.cursor: Option | None = None
        self.marked: frozenset[Card] = frozenset()
        """For the discard."""
        self.question: Question | None = None
        self.objection = ""
        self._typed = ""

    @property
    def is_discarding(self) -> bool:
        return self.is_live and self.view.state.hand.phase is Phase.DISCARD

    @cached_property
    def _legal(self) -> tuple[Move, ...]:
        return self.view.legal_moves if self.is_live and not self.is_discarding else ()

    @cached_property
    def declarations(self) -> tuple[Move, ...]:
        return tuple(move for move in self._legal if isinstance(move, NameTrump | NameJoker))

    @property
    def rows(self) -> list[list[Option]]:
        """The options as they lie on the screen, allowed or not."""
        state = self.view.state
        if self.question:
            return [list(self.question.answers)]
        if state.hand.phase is not Phase.AUCTION:
            cards: list[Option] = list(as_held(self.view.cards, state.hand.ranking))
            return [list(self.declarations), cards] if self.declarations else [cards]
        return calls_in_rows(state.rules)

    def allows(self, option: Option) -> bool:
        if isinstance(option, Card):
            held = option in self.view.cards
            return held and (self.is_discarding or bool(self._plays(option)))
        return isinstance(option, Answer) or option in self._legal

    def _plays(self, card: Card) -> list[Play]:
        return [move for move in self._legal if isinstance(move, Play) and move.card == card]

    def step(self, across: int = 0, down: int = 0) -> None:
        """Move the cursor to the next option that is allowed."""
        self._typed, self.objection = "", "" if self.is_live else _NOT_NOW
        rows = [row for row in self.rows if any(map(self.allows, row))]
        if not rows:
            return
        at = next((index for index, row in enumerate(rows) if self.cursor in row), None)
        is_bidding = self.view.state.hand.phase is Phase.AUCTION and not self.question
        if at is None:
            is_upper = down < 0 or (is_bidding and across > 0)
            allowed = list(filter(self.allows, rows[0 if is_upper else -1]))
            self.cursor = allowed[-1 if across < 0 and not is_bidding else 0]
        elif across:
            reach = [option for row in rows for option in row] if is_bidding else rows[at]
            allowed = list(filter(self.allows, reach))
            assert self.cursor is not None
            self.cursor = allowed[(allowed.index(self.cursor) + across) % len(allowed)]
        else:
            assert self.cursor is not None
            row, column = rows[(at + down) % len(rows)], rows[at].index(self.cursor)
            column = 0 if Pass() in row else column
            self.cursor = min(filter(self.allows, row), key=lambda o: abs(row.index(o) - column))

    def click(self, option: Option) -> Move | None:
        """The first click chooses and the second confirms, where a slip would cost something."""
        self._typed = ""
        if self.question and isinstance(option, Card):
            self.question = None
        is_harmless = isinstance(option, Answer) or self.is_discarding
        was_chosen = option == self.cursor
        self._point(option)
        return self.confirm() if self.cursor is not None and (was_chosen or is_harmless) else None

    def takes(self, letter: str) -> bool:
        """Whether a letter is part of a card, a bid or an answer, and so not a command."""
        if self.question:
            return any(answer.key == letter for answer in self.question.answers)
        return bool(self._spelt(self._typed + letter) or self._spelt(letter))

    def type(self, letter: str) -> Move | None:
        """For a letter that it `takes`."""
        if self.question:
            return self.click(next(a for a in self.question.answers if a.key == letter))
        self._typed = self._typed + letter if self._spelt(self._typed + letter) else letter
        matches = self._spelt(self._typed)
        self._point(min(matches, key=lambda option: (not self.allows(option), self._lacks(option))))
        if self.is_live and len(matches) > 1 and all(map(self._lacks, matches)):
            self.objection = "You hold no such card."
        return None

    def _spelt(self, start: str) -> list[Option]:
        options = [option for row in self.rows for option in row]
        if self.view.state.hand.phase is not Phase.AUCTION:
            options += [card for card in self.view.state.rules.cards if self._lacks(card)]
        return [o for o in options if any(word.startswith(start) for word in spellings(o))]

    def _lacks(self, option: Option) -> bool:
        return isinstance(option, Card) and option not in self.view.cards

    def _point(self, option: Option) -> None:
        if self.allows(option):
            self.cursor, self.objection = option, ""
            return
        assert not isinstance(option, Answer)
        move = Play(option) if isinstance(option, Card) else option
        if not self.is_live:
            why = _NOT_NOW
        elif self._lacks(option):
            why = f"You do not hold the {option}."
        else:
            why = self.view.objection(move) or ""
        self.cursor, self.objection = None, with_glyphs(why)

    def confirm(self) -> Move | None:
        option, self._typed = self.cursor, ""
        if option is None:
            if not self.question:
                self.objection = self.objection or (_CHOOSE_FIRST if self.is_live else _NOT_NOW)
            return None
        if isinstance(option, Answer):
            self.cursor = self.question = None
            return option.move
        if not isinstance(option, Card):
            return self._unless_unwise(option)
        if self.is_discarding:
            self._mark(option)
            return None
        plays = self._plays(option)
        if plays[0].names is None:
            return plays[0]
        suits = [
            Answer(play.names.lower(), play.names.plural, play) for play in plays if play.names
        ]
        self._ask("Which suit must the others follow?", *suits, Answer("n", "back", None))
        return None

    def _unless_unwise(self, move: Move) -> Move | None:
        warning = self.view.state.rules.warning(self.view.cards, move)
        if warning is None:
            return move
        assert isinstance(move, TrickBid | PointBid | Misere)
        yes = Answer("y", f"Bid {call_name(move)} anyway", move)
        self._ask(f"{warning} Only you see this.", yes, _BACK)
        return None

    def _mark(self, card: Card) -> None:
        count = self.view.state.rules.kitty_size
        if len(self.marked) == count and card not in self.marked:
            self.objection = f"You have marked {count} already. Take one of them back first."
            return
        self.marked ^= {card}
        if len(self.marked) == count:
            self._ask_to_discard()

    def _ask_to_discard(self) -> None:
        names = " ".join(map(card_name, as_held(self.marked, self.view.state.hand.ranking)))
        self._ask(f"Discard {names} ?", Answer("y", "Discard these", Discard(self.marked)), _BACK)

    def _ask(self, text: str, *answers: Answer) -> None:
        self.cursor, self.question, self.objection = None, Question(text, answers), ""

    def suggest(self, move: Move) -> None:
        """Choose a move, but leave it to be confirmed."""
        self.question, self._typed = None, ""
        if isinstance(move, Discard):
            self.marked = move.cards
            self._ask_to_discard()
        else:
            self._point(move.card if isinstance(move, Play) else move)

    def cancel(self) -> bool:
        """Go back a step. False if there was nothing to go back from."""
        had = self.question is not None or self.cursor is not None
        self.cursor = self.question = None
        self._typed = self.objection = ""
        return had
