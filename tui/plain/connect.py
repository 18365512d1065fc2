"""From an intent to a farewell, asking on the way for whatever is missing."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from archive import Home
from client import (
    Farewell,
    Laptop,
    Preferences,
    Seating,
    Session,
    leaving,
    login_name,
    remembered_name,
    status,
    tonights_code,
)
from p2p import (
    Address,
    Code,
    Host,
    Intent,
    Join,
    NoTableFound,
    Resume,
    Sighting,
    Solo,
    TableError,
    browse,
)
from protocol import MAX_NAME, made_plain
from tui.plain.commands import PlainTable
from tui.plain.console import Console
from tui.plain.first_game import ask_rules
from webui import serve

LISTENING = 2.5
"""Seconds spent hearing which tables there are."""


def play(home: Home, intent: Intent, seating: Seating, asks_rules: bool = False) -> Farewell:
    console, preferences = Console(), Preferences(home)
    session: Session | None = None  # Kept here, so that even Ctrl-C is followed by how to resume.

    async def run() -> None:
        nonlocal intent, session
        name = seating.name or remembered_name(preferences.now)
        if not name and not isinstance(intent, Resume) and console.is_terminal:
            name = made_plain(await _ask(console, "What shall we call you?"), MAX_NAME)
            preferences.change(name=name)
        if asks_rules and isinstance(intent, Solo | Host):
            intent = await ask_rules(console, preferences, intent)
        console.say(preferences.take_trouble() or "")
        session = Laptop(name or login_name(), seating, preferences, serve, console.is_terminal)
        try:
            await _open(console, session, intent)
            console.say(preferences.take_trouble() or "")
            await PlainTable(console, session).run()
        finally:
            await session.close()

    is_interrupted = False
    try:
        asyncio.run(run())
    except TableError as error:
        return Farewell(str(error), has_failed=True)
    except KeyboardInterrupt:
        is_interrupted = True
    farewell = leaving.farewell(session.state) if session else Farewell()
    return replace(farewell, is_interrupted=is_interrupted)


async def _ask(console: Console, question: str) -> str:
    """An empty answer, or none, is an empty string."""
    console.say(question)
    return await console.read() or ""


async def _open(console: Console, session: Session, intent: Intent) -> None:
    """Raises `TableError`."""
    if isinstance(intent, Join) and intent.code is None:
        if not intent.at:
            await _list_tables(console, session)
        intent = replace(intent, code=await _ask_code(console, tonights_code(session.setup.home)))
    if isinstance(intent, Join):
        console.say_waiting("Knocking at the table")
    waiting = session.catching_up
    session.changed = lambda: console.say_progress(waiting.words, waiting.percent)
    try:
        await session.open(intent)
    except NoTableFound:
        question = "No table was heard. What address does the host's screen show after --at?"
        if not isinstance(intent, Join) or not (address := await _ask(console, question)):
            raise
        await session.open(replace(intent, at=(Address.parse(address),)))


async def _list_tables(console: Console, session: Session) -> None:
    heard: tuple[Sighting, ...] = ()
    console.say_waiting("Listening for tables")
    with suppress(TimeoutError):
        async with asyncio.timeout(LISTENING):
            async for sightings in browse(session.setup):
                heard = sightings
    for sighting in heard:
        console.say(", ".join(status.sighted(sighting)))


async def _ask_code(console: Console, tonights: Code | None) -> Code:
    again = f" Enter alone gives tonight's, {tonights}." if tonights else ""
    while text := await _ask(console, f"What is the table's code?{again}"):
        try:
            code = Code.parse(text)
        except TableError as error:
            console.say(str(error))
            continue
        likelier = code.corrected()
        if likelier == code:
            return code
        answer = await _ask(console, f"Did you mean {likelier}? Type yes or no.")
        return likelier if answer.lower().startswith("y") else code
    if tonights:
        return tonights
    raise TableError("No code was given. The host's screen shows it.")
