"""All that one game's training works on, in one record, and the rule sets that it plays."""

from random import Random

import numpy as np

from bots import masks
from bots.contract_masks import ContractMasks
from bots.learned import calls, cards, choice, flat_rules, holders, holdings, inputs, kitty, natural
from bots.learned.auction import AuctionModel
from bots.learned.flat_rules import MOST_RUNGS, NO_TRUMP, FlatRules
from bots.learned.hand import HandModel
from bots.learned.holders import ROLES
from bots.learned.inputs import MOST_MOVES, Inputs
from bots.learned.memory import Memory
from bots.learned.network import NAMES
from bots.learned.stakes import MatchStakes
from bots.masks import JOKER_PLACE
from bots.position import SearchPosition
from engine import SEATS, Rules, RulesError, choose_rules
from tools.training.compiling import compile_functions, compile_methods, fill, record_of, zeros
from tools.training.learning import NETWORK

compile_functions(masks, flat_rules, inputs, holdings, natural, choice)
compile_functions(calls, kitty, cards, holders)
compile_methods(ContractMasks, SearchPosition, AuctionModel, Memory, HandModel, Inputs, MatchStakes)

LEARNER, STEADY, EARLIER, PLAYERS = 0, 1, 2, 5
"""Players: the one being trained, a copy of `steady`, and a few earlier learners."""
PRESET_SHARES = {
    "200": {"standard": 0.36, "traditional": 0.34, "kitty": 0.1},
    "500": {"standard": 0.34, "australian": 0.34, "american": 0.1},
}
"""Of the matches. The rest are under random house rules."""

_SAMPLES = [FlatRules(choose_rules("500", "australian")), FlatRules(choose_rules("200"))]
_HANDS = [HandModel(rules, 0) for rules in _SAMPLES]
_HANDS[-1].position.masks = _SAMPLES[-1].masks[NO_TRUMP]  # It has the most side suits.
RULES = record_of(_SAMPLES)
STYLE = np.dtype([("player", "i8"), ("caution", "f8"), ("noise", "f8")])
"""How a seat plays: whose networks it uses, what it adds to a pass, and how far it strays."""
ROOM = np.dtype(
    [
        ("players", NETWORK, (PLAYERS, len(NAMES))),
        ("gradients", NETWORK, (len(NAMES),)),
        ("lessons", "i8", (len(NAMES),)),  # How many decisions each gradient is the sum of.
        ("stakes", record_of([MatchStakes(rules, 0, 0, 0, 0) for rules in _SAMPLES])),
        ("hands", record_of(_HANDS), (2,)),
        ("inputs", record_of([Inputs()]), (2,)),  # As with the hands: for real, and for trials.
        ("styles", STYLE, (SEATS,)),
        ("salt", "i8"),
        ("taken", "i8", (SEATS, MOST_RUNGS + 1, 2)),  # In this deal's contracts, once played.
        ("results", "f8", (MOST_MOVES,)),
        ("is_tried", "i8", (MOST_MOVES,)),
        ("held", "i8", (ROLES,)),  # Each holder's unseen cards,
        ("fits", "f8", (ROLES, JOKER_PLACE + 1)),  # its score for each card,
        ("misfits", "f8", (ROLES, JOKER_PLACE + 1)),  # and that score's error.
        ("line", "f8"),  # The payoff if all play on as they would, where that is known.
        ("is_line_known", "?"),
        ("is_rough", "?"),  # Whether one play of a strain may stand for every bid in it.
    ],
    align=True,
)


def new_room() -> np.ndarray:
    """An array of one."""
    return zeros(ROOM, 1)


def packed(rule_sets: list[Rules]) -> np.ndarray:
    records = np.zeros(len(rule_sets), RULES)
    for record, rules in zip(records, rule_sets, strict=True):
        fill(record, FlatRules(rules))
    return records


def rule_sets(game: str, count: int, chance: Random) -> list[Rules]:
    """Presets, each in its share, and then random ones."""
    shares = PRESET_SHARES[game].items()
    chosen = [choose_rules(game, name) for name, share in shares for _ in range(int(share * count))]
    while len(chosen) < count:
        chosen.append(random_rules(game, chance))
    return chosen


def random_rules(game: str, chance: Random) -> Rules:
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
