"""One decision: which moves there are, and what a player's networks make of them."""

from collections.abc import Sequence

from bots.learned.calls import describe_calls
from bots.learned.cards import describe_cards, offer_cards
from bots.learned.hand import AUCTION, DISCARD, PLAY, HandModel
from bots.learned.inputs import Inputs
from bots.learned.kitty import describe_kitty, offer_discards, offer_strains
from bots.learned.natural import best_call, offer_calls
from bots.learned.network import CALLS, CARDS, KITTY, Weights
from bots.learned.stakes import MatchStakes


def offer(inputs: Inputs, hand: HandModel, stakes: MatchStakes) -> None:
    """List the moves that are worth a thought. There is always one."""
    inputs.size = 0
    if hand.phase == PLAY:
        offer_cards(inputs, hand.position)
    elif hand.phase == AUCTION:
        offer_calls(inputs, hand, stakes)
    elif hand.phase == DISCARD:
        offer_discards(inputs, hand, stakes.rules)
    else:
        offer_strains(inputs, hand, stakes.rules)


def score(
    inputs: Inputs,
    hand: HandModel,
    stakes: MatchStakes,
    outlook: Weights,
    player: Sequence[Weights],
) -> int:
    """Score the moves that were offered, and say which of the player's networks did."""
    if hand.phase == PLAY:
        if not hand.is_weighed:
            stakes.weigh(outlook, hand)
        which = CARDS
        describe_cards(inputs, hand, stakes.rules)
    elif hand.phase == AUCTION:
        which = CALLS
        describe_calls(inputs, hand, stakes, outlook)
    else:
        which = KITTY
        describe_kitty(inputs, hand, stakes.rules)
    player[which].answer(inputs)
    return which


def pick(inputs: Inputs, hand: HandModel, stakes: MatchStakes) -> int:
    """The index of the move to make, once the moves are scored."""
    return best_call(inputs, hand, stakes) if hand.phase == AUCTION else inputs.highest()
