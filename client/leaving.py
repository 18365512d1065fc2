"""What leaving a table would cost, and what to say once someone has left."""

from client.seating import Farewell
from client.state import TableState
from engine import forfeit, listed

_COUNTS_AS_LOST = " The standings then count it as your loss."


def cost(state: TableState) -> str:
    """Empty for someone with no seat to lose, and no phone that depends on them."""
    return "\n\n".join(filter(None, (_cost_to_us(state), cost_to_phones(state))))


def _cost_to_us(state: TableState) -> str:
    if state.has_saved_seat and state.carrier:
        return (
            "You give up your seat for good. The others can go on with a bot in your place."
            + _COUNTS_AS_LOST
            + _risk_of_forfeit(state)
        )
    if state.searching and state.has_saved_seat:
        return "If the match has started, your seat is saved.\nTo come back, type: cardpeer resume"
    if state.is_under_way:
        saved = "Your seat and your cards are saved.\nTo come back, type: cardpeer resume"
        others = "\n\nThe others can wait for you, or go on with a bot in your place."
        others += _COUNTS_AS_LOST
        return saved if state.is_alone else saved + others + _risk_of_forfeit(state)
    if (lobby := state.lobby) is None or lobby.own is None:
        return ""
    if not lobby.is_host:
        return "Your chair is freed."
    seated = sum(not (chair.bot or chair.carrier) for chair in lobby.chairs if chair)
    laptops = seated + sum(not each.carrier for each in lobby.onlookers)
    return "Another laptop takes over as host." if laptops > 1 else "The table closes."


def _risk_of_forfeit(state: TableState) -> str:
    is_open_to_it = state.view and state.seat is not None and forfeit(state.view.state, state.seat)
    return " They may then score this hand as conceded by you." if is_open_to_it else ""


def cost_to_phones(state: TableState) -> str:
    if players := state.carried_players:
        return (
            f"This laptop carries {listed(players)}, who cannot play until you type: "
            "cardpeer resume"
        )
    is_any_here = state.phones and any(phone.is_here for phone in state.phones.phones)
    return "The phones that use this laptop lose the table." if is_any_here else ""


def farewell(state: TableState) -> Farewell:
    if state.stopped:
        return Farewell(state.stopped, has_failed=True)
    if caught := state.caught:
        words = f"{caught.name} {caught.fault.reason}. The proof is in {caught.transcript}"
        return Farewell(words, has_failed=True)
    if state.has_left and not state.ended:
        return Farewell("Your last hand is played out, and your seat is free. Good night.")
    if state.ended:
        return Farewell(f"The transcript is {state.ended.transcript}")
    if state.has_saved_seat and not state.has_abandoned:
        return Farewell("Your seat is saved. To take it again: cardpeer resume")
    if state.carried_players and not state.has_abandoned:
        return Farewell("The phones' seats are saved. To bring them back: cardpeer resume")
    return Farewell()
