"""How much weight words carry. Each screen has its own colours for these."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Tone(StrEnum):
    PLAIN = auto()
    MUTED = auto()
    STRONG = auto()
    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    tone: Tone = Tone.PLAIN
