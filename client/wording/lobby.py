"""Tables and the people at them, in words."""

from engine import counted, listed
from p2p import LobbyChanged, Said, Sighting


def sighted(table: Sighting) -> tuple[str, ...]:
    seats = "playing now" if table.is_playing else f"{table.taken} of {table.seats} seats taken"
    return f"Table {table.number}", table.host, table.game, seats


def speaker(said: Said) -> str:
    """A watcher's name is only their own word, so it must never pass for a player's."""
    return said.name if said.seat is not None else f"(watching) {said.name}"


def who_runs_bots(lobby: LobbyChanged) -> str:
    """Empty if there are none."""
    host = lobby.chairs[lobby.host]
    if host and any(chair and chair.bot for chair in lobby.chairs):
        return f"The bots run on {host.name}'s machine, which knows their cards."
    return ""


def waits_for_us(lobby: LobbyChanged) -> bool:
    own = None if lobby.seat is None else lobby.chairs[lobby.seat]
    return own is not None and not own.agreed


def lobby_status(lobby: LobbyChanged) -> str:
    if waits_for_us(lobby):
        return "The match waits for you."
    if empty := lobby.chairs.count(None):
        return f"Waiting for {counted(empty, 'more player')}."
    unready = [chair.name for chair in lobby.chairs if chair and not (chair.agreed or chair.bot)]
    return f"Waiting for {listed(unready)} to agree." if unready else "Starting the match."
