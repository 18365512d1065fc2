"""The join code: a public table number and three secret words, such as 7-maple-otter-lamp."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from engine import fold
from p2p.common.errors import TableError
from protocol import WORDS, Entropy, random_below, words_for

SECRET_WORDS = 3
MAX_CODE = 120


@dataclass(frozen=True, slots=True)
class Code:
    number: int
    words: tuple[str, ...]

    @classmethod
    def new(cls, entropy: Entropy) -> "Code":
        return cls(1 + random_below(entropy, 99), words_for(entropy(SECRET_WORDS)))

    def renewed(self, entropy: Entropy) -> "Code":
        """Other words, under the number by which the table is found."""
        return Code(self.number, Code.new(entropy).words)

    @classmethod
    def parse(cls, text: str) -> "Code":
        """Forgives capitals, accents, and spaces or any punctuation between the parts."""
        number, *words = re.findall(r"[0-9]+|[^\W\d_]+", fold(text[: MAX_CODE + 1])) or [""]
        if (
            len(text) > MAX_CODE
            or len(fold(text)) > MAX_CODE
            or not re.fullmatch(r"[0-9]{1,9}", number)
            or len(words) != SECRET_WORDS
            or any(word.isdigit() for word in words)
        ):
            raise TableError(
                "A code is a number and three words, like 7-maple-otter-lamp. "
                "The host's screen shows it."
            )
        return cls(int(number), tuple(words))

    def __str__(self) -> str:
        return "-".join((str(self.number), *self.words))

    def corrected(self) -> "Code":
        """With each word that is not in the list replaced by the nearest that is.

        A host may choose any words, so ask before using a code that this has changed.
        """
        nearest = (get_close_matches(word, WORDS, n=1, cutoff=0)[0] for word in self.words)
        return Code(self.number, tuple(nearest))
