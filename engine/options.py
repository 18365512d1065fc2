"""Declaring a house rule. A game's options are the fields of its `Rules`, made here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.errors import RulesError
from engine.words import fold, keyword, quoted, suggest

Setting = str | int
"""An option's value as it is written: a word, or a number for those that count something."""

_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


@dataclass(frozen=True)
class Choice:
    """An option with a few named values. The first is the standard one."""

    meanings: Mapping[str, str]
    """A plain sentence for each value."""
    needs: tuple[str, str] | None = None
    """The option and value that any but the standard value depends on."""
    will_do: tuple[str, ...] = ()
    """Other values of that option that serve as well."""

    @property
    def default(self) -> str:
        return next(iter(self.meanings))

    @property
    def values(self) -> str:
        return ", ".join(self.meanings)

    def meaning(self, setting: Setting) -> str:
        return self.meanings[str(setting)]

    def check(self, key: str, setting: Setting) -> None:
        if not isinstance(setting, str) or setting not in self.meanings:
            raise RulesError(f"{key} cannot be {quoted(setting)}. Use one of: {self.values}.")

    def read(self, key: str, text: str) -> str:
        word = keyword(text)
        values = {keyword(value): value for value in self.meanings}
        for spelling in (word, _SYNONYMS.get(word, word)):
            if spelling in values:
                return values[spelling]
        raise RulesError(f"{key} cannot be {quoted(text)}. {suggest(word, self.meanings)}")


@dataclass(frozen=True)
class Number:
    """An option that counts something."""

    default: int
    allowed: range
    sentence: str
    """What the value means, with `{}` in its place."""
    if_zero: str = ""
    needs: None = None

    @property
    def values(self) -> str:
        return f"{self.allowed[0]} to {self.allowed[-1]}"

    def meaning(self, setting: Setting) -> str:
        return self.sentence.format(setting) if setting else self.if_zero

    def check(self, key: str, setting: Setting) -> None:
        if type(setting) is not int or setting not in self.allowed:
            raise self._refusal(key, setting)

    def read(self, key: str, text: str) -> int:
        digits = fold(text)
        if re.fullmatch(r"\+?[0-9]{1,9}", digits) and int(digits) in self.allowed:
            return int(digits)
        raise self._refusal(key, text)

    def _refusal(self, key: str, value: Setting) -> RulesError:
        return RulesError(
            f"{key} cannot be {quoted(value)}. Give a whole number from {self.values}."
        )


Option = Choice | Number


def unmet_need(
    option: Option, setting: Setting, settings: Mapping[str, Setting]
) -> tuple[str, ...]:
    """The option that a setting needs and lacks, then the values that would do. Else empty."""
    if not isinstance(option, Choice) or option.needs is None or setting == option.default:
        return ()
    other, *values = need = (*option.needs, *option.will_do)
    return () if settings.get(other) in values else need


def as_setting(value: Setting | bool) -> Setting:
    """A field's value as it is written."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return value


def choice(meanings: Mapping[str, str], needs: tuple[str, ...] = ()) -> Any:
    """A field that holds one of several words. `needs` is an option, then values that will do."""
    option = _choice(meanings, needs)
    return field(default=option.default, metadata={"option": option})


def switch(*, off: str, on: str, needs: tuple[str, ...] = ()) -> Any:
    """A field that holds a bool, written `off` or `on`."""
    return field(default=False, metadata={"option": _choice({"off": off, "on": on}, needs)})


def number(default: int, allowed: range, sentence: str, if_zero: str = "") -> Any:
    """A field that holds an int."""
    return field(default=default, metadata={"option": Number(default, allowed, sentence, if_zero)})


def _choice(meanings: Mapping[str, str], needs: tuple[str, ...]) -> Choice:
    return Choice(meanings, (needs[0], needs[1]), needs[2:]) if needs else Choice(meanings)
