"""The presets in plain words, and any rules as the nearest preset and what differs from it."""

from engine.games import choose_rules
from engine.guide.parts import Difference
from engine.options import Setting
from engine.rules import Rules
from engine.words import counted, listed

MAX_NAME = 52
"""Characters. Changes that would make a name longer are counted in it, and not told."""

_PRESETS = {
    "200": {
        "standard": "No kitty. Bidders who fall short lose only the points that they took.",
        "traditional": "No kitty. Fall short and you lose your bid; from 100, bid to score.",
        "kitty": "Sixes in and a kitty of four. Fall short and you lose your bid.",
    },
    "500": {
        "standard": "No misère, only the bidders score, and play stops once it is decided.",
        "australian": "Misère after a seven bid, 10 a trick for defenders, and win on a bid.",
        "american": "45 cards, a kitty of five, one call each, inkles, and nullo (misère).",
    },
}

_PHRASES = {
    "set-costs": {"taken": "a set costing the points taken", "bid": "a set costing the bid"},
    "must-bid-at-100": {
        "bidders": "the 100-point rule on the bidders",
        "defenders": "the 100-point rule on defenders",
        "off": "no 100-point rule",
    },
    "lose": {
        "always": "any negative target losing",
        "if-other-not-negative": "no loss while both are negative",
    },
    "kitty": {"off": "no kitty", "on": "a kitty"},
    "no-trump": {"off": "a suit always trump", "on": "no-trump allowed"},
    "dealer-must-bid": {"off": "the dealer free to pass", "on": "the dealer forced to bid"},
    "play-out": {"off": "play stopping once decided", "on": "every trick played"},
    "defenders-score": {"off": "nothing for defenders", "on": "10 a trick for defenders"},
    "slam": {"off": "no slam bonus", "on": "250 for a slam"},
    "win": {"total": "a win on points alone", "by-bid": "a win only on a made bid"},
    "misere": {
        "off": "no plain misère",
        "after-seven": "misère only after a seven",
        "any-time": "misère at any time",
    },
    "open-misere": {"off": "no open misère", "on": "open misère"},
    "joker": {
        "only-trump": "the joker as the only trump",
        "names-suit": "limits on leading the joker",
        "leads-freely": "the joker led freely",
    },
    "no-trump-needs-joker": {
        "off": "no-trump open to anyone",
        "on": "the joker needed for no-trump",
    },
    "must-beat": {"off": "no duty to beat the trick", "on": "a duty to beat the trick"},
    "auction": {
        "until-passed": "bidding until three pass",
        "one-round": "one call each",
        "re-entry": "bidding after a pass",
    },
    "six": {"contract": "bids of six played", "inkle": "six only an inkle"},
    "deck": {"43": "43 cards", "45": "45 cards"},
    "least-bid": {str(points): f"bids from {points}" for points in range(50, 80, 5)},
    "all-pass": {"throw-in": "passed hands thrown in", "no-trump": "passed hands played out"},
    "misere-worth": {
        "250": "misère worth 250",
        "250-above-8S": "misère above eight spades",
        "230": "misère worth 230",
        "210": "misère worth 210",
    },
    "defence-cap": {"off": "no cap on trick points", "on": "a cap on trick points"},
    "set": {
        "subtract": "a failed bid subtracted",
        "to-defenders": "a failed bid paid to defenders",
    },
}
"""For each value of each option, words to follow "australian rules with"."""


def describe_presets(game: str) -> dict[str, str]:
    """Each preset of a game, with a line by which a player would know their own table's rules."""
    rules = choose_rules(game)
    return {name: _PRESETS[rules.game][name] for name in rules.presets}


def nearest_preset(rules: Rules) -> tuple[str, tuple[Difference, ...]]:
    """The preset from which the fewest options differ, or the first of several, and those.

    An option that does nothing under these rules is no difference.
    """
    settings = {
        key: value for key, value in rules.settings.items() if key not in rules.idle_options
    }

    def differing(preset: str) -> list[str]:
        theirs = choose_rules(rules.game, preset).settings
        return [key for key, setting in settings.items() if setting != theirs[key]]

    nearest = min(rules.presets, key=lambda preset: len(differing(preset)))
    return nearest, tuple(difference(rules, key) for key in differing(nearest))


def difference(rules: Rules, key: str) -> Difference:
    setting = rules.settings[key]
    return Difference(key, setting, rules.meaning(key), _phrase(key, setting))


def full_name(preset: str, changes: tuple[Difference, ...]) -> str:
    told = listed(change.phrase for change in changes)
    return f"{preset} rules with {told}" if changes else f"{preset} rules"


def short_name(preset: str, changes: tuple[Difference, ...]) -> str:
    name = full_name(preset, changes)
    return (
        name if len(name) <= MAX_NAME else f"{preset} rules with {counted(len(changes), 'change')}"
    )


def _phrase(key: str, setting: Setting) -> str:
    if isinstance(setting, str):
        return _PHRASES[key][setting]
    if key == "target":
        return f"a target of {setting}"
    return counted(setting, "hand") if setting else "no limit on hands"
