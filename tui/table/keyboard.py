"""Choosing a move by the arrows, by typing it, and by Enter."""

from client import NOT_NOW, Chooser, Option, Reply
from engine import JOKER, Bid, Card, Move, NameJoker, NameTrump, Pass, Play

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CHOOSE_FIRST = "Choose first: use the arrows, type it, or click it."


class Keyboard:
    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.typed = ""
        """The start of a card or a bid."""

    def takes(self, key: str) -> bool:
        """Whether a key chooses or confirms, and so is not a command."""
        if key in (*STEPS, "enter", "space"):
            return True
        return len(key) == 1 and bool(self._spelt(self.typed + key) or self._spelt(key))

    def press(self, key: str) -> Move | None:
        """For a key that it `takes`."""
        chooser, typed, self.typed = self.chooser, self.typed, ""
        if key in STEPS:
            self._step(*STEPS[key])
        elif key in ("enter", "space"):
            if chooser.cursor is None and not (chooser.question or chooser.objection):
                chooser.objection = _CHOOSE_FIRST if chooser.is_live else NOT_NOW
            return chooser.confirm()
        elif chooser.question:
            chooser.point(self._spelt(key)[0])
            return chooser.confirm()
        else:
            self.typed = typed + key if self._spelt(typed + key) else key
            matches = self._spelt(self.typed)
            chooser.point(min(matches, key=lambda o: (not chooser.allows(o), chooser.lacks(o))))
            if chooser.is_live and len(matches) > 1 and all(map(chooser.lacks, matches)):
                chooser.objection = "You hold no such card."
        return None

    def cancel(self) -> bool:
        self.typed = ""
        return self.chooser.cancel()

    def _step(self, across: int, down: int) -> None:
        """Move the cursor to the next option that is allowed."""
        chooser, cursor, allows = self.chooser, self.chooser.cursor, self.chooser.allows
        chooser.objection = "" if chooser.is_live else NOT_NOW
        rows = [row for row in chooser.rows if any(map(allows, row))]
        if not rows:
            return
        at = next((index for index, row in enumerate(rows) if cursor in row), None)
        is_bidding = chooser.is_bidding and not chooser.question
        if at is None or cursor is None:
            is_upper = down < 0 or (is_bidding and across > 0)
            allowed = list(filter(allows, rows[0 if is_upper else -1]))
            chooser.cursor = allowed[-1 if across < 0 and not is_bidding else 0]
        elif across:
            reach = [option for row in rows for option in row] if is_bidding else rows[at]
            allowed = list(filter(allows, reach))
            chooser.cursor = allowed[(allowed.index(cursor) + across) % len(allowed)]
        else:
            row = rows[(at + down) % len(rows)]
            column = 0 if Pass() in row else rows[at].index(cursor)
            chooser.cursor = min(filter(allows, row), key=lambda o: abs(row.index(o) - column))

    def _spelt(self, start: str) -> list[Option]:
        chooser = self.chooser
        options = [option for row in chooser.rows for option in row]
        if not (chooser.is_bidding or chooser.question):
            options += filter(chooser.lacks, chooser.view.state.rules.cards)
        return [o for o in options if any(word.startswith(start) for word in spellings(o))]


def spellings(option: Option) -> tuple[str, ...]:
    """What may be typed to choose it."""
    match option:
        case Card() if option == JOKER:
            return ("jk", "joker")
        case Card():
            return (str(option).lower(), str(option).lower().removeprefix("1"))
        case Pass():
            return ("pass",)
        case NameTrump(suit) | NameJoker(suit):
            return (f"n{(suit or 'n').lower()}",)
        case Reply(move=Play(names=suit)) if suit:
            return (suit.lower(),)
        case Reply():
            return ("y" if option.move else "n",)
    return (option.name.lower(),) if isinstance(option, Bid) else ()
