"""How a lesson is written down: a deal, and the steps at which the teacher speaks.

A move is one word: a card, a bid such as `7H` or `55`, `pass`, or a trump suit such as `spades`.
A discard is its cards. In what is said, `{JD}` is a card and `{bid 7H}` is a bid.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from client.wording.cards import trump_name
from engine import (
    Discard,
    FaceUp,
    Move,
    NameTrump,
    Play,
    Rules,
    State,
    Text,
    parse_card,
    parse_move,
)

NAMES = ("You", "West", "Partner", "East")
LEARNER, DEALER = 0, 2
"""So East calls first, and the learner hears a bid before making one."""
LOWEST = "*"
"""For another seat's move: its lowest card that may be played, whatever the learner led."""


@dataclass(frozen=True, slots=True)
class Step:
    says: str
    before: str = ""
    """The moves that the other seats make first."""
    task: str = ""
    """What the learner is to do. With none, they only read on."""
    accepts: str = ""
    """The moves that will do, the most natural first. The steps after must bear each of them."""
    mistakes: Mapping[str, str] = field(default_factory=dict)
    """Tempting moves, and what is said to them. The first that fits is used."""
    otherwise: str = ""
    """What is said to any other move that the rules allow."""


@dataclass(frozen=True, slots=True, eq=False)
class Script:
    rules: Rules
    hands: tuple[str, ...]
    """By seat. The kitty is whatever is left."""
    steps: tuple[Step, ...]

    def deal(self) -> FaceUp:
        hands = [map(parse_card, hand.split()) for hand in self.hands]
        return FaceUp.deal(State.new(self.rules, DEALER), hands)


WHAT_NEXT = Step(
    "You are ready for a match, with friends or with bots. There the cards are shuffled, and the "
    "table may have house rules, so look at those first. When in doubt, ask for a hint."
)


def words_for(move: Move) -> frozenset[str]:
    match move:
        case Discard(cards):
            return frozenset(map(str, cards))
        case Play(card):
            return frozenset({str(card)})
        case NameTrump(trump):
            return frozenset({trump_name(trump)})
    return frozenset({str(Text(move))})


def as_text(written: str) -> Text:
    parts = re.split(r"\{(.*?)\}", written)
    return Text(*(_value(part) if at % 2 else part for at, part in enumerate(parts)))


def _value(notation: str) -> object:
    return parse_move(notation) if " " in notation else parse_card(notation)
