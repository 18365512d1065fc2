"""The rules in force, in plain words, as parts for whoever draws them."""

from dataclasses import dataclass

from engine.options import Setting


@dataclass(frozen=True, slots=True)
class Section:
    """One topic, such as the auction."""

    title: str
    sentences: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ScoreCard:
    """What each bid is worth, as a table of text."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...]
    """A sentence for each bid that has no place in the table."""


@dataclass(frozen=True, slots=True)
class Difference:
    """One way in which a table departs from the standard rules."""

    key: str
    setting: Setting
    meaning: str

    def __str__(self) -> str:
        return f"{self.key}={self.setting}: {self.meaning}"


@dataclass(frozen=True, slots=True)
class Description:
    """A rule set in plain text with no markup, as `describe` gives it."""

    title: str
    """Such as "500, australian rules" or "200, house rules"."""
    sections: tuple[Section, ...]
    """The whole game, in the order in which a newcomer meets it."""
    score_card: ScoreCard | None
    """None where a bid is its own value."""
    differences: tuple[Difference, ...]
    offer: str | None
    """Beside standard rules that few tables use, a sentence on the preset that most do."""
