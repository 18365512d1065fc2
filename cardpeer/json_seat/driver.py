"""Sitting at a table on a program's behalf: updates become events, and its lines moves."""

import asyncio
import json
import sys
from typing import Any

import click

import p2p
from archive import Home
from cardpeer.json_seat.events import Json, game_event, start_event, turn_event
from cardpeer.terminal import busy
from client import Laptop, Seating, Session, StandardInput, actions
from engine import Concede, Dealt, EngineError, Moved, View, parse_move
from webui import serve

DEFAULT_NAME = "Player"


def run_json_seat(intent: p2p.Intent, seating: Seating) -> None:
    """Returns once the match has ended. Any other way out raises `click.ClickException`."""
    if isinstance(intent, p2p.Join) and intent.code is None:
        raise click.UsageError("With --json nothing is asked for: give the table's CODE.")
    try:
        asyncio.run(_sit(intent, seating))
    except p2p.TableError as error:
        raise click.ClickException(str(error)) from None


async def _sit(intent: p2p.Intent, seating: Seating) -> None:
    session = Laptop(seating.name or DEFAULT_NAME, seating, Home.default(), serve)
    try:
        with busy("Opening the table"):
            await session.open(intent)
        await _Driver(session).run()
    finally:
        await session.close()


class _Driver:
    def __init__(self, session: Session) -> None:
        self._session, self._updates = session, session.updates()
        self._input, self._output = StandardInput(), _Output()
        self._away: frozenset[int] = frozenset()
        self._hand: list[Json] = []
        """The events of this hand that still stand."""
        self._open_turn: View | None = None
        self._late_lines = 0
        """Answers that are still to come, to turns that the clock has ended."""
        self._is_conceding = False

    async def run(self) -> None:
        """Events keep coming while a move is awaited: someone may leave in the meantime."""
        update = asyncio.ensure_future(anext(self._updates))
        line: asyncio.Future[str | None] | None = None
        try:
            while True:
                turn = self._session.state.turn
                if turn and line is None:
                    line = asyncio.ensure_future(self._input.read())
                awaited: list[asyncio.Future[Any] | None] = [update, line, self._output.writing]
                await asyncio.wait(filter(None, awaited), return_when=asyncio.FIRST_COMPLETED)
                if line and line.done():
                    self._obey(line.result(), turn)
                    line = None
                if update.done():
                    if await self._report_all_waiting(update.result()):
                        return
                    update = asyncio.ensure_future(anext(self._updates))
        finally:
            update.cancel()
            await self._output.flush()

    async def _report_all_waiting(self, update: p2p.Update) -> bool:
        """In one write, since a resumed match brings thousands. Gives whether it has ended."""
        while True:
            self._report(update)
            if isinstance(update, p2p.Ended) or not self._session.has_updates:
                return isinstance(update, p2p.Ended)
            update = await anext(self._updates)

    def _obey(self, line: str | None, view: View | None) -> None:
        if self._late_lines and line is not None:
            self._late_lines -= 1
            return
        if view is None:
            return  # A continuation has voided the turn that this answers.
        if line is None:
            raise p2p.TableError(
                "Standard input ended on your turn. cardpeer resume takes the seat again."
            )
        try:
            self._session.act(actions.MakeMove(view, move := parse_move(line)))
        except EngineError as error:
            again = turn_event(view, self._session.state.may)
            self._output.emit({"event": "refused", "reason": str(error)}, again)
        else:
            self._open_turn, self._is_conceding = None, isinstance(move, Concede)

    def _tell_of_hand(self, happened: p2p.Happened) -> None:
        event, view = happened.event, happened.view
        if isinstance(event, Moved) and event.seat == view.seat:
            self._late_lines += self._open_turn is not None and happened.by_bot
            self._open_turn, self._is_conceding = None, False
        if shape := game_event(event, view):
            self._hand = [shape] if isinstance(event, Dealt) else [*self._hand, shape]
            self._output.emit(shape)

    def _tell_hand_again(self, moves_standing: int) -> None:
        """Only a watcher, or a seat that a person played before, can meet a take-back."""
        moves = [at for at, shape in enumerate(self._hand) if shape["event"] == "move"]
        del self._hand[moves[moves_standing] :]
        text = "A move was taken back. The hand is given again, as it now stands."
        self._output.emit({"event": "notice", "text": text}, *self._hand)

    def _report(self, update: p2p.Update) -> None:
        match update:
            case p2p.Listening(port, code, addresses):
                hosting = {"code": code} if code else {}
                phones = self._session.state.phones
                where = {"addresses": addresses} | ({"phones": phones.url} if phones else {})
                self._output.emit({"event": "listening", "port": port, **hosting, **where})
            case p2p.Started(terms, fingerprint, view):
                match_id, self._open_turn = terms.match.hex(), None
                self._output.emit(
                    start_event(match_id, terms.names, fingerprint, view, terms.options)
                )
            case p2p.Happened():
                self._tell_of_hand(update)
            case p2p.TookBack(undone):
                self._tell_hand_again(undone.after)
            case p2p.YourTurn(view):
                self._open_turn = view
                self._output.emit(turn_event(view, self._session.state.may))
            case p2p.RequestEnded(reason) if reason and self._is_conceding:
                self._is_conceding = False
                self._output.emit({"event": "refused", "reason": reason})
            case p2p.Presence(away):
                left, back, self._away = away - self._away, self._away - away, away
                self._output.emit(*({"event": "away", "seat": seat} for seat in sorted(left)))
                self._output.emit(*({"event": "back", "seat": seat} for seat in sorted(back)))
            case p2p.Ended(winner, totals, head, transcript):
                ending = {"winner": winner, "totals": totals, "head": head.hex()}
                self._output.emit({"event": "end", **ending, "transcript": str(transcript)})
            case p2p.Caught(fault, name, winner, transcript):
                finding = {"seat": fault.seat, "reason": fault.reason, "winner": winner}
                self._output.emit({"event": "fault", **finding, "transcript": str(transcript)})
                raise p2p.TableError(f"{name} {fault.reason}. The proof is in {transcript}.")
            case p2p.WentOn(is_everyone=True):
                raise p2p.TableError(
                    "The others have gone on without this seat. cardpeer watch follows them."
                )
            case p2p.Searching(has_signed=False):
                text = "The link to the host was lost. Waiting for it to come back."
                self._output.emit({"event": "notice", "text": text})
            case p2p.Notice(text):
                self._output.emit({"event": "notice", "text": text})
            case p2p.Stopped(reason):
                raise p2p.TableError(reason)


class _Output:
    """JSON Lines, flushed as they come. A slow reader does not hold up the loop."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._writing: asyncio.Task[None] | None = None

    @property
    def writing(self) -> asyncio.Task[None] | None:
        """The write that is under way, if any. Raises `OSError` once one has failed."""
        if self._writing and self._writing.done():
            self._writing.result()
            self._writing = None
        return self._writing

    def emit(self, *values: object) -> None:
        self._lines += (json.dumps(value) + "\n" for value in values)
        self._writing = self.writing or asyncio.create_task(self._write_all())

    async def flush(self) -> None:
        if self._writing:
            await self._writing

    async def _write_all(self) -> None:
        while self._lines:
            text, self._lines = "".join(self._lines), []
            await asyncio.to_thread(print, text, end="", file=sys.stdout, flush=True)
