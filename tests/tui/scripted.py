"""A table with no network and no proofs, and a player to sit at it."""

import asyncio
import inspect
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

from textual import events
from textual.keys import _character_to_key

from archive import Home
from engine import Discard, FaceUp, Moved, Pass, Phase, Play, State, View, parse_move
from p2p import Awaiting, Ended, HandOpened, Happened, Solo, Started, YourTurn
from protocol import ED25519, VERSION, Due, Kind, Member, Terms, WrittenRules
from tests.tui.camera import text_of
from tui.app import CardpeerApp
from tui.screens.doorstep import Doorstep
from tui.seating import Seating
from tui.settings import Preferences

NAMES = ("Dee", "Bo", "Ana", "Cy")
CODE = "7-maple-otter-lamp"
FINGERPRINT = ("amber", "river", "tulip", "stone")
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

    # What a screen calls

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


class WatchedApp(CardpeerApp):
    CSS_PATH = Path(inspect.getfile(CardpeerApp)).with_name(CardpeerApp.CSS_PATH)

    def __init__(self, home, first):
        super().__init__(home, first)
        self.has_exited, self.has_drawn = asyncio.Event(), asyncio.Event()

    def _display(self, screen, renderable):
        self.has_drawn.set()
        super()._display(screen, renderable)

    def exit(self, *arguments, **options):
        self.has_exited.set()
        super().exit(*arguments, **options)


class Player:
    """Like Textual's pilot, but it waits on message queues and not for an idle processor."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return text_of(self.app)

    def sees(self, text):
        """Whatever the line breaks."""
        return " ".join(text.split()) in " ".join(self.screen.replace("│", " ").split())

    async def settle(self):
        for _ in range(3):
            await self.pilot._wait_for_screen()
            self.app.screen._on_timer_update()
        await self.pilot._wait_for_screen()

    async def until(self, is_so, seconds=60):
        async with asyncio.timeout(seconds):
            while not is_so():
                # Nearly everything worth waiting for is drawn. The rest is looked for now and then.
                self.app.has_drawn.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.app.has_drawn.wait(), 0.1)
        await self.settle()

    async def press(self, *keys):
        """All at once, as a fast typist or a slow link delivers them."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 and not key.isalnum() else key
            event = events.Key(name, key if len(key) == 1 else None)
            event.set_sender(self.app)
            self.app.post_message(event)
        await self.pilot._wait_for_screen()
        await self.app.keys_are_done.wait()
        await self.settle()

    async def leave_by(self, key=None):
        """Wait for the app to close, after one last key."""
        if key:
            self.app.simulate_key(key)
        async with asyncio.timeout(60):
            await self.app.has_exited.wait()

    async def click_at(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()

    async def click_text(self, text):
        """The last place where it stands."""
        y, line = [(y, row) for y, row in enumerate(self.screen.split("\n")) if text in row][-1]
        await self.click_at(line.rindex(text), y)

    async def click_on(self, widget, target):
        """The leftmost column of a card or a bid: all that shows of a covered card."""
        region = [region for region, it in widget.canvas.targets if it == target][-1]
        await self.click_at(widget.region.x + region.x, widget.region.y + region.bottom - 1)


@asynccontextmanager
async def running(folder, first, size=(80, 24), settle=True, **settings):
    home = Home.at(folder)
    quick = {"name": "Dee", "speed": "instant", "learnt": ("200", "500")}
    Preferences(home).change(**quick | settings)
    app = WatchedApp(home, first)
    async with app.run_test(size=size, notifications=True) as pilot:
        player = Player(app, pilot)
        if settle:
            await player.settle()
        yield player


@asynccontextmanager
async def seated(folder, table, size=(80, 24), auto=None, **settings):
    async def open_table(setup, intent):
        return table

    def first():
        return Doorstep(Solo(table.rules, "easy"), Seating(auto=auto))

    with patch("tui.table.visit.open_table", open_table):
        async with running(folder, first, size, **settings) as player:
            await player.until(table._updates.empty)
            yield player
