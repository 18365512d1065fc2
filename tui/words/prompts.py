"""What is to be done now."""

from bots import Advice
from engine import (
    Card,
    Misere,
    NameJoker,
    NameTrump,
    Pass,
    Phase,
    PointBid,
    TrickBid,
    TwoHundred,
    View,
    side_of,
)
from tui.words.cards import call_name, card_name, promise, trump_name, with_glyphs
from tui.words.voice import Voice


def task(view: View) -> str:
    """What the seat on turn has to do, to follow "Your turn: "."""
    hand = view.state.hand
    if hand.phase is Phase.AUCTION:
        if view.objection(Pass()):
            return "the others have passed, so you must bid"
        standing = hand.auction.standing
        return f"beat {call_name(standing.bid)} or pass" if standing else "bid or pass"
    if hand.phase is Phase.DISCARD:
        return f"discard {view.state.rules.kitty_size} cards"
    if hand.ranking is None:
        return "name trump, or lead and that suit is trump"
    if hand.trick is None:
        can_name = any(isinstance(move, NameJoker) for move in view.legal_moves)
        return "name the joker's suit, or lead" if can_name else "lead a card"
    led = hand.trick.led
    if led and hand.ranking.of_suit(led, view.cards):
        return f"follow {led.plural}"
    if len(view.legal_moves) < len(view.cards):
        return "you cannot follow, so play the joker"
    return f"you have no {led.plural}, so play any card" if led else "play any card"


def waiting(view: View, voice: Voice) -> str:
    """What another seat has to do."""
    state = view.state
    if state.turn is None:
        return ""
    verbs = {Phase.AUCTION: "bid", Phase.DISCARD: "discard"}
    verb = verbs.get(state.hand.phase, "play" if state.hand.trick else "lead")
    return f"{voice.who(state.turn)} to {verb}"


def consequence(view: View, option: object, marked: frozenset[Card]) -> str:
    """What Enter would do with a chosen card or move, given the cards marked for a discard."""
    rules = view.state.rules
    match option:
        case Card() if view.state.hand.phase is Phase.DISCARD:
            verb = "keeps" if option in marked else "marks"
            done = f"{len(marked)} of {rules.kitty_size} marked"
            return f"Enter {verb} the {card_name(option)} · {done}"
        case Card() if view.state.hand.ranking is None and option.suit:
            return f"Enter leads the {card_name(option)} and makes {option.suit.plural} trumps"
        case Card():
            return f"Enter, or another click, plays the {card_name(option)}"
        case Pass():
            return "Enter passes. A pass is final"
        case NameTrump(trump):
            return f"Enter names {trump_name(trump)}"
        case NameJoker(suit):
            return f"Enter shows the joker and makes it the highest of the {suit.plural}"
        case TrickBid() | Misere():
            return f"Enter bids to {promise(option)}, for {rules.value(option)}"
        case PointBid():
            return f"Enter bids to {promise(option)}"
    return ""


def hint(advice: Advice) -> str:
    move = with_glyphs(str(advice.move))
    return f"{move[0].upper()}{move[1:]} · {with_glyphs(advice.reason)}"


def hundred_point_note(view: View, voice: Voice) -> str:
    """In 200, who must bid in this auction to score anything as defenders."""
    state, rules = view.state, view.state.rules
    if not isinstance(rules, TwoHundred) or state.hand.phase is not Phase.AUCTION:
        return ""
    bound = [
        side
        for side in voice.sides
        if rules.must_bid(side, state.totals) and not state.hand.auction.has_bid(side)
    ]
    if not bound:
        return ""
    if view.seat is None:
        who = "defenders" if len(bound) > 1 else voice.pair(bound[0])
    else:
        who = "we" if side_of(view.seat) in bound else "they"
    return f"100-point rule: {who} score nothing in defence without a bid"
