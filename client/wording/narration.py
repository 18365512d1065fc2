"""What has just happened."""

from client.wording.cards import as_held, call_name, trump_name
from client.wording.voice import Voice
from engine import (
    AllPassed,
    ClaimRest,
    Concede,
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
    Text,
    TrickWon,
    View,
    card_points,
    move_named,
)
from protocol import TakenBack


def narrate(event: Event, view: View, voice: Voice) -> str:
    """One sentence, without its full stop."""
    match event:
        case Dealt(number, dealer):
            return f"{voice.does(dealer, 'deal')} hand {number}"
        case KittyTaken(seat):
            return f"{voice.does(seat, 'take')} the kitty"
        case ContractSet(contract, trump):
            trumps = f"{trump.plural} are trumps" if trump else "there are no trumps"
            plays = voice.does(contract.declarer, "play")
            return Text.of("{} {} and {}", plays, call_name(contract.bid), trumps)
        case AllPassed():
            return "All four passed, so the hand is played at no-trump and every trick scores"
        case Shown(seat, _):
            return f"{voice.does(seat, 'lay')} the cards face up"
        case TrickWon(trick):
            points = card_points(trick.cards) if view.state.rules.counts == "points" else 0
            prize = f" and {points} points" if points else ""
            takes = voice.does(trick.winner, "take")
            return Text(f"{takes} the trick{prize} with the ", trick.winning_card)
        case Scored():
            return voice.result(view.state)
        case Moved(seat, Discard()):
            return f"{voice.does(seat, 'discard')} {view.state.rules.kitty_size} cards"
    return move_made(event.seat, event.move, view.state.hand, voice)


def move_made(seat: int, move: Move, after: Hand, voice: Voice) -> str:
    """Such as "Ana leads the 7♥"."""
    verb, rest = _verb_and_rest(move, is_lead=bool(after.trick and len(after.trick.plays) == 1))
    return Text(" ").join(filter(None, (voice.does(seat, verb), rest)))


def taken_back(undone: TakenBack, voice: Voice) -> str:
    return Text(voice.does(undone.seat, "take"), " back ", move_named(undone.moves[0][1]))


def would(move: Move) -> str:
    """To complete "A bot would ..."."""
    return Text(" ").join(filter(None, _verb_and_rest(move, is_lead=False)))


def _verb_and_rest(move: Move, is_lead: bool) -> tuple[str, str]:
    match move:
        case Pass():
            return "pass", ""
        case Play(_, names) if names:
            return "lead", f"the joker, calling for {names.plural}"
        case Play(card):
            return "lead" if is_lead else "play", Text("the ", card)
        case Discard(cards):
            return "discard", Text(" ").join(as_held(cards, None))
        case NameTrump(trump):
            return "name", trump_name(trump)
        case NameJoker(suit):
            return "make", f"the joker the highest of the {suit.plural}"
        case ClaimRest():
            return "claim", "the rest"
        case Concede():
            return "concede", "the hand"
    return "bid", call_name(move)
