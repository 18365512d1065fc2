"""Reading a move from the words that plain play itself uses, such as "ace of clubs"."""

import re

from engine import Move, NotationError, Phase, View, fold, parse_move

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {word: str(number) for number, word in enumerate(_NUMBERS, 2)}
_RANKS |= {"jack": "j", "queen": "q", "king": "k", "ace": "a"}
_FILLERS = ("the", "of", "and", "calling", "for", "rest", "hand")
_VERBS = {"lead": "play", "name": "trump", "trumps": "trump"}
_RANK_AND_SUIT = re.compile(r"\b(\d+|[jqka]) (s(?=pade)|c(?=lub)|d(?=iamond)|h(?=eart))[a-z]+")


def read_move(text: str, view: View) -> Move:
    """The notation or words, with no verb where the phase implies it. Raises `NotationError`."""
    verbs = {Phase.AUCTION: "bid", Phase.DISCARD: "discard"}
    notation = _in_notation(text)
    for attempt in (f"{verbs.get(view.state.hand.phase, 'play')} {notation}", notation):
        try:
            return parse_move(attempt)
        except NotationError:
            continue
    return parse_move(text)  # So that the complaint quotes what was typed.


def _in_notation(text: str) -> str:
    words = fold(re.sub(r"[,.;]", " ", text)).split()
    kept = (_RANKS.get(word) or _VERBS.get(word, word) for word in words if word not in _FILLERS)
    return _RANK_AND_SUIT.sub(r"\1\2", " ".join(kept))
