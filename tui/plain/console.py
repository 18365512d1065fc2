"""Lines in and lines out."""

import sys

from client import StandardInput, in_words, parts_of, suit_of
from engine import JOKER, Card, EngineError, Text, TrickBid
from protocol import made_plain

PROGRESS_STEP = 25
"""Per cent."""
MAX_OBJECTION = 400
"""Characters. It may quote what was typed."""


def spoken(text: object) -> str:
    """With suits in words: a card is "the 7 of hearts", and a bid "7 hearts"."""
    line, parts = "", ["", *parts_of(text), ""]
    for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
        if isinstance(part, Card | TrickBid):
            line += in_words(part)
        elif part == " " and isinstance(before, Card) and isinstance(after, Card):
            line += ", "
        else:
            line += part.removeprefix(",") if suit_of(before) else part
    return line


def as_typed(text: object) -> str:
    """With suits left in the notation, where the words are about what to type."""
    return "".join(Text(p) if suit_of(p) or p == JOKER else spoken(p) for p in parts_of(text))


class Console:
    def __init__(self) -> None:
        self._input = StandardInput()
        self.is_terminal = self._input.is_terminal
        """If not, the lines were written beforehand, and each must wait until it is wanted."""
        self._percent_said: int | None = None

    def write(self, text: str) -> None:
        print(text, flush=True)

    def write_qr_code(self, text: str) -> None:
        import segno

        segno.make_qr(text, error="L").terminal(compact=True)

    def say(self, *sentences: str) -> None:
        """Our own words, each ended with a full stop."""
        said = (spoken(sentence) for sentence in sentences if sentence)
        if text := " ".join(s if s[-1] in ".?:" else f"{s}." for s in said):
            self.write(text)

    def say_objection(self, error: EngineError) -> None:
        self.say(made_plain(as_typed(error.text), MAX_OBJECTION))

    def say_progress(self, words: str, percent: int | None) -> None:
        """Seldom, so as not to talk over the rest. None ends the wait."""
        if percent is None:
            self._percent_said = None
        elif self._percent_said is None or percent >= self._percent_said + PROGRESS_STEP:
            self._percent_said = percent
            self.say_waiting(words)

    def say_waiting(self, words: str) -> None:
        """On standard error, and only if that is a terminal."""
        if sys.stderr.isatty():
            print(f"{words}.", file=sys.stderr, flush=True)

    async def read(self) -> str | None:
        """None at the end of input. If this is cancelled, the next call gets the line."""
        line = await self._input.read()
        return line and line.strip(" \t")
