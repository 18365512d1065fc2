"""Forgiving the ways in which people type a word."""

import re
import unicodedata
from collections.abc import Iterable


def fold(text: str) -> str:
    """Lower case, with accents and invisible marks dropped and spaces made single."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    visible = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(visible.split())


def keyword(text: str) -> str:
    """A key, value or preset in its one spelling: `Open_Misère` is `open-misere`."""
    return re.sub(r"[ _\u2010-\u2015]", "-", fold(text))


def suggest(word: str, right: Iterable[str]) -> str:
    """A sentence that names the nearest of the right words, and lists them all."""
    from difflib import get_close_matches  # Slow to load, and only a mistake needs it.

    words = list(right)
    nearest = get_close_matches(word[:40], words, n=1, cutoff=0.5)
    choices = f"one of: {', '.join(words)}"
    return f"Did you mean {nearest[0]} ({choices})?" if nearest else f"Use {choices}."
