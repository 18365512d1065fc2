"""Changing the game, its rules or the table's options by typing a few words."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches

from client.settings.saved_rules import MAX_RULES_NAME, SavedRules, found_in
from engine import GAMES, Choice, Rules, RulesError, choose_rules, keyword, listed, quoted
from protocol import TableOptions

_TABLE = tuple(TableOptions().settings)
_KEYS = {*_TABLE, *(key for kind in GAMES.values() for key in kind.options())}
_PRESETS = {preset for kind in GAMES.values() for preset in kind.presets}
_LONGEST = 4
"""Words in a key or a value whose hyphens are typed as spaces."""


def read_rules(
    text: str, rules: Rules, options: TableOptions, saved: SavedRules | None = None
) -> tuple[Rules, TableOptions]:
    """What words such as `200 traditional hands=2` or `clock 30` make of the present choice.

    A game, a preset or a saved name starts the rules afresh, and leaves the table's options.
    Whatever else is not mentioned stays, unless it needs something that is now switched off.
    Raises `RulesError`, whose message says what can be typed.
    """
    saved = saved or {}
    words = text.replace("=", " = ").split()
    if not _without_commas(words):
        raise RulesError(_what_to_type(rules, saved))
    rules, words = _start(words, rules, saved)
    pairs = list(_pairs(_without_commas(words), rules, saved))
    table = [*options.differences, *(pair for pair in pairs if pair[0] in _TABLE)]
    changed = with_options(rules, [pair for pair in pairs if pair[0] not in _TABLE])
    return changed, TableOptions.read(table)


def with_options(rules: Rules, options: Iterable[tuple[str, object]]) -> Rules:
    """What they need is switched on, and what needed their old values is switched off."""
    chosen = list(options)
    changed = choose_rules(rules.game, options=chosen)
    for kept in rules.differences.items():
        with suppress(RulesError):
            changed = choose_rules(rules.game, options=[kept, *chosen])
            chosen.insert(0, kept)
    return changed


def _without_commas(words: list[str]) -> list[str]:
    return [part for word in words for part in word.replace(",", " ").split()]


def _start(words: list[str], rules: Rules, saved: SavedRules) -> tuple[Rules, list[str]]:
    """The rules that the first words name, or else the present ones, and the words left."""
    for count in range(min(len(words), MAX_RULES_NAME), 0, -1):
        named = " ".join(words[:count])
        if name := found_in(saved, named) or found_in(saved, named.strip("\"',")):
            return saved[name], words[count:]
    game = preset = None
    words = _without_commas(words)
    while words:
        word, then = keyword(words[0]), [keyword(each) for each in words[1:2]]
        if word in GAMES and not game:
            game = word
        elif word in _PRESETS and not preset and then not in (["="], ["on"], ["off"]):
            preset = word  # "kitty" is an option too, if a value follows it.
        else:
            break
        words = words[1:]
    if preset and not game and preset not in rules.presets:
        game = next(name for name, kind in GAMES.items() if preset in kind.presets)
    if game or preset:
        return choose_rules(game or rules.game, preset or "standard"), words
    return rules, words


def _pairs(words: list[str], rules: Rules, saved: SavedRules) -> Iterator[tuple[str, str]]:
    declared = rules.options()
    while words:
        key, words = _take(words, _KEYS)
        if key not in _KEYS:
            raise RulesError(_unknown(key, rules, saved))
        words = words[words[:1] == ["="] :]
        option = declared.get(key)
        if not words and (option or key in _TABLE):
            values = f" It can be {option.values}." if option else ""
            now = {**rules.settings, **TableOptions().settings}[key]
            raise RulesError(f"Give {key} a value, as in {key}={now}.{values}")
        known = map(keyword, option.meanings) if isinstance(option, Choice) else ()
        value, words = _take(words or [""], set(known))
        yield key, "0" if key in ("clock", "hands") and value in ("off", "none") else value


def _take(words: list[str], known: Collection[str]) -> tuple[str, list[str]]:
    """As many words as make a known one, or else just the first, and the words left."""
    for count in range(_LONGEST, 1, -1):
        if (joined := keyword(" ".join(words[:count]))) in known:
            return joined, words[count:]
    return keyword(words[0]) if keyword(words[0]) in known else words[0].lower(), words[1:]


def _unknown(word: str, rules: Rules, saved: SavedRules) -> str:
    if keyword(word) in (*GAMES, *_PRESETS):
        return f"Name one game and one preset, before any option. {_what_to_type(rules, saved)}"
    keys = [*rules.options(), *_TABLE]
    known = {keyword(each): each for each in (*keys, *_PRESETS, *saved)}
    if nearest := get_close_matches(keyword(word)[:40], known, n=1):
        return f"{quoted(word)} is no option or preset. Did you mean {known[nearest[0]]}?"
    return (
        f"{quoted(word)} is no option or preset. {_what_to_type(rules, saved)} "
        f"The options are {listed(keys)}."
    )


def _what_to_type(rules: Rules, saved: SavedRules) -> str:
    names = f"saved rules ({listed(saved, 'or')}), " if saved else ""
    return (
        f"Type a game ({listed(GAMES, 'or')}), a preset ({listed(rules.presets, 'or')}), "
        f"{names}or options such as hands=4 clock=30."
    )
