"""A rule file: a `game`, a base `preset`, then options, in TOML or in what people take for it."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path

from client import text_lines
from engine import RulesError, fold, keyword, quoted

MAX_BYTES = 64 * 1024
MAX_LINE = 500
"""Of a line that is not a comment. It also keeps TOML's nesting within Python's stack."""

_HEADINGS = ("rules", "options", "house-rules")
_HEADING = re.compile(r"\s*\[(.*?)\]\s*(?:#.*)?")
_QUOTES = "\"'“”„‘’"
_WORDS = rf"\s*[{_QUOTES}]?([^=#\[\]{{}}{_QUOTES}]+?)[{_QUOTES}]?\s*"
_LOOSE_SETTING = re.compile(rf"{_WORDS}={_WORDS}(?:#.*)?")


@dataclass(frozen=True)
class RuleFile:
    game: str | None
    preset: str
    options: tuple[tuple[str, str], ...]
    """Keys and values as written: `engine.choose_rules` judges them."""


def read_rule_file(path: Path) -> RuleFile:
    """Raises `OSError` if the file cannot be read, and `RulesError` if a line makes no sense."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise RulesError(f"A rule file is at most {MAX_BYTES // 1024} KiB long.")
    settings = _settings(text_lines(BytesIO(data), MAX_LINE))
    if not settings:
        raise RulesError('It sets nothing. Write one rule a line, such as game = "500".')
    game, preset = settings.pop("game", None), settings.pop("preset", "standard")
    return RuleFile(game, preset, tuple(settings.items()))


def _settings(lines: Iterable[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        try:
            for key, value in _line(line):
                if keyword(settings.setdefault(key, value)) != keyword(value):
                    raise RulesError(f"{quoted(key)} is already set to something else. Keep one.")
        except RulesError as error:
            raise RulesError(f"Line {number}: {error}") from None
    return settings


def _line(line: str) -> Iterator[tuple[str, str]]:
    """One line at a time, so that a bare `yes` or `misère`, which TOML forbids, can be let by."""
    if fold(line).startswith("#"):
        return
    if len(line) > MAX_LINE:
        raise RulesError(f"A rule is at most {MAX_LINE} characters long.")
    if not fold(line):
        return
    if (heading := _HEADING.fullmatch(line)) and keyword(heading[1]) in _HEADINGS:
        return
    try:
        table = tomllib.loads(line, parse_float=lambda decimal: decimal.removesuffix(".0"))
    except (tomllib.TOMLDecodeError, RecursionError):
        found = _LOOSE_SETTING.fullmatch(" ".join(line.split()))
        if found is None:
            raise RulesError(f"{quoted(line.strip())} is not of the form key = value.") from None
        table = {found[1]: found[2]}
    for key, value in table.items():
        if isinstance(value, dict | list):
            raise RulesError(f"{quoted(key)} is a table or a list. Write each as key = value.")
        yield _key(key), str(value)


def _key(written: str) -> str:
    """The engine would offer the nearest option for `gme`: it does not know of these two keys."""
    key = keyword(written)
    nearest = get_close_matches(key, ("game", "preset"), n=1, cutoff=0.75)
    if nearest and nearest != [key]:
        raise RulesError(f"There is no key {quoted(written)}. Did you mean {nearest[0]}?")
    return key
