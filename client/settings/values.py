"""Each setting, and the values that it may take."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from client.settings.saved_rules import SavedRules, found_in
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
    saved_rules: SavedRules = field(default_factory=dict)
    """By their names, the latest last."""

    @property
    def pace(self) -> float:
        """What every pause is multiplied by."""
        return _SPEEDS[self.speed]

    @property
    def slide(self) -> float:
        """Seconds that a card takes to come to the table or leave it."""
        return 0.2 * self.pace * self.animation

    def rings(self, is_alone: bool) -> bool:
        return self.bell == "always" or (self.bell == "with friends" and not is_alone)

    def rules_for(self, game: str) -> Rules:
        return self.rules.get(game) or choose_rules(game)

    def saved_as(self, text: str) -> str | None:
        """The name in `saved_rules` that someone means, whatever their case and spacing."""
        return found_in(self.saved_rules, text)

    def name_of(self, rules: Rules) -> str | None:
        """The name under which exactly these rules were last saved, if any."""
        names = [name for name, each in self.saved_rules.items() if each == rules]
        return names[-1] if names else None

    def has_played(self, game: str) -> bool:
        """If not, they are yet to be asked which rules they play."""
        return game in self.rules or game in self.learnt
