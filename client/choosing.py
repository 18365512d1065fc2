"""Making up one's mind: from a card or a call that is pointed at, to a move.

A turn starts with nothing chosen, and only what is chosen can be confirmed. That is why a key
or a tap that comes early, or twice, never makes a move.
"""

import time
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from client.wording.cards import as_held, call_name
from engine import (
    Bid,
    Card,
    Discard,
    Misere,
    Move,
    NameJoker,
    NameTrump,
    Pass,
    Phase,
    Play,
    Text,
    TrickBid,
    View,
)

NOT_NOW = "It is not your turn."
BOUNCE = 0.4
"""Seconds. A second click so soon is half of a double click, and a second key is a bounce."""


@dataclass(frozen=True, slots=True)
class Reply:
    label: str
    move: Move | None = None
    """None to think again."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    replies: tuple[Reply, ...]


Option = Card | Move | Reply


class Chooser:
    """One turn's worth of choosing. Its methods return a move once one is settled."""

    def __init__(self, view: View, is_live: bool = True, sort: str = "") -> None:
        """While it is not live, every choice is met with "It is not your turn"."""
        self.view, self.is_live, self.sort = view, is_live, sort
        self._last: tuple[Option | None, float] = (None, float("-inf"))
        self.cursor: Option | None = None
        self.marked: frozenset[Card] = frozenset()
        """For the discard."""
        self.question: Question | None = None
        self.objection = ""

    @property
    def is_bidding(self) -> bool:
        return self.view.state.hand.phase is Phase.AUCTION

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
        """The options as they are laid out, allowed or not."""
        return [list(self.question.replies)] if self.question else self.moves_in_rows

    @cached_property
    def moves_in_rows(self) -> list[list[Option]]:
        state = self.view.state
        if not self.is_bidding:
            cards: list[Option] = list(as_held(self.view.cards, state.hand.ranking, self.sort))
            return [list(self.declarations), cards] if self.declarations else [cards]
        usual = [bid for bid in state.rules.ladder if not isinstance(bid, Misere)]
        by_tricks = groupby(usual, lambda bid: bid.tricks if isinstance(bid, TrickBid) else 0)
        rows: list[list[Option]] = [list(row) for _, row in by_tricks]
        return [*rows, [Pass(), *(bid for bid in state.rules.ladder if isinstance(bid, Misere))]]

    def allows(self, option: Option) -> bool:
        if isinstance(option, Card):
            return not self.lacks(option) and (self.is_discarding or bool(self._plays(option)))
        return isinstance(option, Reply) or option in self._legal

    @property
    def unplayable(self) -> frozenset[Card]:
        """The cards held that cannot be played now, where that is worth showing."""
        view, hand = self.view, self.view.state.hand
        if self.is_live and hand.phase is Phase.PLAY:
            return frozenset(card for card in view.cards if not self.allows(card))
        return view.cards if hand.sitting_out == view.seat else frozenset()

    def lacks(self, option: Option) -> bool:
        return isinstance(option, Card) and option not in self.view.cards

    def _plays(self, card: Card) -> list[Play]:
        return [move for move in self._legal if isinstance(move, Play) and move.card == card]

    def point(self, option: Option) -> None:
        """Choose it, or else choose nothing and say why."""
        if isinstance(option, Reply) or self.allows(option):
            self.cursor, self.objection = option, ""
        elif not self.is_live:
            self.cursor, self.objection = None, NOT_NOW
        elif self.lacks(option):
            self.cursor, self.objection = None, Text.of("You do not hold the {}.", option)
        else:
            move = Play(option) if isinstance(option, Card) else option
            self.cursor, self.objection = None, self.view.objection(move) or ""

    def pick(self, option: Option) -> Move | None:
        """The first time chooses and the second confirms, where a slip would cost something."""
        if self._is_bounce(option):
            return None
        if self.question and isinstance(option, Card):
            self.question = None
        is_harmless = isinstance(option, Reply) or self.is_discarding
        was_chosen = option == self.cursor
        self.point(option)
        return self._settle() if was_chosen or is_harmless else None

    def confirm(self) -> Move | None:
        """Confirming a card for the discard twice would unmark it."""
        if self.is_discarding and isinstance(self.cursor, Card) and self._is_bounce(self.cursor):
            return None
        return self._settle()

    def _is_bounce(self, option: Option) -> bool:
        """Whether it comes straight after the same option, or is a reply that has just appeared."""
        (last, at), self._last = self._last, (option, time.monotonic())
        return self._last[1] - at < BOUNCE and (option == last or isinstance(option, Reply))

    def _settle(self) -> Move | None:
        option = self.cursor
        if option is None:
            return None
        if isinstance(option, Reply):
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
        suits = [Reply(play.names.plural, play) for play in plays if play.names]
        self._ask("Which suit must the others follow?", *suits, Reply("back"))
        return None

    def _unless_unwise(self, move: Move) -> Move | None:
        warning = self.view.state.rules.warning(self.view.cards, move)
        if warning is None:
            return move
        assert isinstance(move, Bid)
        yes = Reply(Text.of("Bid {} anyway", call_name(move)), move)
        self._ask(Text(warning, " Only you see this."), yes, Reply("No"))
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
        cards = Text(" ").join(as_held(self.marked, self.view.state.hand.ranking))
        yes = Reply("Discard these", Discard(self.marked))
        self._ask(Text.of("Discard {}?", cards), yes, Reply("No"))

    def _ask(self, text: str, *replies: Reply) -> None:
        self.cursor, self.question, self.objection = None, Question(text, replies), ""

    def suggest(self, move: Move) -> None:
        """Choose a move, but leave it to be confirmed."""
        self.question = None
        if isinstance(move, Discard):
            self.marked = move.cards
            self._ask_to_discard()
        else:
            self.point(move.card if isinstance(move, Play) else move)

    def cancel(self) -> bool:
        """Go back a step. False if there was nothing to go back from."""
        had = self.question is not None or self.cursor is not None
        self.cursor, self.question, self.objection = None, None, ""
        return had
