"""The games by name, and choosing their rules from what people wrote."""

from collections.abc import Callable, Collection, Iterable, Mapping

from engine.errors import RulesError
from engine.five_hundred import FiveHundred
from engine.options import Setting, unmet_need
from engine.rules import Rules
from engine.two_hundred import TwoHundred
from engine.words import keyword, quoted, suggest

GAMES: Mapping[str, type[Rules]] = {game.game: game for game in (TwoHundred, FiveHundred)}
"""Each game's `Rules`, by its name: "200" and "500"."""


def choose_rules(
    game: str, preset: str = "standard", options: Iterable[tuple[str, object]] = ()
) -> Rules:
    """A preset with options laid over it, the last of each winning.

    Spelling is forgiven. An option that needs another switches it on, unless that one was set
    otherwise. Anything unknown or contradictory raises `RulesError`.
    """
    kind = GAMES.get(keyword(game))
    if kind is None:
        raise RulesError(f"There is no game {quoted(game)}. {suggest(game, GAMES)}")
    declared = kind.options()
    name = _known(kind, "preset", preset, lambda each: each.presets)

    settings: dict[str, Setting] = dict(kind.presets[name])
    for written, value in options:
        key = _known(kind, "option", written, lambda each: each.options())
        settings[key] = declared[key].read(key, str(value))
    for key in list(settings):
        while (need := unmet_need(declared[key], settings[key], settings)) and (
            need[0] not in settings
        ):
            key, settings[need[0]] = need[:2]
    return kind.from_settings(settings)


def _known(
    kind: type[Rules], what: str, written: str, words_of: Callable[[type[Rules]], Collection[str]]
) -> str:
    """The one spelling of a preset or an option, which must be this game's."""
    word = keyword(written)
    if word in words_of(kind):
        return word
    owner = next((game for game, other in GAMES.items() if word in words_of(other)), None)
    problem = (
        f"The {what} {word} belongs to {owner}, not to {kind.game}."
        if owner
        else f"{kind.game} has no {what} {quoted(written)}."
    )
    raise RulesError(f"{problem} {suggest(word, words_of(kind))}")
