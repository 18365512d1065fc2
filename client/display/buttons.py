"""Buttons, what each does, and the ids by which a screen hands one back."""

import secrets
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from client.actions import TableAction
from client.choosing import Option
from client.wording.tone import Tone


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    label: str
    tone: Tone = Tone.PLAIN
    """`STRONG` for the main one, and `BAD` for one that cannot be undone."""


@dataclass(frozen=True, slots=True)
class Choose:
    option: Option


class Errand(Enum):
    """What a button can do other than choose, or act on the table."""

    CONFIRM = auto()
    THINK_AGAIN = auto()
    HINT = auto()
    GO_ON = auto()
    NEXT_MATCH = auto()
    ASK_ABOUT_BOT = auto()
    ASK_ABOUT_LEAVING = auto()
    ASK_ABOUT_CONCEDING = auto()
    DISMISS = auto()
    LEAVE = auto()


Effect = Choose | Errand | TableAction


class Buttons:
    """Those of the present display.

    Buttons come in groups, and a group is drawn for one occasion, such as a turn or a proposal.
    Its ids change with the occasion, and again when one of them is pressed. So a tap that comes
    late, or twice, finds no button. Otherwise a button keeps its id for as long as it is drawn with
    the same label and effects, so a tap on it is not lost when others come and go.
    """

    def __init__(self) -> None:
        self._effects: dict[str, tuple[str | None, tuple[Effect, ...]]] = {}
        self._drawn: list[tuple[object, str]] = []
        """What makes each button the one that it is, and its id."""
        self._drawn_before: list[tuple[object, str]] = []
        self._occasions: dict[str, tuple[object, int]] = {}
        # A page can outlive this process, so its old numbers must not come round again.
        self._numbers = count(secrets.randbelow(10**9))

    def clear(self) -> None:
        self._effects.clear()
        self._drawn_before, self._drawn = self._drawn, []

    def occasion(self, group: str, occasion: object) -> int:
        """Say what the group's buttons are now about. Returns a number that changes with it."""
        if group not in self._occasions or self._occasions[group][0] != occasion:
            self._occasions[group] = occasion, next(self._numbers)
        return self._occasions[group][1]

    def add(self, group: str, label: str, *effects: Effect, tone: Tone = Tone.PLAIN) -> Button:
        identity = (self._occasions[group][1], label, effects)
        kept = (id_ for each, id_ in self._drawn_before if each == identity)
        id_ = next(kept, None) or f"{group}:{next(self._numbers)}"
        self._drawn.append((identity, id_))
        self._effects[id_] = group, effects
        return Button(id_, label, tone)

    def harmless(self, id_: str, effect: Choose | Errand) -> str:
        """For what commits nobody to anything, and so may come late. Returns the id."""
        self._effects[id_] = None, (effect,)
        return id_

    def take(self, id_: str) -> tuple[Effect, ...]:
        """What a press does: nothing, if there is no such button now."""
        group, effects = self._effects.get(id_, (None, ()))
        if group:
            del self._occasions[group]
        return effects
