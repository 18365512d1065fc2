"""Rule sets drawn at random."""

from engine import Choice, RulesError

SHORT_MATCHES = {"target": [50, 200, 500], "hands": [0, 1, 3]}
"""With targets near enough for single hands to reach."""


def choices_in(kind):
    """The values of each of a game's options that is not a number."""
    options = kind.options().items()
    return {key: list(option.meanings) for key, option in options if isinstance(option, Choice)}


def random_rules(kind, chance, values=None):
    """Any valid rule set of a game: from these values for each option, or else from all."""
    values = values or choices_in(kind) | SHORT_MATCHES
    while True:
        try:
            return kind.from_settings({key: chance.choice(each) for key, each in values.items()})
        except RulesError:
            continue
