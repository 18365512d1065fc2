"""The events of the JSON seat that come from the game itself. The arena speaks them too."""

from collections.abc import Sequence
from typing import Any

from engine import (
    AllPassed,
    ContractSet,
    Dealt,
    Event,
    KittyTaken,
    Move,
    Moved,
    Scored,
    Shown,
    TrickWon,
    View,
    in_order,
    spell_trump,
)
from protocol import TableOptions

Json = dict[str, Any]


def start_event(
    match: str,
    names: Sequence[str],
    fingerprint: Sequence[str],
    view: View,
    options: TableOptions | None = None,
) -> Json:
    rules = view.state.rules
    return {
        "event": "start",
        "match": match,
        "game": rules.game,
        "rules": rules.settings,
        "table": (options or TableOptions()).settings,
        "seat": view.seat,
        "names": list(names),
        "sides": [list(side) for side in rules.sides],
        "totals": list(view.state.totals),
        "fingerprint": " ".join(fingerprint),
    }


def turn_event(view: View, may: Sequence[Move] = ()) -> Json:
    legal = list(map(str, view.legal_moves))
    return {"event": "turn", "cards": _cards(view), "legal": legal, "may": list(map(str, may))}


def game_event(event: Event, view: View) -> Json | None:
    """`view` is the seat's own, just after the event. Another's discard must not name cards."""
    match event:
        case Dealt(hand, dealer):
            return {"event": "deal", "hand": hand, "dealer": dealer, "cards": _cards(view)}
        case Moved(seat, move):
            return {"event": "move", "seat": seat, "move": str(move)}
        case ContractSet(contract, trump):
            return {
                "event": "contract",
                "declarer": contract.declarer,
                "bid": contract.bid.name,
                "trump": spell_trump(trump),
            }
        case AllPassed():
            return {"event": "contract", "declarer": None, "bid": None, "trump": spell_trump(None)}
        case Shown(seat, cards):
            return {"event": "shown", "seat": seat, "cards": list(map(str, cards))}
        case TrickWon(trick):
            return {"event": "trick", "winner": trick.winner}
        case Scored(hand, totals):
            return {"event": "score", "hand": hand, "totals": list(totals)}
        case KittyTaken():
            return None


def _cards(view: View) -> list[str]:
    return list(map(str, in_order(view.cards)))
