"""The rules that training plays under."""

from random import Random

from engine import Rules, RulesError, choose_rules

PRESET_SHARES = {
    "200": {"standard": 0.36, "traditional": 0.34, "kitty": 0.1},
    "500": {"standard": 0.34, "australian": 0.34, "american": 0.1},
}
"""Of the matches. The rest are under random house rules."""


def rule_sets(game: str, count: int, chance: Random) -> list[Rules]:
    """Presets, each in its share, and then random ones."""
    shares = PRESET_SHARES[game].items()
    chosen = [choose_rules(game, name) for name, share in shares for _ in range(int(share * count))]
    while len(chosen) < count:
        chosen.append(_varied_preset(game, chance))
    return chosen


def _varied_preset(game: str, chance: Random) -> Rules:
    """A preset with about a third of its options changed."""
    while True:
        rules = choose_rules(game, chance.choice(list(PRESET_SHARES[game])))
        settings = rules.settings
        for key, option in rules.options().items():
            if key not in ("target", "hands") and chance.random() < 0.35:
                settings[key] = chance.choice(list(option.meanings))
        if chance.random() < 0.25:
            settings["target"] = rules.target * chance.choice((1, 2, 3, 6, 8)) // 4
        if chance.random() < 0.25:
            settings["hands"] = chance.choice((1, 2, 3, 4, 6, 8))
        try:
            return rules.from_settings(settings)
        except RulesError:
            continue
