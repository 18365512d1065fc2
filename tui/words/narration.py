"""What has just happened."""

from engine import (
    ContractSet,
    Dealt,
    Discard,
    Event,
    Hand,
    KittyTaken,
    Move,
    Moved,
    NameJoker,
    NameTrump,
    Pass,
    Play,
    Scored,
    Shown,
    TrickWon,
    View,
    card_points,
)
from tui.words.cards import call_name, card_name, trump_name
from tui.words.sorting import as_held
from tui.words.voice import Voice


def narrate(event: Event, view: View, voice: Voice) -> str:
    """One sentence, without its full stop."""
    match event:
        case Dealt(number, dealer):
            return f"{voice.does(dealer, 'deal')} hand {number}"
        case KittyTaken(seat):
            return f"{voice.does(seat, 'take')} the kitty"
        case ContractSet(contract, trump):
            trumps = f"{trump.plural} are trumps" if trump else "there are no trumps"
            return f"{voice.does(contract.declarer, 'play')} {call_name(contract.bid)} and {trumps}"
        case Shown(seat, _):
            return f"{voice.does(seat, 'lay')} the cards face up"
        case TrickWon(trick):
            points = card_points(trick.cards) if view.state.rules.counts == "points" else 0
            prize = f" and {points} points" if points else ""
            card = card_name(trick.winning_card)
            return f"{voice.does(trick.winner, 'take')} the trick{prize} with the {card}"
        case Scored():
            return voice.result(view.state)
        case Moved(seat, Discard()):
            return f"{voice.does(seat, 'discard')} {view.state.rules.kitty_size} cards"
    return deed(event.seat, event.move, view.state.hand, voice)


def deed(seat: int, move: Move, after: Hand, voice: Voice) -> str:
    """Such as "Ana leads the 7♥"."""
    verb, rest = _verb_and_rest(move, is_lead=bool(after.trick and len(after.trick.plays) == 1))
    return f"{voice.does(seat, verb)} {rest}".rstrip()


def would(move: Move) -> str:
    """To complete "A bot would ..."."""
    return " ".join(_verb_and_rest(move, is_lead=False)).rstrip()


def _verb_and_rest(move: Move, is_lead: bool) -> tuple[str, str]:
    match move:
        case Pass():
            return "pass", ""
        case Play(_, names) if names:
            return "lead", f"the joker, calling for {names.plural}"
        case Play(card):
            return "lead" if is_lead else "play", f"the {card_name(card)}"
        case Discard(cards):
            return "discard", " ".join(map(card_name, as_held(cards, None)))
        case NameTrump(trump):
            return "name", trump_name(trump)
        case NameJoker(suit):
            return "make", f"the joker the highest of the {suit.plural}"
    return "bid", call_name(move)
