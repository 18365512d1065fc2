"""Reading an open hand from a line of JSON, for `judge`. `engine.open_hand_json` writes them."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from itertools import accumulate

from engine import (
    SEATS,
    Card,
    EngineError,
    FaceUp,
    Rules,
    State,
    choose_rules,
    fold,
    keyword,
    parse_card,
    parse_move,
    quoted,
)

MAX_LINE = 64 * 1024
MAX_DEPTH = 16
MAX_NUMBER = 999_999_999
"""The most that a total, or a count of hands, may be."""
FIELDS = ("game", "dealer", "dealt", "moves", "rules", "before", "scored", "kitty")
_OTHER_WORDS = {"preset": "rules", "options": "rules"}
_LIKENESS = 0.8


class OpenHandError(ValueError):
    """The JSON is not a hand that could have been played."""

    def __init__(self, reason: str, move: int | None = None) -> None:
        super().__init__(reason)
        self.move = move
        """The index of the move at fault, if the fault is in a move."""


def parse_open_hand(line: str, warn: Callable[[str], object] = lambda sentence: None) -> FaceUp:
    """Deal the hand and make its moves. Raises `OpenHandError`.

    Unknown fields are ignored, with a warning if one looks meant for a known one.
    """
    if len(line) > MAX_LINE:
        raise OpenHandError(f"A line is at most {MAX_LINE} characters long.")
    if not line.strip():
        raise OpenHandError("This line is blank. Write one hand on each line.")
    if _depth(line) > MAX_DEPTH:
        raise OpenHandError(f"Lists and objects may be nested at most {MAX_DEPTH} deep.")
    try:
        # Numbers stay text until something has bounded them: `int` raises on a huge one.
        data = json.loads(line, object_pairs_hook=_object, parse_int=str, parse_float=_plain)
    except json.JSONDecodeError as error:
        raise OpenHandError(_why_not_json(line, error)) from None
    return _played(data, warn)


def _why_not_json(line: str, error: json.JSONDecodeError) -> str:
    if rest := line[error.pos :].strip():
        return (
            f"This is not JSON from column {error.colno} on, at {quoted(rest)}. "
            "Write each hand on one line, with no comments and no comma before a closing bracket."
        )
    return "This is not JSON: it stops too soon. Write each hand on one line."


def _played(data: object, warn: Callable[[str], object]) -> FaceUp:
    if not isinstance(data, dict):
        raise OpenHandError("A hand is a JSON object with game, dealer, dealt and moves.")
    fields = {keyword(key): value for key, value in data.items() if value is not None}
    if "hands" in fields and "dealt" not in fields:
        raise OpenHandError(
            "This is a whole match. Give each of its hands a line, as jq -c '.hands[]' does."
        )
    for sentence in _near_misses(fields):
        warn(sentence)
    for name in ("game", "dealer", "dealt", "moves"):
        if name not in fields:
            raise OpenHandError(f"The hand has no {name}: it needs game, dealer, dealt and moves.")
    try:
        position = _deal(fields)
    except EngineError as error:
        raise OpenHandError(str(error)) from None
    for index, move in enumerate(_list("moves", fields["moves"])):
        try:
            position = position.after(parse_move(str(move)))
        except EngineError as error:
            raise OpenHandError(str(error), index) from None
    return position


def _near_misses(fields: Mapping[str, object]) -> Iterator[str]:
    for key in (key for key in fields if key not in FIELDS):
        for meant in get_close_matches(_OTHER_WORDS.get(key, key), FIELDS, 1, _LIKENESS):
            yield f"{quoted(key)} is ignored. Did you mean {quoted(meant)}?"


def _depth(line: str) -> int:
    outside_strings = "".join(re.sub(r"\\.", "", line).split('"')[::2])
    steps = (1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", outside_strings))
    return max(accumulate(steps), default=0)


def _plain(decimal: str) -> str:
    """Spreadsheets and data frames write 500 as 500.0."""
    return decimal.removesuffix(".0")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(keyword(key) for key, _ in pairs).items():
        if count > 1:
            raise OpenHandError(f"{quoted(key)} is given more than once. Keep one.")
    return dict(pairs)


def _deal(fields: Mapping[str, object]) -> FaceUp:
    before = _list("before", fields.get("before", [0, 0]))
    if len(before) != 2:
        raise OpenHandError("before is the two teams' totals, such as [0, 0].")
    ours, theirs = (_number("A total", total, -MAX_NUMBER, MAX_NUMBER) for total in before)
    start = State.new(
        _rules(str(fields["game"]), fields.get("rules", "standard")),
        dealer=_number("dealer", fields["dealer"], 0, SEATS - 1),
        totals=(ours, theirs),
        scored=_number("scored", fields.get("scored", 0), 0, MAX_NUMBER),
    )
    dealt = [_cards("Each hand of dealt", cards) for cards in _list("dealt", fields["dealt"])]
    kitty = _cards("kitty", fields["kitty"]) if "kitty" in fields else None
    return FaceUp.deal(start, dealt, kitty)


def _rules(game: str, rules: object) -> Rules:
    if isinstance(rules, str):
        return choose_rules(game, rules)
    if isinstance(rules, dict):
        given = [(key, value) for key, value in rules.items() if value is not None]
        return choose_rules(game, options=given)
    raise OpenHandError("rules is a preset's name or an object of options.")


def _number(name: str, value: object, least: int, most: int) -> int:
    digits = fold(str(value))
    if not re.fullmatch(r"[+-]?[0-9]{1,10}", digits) or not least <= int(digits) <= most:
        raise OpenHandError(
            f"{name} is a whole number from {least} to {most}, not {quoted(value)}."
        )
    return int(digits)


def _list(name: str, value: object) -> list[object]:
    if not isinstance(value, list):
        raise OpenHandError(f"{name} must be a list, not {quoted(value)}.")
    return value


def _cards(name: str, value: object) -> list[Card]:
    return [parse_card(str(card)) for card in _list(name, value)]
