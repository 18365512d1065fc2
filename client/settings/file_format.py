"""The settings as JSON. People edit it by hand, so one bad value costs only that setting."""

import json
import unicodedata
from contextlib import suppress
from dataclasses import fields
from typing import Any, Self

from client.settings.saved_rules import SavedRules, found_in, with_saved
from client.settings.values import CHOICES, MAX_NAME, Settings
from engine import GAMES, Rules, RulesError, choose_rules, keyword, listed, quoted

VERSION = 1
MAX_SIZE = 64 * 1024
_KEYS = tuple(each.name for each in fields(Settings))
_SAVED = '{"game": "500", "target": 300}'


class Newer(Exception):
    """The file is of a later version than this one."""


class SavedRulesFault(str):
    """A sentence on something wrong in the rules that the file has under `name`."""

    name: str

    def __new__(cls, name: str, fault: str) -> Self:
        sentence = super().__new__(cls, f"The saved rules {quoted(name)}: {fault}")
        sentence.name = name
        return sentence


class _Fault(Exception):
    """Its message is a sentence for the player."""


def written(settings: Settings) -> bytes:
    rules = {game: rules.differences for game, rules in settings.rules.items()}
    values = {"version": VERSION, **{key: getattr(settings, key) for key in _KEYS}, "rules": rules}
    values["saved_rules"] = {
        name: {"game": each.game, **each.differences} for name, each in settings.saved_rules.items()
    }
    text = json.dumps(values, indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")  # Which JSON reads back, for half a character.


def read(data: bytes) -> tuple[Settings, list[str]]:
    """All that can be read, and a sentence on each thing that cannot. Raises `Newer`."""
    try:
        found = _object_in(data)
    except _Fault as fault:
        return Settings(), [str(fault)]
    faults: list[str] = []
    values: dict[str, Any] = {
        "rules": _last_rules(found.pop("rules", {}), faults),
        "learnt": _learnt(found.pop("learnt", []), faults),
        "saved_rules": _saved_rules(found.pop("saved_rules", {}), faults),
    }
    for key, value in found.items():
        try:
            values[key] = _setting(key, value)
        except _Fault as fault:
            faults.append(str(fault))
    return Settings(**values), faults


def _object_in(data: bytes) -> dict[str, object]:
    if len(data) > MAX_SIZE:
        raise _Fault(f"The file is over {MAX_SIZE // 1024} KiB.")
    try:
        found = json.loads(data, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        raise _Fault(f"It stops being JSON at line {error.lineno}, column {error.colno}.") from None
    except UnicodeDecodeError:
        raise _Fault("The file must be saved as UTF-8.") from None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise _Fault("The file must hold one JSON object.")
    version = found.pop("version", VERSION)
    if isinstance(version, int | float) and version > VERSION:
        raise Newer
    if version not in (VERSION, str(VERSION)):
        raise _Fault(f"The version must be {VERSION}.")
    return found


def _whole_if_it_is(decimal: str) -> float:
    """Some editors and scripts write 1000 as 1000.0."""
    number = float(decimal)
    return int(number) if number.is_integer() else number


def _last_rules(found: object, faults: list[str]) -> dict[str, Rules]:
    chosen = {}
    for game, options in found.items() if isinstance(found, dict) else [("", None)]:
        if not isinstance(options, dict):
            faults.append('"rules" must be like {"500": {"target": 300}}.')
        elif keyword(game) not in GAMES:
            faults.append(f"There is no game {quoted(game)} to have rules.")
        else:
            chosen[keyword(game)] = _readable_rules(game, options, faults)
    return chosen


def _readable_rules(
    game: str, options: dict[str, object], faults: list[str], preset: str = "standard"
) -> Rules:
    """Each option that can be read, and that goes with those before it."""
    with suppress(RulesError):
        return choose_rules(game, preset, options.items())
    rules, kept = choose_rules(game), dict[str, object]()
    try:
        rules = choose_rules(game, preset)
    except RulesError as fault:
        faults.append(str(fault))
        preset = "standard"
    for key, value in options.items():
        try:
            rules = choose_rules(game, preset, [*kept.items(), (key, value)])
            kept[keyword(key)] = value
        except RulesError as fault:
            faults.append(str(fault))
    return rules


def _learnt(found: object, faults: list[str]) -> tuple[str, ...]:
    games = tuple(str(game) for game in found) if isinstance(found, list) else ("",)
    if not set(games) <= set(GAMES):
        faults.append(f'"learnt" must be a list of games, such as {json.dumps(list(GAMES))}.')
    return tuple(game for game in games if game in GAMES)


def _saved_rules(found: object, faults: list[str]) -> SavedRules:
    """A bad option costs only itself, and a set that cannot be read none of the others."""
    if not isinstance(found, dict):
        faults.append(f'"saved_rules" must be like {{"Friday club": {_SAVED}}}.')
        return {}
    saved: SavedRules = {}
    for name, value in found.items():
        own: list[str] = []
        try:
            if twin := found_in(saved, name):
                raise _Fault(f"The name is the same as {quoted(twin)}.")
            saved = with_saved(saved, name, _rules_in(value, own))
        except (_Fault, RulesError) as fault:
            own.append(str(fault))
        faults += (SavedRulesFault(name, fault) for fault in own)
    return saved


def _rules_in(value: object, faults: list[str]) -> Rules:
    options = {keyword(key): each for key, each in value.items()} if isinstance(value, dict) else {}
    if "game" not in options:
        raise _Fault(f"They must be like {_SAVED}.")
    game, preset = options.pop("game"), options.pop("preset", "standard")
    return _readable_rules(str(game), options, faults, str(preset))


def _setting(key: str, value: object) -> Any:
    if key == "name":
        # A Mac may store an accent as a character of its own.
        if isinstance(value, str) and len(name := unicodedata.normalize("NFC", value)) <= MAX_NAME:
            return name
        raise _Fault(f"The name must be text of up to {MAX_NAME} characters.")
    if key in CHOICES:
        for choice in CHOICES[key]:
            if keyword(choice) == keyword(str(value)):
                return choice
        raise _Fault(f'"{key}" must be {listed(CHOICES[key], "or")}.')
    if key not in _KEYS:
        raise _Fault(f"There is no setting {quoted(key)}.")
    if not isinstance(value, bool):
        raise _Fault(f'"{key}" must be true or false, without quotes.')
    return value
