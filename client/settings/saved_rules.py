"""Rules that are kept under a name, such as "Friday club"."""

import unicodedata
from collections.abc import Mapping

from engine import GAMES, Rules, RulesError, keyword, quoted

MAX_SAVED = 30
MAX_RULES_NAME = 24
"""Characters."""

SavedRules = Mapping[str, Rules]


def found_in(saved: SavedRules, text: str) -> str | None:
    """The saved name that someone means, whatever their case, accents, spaces and hyphens."""
    return next((name for name in saved if _bare(name) == _bare(text)), None)


def without(saved: SavedRules, text: str) -> dict[str, Rules]:
    return {name: rules for name, rules in saved.items() if _bare(name) != _bare(text)}


def with_saved(saved: SavedRules, text: str, rules: Rules) -> dict[str, Rules]:
    """The name comes last, in place of any other spelling of it. Raises `RulesError`."""
    name, others = as_name(text), without(saved, text)
    if len(others) >= MAX_SAVED:
        raise RulesError(f"Up to {MAX_SAVED} sets of rules can be saved. Delete one first.")
    return others | {name: rules}


def as_name(text: str) -> str:
    """With single spaces, and nothing that a terminal would act on. Raises `RulesError`."""
    visible = "".join(c for c in text if c.isprintable() or c.isspace())
    name = unicodedata.normalize("NFC", " ".join(visible.split()))
    if not _bare(name) or len(name) > MAX_RULES_NAME:
        raise RulesError(f"Give the rules a name of 1 to {MAX_RULES_NAME} characters.")
    if "=" in name or _bare(name) in map(_bare, _taken()):
        raise RulesError(
            f"{quoted(name)} reads as a game, a preset or an option. Choose another name."
        )
    return name


def _taken() -> list[str]:
    words = []
    for game, kind in GAMES.items():
        words += [game, *kind.presets, *kind.options()]
        words += [f"{game} {preset}" for preset in kind.presets]
    return [*words, "hints", "take-backs", "clock"]


def _bare(text: str) -> str:
    # Phones and word processors curl an apostrophe, and a shell does not.
    return keyword(text).replace("-", "").replace("’", "'")
