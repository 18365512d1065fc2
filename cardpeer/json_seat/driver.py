"""Sitting at a table on a program's behalf: updates become events, and its lines moves."""

import asyncio
import contextlib
from typing import Any

import click

from archive import Home
from bots import DEFAULT_LEVEL, Adviser
from cardpeer.json_seat.events import game_event, start_event, turn_event
from cardpeer.json_seat.pipes import Input, Output
from engine import EngineError, View, parse_move
from p2p import (
    Caught,
    Ended,
    Happened,
    Intent,
    Join,
    Listening,
    Notice,
    Presence,
    Setup,
    Started,
    Stopped,
    Table,
    TableError,
    Update,
    WentOn,
    YourTurn,
    open_table,
)
from tui import Seating

DEFAULT_NAME = "Player"


def run_json_seat(intent: Intent, seating: Seating) -> None:
    """Returns once the match has ended. Any other way out raises `click.ClickException`."""
    if isinstance(intent, Join) and intent.code is None:
        raise click.UsageError("With --json nothing is asked for: give the table's CODE.")
    try:
        asyncio.run(_sit(intent, seating))
    except TableError as error:
        raise click.ClickException(str(error)) from None


async def _sit(intent: Intent, seating: Seating) -> None:
    with contextlib.closing(Adviser()) as adviser:
        setup = Setup(
            seating.name or DEFAULT_NAME,
            Home.default(),
            adviser.choose,
            auto=seating.auto,
            bind=seating.bind,
            port=seating.port,
            unattended=True,
            spare_level=DEFAULT_LEVEL,
        )
        table = await open_table(setup, intent)
        try:
            await _Driver(table).run()
        finally:
            await table.close()


class _Driver:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._input, self._output = Input(), Output()
        self._turn: View | None = None
        self._away: frozenset[int] = frozenset()

    async def run(self) -> None:
        """Events keep coming while a move is awaited: someone may leave in the meantime."""
        update = asyncio.ensure_future(anext(self._table))
        line: asyncio.Future[str | None] | None = None
        try:
            while True:
                if self._turn and line is None:
                    line = self._input.next_line()
                awaited: list[asyncio.Future[Any] | None] = [update, line, self._output.writing]
                await asyncio.wait(filter(None, awaited), return_when=asyncio.FIRST_COMPLETED)
                if line and line.done():
                    self._obey(line.result())
                    line = None
                if update.done():
                    if await self._report_all_waiting(update.result()):
                        return
                    update = asyncio.ensure_future(anext(self._table))
        finally:
            update.cancel()
            await self._output.flush()

    async def _report_all_waiting(self, update: Update) -> bool:
        """In one write, since a resumed match brings thousands. Gives whether it has ended."""
        while True:
            self._report(update)
            if isinstance(update, Ended) or not self._table.has_updates:
                return isinstance(update, Ended)
            update = await anext(self._table)

    def _obey(self, line: str | None) -> None:
        view = self._turn
        if view is None:
            return  # A continuation has voided the turn that this answers.
        if line is None:
            raise TableError(
                "Standard input ended on your turn. cardpeer resume takes the seat again."
            )
        try:
            self._table.play(view, parse_move(line))
            self._turn = None
        except EngineError as error:
            self._output.emit({"event": "refused", "reason": str(error)}, turn_event(view))

    def _report(self, update: Update) -> None:
        match update:
            case Listening(port, code, addresses):
                hosting = {"code": code} if code else {}
                self._output.emit(
                    {"event": "listening", "port": port, **hosting, "addresses": addresses}
                )
            case Started(terms, fingerprint, view):
                self._turn = None
                self._output.emit(start_event(terms.match.hex(), terms.names, fingerprint, view))
            case Happened(event, view) if shape := game_event(event, view):
                self._output.emit(shape)
            case YourTurn(view):
                self._turn = view
                self._output.emit(turn_event(view))
            case Presence(away):
                left, back, self._away = away - self._away, self._away - away, away
                self._output.emit(*({"event": "away", "seat": seat} for seat in sorted(left)))
                self._output.emit(*({"event": "back", "seat": seat} for seat in sorted(back)))
            case Ended(winner, totals, head, transcript):
                ending = {"winner": winner, "totals": totals, "head": head.hex()}
                self._output.emit({"event": "end", **ending, "transcript": str(transcript)})
            case Caught(fault, name, winner, transcript):
                finding = {"seat": fault.seat, "reason": fault.reason, "winner": winner}
                self._output.emit({"event": "fault", **finding, "transcript": str(transcript)})
                raise TableError(f"{name} {fault.reason}. The proof is in {transcript}.")
            case WentOn(is_everyone=True):
                raise TableError(
                    "The others have gone on without this seat. cardpeer watch follows them."
                )
            case Notice(text):
                self._output.emit({"event": "notice", "text": text})
            case Stopped(reason):
                raise TableError(reason)
