"""Who is who from one match to the next."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from protocol import Terms


class Player(NamedTuple):
    """Names are all that ties one match to the next: keys are fresh each time."""

    name: str
    is_bot: bool

    def __str__(self) -> str:
        # The charter says who is a bot. The name only spares the reader "Bot Alfa (bot)".
        needs_label = self.is_bot and not self.name.startswith("Bot ")
        return f"{self.name} (bot)" if needs_label else self.name

    @property
    def identity(self) -> "Player":
        """Equal for names that differ only in case, or in how Unicode writes the same letters."""
        return _identity(self)


@lru_cache(maxsize=1024)  # A history asks for the same few people's, dozens of times a match.
def _identity(player: Player) -> Player:
    folded = unicodedata.normalize("NFKC", player.name).casefold()
    return Player(unicodedata.normalize("NFKC", folded), player.is_bot)


Team = tuple[Player, ...]


def player_in(terms: Terms, seat: int) -> Player:
    return Player(terms.names[seat], seat not in terms.people)


def teams_in(terms: Terms) -> tuple[Team, ...]:
    return tuple(tuple(player_in(terms, seat) for seat in side) for side in terms.rules.sides)


def spellings(players: Iterable[Player]) -> dict[Player, Player]:
    """For each identity, the one to show: "Ann" before "ANN" before "ann", in whatever order."""

    def rank(player: Player) -> tuple[bool, bool, str]:
        return not player.name[:1].isupper(), player.name.isupper(), player.name

    chosen: dict[Player, Player] = {}
    composed = {Player(unicodedata.normalize("NFC", name), is_bot) for name, is_bot in players}
    for player in sorted(composed, key=rank):
        chosen.setdefault(player.identity, player)
    return chosen
