"""All that one game's training works on, in one record."""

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
from engine import SEATS, Rules, choose_rules
from tools.training.compiling import compile_functions, compile_methods, fill, record_of, zeros
from tools.training.learning import NETWORK

compile_functions(masks, flat_rules, inputs, holdings, natural, choice)
compile_functions(calls, kitty, cards, holders)
compile_methods(ContractMasks, SearchPosition, AuctionModel, Memory, HandModel, Inputs, MatchStakes)

LEARNER, STEADY, EARLIER, PLAYERS = 0, 1, 2, 5
"""Players: the one being trained, a copy of `steady`, and a few earlier learners."""

_SAMPLES = [FlatRules(choose_rules("500", "australian")), FlatRules(choose_rules("200"))]
_HANDS = [HandModel(rules, 0) for rules in _SAMPLES]
_HANDS[-1].position.masks = _SAMPLES[-1].masks[NO_TRUMP]  # It has the most side suits.
RULES = record_of(_SAMPLES)
STYLE = np.dtype([("player", "i8"), ("caution", "f8"), ("noise", "f8")])
"""How a seat plays: whose networks it uses, what it adds to a pass, and how far it strays."""
WORKSPACE = np.dtype(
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


def new_workspace() -> np.ndarray:
    """An array of one."""
    return zeros(WORKSPACE, 1)


def packed(rule_sets: list[Rules]) -> np.ndarray:
    records = np.zeros(len(rule_sets), RULES)
    for record, rules in zip(records, rule_sets, strict=True):
        fill(record, FlatRules(rules))
    return records
