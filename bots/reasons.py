"""Why `strong` makes a move, as a player would put it. A network gives no reasons, so each is
read off the position: it says what the move does there."""

from bots import appraisal, heuristics, kitty
from bots.learned.decision import Decision
from bots.learned.flat_rules import NONE
from bots.learned.hand import HandModel
from bots.learned.natural import must_stop
from bots.learned.reading import strain_of
from bots.masks import ACES, BIT, JOKER_BIT, JOKER_LEADS, LANE_OF, LANES, mask_of
from bots.position import SearchPosition
from engine import (
    SEATS,
    Bid,
    Discard,
    Misere,
    Move,
    NameJoker,
    NameTrump,
    Play,
    PointBid,
    Text,
    TrickBid,
    counted,
)


def why(decision: Decision, move: Move) -> str:
    """In one line. The decision's model must stand where `Decision.best` left it."""
    model, cards = decision.model, mask_of(decision.view.cards)
    masks = decision.stakes.rules.masks[model.strain]
    match move:
        case Play():
            return _why_card(model, model.position.masks.place(move))
        case Discard(laid_away):
            return kitty.why_discard(masks, masks.arrange(cards), masks.arrange(mask_of(laid_away)))
        case NameTrump(trump):
            return kitty.why_trump(trump)
        case NameJoker() if masks.misere:
            return kitty.WHY_HIDE_JOKER
        case NameJoker(suit):
            return f"As your top card in {suit.plural}, the joker helps you to run that suit."
        case PointBid() | TrickBid() | Misere():
            return _why_bid(decision, move)
    return _why_pass(decision)


# Calls


def _why_pass(decision: Decision) -> str:
    auction, stakes, rules = decision.model.auction, decision.stakes, decision.stakes.rules
    if auction.standing == NONE:
        return "Your hand is not worth a bid."
    if auction.bidder == auction.seat ^ 2:
        if stakes.totals[auction.seat % 2] + rules.values[auction.standing] >= rules.target:
            return "Your partner's bid would reach the target as it is."
        return "Leave the bid with your partner: going higher risks more than it gains."
    if must_stop(decision.model, stakes):
        return "Your best hope is to defeat their bid, not to go down in one of your own."
    return "You will do better in defence than with a bid this high."


def _why_bid(decision: Decision, bid: Bid) -> str:
    model, stakes = decision.model, decision.stakes
    auction, rules, side = model.auction, stakes.rules, model.auction.seat % 2
    if rules.inkle and isinstance(bid, TrickBid) and bid.tricks == 6:
        shown = bid.trump.plural if bid.trump else "high cards"
        return f"A six is only a signal: show your partner your {shown}."
    if rules.dealer_must_bid and auction.passed.bit_count() == SEATS - 1:
        ground = "You may not pass"
    elif must_stop(model, stakes):
        ground = "Their bid would reach the target"
    elif stakes.must_bid(side) and not auction.has_bid(side):
        ground = "You must bid to score in defence"
    elif stakes.totals[side] + decision.view.state.rules.value(bid) >= rules.target:
        ground = "It would reach the target"
    else:
        ground = _holding(decision, bid)
    percent = 5 * round(20 * decision.chance(bid))
    often = "nearly always" if percent > 95 else f"about {max(percent, 5)}% of the time"
    return Text.of("{}: {} is made {}.", ground, bid, often)


def _holding(decision: Decision, bid: Bid) -> str:
    """What the bid stands on."""
    cards, auction = mask_of(decision.view.cards), decision.model.auction
    aces = (cards & ACES).bit_count()
    if isinstance(bid, Misere):
        return "Your cards are low"
    if not isinstance(bid, TrickBid):
        longest = max((cards & lane).bit_count() for lane in LANES)
        return f"You have a suit of {longest} and {counted(aces, 'ace') if aces else 'no ace'}"
    strain = strain_of(bid.trump)
    masks = decision.stakes.rules.masks[strain]
    is_raise = auction.tricks_named(auction.seat ^ 2, strain) > 0
    if bid.trump is None:
        if is_raise:
            return "Your partner bid it too"
        stopped = counted(appraisal.stoppers(cards & ~JOKER_BIT), "suit")
        return f"You stop {stopped}" + " and hold the joker" * bool(cards & JOKER_BIT)
    trumps = counted((masks.arrange(cards) & masks.trumps).bit_count(), "trump")
    if is_raise:
        return f"You have {trumps} for partner"
    aces = (cards & ACES & ~masks.trumps).bit_count()
    return f"You have {trumps}" + (f" and {counted(aces, 'side ace')}" if aces else "")


# Cards


def _why_card(model: HandModel, card: int) -> str:
    position = model.position
    usual, reason = heuristics.choose(position)
    if position.are_alike(usual, card):
        return reason
    if position.masks.misere:
        return _at_misere(position, card)
    return _following(model, card) if position.led else _leading(model, card)


def _leading(model: HandModel, card: int) -> str:
    position = model.position
    masks, seat, lane, unseen = position.masks, position.seat, LANE_OF[card], position.unseen()
    left, partner, right = (unseen & ~position.barred[(seat + n) % SEATS] for n in (1, 2, 3))
    held, hostile = position.hands[seat], (left | right) & masks.trumps
    is_top = not (left | right) & lane & masks.beaters[card]
    if card in JOKER_LEADS:
        return "Lead the joker, to draw a round of this suit and keep the lead."
    if BIT[card] & masks.trumps:
        if not hostile:
            return "Lead a sure winner, and make the others choose what to throw away."
        if is_top:
            return "Your trump is the best one left: draw the opponents' with it."
        return "Lead a trump, so that the opponents have fewer to ruff with."
    if any(each & hostile and not each & lane for each in (left, right)):
        return "An opponent has none of this suit: make them spend a trump."
    if is_top:
        return "Take this winner while you have the lead."
    if partner & masks.trumps and not partner & lane:
        return "Give your partner the chance to ruff."
    if lane & (model.auction.lanes[seat ^ 2] | model.memory.led[seat ^ 2]):
        return "Lead the suit that your partner has shown."
    if held & lane == BIT[card] and held & masks.trumps and masks.ranking.trump:
        return "Be rid of your lone card, so that you can ruff the suit."
    if (held & lane).bit_count() > 2:
        return "Drive out the high cards of a long suit, to set up the rest."
    return "Give up the lead here, and let the others open your better suits."


def _following(model: HandModel, card: int) -> str:
    position = model.position
    masks, seat, bit, legal = position.masks, position.seat, BIT[card], position.legal()
    beaters = masks.beaters[position.best]
    threats = heuristics.threats_behind(position, position.unseen())
    partner_leads = position.winner == seat ^ 2
    if bit & beaters:
        if partner_leads and not threats & beaters:
            return (
                "Overtake your partner, to bring these points home."
                if bit & masks.counters
                else "Overtake your partner, so that the next lead is yours."
            )
        if not threats & masks.beaters[card]:
            return (
                "Take the trick while you can."
                if bit & position.led
                else "Ruff, to take the trick."
            )
        return "Go up: it may win, or else it costs the opponents a higher card."
    if bit & masks.counters and legal & ~masks.counters:
        if partner_leads or position.waiting > 2:
            return "Your partner may well win this trick: put points on it."
        if model.payoffs[position.taken + 1] < model.payoffs[position.taken]:
            return "In a failed bid, the bidders subtract every point that they take."
        return "These points are hard to save: keep the cards that can still do some work."
    if partner_leads:
        return "Leave the trick to your partner, and keep your better cards."
    if legal & beaters:
        return "Hold back: your high card can do more in a later trick."
    if (
        not bit & position.led
        and position.hands[seat] & LANE_OF[card] == bit
        and position.hands[seat] & masks.trumps & ~bit
        and masks.ranking.trump
    ):
        return "Empty this suit, so that you can ruff it."
    return "You cannot take the trick: keep the cards that may still matter."


def _at_misere(position: SearchPosition, card: int) -> str:
    is_declarer, follows = position.seat == position.declarer, BIT[card] & position.led
    if not position.led:
        if is_declarer:
            return "Lead a card that should be beaten, while the defenders still have high ones."
        if position.unseen() & ~position.barred[position.declarer] & LANE_OF[card]:
            return "Draw the declarer's low cards in this suit, to leave the high ones bare."
        return "The declarer has none of this suit: use it to pass the lead or shed cards."
    if not follows:
        return (
            "Throw the card that could do you most harm."
            if is_declarer
            else "Shorten this suit, and keep the cards that can trap the declarer."
        )
    if not BIT[card] & position.masks.beaters[position.best]:
        return "Stay under the card that tops the trick."
    return "Go up now, and keep your low cards for later."
