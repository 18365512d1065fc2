"""The evening in words: who waits or watches, and how everyone stands."""

from dataclasses import dataclass

from client.standings import Standings
from client.state import TableState
from engine import counted, describe, listed

REMOVING = "Whoever is removed cannot come back: the table gets a new code, known to all the rest."
HEADINGS = ("Tonight", "Played", "Won", "Points")


@dataclass(frozen=True, slots=True)
class StandingRow:
    name: str
    matches: str
    won: str
    points: str
    note: str
    is_ours: bool


def rows(state: TableState) -> list[StandingRow]:
    """The people, best first."""
    own = (state.name or state.called).casefold()
    return [
        StandingRow(
            each.name,
            str(each.matches),
            str(each.won),
            f"{each.points:+}" if each.points else "0",
            f"left {each.left}" if each.left else "",
            each.name.casefold() == own,
        )
        for each in state.standings.players
        if not each.is_bot
    ]


def caveat(standings: Standings) -> str:
    """Why the rows may not be the whole of it."""
    notes = (
        (standings.pending, f"Checking {counted(standings.pending, 'more transcript')}…"),
        (standings.unsound, f"{counted(standings.unsound, 'transcript')} could not be verified."),
    )
    return " ".join(words for count, words in notes if count)


def in_sentences(state: TableState) -> list[str]:
    def sentence(row: StandingRow) -> str:
        note = f", {row.note}" if row.note else ""
        return f"{row.name} won {row.won} of {row.matches}, points {row.points}{note}"

    return list(filter(None, (*map(sentence, rows(state)), caveat(state.standings))))


def bystanders(state: TableState) -> list[str]:
    """A sentence on who waits for a seat, and in the lobby one on who only watches."""
    lobby = state.lobby
    if lobby is None:
        waiting, watching = [comer.name for comer in (*state.latecomers, *state.waiting)], []
    else:
        others = lobby.onlookers
        named = [("you" if at == lobby.onlooker else o.name, o) for at, o in enumerate(others)]
        waiting = [name for name, each in named if each.is_waiting]
        watching = [name for name, each in named if not each.is_waiting]
    groups = (("Waiting to play", waiting), ("Watching", watching))
    return [f"{title}: {listed(names)}." for title, names in groups if names]


def news(before: TableState, now: TableState) -> str:
    """What an update has changed that someone looking elsewhere would miss."""
    if before.lobby and now.lobby and not now.lobby.is_host:
        is_same = (before.lobby.rules, before.lobby.options) == (now.lobby.rules, now.lobby.options)
        return (
            ""
            if is_same
            else f"The host has changed the rules: {describe(now.lobby.rules).summary}."
        )
    if now.lobby or now.is_decided or now.waiting == before.waiting:
        return ""
    known = {comer.name for comer in (*before.latecomers, *before.waiting)} | before.in_last_lobby
    new = [comer.name for comer in now.waiting if comer.name not in known | {now.called}]
    verb = "has" if len(new) == 1 else "have"
    return f"{listed(new)} {verb} come, to play in the next match." if new else ""


def next_match(state: TableState) -> str:
    """What the way on from a result is called."""
    return "Rematch" if state.is_alone else "Next match"


def has_gone_on(now: TableState, shown: TableState) -> bool:
    """Whether the table has left the match whose result is still on show."""
    return bool(now.lobby or now.searching) or now.terms != shown.terms
