"""Options of the table that are no part of the rules: hints, take-backs and the clock."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine import RulesError, keyword, quoted, suggest

CLOCKS = range(10, 601)
_WORDS = {"hints": ("on", "off"), "take-backs": ("ask", "off")}
"""The default first."""


@dataclass(frozen=True, slots=True)
class TableOptions:
    hints: bool = True
    take_backs: bool = True
    clock: int = 0
    """Seconds for a move, after which a bot makes it. 0 is no clock."""

    def __post_init__(self) -> None:
        if self.clock and self.clock not in CLOCKS:
            raise _bad_clock(self.clock)

    @classmethod
    def read(cls, pairs: Iterable[tuple[str, str]]) -> "TableOptions":
        """As people type them. Of two values for one option, the later. Raises `RulesError`."""
        given = {keyword(key): value for key, value in pairs}
        for key, value in given.items():
            if key not in (*_WORDS, "clock"):
                advice = suggest(key, (*_WORDS, "clock"))
                raise RulesError(f"A table has no option {quoted(key)}. {advice}")
            if key in _WORDS and keyword(value) not in _WORDS[key]:
                advice = suggest(keyword(value), _WORDS[key])
                raise RulesError(f"{key} cannot be {quoted(value)}. {advice}")
        clock = given.get("clock", "0").strip()
        if not (clock.isascii() and clock.isdigit() and len(clock) < 10):
            raise _bad_clock(clock)
        hints, take_backs = (keyword(given.get(key, "")) != "off" for key in _WORDS)
        return cls(hints, take_backs, int(clock))

    @property
    def settings(self) -> Mapping[str, str | int]:
        """Every option's value, as it is written."""
        switches = zip(_WORDS.items(), (self.hints, self.take_backs), strict=True)
        return {**{key: words[not is_on] for (key, words), is_on in switches}, "clock": self.clock}

    @property
    def differences(self) -> list[tuple[str, str]]:
        """Those that are not the default, in their one spelling and order."""
        usual = TableOptions().settings
        return [(key, str(value)) for key, value in self.settings.items() if value != usual[key]]


def _bad_clock(value: object) -> RulesError:
    return RulesError(
        f"clock cannot be {quoted(value)}. Give 0 for none, or {CLOCKS[0]} to {CLOCKS[-1]} seconds."
    )
