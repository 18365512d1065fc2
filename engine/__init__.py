"""The rules of 200 and 500: pure, deterministic, and on the standard library alone.

A `State` is what the whole table knows, and `apply` takes it to the next. A `View` adds one
seat's cards and knows its `legal_moves`. A `FaceUp` plays a hand with every card known.
The exports are the names imported here, less `_OWN_USE`.
"""

from types import ModuleType as _ModuleType

from engine.auction import Auction, Contract
from engine.cards import (
    ACE,
    JACK,
    JOKER,
    KING,
    QUEEN,
    RANK_NAMES as RANK_NAMES,
    Card,
    Suit,
    in_order,
    spell,
    spell_trump,
)
from engine.errors import DealError, EngineError, IllegalMove, NotationError, RulesError
from engine.events import (
    AllPassed,
    ContractSet,
    Dealt,
    Event,
    KittyTaken,
    Moved,
    Scored,
    Shown,
    TrickWon,
)
from engine.face_up import FaceUp, open_hand_json, unopened_hand_json
from engine.five_hundred import FiveHundred
from engine.games import GAMES, choose_rules
from engine.guide import describe
from engine.guide.parts import Description, ScoreCard
from engine.guide.presets import describe_presets
from engine.hand import EarlyEnd, Hand, Manner, Phase
from engine.moves import (
    Bid,
    Call,
    ClaimRest,
    Concede,
    Discard,
    Misere,
    Move,
    NameJoker,
    NameTrump,
    Pass,
    Play,
    PointBid,
    TrickBid,
)
from engine.notation import parse_card, parse_move
from engine.options import Choice
from engine.rules import REVISION, Rules
from engine.seats import SEATS, SIDES, Totals, clockwise_from, left_of, partner_of, side_of
from engine.state import State
from engine.steps import Claim, Done, Expose, Exposed, Give, Given, Hide, Turn
from engine.transitions import Action, apply, forfeit
from engine.tricks import Ranking, Trick
from engine.two_hundred import TwoHundred, card_points
from engine.view import View
from engine.words import (
    Bidders,
    Team,
    Text,
    counted,
    fold,
    keyword,
    listed,
    move_named as move_named,
    quoted,
    suggest as suggest,
)

_OWN_USE = {"RANK_NAMES", "move_named", "suggest"}
"""For cardpeer's own packages, and not promised to other programs."""
_names = [n for n, value in vars().items() if n[0] != "_" and not isinstance(value, _ModuleType)]
__all__ = [name for name in _names if name not in _OWN_USE]
