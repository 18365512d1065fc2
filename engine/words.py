"""Small pieces of English, for the sentences of every layer."""

from collections.abc import Iterable


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Such as "spades, clubs and hearts"."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """Such as "1 trick" or "1,000 hands", for a noun whose plural adds an s."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: object) -> str:
    """Someone's input, short and free of control characters, for use in a message."""
    whole = str(text)
    return repr(whole if len(whole) <= 40 else whole[:37] + "...")
