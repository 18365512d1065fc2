"""One person on a phone: their session, which lives on the laptop, and the page that shows it."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from client import actions
from client.clock import loop_time
from client.racing import until_first_ends
from client.session import Session

AWAY_AFTER = 5.0
"""Seconds with no page. A reload, or a socket that dies and comes back, is not worth telling."""
ASLEEP_AFTER = 10.0
"""Seconds with no word from a page, which pings. A browser may keep a frozen page's socket open."""
WATCHER_KEPT = 120.0
"""Seconds with no page. Someone who waits for a seat is kept, with the phone in their pocket."""
FILE_TROUBLE = "The laptop cannot use its files, perhaps for lack of space. Tell whoever runs it."


class Page(Protocol):
    """A browser's tab. After any but `redraw`, it is no longer this phone's."""

    def redraw(self) -> None: ...

    def give_way(self) -> None:
        """To another tab."""

    def pause(self, why: str) -> None:
        """The seat is saved, and the token will be good again after `cardpeer resume`."""

    def dismiss(self, why: str, is_welcome: bool) -> None:
        """The token is good for nothing any more. Unless it is welcome, nor is its admission."""


class Phone:
    def __init__(
        self, session: Session, token_hash: bytes, wants_seat: bool, changed: Callable[[], None]
    ) -> None:
        from client.display.presenter import Presenter  # A table with no phones never loads it.

        self.session, self.token_hash, self._changed = session, token_hash, changed
        self.presenter = Presenter(session, self._redraw, self._leave)
        self.is_away = False
        self._wants_seat = wants_seat
        self._page: Page | None = None
        self._why_paused = ""
        self._alone_since = self._heard_at = loop_time()
        self._has_left = asyncio.Event()

    @property
    def name(self) -> str:
        return self.session.state.name or self.session.setup.name

    @property
    def is_here(self) -> bool:
        return self._page is not None

    @property
    def has_saved_seat(self) -> bool:
        return self.session.state.has_saved_seat and not self.session.state.has_abandoned

    @property
    def why_stopped(self) -> str:
        """For the page, which is never told of a file on the laptop."""
        why = self.session.state.stopped or ""
        return FILE_TROUBLE if str(self.session.setup.home.data) in why else why

    async def run(self) -> None:
        """Until the person leaves, or their table stops."""
        await until_first_ends(self.presenter.run(), self._has_left.wait())
        state = self.session.state
        if self._has_left.is_set() and not state.has_abandoned and (state.lobby or not state.ended):
            self.session.act(actions.AbandonMatch())  # A match may have begun as they left.

    def attach(self, page: Page) -> None:
        if why := self._why_paused or self.why_stopped:
            page.pause(why)
            return
        earlier, self._page = self._page, page
        if earlier:
            earlier.give_way()
        self.hear()
        page.redraw()
        self._changed()

    def hear(self) -> None:
        """The page has said something."""
        self._heard_at = loop_time()
        self.tick()

    def detach(self, page: Page) -> None:
        if page is self._page:
            self._page, self._alone_since = None, loop_time()
            self._changed()

    def send_page_off(self, why: str, may_return: bool) -> None:
        """A page comes straight back, often before the server has closed, and is told again."""
        self._why_paused = why if may_return else ""
        if page := self._page:
            if may_return:
                page.pause(why)
            else:
                page.dismiss(why, is_welcome=not self.session.state.is_removed)
            self.detach(page)

    def tick(self) -> None:
        """Nobody is kept waiting by a phone for which a bot plays."""
        state, alone_for = self.session.state, 0 if self._page else loop_time() - self._alone_since
        is_out_of_touch = alone_for > AWAY_AFTER or loop_time() - self._heard_at > ASLEEP_AFTER
        if (is_away := is_out_of_touch and not state.auto) != self.is_away:
            self.is_away = is_away
            self.session.table.say_phone_is_away(is_away)
        has_seat = state.seat is not None and not state.lobby
        if alone_for > WATCHER_KEPT and not (has_seat or state.plays or state.searching):
            self._leave()

    def _redraw(self) -> None:
        state = self.session.state
        if self._wants_seat and state.view:
            self._wants_seat = False
            if actions.AskForSeat() in actions.open_now(state):
                self.session.act(actions.AskForSeat())
        if self._page:
            self._page.redraw()
        self._changed()

    def _leave(self) -> None:
        self._has_left.set()
