"""The evening in words: who waits or watches, what the host has set, and how everyone stands."""

from dataclasses import dataclass

from archive import signed
from client.standings import Standings
from client.state import TableState
from engine import counted, describe, listed
from p2p import LobbyChanged
from protocol import TableOptions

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
            signed(each.points),
            f"left {each.left}" if each.left else "",
            each.name.casefold() == own,
        )
        for each in state.standings.players
        if not each.is_bot
    ]


def caveat(standings: Standings) -> str:
    """Why the rows may not be the whole of it."""
    uncounted = sum(not (each.matches or each.is_bot) for each in standings.players)
    checking = f"Checking {counted(standings.pending, 'more transcript')}…"
    notes = (
        (uncounted, "A win that a bot played, or a match joined late, does not count."),
        (standings.pending, f"{checking} {standings.percent}%" if standings.percent else checking),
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
        here = [comer.name for comer in (*state.waiting, *state.latecomers)]
        earlier = state.last_lobby.waiting if state.last_lobby else ()
        waiting, watching = [name for name in dict.fromkeys((*earlier, *here)) if name in here], []
    else:
        others = lobby.onlookers
        named = [("you" if at == lobby.onlooker else o.name, o) for at, o in enumerate(others)]
        waiting = [name for name, each in named if each.is_waiting]
        watching = [name for name, each in named if not each.is_waiting]
    groups = (("Waiting to play", waiting), ("Watching", watching))
    return [f"{title}: {listed(names)}." for title, names in groups if names]


def news(before: TableState, now: TableState) -> str:
    """What an update has changed that someone looking elsewhere would miss."""
    if (was := before.last_lobby) and (lobby := now.lobby):
        if lobby.is_host:
            return "" if was.is_host else "You are the host now."
        return _of_new_terms(was, lobby)
    if now.lobby or now.is_decided or now.waiting == before.waiting:
        return ""
    known = {comer.name for comer in (*before.latecomers, *before.waiting)}
    known.update(was.waiting if was else ())
    new = [comer.name for comer in now.waiting if comer.name not in known | {now.called}]
    verb = "has" if len(new) == 1 else "have"
    return f"{listed(new)} {verb} come, to play in the next match." if new else ""


def _of_new_terms(was: LobbyChanged, lobby: LobbyChanged) -> str:
    changes = []
    if was.rules != lobby.rules:
        changes.append(f"The rules are now {describe(lobby.rules).summary}.")
    if was.options != lobby.options:
        changes += of_options(lobby.options) or ["The table's options are the usual ones again."]
    return " ".join(["The host has made a change.", *changes]) if changes else ""


def next_match(state: TableState) -> str:
    """What the way on from a result is called."""
    return "Rematch" if state.is_alone else "Next match"


def has_gone_on(now: TableState, shown: TableState) -> bool:
    """Whether the table has left the match whose result is still on show."""
    return bool(now.lobby or now.searching) or now.terms != shown.terms


def of_options(options: TableOptions) -> list[str]:
    """A sentence on each that is not the default."""
    sentences = (
        (not options.hints, "There are no hints during the match."),
        (not options.take_backs, "No move can be taken back."),
        (options.clock, f"After {options.clock} seconds for a move, a bot makes it."),
    )
    return [sentence for is_so, sentence in sentences if is_so]
