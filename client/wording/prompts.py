"""What is to be done now."""

from bots import Advice
from client.wording.cards import call_name, notation, parts_of, promise, trump_name
from client.wording.voice import Voice
from engine import (
    Card,
    Misere,
    NameJoker,
    NameTrump,
    Pass,
    Phase,
    PointBid,
    Text,
    TrickBid,
    TwoHundred,
    View,
    side_of,
)
from protocol import Kind

DEALING = {
    Kind.COMMIT: "making a key",
    Kind.REVEAL: "making a key",
    Kind.SHUFFLE: "shuffling",
    Kind.SHARE: "sharing out",
    Kind.OPEN: "opening a key",
}
"""What a seat is doing while the table waits for such an entry."""
THINKING = "Thinking…"
MAY_CLAIM = "The rest are certainly yours"
LEAVING = "A bot is finishing your last hand"
BOT_WINS = "A win in which it made most of your moves does not count in the standings."
CONCEDING = "The other side gets every trick that is left."
BOT_IS_PLAYING = "A bot is playing for you"


def your_turn(view: View) -> Text:
    return Text("Your turn: ", _task(view))


def _task(view: View) -> str:
    hand = view.state.hand
    if hand.phase is Phase.AUCTION:
        if view.objection(Pass()):
            return "the others have passed, so you must bid"
        standing = hand.auction.standing
        if standing is None:
            return "bid or pass"
        again = "pass again" if _has_just_passed(view) else "pass"
        return Text.of("beat {} or {}", call_name(standing.bid), again)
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


def _has_just_passed(view: View) -> bool:
    calls = [call for seat, call in view.state.hand.auction.calls if seat == view.seat]
    return calls[-1:] == [Pass()]


def waiting(view: View, voice: Voice) -> str:
    """What another seat has to do."""
    state = view.state
    if state.turn is None:
        return ""
    verbs = {Phase.AUCTION: "bid", Phase.DISCARD: "discard"}
    verb = verbs.get(state.hand.phase, "play" if state.hand.trick else "lead")
    return f"{voice.who(state.turn)} to {verb}"


def consequence(view: View, option: object, marked: frozenset[Card]) -> str:
    """What confirming a card or a move does, such as "passes", given the cards marked so far."""
    rules = view.state.rules
    match option:
        case Card() if view.state.hand.phase is Phase.DISCARD:
            verb = "keeps" if option in marked else "marks"
            done = f"{len(marked)} of {rules.kitty_size} marked"
            return Text.of("{} the {} · {}", verb, option, done)
        case Card() if view.state.hand.ranking is None and option.suit:
            return Text.of("leads the {} and makes {} trumps", option, option.suit.plural)
        case Card():
            return Text("plays the ", option)
        case Pass():
            return f"passes. {_after_a_pass(view)}"
        case NameTrump(trump):
            return f"names {trump_name(trump)}"
        case NameJoker(suit):
            return f"shows the joker and makes it the highest of the {suit.plural}"
        case TrickBid() | Misere():
            return f"bids to {promise(option)}, for {rules.value(option)}"
        case PointBid():
            return f"bids to {promise(option)}"
    return ""


def _after_a_pass(view: View) -> str:
    rules, auction = view.state.rules, view.state.hand.auction.after(Pass())
    if not rules.auction_is_over(auction):
        return "You may bid again if another does" if auction.has_re_entry else "A pass is final"
    is_all_pass = rules.plays_all_pass and auction.standing is None
    return "The hand is then played at no-trump" if is_all_pass else "A pass is final"


def order(view: View, option: object) -> str:
    """Confirming a card or a move, as a command: "Play J♦"."""
    match option:
        case Card():
            return Text("Play " if view.state.hand.trick else "Lead ", option)
        case NameTrump(suit) | NameJoker(suit):
            return f"Name {trump_name(suit)}"
        case TrickBid() | Misere() | PointBid():
            return Text("Bid ", call_name(option))
    return "Confirm pass"


def hint(advice: Advice) -> Text:
    move = notation(advice.move)
    first, *rest = parts_of(move)
    return Text(str(first).capitalize(), *rest, " · ", advice.reason)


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
