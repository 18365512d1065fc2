"""`steady`: a club player, who answers at once from heuristics."""

from bots import appraisal, heuristics, kitty
from bots.advice import Advice
from bots.bidding import AuctionNode, Worth
from bots.contract_masks import ContractMasks, masks_for_trump, masks_in_play
from bots.masks import POINT_STEP, mask_of
from bots.position import position_of
from engine import Bid, Discard, Misere, NameJoker, NameTrump, Pass, Phase, PointBid, TrickBid, View


def advise(view: View) -> Advice:
    state, plain = view.state, mask_of(view.cards)
    if state.hand.phase is Phase.AUCTION:
        return _call(AuctionNode(state, state.hand.auction), Worth(plain))
    masks = _likely_masks(view, plain)
    if state.hand.phase is Phase.DISCARD:
        return _discard(masks, masks.arrange(plain))
    if state.hand.ranking is None:
        trump = masks.ranking.trump
        return Advice(NameTrump(trump), kitty.why_trump(trump))
    if plain & masks.fatal_joker and state.declarations:
        return Advice(NameJoker(kitty.joker_suit(masks.deck, plain)), kitty.WHY_HIDE_JOKER)
    card, why = heuristics.choose(position_of(view))
    return Advice(masks.play_at(card), why)


def _likely_masks(view: View, plain: int) -> ContractMasks:
    """The contract's masks, taking the best trump for these cards if none has been named."""
    if view.state.hand.ranking is not None:
        return masks_in_play(view)
    return masks_for_trump(view.state.rules, appraisal.best_trump(view.state.rules, plain))


def _call(node: AuctionNode, worth: Worth) -> Advice:
    call = node.choose(worth)
    if not isinstance(call, Pass):
        return Advice(call, _why_bid(node, worth, call))
    if node.partner_stands:
        return Advice(call, "Your partner has the bid, and you have nothing to add.")
    if node.standing:
        return Advice(call, "Your hand is not worth a bid this high.")
    return Advice(call, "Your hand is not worth a bid.")


def _why_bid(node: AuctionNode, worth: Worth, bid: Bid) -> str:
    if not node.may_pass():
        return "You may not pass, so bid as little as you can."
    if node.must_stop:
        return "Their bid would win them the match: do not let them have it cheaply."
    if node.must_speak:
        return "Under the 100-point rule, your side scores in defence only if it has bid."
    if node.is_only_call and bid != node.strains[0].bids[0]:
        return "You call only once, so bid as much as your hand can safely take."
    expected = worth[appraisal.measures_for(node.state.rules, bid)[0]]
    match bid:
        case Misere():
            return "Your low cards should duck every trick."
        case PointBid():
            return f"Your hand should take about {min(100, round(expected) * POINT_STEP)} points."
        case TrickBid() if node.is_raise(bid):
            return "Your cards add to your partner's bid."
        case TrickBid(trump=trump):
            where = f"in {trump.plural}" if trump else "at no-trump"
            tricks = min(10, expected)
            return f"With the kitty and partner, expect about {tricks:.0f} tricks {where}."


def _discard(masks: ContractMasks, hand: int) -> Advice:
    cards = kitty.usual_discard(masks, hand)
    return Advice(Discard(masks.cards_in(cards)), kitty.why_discard(masks, hand, cards))
