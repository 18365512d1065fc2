"""A table with no network and no proofs, some positions at it, and a session to sit there."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import reduce
from pathlib import Path
from random import Random
from unittest.mock import patch

from archive import Standing
from client import Preferences, Seating, Session, TableState
from client.standings import Standings
from engine import (
    ClaimRest,
    Discard,
    FaceUp,
    Moved,
    Pass,
    Phase,
    Play,
    Scored,
    State,
    View,
    choose_rules,
    forfeit,
    parse_move,
)
from p2p import (
    Awaiting,
    Chair,
    Ended,
    Forfeited,
    HandOpened,
    Happened,
    Home,
    Listening,
    LobbyChanged,
    Onlooker,
    Requested,
    Solo,
    Started,
    YourTurn,
)
from protocol import (
    ED25519,
    VERSION,
    Due,
    Entry,
    Evidence,
    Fault,
    Kind,
    Member,
    Terms,
    WrittenRules,
)

NAMES = ("Dee", "Bo", "Ana", "Cy")
CODE = "7-maple-otter-lamp"
FINGERPRINT = ("amber", "river", "tulip", "stone")
FULL = (Chair("Ana", agreed=True), Chair("Dee"), Chair("Bo"), Chair("Robin", "strong", True))
CHAIRS = (Chair("Ana", agreed=True), Chair("Dee"), None, Chair("Robin", "strong", True))
TRANSCRIPT = Path("/home/dee/.local/share/cardpeer/transcripts/2026-03-14-500-1f0c9a2e.cardpeer")


class Transcript(type(TRANSCRIPT)):
    """Written alike on every system."""

    def __str__(self):
        return super().__str__().replace("\\", "/")


class ScriptedTable:
    """Has the API of `p2p.Table`. Whatever it is asked that is not a move goes into `asked`."""

    def __init__(self, rules, seed=1, seat=0, names=NAMES, bots=(), code=CODE, totals=(0, 0)):
        members = [
            Member(n, bytes([i]) * 32, 0 if i in bots else None) for i, n in enumerate(names)
        ]
        self.terms = Terms(VERSION, ED25519.name, WrittenRules.of(rules), 0, tuple(members))
        self.rules, self.seat, self.code = rules, seat, code
        self.asked, self.made, self.is_closed = [], [], False
        self.others_answer = False
        """Whether the other seats move by themselves after ours."""
        self.hand = None
        self._first = State.new(rules, dealer=3, totals=totals)
        self._chance, self._updates = Random(seed), asyncio.Queue()

    # The script

    def send(self, *updates):
        for update in updates:
            self._updates.put_nowait(update)
        return self

    def unread(self, is_replayed=False):
        """Take the updates that nobody has read yet."""
        updates = [self._updates.get_nowait() for _ in range(self._updates.qsize())]
        if is_replayed:
            return [replace(u, is_replayed=True) for u in updates if isinstance(u, Happened)]
        return updates

    def start(self):
        return self.send(Started(self.terms, FINGERPRINT, View(self._first, self.seat)))

    def deal(self, is_replayed=False):
        if self.hand is None:
            self.start()
        deck = sorted(self.rules.cards, key=lambda _: self._chance.random())
        start = self.hand.state.next_deal() if self.hand else self._first
        return self._reach(FaceUp.from_deck(start, deck), is_replayed)

    def moves(self, written):
        """Such as "bid 7H, pass, *": a star is the plainest move there is."""
        for move in written.split(", "):
            self._reach(self.hand.after(self.plainest() if move == "*" else parse_move(move)))
        return self

    def until(self, is_there, is_replayed=False):
        while self.hand.state.turn is not None and not is_there(self.hand.state):
            self._reach(self.hand.after(self.plainest()), is_replayed)
        return self

    def until_our_turn(self, tricks=0):
        return self.until(lambda s: s.turn == self.seat and len(s.hand.tricks) >= tricks)

    def finish(self, is_replayed=False):
        return self.until(lambda state: False, is_replayed)

    def plainest(self):
        """Pass, discard the lowest cards, or play the highest: no bot, so no bot can change it."""
        view = self.hand.view(self.hand.state.turn)
        if view.state.hand.phase is Phase.AUCTION:
            return Pass() if Pass() in view.legal_moves else view.legal_moves[0]
        if view.state.hand.phase is Phase.DISCARD:
            return Discard(frozenset(sorted(view.cards)[: self.rules.kitty_size]))
        return max((m for m in view.legal_moves if isinstance(m, Play)), key=lambda m: m.card.rank)

    @property
    def view(self):
        return View(self.hand.state, None) if self.seat is None else self.hand.view(self.seat)

    def _reach(self, hand, is_replayed=False):
        self.hand, state = hand, hand.state
        for event in hand.events:
            if isinstance(event, Moved) and isinstance(event.move, Discard):
                event = event if event.seat == self.seat else Moved(event.seat, Discard())
            self.send(Happened(event, self.view, is_replayed))
        if state.turn is None:
            self.send(HandOpened(hand, is_replayed))
        else:
            self.send(Awaiting(Due(state.turn, Kind.MOVE)))
        if self.view.is_my_turn and not is_replayed:
            self.send(YourTurn(self.view))
        if state.winner is not None:
            self.send(Ended(state.winner, state.totals, b"", Transcript(TRANSCRIPT), True))
        return self

    # What a session calls

    @property
    def has_updates(self):
        return not self._updates.empty()

    async def __aiter__(self):
        while True:
            yield await self._updates.get()

    def play(self, view, move):
        view.check(move)
        if view == self.view:
            self.made.append(move)
            self._reach(self.hand.after(move))
            if self.others_answer:
                self.until_our_turn()

    async def close(self):
        self.is_closed = True

    def __getattr__(self, request):
        if request.startswith("_"):
            raise AttributeError(request)
        return lambda *arguments: self.asked.append((request, *arguments))


def table(game="500", preset="standard", options=(), **how):
    return ScriptedTable(choose_rules(game, preset, dict(options).items()), **how)


def in_hearts(**how):
    """Ana, our partner, plays seven hearts."""
    return table(**how).deal().moves("bid 6D, bid 6NT, bid 7H, pass, pass, pass, *")


def mid_hand(**how):
    return in_hearts(**how).until(
        lambda s: len(s.hand.tricks) >= 1 and s.turn == 0 and s.hand.trick
    )


def second_hand(**how):
    first = in_hearts(**how).finish(is_replayed=True)
    return first.deal().moves("bid 6S, bid 7C, pass, bid 7H, pass, pass, *").until_our_turn(2)


def lobby(seat, chairs, preset="standard", game="500"):
    it = table(game, preset)
    listening = Listening(4500, CODE, ("192.168.1.20", "10.8.0.2"))
    return it.send(listening, LobbyChanged(it.rules, chairs, seat, 0, CODE))


STANDINGS = Standings(
    tuple(
        Standing(name, False, matches, won, points, left)
        for name, matches, won, points, left in [
            ("Ana", 3, 3, 1210, 0),
            ("Dee", 2, 2, 640, 0),
            ("Fay", 2, 1, 90, 0),
            ("Gus", 2, 1, -60, 0),
            ("Eve", 3, 1, -330, 0),
            ("Cy", 2, 0, -720, 0),
            ("Bo", 2, 0, -830, 1),
        ]
    ),
    matches=4,
)


def late_in_the_evening(seat=0, onlooker=None):
    """Seven people after four matches, and a television."""
    it = table(preset="australian", options={"hands": 4})
    others = (*(Onlooker(name, None, True) for name in ("Eve", "Fay", "Gus")), Onlooker("Telly"))
    chairs = (Chair("Dee"), Chair("Bo", agreed=True), Chair("Ana", carrier="Dee"), Chair("Cy"))
    lobby = LobbyChanged(it.rules, chairs, seat, 0, CODE, onlookers=others, onlooker=onlooker)
    return it.send(Listening(4500, CODE, ("192.168.1.20",)), replace(lobby, matches_played=4))


def with_the_rest(**how):
    """We are on lead, with cards that are certain to win every trick."""
    for seed in range(200):
        it = table(seed=seed, **how).deal().moves("bid 10S, pass, pass, pass, *")
        while it.hand.state.turn is not None and len(it.view.cards) > 2:
            if it.view.is_my_turn and not it.view.objection(ClaimRest()):
                return it
            it.moves("*")
    raise AssertionError("no deal gives a claim")


def asking_to_take_back(it, seat=3):
    moves = ((seat, it.hand.moves[-1]),)
    return it.send(Requested(b"id", Kind.TAKE_BACK, seat, moves, (0,), asks_us=True))


def forfeited(it, seat):
    state = forfeit(it.hand.state, seat)
    scored = Scored(state.number, state.totals, state.winner)
    return it.send(Forfeited(seat), Happened(scored, View(state, it.seat)))


def all_passed(**how):
    """We are to lead, in a hand that all four have passed."""
    return table(options={"all-pass": "no-trump"}, **how).deal().moves("pass, pass, pass, pass")


def bidding_again(**how):
    """We and Bo have passed, and then Ana and Cy have bid."""
    dealt = table(options={"auction": "re-entry"}, **how).deal()
    return dealt.moves("pass, pass, bid 6H, bid 7S")


def joker_in_hand():
    return table(preset="australian", seed=5).deal().moves("bid 7NT, pass, pass, pass, *")


CHEAT = Fault(41, 1, "played a card that they did not hold", Evidence((Entry(b"", b""),)))


def state_of(table, state=None):
    """After all that the table has to tell."""
    state = state or TableState(code=table.code, bot_level="easy")
    return reduce(TableState.after, table.unread(), state)


async def catch_up(session, table):
    async for _ in session.updates():
        if table._updates.empty():
            return


@asynccontextmanager
async def session_at(table, folder, auto=None, **settings):
    async def open_table(setup, intent):
        return table

    preferences = Preferences(Home.at(folder))
    preferences.change(**{"speed": "instant"} | settings)
    session = Session("Dee", Seating(auto=auto), preferences)
    with patch("client.session.open_table", open_table):
        await session.open(Solo(table.rules, "easy"))
    try:
        yield session
    finally:
        await session.close()
