"""Each setting, and the values that it may take."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine import GAMES, Rules, choose_rules

# The first screen needs these before it can afford to import `bots` or `protocol`.
# A test keeps them equal to the originals.
LEVELS, DEFAULT_LEVEL = ("random", "easy", "steady", "strong"), "strong"
MAX_NAME = 16

_SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.5, "instant": 0.0}
CHOICES: Mapping[str, tuple[str, ...]] = {
    "theme": ("dark", "light"),
    "bell": ("with friends", "always", "never"),
    "sort": ("trumps first", "low to high", "fixed suits"),
    "speed": tuple(_SPEEDS),
    "bot_level": LEVELS,
    "game": tuple(GAMES),
}


@dataclass(frozen=True)
class Settings:
    name: str = ""
    theme: str = "dark"
    four_colours: bool = False
    ascii: bool = False
    bell: str = "with friends"
    speed: str = "normal"
    animation: bool = True
    sort: str = "trumps first"
    play_forced: bool = False
    """Whether a card that is the only one allowed plays itself."""
    bot_level: str = DEFAULT_LEVEL
    game: str = "500"
    """The game last chosen."""
    rules: Mapping[str, Rules] = field(default_factory=dict)
    """The rules last chosen for each game."""
    learnt: tuple[str, ...] = ()
    """The games in which a hand has been played, and that so need no guide."""

    @property
    def pace(self) -> float:
        """What every pause is multiplied by."""
        return _SPEEDS[self.speed]

    def rings(self, is_alone: bool) -> bool:
        return self.bell == "always" or (self.bell == "with friends" and not is_alone)

    def rules_for(self, game: str) -> Rules:
        return self.rules.get(game) or choose_rules(game)
