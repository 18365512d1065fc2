"""A running app, and a player to sit at it."""

import asyncio
import inspect
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from textual import events
from textual.keys import _character_to_key

from archive import Home
from client import Preferences, Seating
from p2p import Solo
from tests.tui.camera import text_of
from tui.app import CardpeerApp
from tui.screens.connect import ConnectScreen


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


def _is_busy(widget):
    queue = widget._message_queue
    return not (queue.empty() and queue.ready_event._waiters)


def _give(answer):
    """Textual reads each callback's signature, and a built-in's takes it far longer."""
    answer.set_result(None)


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
            await self._catch_up()
            self.app.screen._on_timer_update()
        await self._catch_up()

    async def _catch_up(self):
        """Wait for the messages sent so far. Asking idle widgets too would triple the messages."""
        app, answers = self.app, []
        for node in (app, app.screen, *filter(_is_busy, app.screen.walk_children())):
            answer = asyncio.get_running_loop().create_future()
            if node.call_later(_give, answer):
                answers.append(answer)
        crash = asyncio.create_task(app._exception_event.wait())
        done, _ = await asyncio.wait(
            [asyncio.gather(*answers), crash], timeout=30, return_when=asyncio.FIRST_COMPLETED
        )
        crash.cancel()
        assert done, "a widget has stopped taking messages"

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
        await self._catch_up()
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
        return ConnectScreen(
            Solo(table.rules, "easy"), Seating(auto=auto, bind="127.0.0.1", phones_port=0)
        )

    with patch("client.session.open_table", open_table):
        async with running(folder, first, size, **settings) as player:
            await player.until(table._updates.empty)
            yield player
