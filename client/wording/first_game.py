"""The question before someone's first game: which rules they play."""

from dataclasses import dataclass

from client.settings.values import Settings
from engine import Rules, choose_rules, describe, describe_presets

_SAVED_OFFERED = 2
"""The latest. Any more would not fit the smallest screen."""


@dataclass(frozen=True, slots=True)
class OfferedRules:
    name: str
    line: str
    """By which someone would know their own table's rules."""
    rules: Rules


def question(game: str) -> str:
    return f"Which rules of {game} do you play?"


def advice(game: str) -> str:
    usual = choose_rules(game).usual_preset
    tip = f"Most tables play the {usual} way." if usual else "If in doubt, take standard."
    return f"{tip} Your answer is remembered."


def answers(game: str, settings: Settings) -> list[OfferedRules]:
    """The presets, of which the first is the default, then rules saved at other people's tables."""
    presets = [
        OfferedRules(preset, line, choose_rules(game, preset))
        for preset, line in describe_presets(game).items()
    ]
    saved = [
        OfferedRules(name, f"Saved by you: {describe(rules).name}.", rules)
        for name, rules in settings.saved_rules.items()
        if rules.game == game
    ]
    return presets + saved[-_SAVED_OFFERED:]
